#include "engine/connectors/mysql/source/mysql_source.h"

#include "engine/connectors/mysql/source/change_stream.h"
#include "engine/connectors/mysql/source/log_files.h"
#include "engine/connectors/mysql/source/log_position.h"
#include "engine/connectors/mysql/source/log_reader.h"
#include "engine/connectors/mysql/source/prerequisites.h"
#include "engine/connectors/mysql/source/source_tables.h"
#include "engine/connectors/mysql/source/table_faults.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <utility>

namespace twintrail::mysql {
namespace {

class MysqlSource : public Source {
public:
    explicit MysqlSource(SourceAddress address) : address_(std::move(address)), control_(connectToSource(address_, 1)) {
        control_->limitSilence(std::chrono::minutes(5));
    }

    std::vector<Check> checkPrerequisites() override {
        std::vector<Check> checks = checkServer(address_, *control_);
        checks.push_back(checkSourceObjects(*control_));
        return checks;
    }

    std::string prepareScript() override {
        return fmt::format("USE {};\n{};\n", quoteName(control_->defaultSchema()),
                           joined(sourceObjectStatements(), ";\n"));
    }

    void prepare() override {
        requireFitServer(address_, *control_);
        installSourceObjects(*control_);
    }

    void unprepare() override { removeSourceObjects(*control_); }
    std::vector<TableSummary> listTables() override { return listUserTables(*control_); }

    std::vector<TableRef> describe(std::span<const TableName> tables) override {
        return describeForCapture(*control_, tables);
    }

    std::vector<Check> checkTables(std::span<const TableName> tables) override {
        return findTableFaults(*control_, tables);
    }

    std::string trackScript(const std::string& /*capture*/, std::span<const TableName> /*tables*/) override {
        return fmt::format("-- The binary log records every table, so none is changed. The capture notes itself in {}\n"
                           "-- and its tables' descriptions in {}.\n",
                           capturesTable, versionsTable);
    }

    Tracking track(const std::string& capture, std::span<const TableName> tables) override {
        return recording(capture).track(tables);
    }

    void watchSchema(const std::string& capture, const TableSelection& tables) override {
        if (std::exchange(address_.capture, capture) != capture)
            takeOverSessions(*control_, capture);
        recording(capture).watch(tables);
    }

    SourcePosition startAtPresent(const std::string& capture) override {
        requireFitServer(address_, *control_);
        const Lsn start = recording(capture).startAtPresent();
        return {start, writeBookmark({LogReader(address_, *control_, 0, start).stamp()})};
    }

    std::unique_ptr<ChangeStream> openStream(const std::string& capture, const SourcePosition& from) override {
        return openChangeStream(address_, *control_, recording(capture), replicaIdOf(capture), from);
    }

    void release(const std::string& capture) override {
        recordings_.erase(capture);
        if (!hasSourceObjects(*control_))
            return;
        atomically(*control_, [&] {
            for (const std::string& statement : releaseStatements(capture))
                control_->run(statement);
        });
    }

    Lsn markPresent(const std::string& /*capture*/) override { return endOfLog(*control_); }

    /// The server holds its log by age alone; this is the part that the capture still needs.
    std::uint64_t retainedBytes(const std::string& capture) override {
        const auto running = recordings_.find(capture);
        std::optional<Lsn> needed;
        if (running != recordings_.end() && running->second.confirmed() != Lsn())
            needed = running->second.confirmed();
        else if (const std::optional<CaptureRecord> record = readCaptureRecord(*control_, capture))
            needed = record->needed;
        std::uint64_t bytes = 0;
        for (const LogFile& file : needed ? listLogFiles(*control_) : std::vector<LogFile>()) {
            if (file.number >= needed->high)
                bytes += file.bytes - (file.number == needed->high ? std::min(needed->low, file.bytes) : 0);
        }
        return bytes;
    }

    /// A snapshot sees all that lies below its horizon.
    bool snapshotSaw(const std::string& token, const SourceTransaction& transaction) override {
        return transaction.lsn < readLsn(token).value_or(Lsn());
    }

private:
    Recording& recording(const std::string& capture) {
        if (!recordings_.contains(capture))
            requireSourceObjects(*control_);
        return recordings_.try_emplace(capture, *control_, capture).first->second;
    }

    /// The same in every run, so that the server ends a stale stream, and above the ids that people give to servers.
    std::uint32_t replicaIdOf(const std::string& capture) {
        const std::uint32_t id = static_cast<std::uint32_t>(stableHash(capture)) | 1U << 31;
        return control_->run("SELECT @@global.server_id").number(0, 0) == id ? id ^ 1U : id;
    }

    SourceAddress address_;
    std::unique_ptr<Connection> control_;
    std::map<std::string, Recording> recordings_;
};

} // namespace

std::unique_ptr<Source> openSource(const ConnectionSettings& settings, std::stop_token stop) {
    return std::make_unique<MysqlSource>(SourceAddress{settings, std::move(stop)});
}

std::string releaseCaptureScript(const std::string& capture) {
    return joined(releaseStatements(capture), ";\n") + ";\n";
}

} // namespace twintrail::mysql
