#include "engine/connectors/sqlite/source/sqlite_source.h"

#include "engine/connectors/source_format.h"
#include "engine/connectors/sqlite/common/prerequisites.h"
#include "engine/connectors/sqlite/source/log_reader.h"
#include "engine/connectors/sqlite/source/log_stream.h"
#include "engine/connectors/sqlite/source/table_checks.h"
#include "engine/connectors/sqlite/source/table_size.h"
#include "engine/connectors/sqlite/source/tracking.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace twintrail::sqlite {
namespace {

constexpr std::string_view role = "source";
constexpr std::string_view markerTable = "twintrail_source";

class SqliteSource : public Source {
public:
    SqliteSource(std::string path, std::stop_token stop)
        : connection_(std::move(path), Connection::Mode::Existing, std::move(stop)) {}

    std::vector<Check> checkPrerequisites() override {
        std::vector<Check> checks = checkFile(connection_.path());
        checks.push_back(checkJournalMode());
        checks.push_back(checkPrepared(isPrepared(), connection_.path(), role, prepareScript()));
        if (const std::optional<Check> virtualTables = checkVirtualTables(Catalogue(connection_)))
            checks.push_back(*virtualTables);
        return checks;
    }

    std::string prepareScript() override {
        return fmt::format("CREATE TABLE IF NOT EXISTS {} AS SELECT {} AS format;\n", markerTable, sourceFormat);
    }

    void prepare() override {
        requireUsableFile(connection_.path());
        if (!isPrepared())
            connection_.runScript(prepareScript());
    }

    void unprepare() override {
        Transaction transaction(connection_, Transaction::Kind::Write);
        refuseNewerFormat();
        const std::vector<std::string> logs =
            connection_.texts("SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'twintrail_*_log'");
        if (!logs.empty())
            throw Error(ErrorKind::Refused,
                        fmt::format("A capture still uses {}: {}.", connection_.path(), joined(logs)),
                        "Remove the capture process first, in the workspace that it belongs to.");
        connection_.run(fmt::format("DROP TABLE IF EXISTS {}", markerTable));
        transaction.commit();
    }

    std::vector<TableSummary> listTables() override {
        const Transaction reading(connection_, Transaction::Kind::Read);
        const auto now = std::chrono::steady_clock::now();
        if (const std::int64_t version = schemaVersion(); version != listing_.schemaVersion || now > listing_.expiry) {
            const Catalogue catalogue(connection_);
            std::vector<TableSummary> tables;
            for (const std::string& name : catalogue.ordinaryTables())
                tables.push_back(summarize(connection_, catalogue.find(name).value()));
            listing_ = {version, now + std::chrono::minutes(1), std::move(tables)};
        }
        return listing_.tables;
    }

    std::vector<TableRef> describe(std::span<const TableName> tables) override {
        std::vector<TableRef> found;
        for (const TableFacts& table : findAll(tables))
            found.push_back(table.schema);
        return found;
    }

    std::vector<Check> checkTables(std::span<const TableName> tables) override {
        std::vector<Check> checks;
        for (const TableFacts& table : findAll(tables)) {
            if (const std::optional<Check> finding = checkTable(connection_, table))
                checks.push_back(*finding);
        }
        return checks;
    }

    std::string trackScript(const std::string& capture, std::span<const TableName> tables) override {
        const Transaction reading(connection_, Transaction::Kind::Read);
        const TrackingPlan plan = planTracking(connection_, ChangeLog(capture), tables, watchedBy(capture), false);
        return plan.statements.empty() ? "" : "BEGIN IMMEDIATE;\n" + joined(plan.statements, "") + "COMMIT;\n";
    }

    Tracking track(const std::string& capture, std::span<const TableName> tables) override {
        if (tracked_.capture != capture || tracked_.schemaVersion != schemaVersion() ||
            !std::ranges::equal(tables, tracked_.wanted))
            retrack(capture, {tables.begin(), tables.end()});
        Tracking result = tracked_.result;
        result.warnings = std::exchange(untoldWarnings_, {});
        return result;
    }

    void watchSchema(const std::string& capture, const TableSelection& tables) override {
        watched_[capture] = tables;
        tracked_.schemaVersion = -1;
    }

    /// The entries before the new position are left to the stream, which prunes them in short locks.
    SourcePosition startAtPresent(const std::string& capture) override {
        requirePrepared();
        const ChangeLog log(capture);
        Transaction transaction(connection_, Transaction::Kind::Write);
        connection_.runScript(log.createScript());
        connection_.run(fmt::format("INSERT INTO {} (at, kind, part) VALUES (julianday('now'), {}, 0)", log.entries,
                                    static_cast<int>(LogEntry::Start)));
        connection_.runScript(log.seenScript(Catalogue(connection_).ordinaryTables()));
        connection_.run(fmt::format("UPDATE {} SET announced = 0", log.versions));
        tracked_.schemaVersion = -1;
        SourcePosition position = positionAtEnd(connection_, log);
        transaction.commit();
        return position;
    }

    std::unique_ptr<ChangeStream> openStream(const std::string& capture, const SourcePosition& from) override {
        return openLogStream(connection_, ChangeLog(capture), from, [this, capture] { return catchUp(capture); });
    }

    void release(const std::string& capture) override {
        const ChangeLog log(capture);
        Transaction transaction(connection_, Transaction::Kind::Write);
        refuseNewerFormat();
        connection_.runScript(joined(connection_.texts(log.dropTriggersQuery()), "\n") + log.dropScript());
        transaction.commit();
    }

    Lsn markPresent(const std::string& capture) override {
        const ChangeLog log(capture);
        return connection_.hasTable(log.entries) ? toLsn(log.end(connection_)) : Lsn{};
    }

    std::uint64_t retainedBytes(const std::string& capture) override {
        const ChangeLog log(capture);
        if (!connection_.hasTable(log.entries))
            return 0;
        const std::int64_t entries = connection_.integer(
            fmt::format("SELECT (SELECT max(seq) FROM {0}) - (SELECT min(seq) FROM {0})", log.entries));
        return static_cast<std::uint64_t>(entries) *
               sampleRowBytes(connection_, fmt::format("SELECT * FROM {} ORDER BY seq DESC", log.entries));
    }

    bool snapshotSaw(const std::string& token, const SourceTransaction& transaction) override {
        const std::optional<Lsn> horizon = lsnFormat().read(token);
        if (!horizon)
            throw Error(ErrorKind::Internal, fmt::format("'{}' is not the token of a SQLite snapshot.", token));
        return transaction.lsn < *horizon;
    }

private:
    std::int64_t schemaVersion() { return connection_.integer("PRAGMA schema_version"); }

    void refuseNewerFormat() {
        if (connection_.hasTable(markerTable) &&
            connection_.integer(fmt::format("SELECT format FROM {}", markerTable)) > sourceFormat)
            throw newerSourceFormatError();
    }

    bool isPrepared() {
        refuseNewerFormat();
        return connection_.hasTable(markerTable);
    }

    void requirePrepared() {
        if (!isPrepared())
            throwNotPrepared(connection_.path(), role);
    }

    std::vector<TableFacts> findAll(std::span<const TableName> tables) {
        const Transaction reading(connection_, Transaction::Kind::Read);
        const Catalogue catalogue(connection_);
        std::vector<TableFacts> found;
        for (const TableName& name : tables) {
            if (std::optional<TableFacts> table = catalogue.findExact(name))
                found.push_back(std::move(*table));
        }
        return found;
    }

    const TableSelection* watchedBy(const std::string& capture) const {
        const auto found = watched_.find(capture);
        return found == watched_.end() ? nullptr : &found->second;
    }

    bool catchUp(const std::string& capture) {
        if (!watchedBy(capture) || tracked_.capture != capture || tracked_.schemaVersion == schemaVersion())
            return false;
        retrack(capture, tracked_.wanted);
        return true;
    }

    /// The first look takes no write lock, and mostly finds nothing to do.
    void retrack(const std::string& capture, const std::vector<TableName>& tables) {
        requirePrepared();
        if (!trackWithin(Transaction::Kind::Read, capture, tables))
            trackWithin(Transaction::Kind::Write, capture, tables);
    }

    /// False if it would have to write within a read transaction.
    bool trackWithin(Transaction::Kind kind, const std::string& capture, const std::vector<TableName>& tables) {
        Transaction transaction(connection_, kind);
        const bool isChoiceOutdated = listing_.schemaVersion >= 0 && listing_.schemaVersion != schemaVersion();
        TrackingPlan plan = planTracking(connection_, ChangeLog(capture), tables, watchedBy(capture), isChoiceOutdated);
        if (kind == Transaction::Kind::Read && !plan.statements.empty())
            return false;
        for (const std::string& statement : plan.statements)
            connection_.runScript(statement);
        const std::int64_t version = schemaVersion();
        transaction.commit();
        untoldWarnings_.insert(untoldWarnings_.end(), plan.result.warnings.begin(), plan.result.warnings.end());
        tracked_ = {capture, version, tables, std::move(plan.result)};
        return true;
    }

    Check checkJournalMode() {
        if (connection_.usesWal())
            return {Check::Result::Passed, "The file is in WAL mode, so reading it holds up no writer."};
        return {Check::Result::Warning,
                "The file is not in WAL mode, so a load first copies it, and writers wait until the copy is made.",
                "Switch the file to WAL mode, if the application allows it.", "PRAGMA journal_mode=WAL;"};
    }

    Connection connection_;
    /// The last answers, which are asked for again and again and change only with the schema.
    struct {
        std::int64_t schemaVersion = -1;
        std::chrono::steady_clock::time_point expiry;
        std::vector<TableSummary> tables;
    } listing_;
    struct {
        std::string capture;
        std::int64_t schemaVersion = -1;
        std::vector<TableName> wanted;
        Tracking result;
    } tracked_;
    Warnings untoldWarnings_;
    std::map<std::string, TableSelection> watched_; ///< By capture.
};

} // namespace

std::unique_ptr<Source> openSource(const ConnectionSettings& settings, std::stop_token stop) {
    return std::make_unique<SqliteSource>(databasePath(settings), std::move(stop));
}

/// SQLite cannot drop by pattern, and dropping the log while a trigger remains would make the application's writes
/// fail.
std::string releaseCaptureScript(const std::string& capture) {
    const ChangeLog log(capture);
    return fmt::format("-- Run the statements that this query prints, in their order.\n{}\nUNION ALL SELECT '{}';\n",
                       log.dropTriggersQuery(), trimmed(log.dropScript()));
}

} // namespace twintrail::sqlite
