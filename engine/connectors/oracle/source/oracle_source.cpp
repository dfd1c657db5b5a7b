#include "engine/connectors/oracle/source/oracle_source.h"

#include "engine/connectors/oracle/source/prerequisites.h"
#include "engine/connectors/oracle/source/table_checks.h"
#include "engine/connectors/sql/open_transaction.h"
#include "engine/model/text.h"

namespace twintrail::oracle {
namespace {

constexpr const char* adviceToPrepare = "Run prepare database=source.";

class OracleSource final : public Source {
public:
    explicit OracleSource(SourceAccess access) : access_(std::move(access)), control_(access_.open(access_.stop)) {}

    std::vector<Check> checkPrerequisites() override {
        std::vector<Check> checks = checkSourceServer(*control_, access_.open, access_.stop);
        checks.push_back(hasSourceObjects(*control_) ? Check{.text = "Twintrail's tables are there."}
                                                     : Check{Check::Result::Failed, "Twintrail's tables are missing.",
                                                             adviceToPrepare, prepareScript()});
        return checks;
    }

    std::string prepareScript() override {
        refuseNewerObjects(*control_);
        return joined(sourceObjectStatements(), ";\n") + ";\n";
    }

    void prepare() override {
        requireFitServer();
        installSourceObjects(*control_);
    }

    void unprepare() override {
        if (hasSourceObjects(*control_))
            dropUnusedLogging(*control_);
        removeSourceObjects(*control_);
    }

    std::vector<TableSummary> listTables() override { return listUserTables(*control_); }

    std::vector<TableRef> describe(std::span<const TableName> tables) override {
        const TablesByName described = describeForCapture(*control_, tables);
        std::vector<TableRef> found;
        for (const TableName& name : tables) {
            if (const auto table = described.find(name); table != described.end())
                found.push_back(std::make_shared<const TableSchema>(table->second));
        }
        return found;
    }

    std::vector<Check> checkTables(std::span<const TableName> tables) override {
        return checkCapturedTables(*control_, tables);
    }

    std::string trackScript(const std::string& /*capture*/, std::span<const TableName> tables) override {
        std::string script =
            "-- The capture notes itself in TWINTRAIL_CAPTURES and its tables in TWINTRAIL_VERSIONS.\n";
        for (const auto& [name, object] : findObjects(*control_, tables)) {
            if (!object.isLogged)
                script += loggingStatement(name, true) + ";\n";
        }
        return script;
    }

    Tracking track(const std::string& capture, std::span<const TableName> tables) override {
        return recording(capture).track(tables);
    }

    void watchSchema(const std::string& capture, const TableSelection& tables) override {
        recording(capture).watch(tables);
    }

    SourcePosition startAtPresent(const std::string& capture) override {
        requireFitServer();
        return recording(capture).startAtPresent();
    }

    std::unique_ptr<ChangeStream> openStream(const std::string& capture, const SourcePosition& from) override {
        requireFitServer();
        return openChangeStream(access_, *control_, recording(capture), from);
    }

    void release(const std::string& capture) override {
        recordings_.erase(capture);
        if (!hasSourceObjects(*control_))
            return;
        sql::OpenTransaction transaction(*control_);
        for (const std::string& statement : releaseStatements(capture))
            control_->run(statement);
        transaction.commit();
        dropUnusedLogging(*control_);
    }

    Lsn markPresent(const std::string& capture) override {
        const Scn now = currentScn(*control_);
        if (const auto running = recordings_.find(capture); running != recordings_.end())
            running->second.await(now);
        return lsnOf(now + 1);
    }

    /// Oracle holds no log for a capture; this is the part of the archive that the capture still needs.
    std::uint64_t retainedBytes(const std::string& capture) override {
        const auto record = hasSourceObjects(*control_) ? readCaptureRecord(*control_, capture) : std::nullopt;
        std::uint64_t bytes = 0;
        for (const RedoLog& log : record ? listLogs(*control_, record->needed) : std::vector<RedoLog>())
            bytes += log.isOnline ? 0 : log.bytes;
        return bytes;
    }

    /// A flashback read sees exactly the commits up to its SCN.
    bool snapshotSaw(const std::string& token, const SourceTransaction& transaction) override {
        return transaction.lsn < readLsn(token).value_or(Lsn());
    }

private:
    void requireFitServer() {
        for (const Check& check : checkSourceServer(*control_, access_.open, access_.stop)) {
            if (check.result == Check::Result::Failed)
                throw Error(ErrorKind::NotPrepared, check.text,
                            check.fix + (check.fixSql.empty() ? "" : '\n' + check.fixSql));
        }
    }

    Recording& recording(const std::string& capture) {
        if (!recordings_.contains(capture) && !hasSourceObjects(*control_))
            throw Error(ErrorKind::NotPrepared, "The source lacks Twintrail's tables.", adviceToPrepare);
        return recordings_.try_emplace(capture, *control_, capture).first->second;
    }

    SourceAccess access_;
    std::unique_ptr<sql::Link> control_;
    std::map<std::string, Recording> recordings_;
};

} // namespace

std::unique_ptr<Source> openSource(SourceAccess access) {
    return std::make_unique<OracleSource>(std::move(access));
}

std::string releaseCaptureScript(const std::string& capture) {
    return "-- The tables in TWINTRAIL_LOGGED keep the supplemental logging that Twintrail gave them.\n" +
           joined(releaseStatements(capture), ";\n") + ";\nCOMMIT;\n";
}

} // namespace twintrail::oracle
