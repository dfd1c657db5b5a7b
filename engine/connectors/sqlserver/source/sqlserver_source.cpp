#include "engine/connectors/sqlserver/source/sqlserver_source.h"

#include "engine/connectors/ddl_limits.h"
#include "engine/connectors/sqlserver/common/names.h"
#include "engine/connectors/sqlserver/source/change_stream.h"
#include "engine/connectors/sqlserver/source/instances.h"
#include "engine/connectors/sqlserver/source/prerequisites.h"
#include "engine/connectors/sqlserver/source/snapshot.h"

#include <fmt/core.h>

namespace twintrail::sqlserver {
namespace {

constexpr const char* keyedTablesQuery = R"(
    SELECT DISTINCT i.object_id FROM sys.indexes i
    WHERE i.is_unique = 1 AND i.has_filter = 0 AND i.is_disabled = 0 AND NOT EXISTS (
        SELECT 1 FROM sys.index_columns k JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
        WHERE k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
          AND (c.is_nullable = 1 OR c.is_computed = 1)))";

std::vector<std::string> statementsToForget(const std::string& capture) {
    return {"DELETE FROM twintrail.captures WHERE capture = " + quoted(capture, '\''),
            "DELETE FROM twintrail.versions WHERE capture = " + quoted(capture, '\'')};
}

class CdcSource final : public Source, public DdlLimited {
public:
    CdcSource(sql::LinkOpener opener, std::stop_token stop, Pace pace)
        : log_(std::move(opener), std::move(stop), pace) {}

    DdlLimits ddlLimits() const override { return {.refusesToRenameColumns = true, .dropsUnreadChanges = true}; }

    std::vector<Check> checkPrerequisites() override {
        std::vector<Check> checks = checkServerAsSource(link());
        checks.push_back(checkSourceObjects(link()));
        return checks;
    }

    std::string prepareScript() override { return batches(sourceStatements(link())); }
    void prepare() override { prepareSource(link()); }
    void unprepare() override { unprepareSource(link()); }

    std::vector<TableSummary> listTables() override {
        const std::map<ObjectId, ListedTable> listed = userTables(link());
        std::vector<ObjectId> ids;
        ids.reserve(listed.size());
        for (const auto& [id, table] : listed)
            ids.push_back(id);
        std::map<ObjectId, TableSummary> summaries = tableSizes(link(), ids);
        for (const sql::Record& row : link().query(keyedTablesQuery))
            summaries[row.number(0)].hasKey = true;
        std::vector<TableSummary> tables;
        tables.reserve(listed.size());
        for (const auto& [id, table] : listed)
            tables.emplace_back(summaries[id]).name = table.name;
        return tables;
    }

    std::vector<TableRef> describe(std::span<const TableName> tables) override {
        const std::vector<ObjectId> ids = idsOf(link(), tables);
        const std::map<ObjectId, TableRef> described = describeTables(link(), ids);
        std::vector<TableRef> found;
        for (const ObjectId id : ids) {
            if (const auto table = described.find(id); table != described.end())
                found.push_back(table->second);
        }
        return found;
    }

    std::vector<Check> checkTables(std::span<const TableName> tables) override {
        return checkSourceTables(link(), tables);
    }

    std::string trackScript(const std::string& capture, std::span<const TableName> tables) override {
        const Versions* versions = sourceStatements(link()).empty() ? &recordingOf(capture).versions() : nullptr;
        const std::vector<ObjectId> ids = idsOf(link(), tables);
        std::vector<std::string> statements;
        for (const auto& [id, table] : userTables(link())) {
            if (std::ranges::count(ids, id) > 0 && (versions == nullptr || versions->recorded(id) == nullptr))
                statements.push_back(statementToRecord(link(), id, table.name, newInstanceName(id)));
        }
        return batches(statements);
    }

    Tracking track(const std::string& capture, std::span<const TableName> tables) override {
        return recordingOf(capture).track(tables);
    }

    void watchSchema(const std::string& capture, const TableSelection& tables) override {
        recordingOf(capture).watch(tables);
    }

    SourcePosition startAtPresent(const std::string& capture) override { return recordingOf(capture).startAtPresent(); }

    std::unique_ptr<ChangeStream> openStream(const std::string& capture, const SourcePosition& from) override {
        return openCdcStream(log_, recordingOf(capture), from);
    }

    void release(const std::string& capture) override {
        recordings_.erase(capture);
        if (!hasSourceObjects(link()))
            return;
        const InstanceLock lock(link());
        for (const std::string& statement : statementsToForget(capture))
            link().run(statement);
        if (isCdcEnabled(link()))
            dropUnusedInstances(link());
    }

    Lsn markPresent(const std::string&) override {
        refuseNewerObjects(link());
        return log_.markNow().lsn;
    }

    /// The server keeps changes for its retention, whether they were read or not.
    std::uint64_t retainedBytes(const std::string& capture) override {
        refuseNewerObjects(link());
        std::vector<ObjectId> ids;
        for (const sql::Record& row :
             log_.reader().query("SELECT c.object_id FROM cdc.change_tables c WHERE c.capture_instance COLLATE "
                                 "DATABASE_DEFAULT IN (SELECT instance_name FROM twintrail.versions WHERE capture = ? "
                                 "UNION SELECT 'twintrail_marks')",
                                 {sql::Parameter::ascii(capture)}))
            ids.push_back(row.number(0));
        std::uint64_t bytes = 0;
        for (const auto& [id, size] : tableSizes(link(), ids))
            bytes += size.estimatedBytes;
        return bytes;
    }

    bool snapshotSaw(const std::string& token, const SourceTransaction& transaction) override {
        return transaction.lsn < readLsn(token).value();
    }

private:
    sql::Link& link() { return log_.control(); }

    Recording& recordingOf(const std::string& capture) {
        if (!recordings_.contains(capture)) {
            if (const Check objects = checkSourceObjects(link()); objects.result == Check::Result::Failed)
                throw Error(ErrorKind::NotPrepared, objects.text, objects.fix);
        }
        return recordings_.try_emplace(capture, log_, capture).first->second;
    }

    CdcLog log_;
    std::map<std::string, Recording> recordings_;
};

} // namespace

std::unique_ptr<Source> sourceOver(sql::LinkOpener opener, std::stop_token stop, Pace pace) {
    return std::make_unique<CdcSource>(std::move(opener), std::move(stop), pace);
}

std::string releaseCaptureScript(const std::string& capture) {
    std::vector<std::string> statements = statementsToForget(capture);
    statements.push_back(dropUnusedScript());
    return batches(statements);
}

} // namespace twintrail::sqlserver
