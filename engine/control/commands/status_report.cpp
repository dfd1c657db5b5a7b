#include "engine/control/commands/status_report.h"

#include "engine/control/parameters/settings.h"
#include "engine/control/reply.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

struct PhaseNames {
    const char* command;
    const char* commandStatus;
    const char* state;
};

PhaseNames namesOfPhase(const ProcessStatus& status) {
    switch (status.phase) {
    case Phase::Initialised:
        return {"INITIALISED", "Completed", "Initialised"};
    case Phase::Starting:
        return {"RUN", "In Process", "Starting"};
    case Phase::Running:
        return {"RUN", "In Process", status.isLoading() ? "Loading" : "Running"};
    case Phase::Reconnecting:
        return {"RUN", "In Process", "Reconnecting"};
    case Phase::Stopped:
        return {"STOP", "Completed", "Stopped"};
    case Phase::Failed:
        break;
    }
    return {"RUN", "Failed", "Failed"};
}

PhaseNames namesOf(const ProcessStatus& status) {
    const PhaseNames names = namesOfPhase(status);
    return status.wasReset ? PhaseNames{"RESET", status.resetRefusal.empty() ? "Completed" : "Failed", names.state}
                           : names;
}

std::string activityOf(const ProcessFigures& figures) {
    if (!figures.details.empty())
        return figures.details;
    if (const auto& load = figures.load)
        return fmt::format("loading {}, {:.0f}%{}", load->table, load->percent,
                           load->secondsLeft ? ", about " + displaySeconds(*load->secondsLeft) + " left" : "");
    if (figures.activity == Activity::Waiting)
        return "waiting for transactions";
    return figures.activity == Activity::Loading ? "loading" : "processing";
}

QJsonValue jsonNanoseconds(std::chrono::nanoseconds time) {
    return static_cast<qint64>(time.count());
}

std::string displayLsn(const DatedLsn& dated) {
    return dated.time && !dated.lsn.empty() ? fmt::format("{} at {}", dated.lsn, displayTime(*dated.time)) : dated.lsn;
}

QJsonValue jsonResult(const LastComparison& comparison) {
    if (comparison.differingRows > 0)
        return "Different";
    return comparison.isEqual ? "Equal" : QJsonValue();
}

std::string displayComparison(const LastComparison& comparison) {
    const std::string result = comparison.isEqual ? "Equal" : comparison.differences;
    if (result.empty())
        return {};
    return joinedIfBoth(result + (comparison.isSampled ? ", in a sample" : ""), ", at ",
                        comparison.time ? displayTime(*comparison.time) : "");
}

} // namespace

StatusReport::StatusReport(const Process& process)
    : record_(process.record()), values_(record_.parameters), status_(process.status()),
      comparison_(process.lastComparison()), captureId_(process.capture().key().id),
      trailBytes_(process.hub().trail.totalBytes()) {
    const ProcessStatus capture = process.capture().status();
    lagSeconds_ = lagOf(status_, capture);
    sourceRetainedBytes_ = capture.figures.sourceRetainedBytes;
}

std::string StatusReport::details() const {
    const std::string next = status_.nextAttempt ? displayTime(*status_.nextAttempt) : "";
    switch (status_.phase) {
    case Phase::Initialised:
        return "not run yet";
    case Phase::Starting:
        return joinedIfBoth("starting", ": ", status_.figures.details);
    case Phase::Running:
        return activityOf(status_.figures);
    case Phase::Reconnecting:
        return joinedIfBoth("reconnecting", ", next attempt at ", next);
    case Phase::Stopped:
        return "stopped";
    case Phase::Failed:
        break;
    }
    return next.empty() ? "failed, no automatic restart" : "next restart at " + next;
}

QJsonObject StatusReport::json() const {
    const PhaseNames names = namesOf(status_);
    const ProcessFigures& figures = status_.figures;
    const std::optional<LoadProgress>& load = figures.load;
    return {{"Process", jsonText(roleName(record_.key.role))},
            {"ID", record_.key.id},
            {"Name", jsonText(record_.captureName)},
            {"CaptureID", captureId_},
            {"Command", names.command},
            {"CommandStatus", names.commandStatus},
            {"State", names.state},
            {"StatusDetails", jsonText(details())},
            {"Message", jsonText(joinedIfBoth(status_.resetRefusal, "\n", status_.message))},
            {"FailedLSN", jsonText(status_.failedLsn)},
            {"NextRestartTime", jsonTime(status_.nextAttempt)},
            {"StartLSN", jsonText(figures.start.lsn)},
            {"StartLSNTime", jsonTime(figures.start.time)},
            {"CheckpointLSN", jsonText(figures.checkpoint.lsn)},
            {"CheckpointLSNTime", jsonTime(figures.checkpoint.time)},
            {"LastDBLSN", jsonText(figures.last.lsn)},
            {"LastDBLSNTime", jsonTime(figures.last.time)},
            {"CNTI", jsonCount(figures.counts.inserts)},
            {"CNTU", jsonCount(figures.counts.updates)},
            {"CNTD", jsonCount(figures.counts.deletes)},
            {"CNTDDL", jsonCount(figures.counts.ddl)},
            {"CNTLOBJ", jsonCount(figures.counts.loadedTables)},
            {"CNTLOBJREC", jsonCount(figures.counts.loadedRows)},
            {"ResolvedCollisions", jsonCount(figures.resolvedCollisions)},
            {"QuarantinedRows", jsonCount(figures.quarantinedRows)},
            {"RowsAwaitingReread", jsonCount(figures.rowsAwaitingReread)},
            {"WAITING", jsonNanoseconds(figures.waiting)},
            {"PROCESSING", jsonNanoseconds(figures.processing)},
            {"LOADING", jsonNanoseconds(figures.loading)},
            {"LagSeconds", jsonFigure(lagSeconds_)},
            {"TrailBytes", jsonCount(trailBytes_)},
            {"SourceRetainedBytes", sourceRetainedBytes_ ? jsonCount(*sourceRetainedBytes_) : QJsonValue()},
            {"LoadPercent", load ? QJsonValue(load->percent) : QJsonValue()},
            {"LoadTable", load ? jsonText(load->table) : QJsonValue()},
            {"LoadSecondsLeft", load ? jsonFigure(load->secondsLeft) : QJsonValue()},
            {"LastCompareTime", jsonTime(comparison_.time)},
            {"LastCompareResult", jsonResult(comparison_)},
            {"LastCompareSampled", comparison_.isSampled},
            {"DifferingRows", jsonResult(comparison_).isNull() ? QJsonValue() : jsonCount(comparison_.differingRows)},
            {"DBType", jsonText(values_.text("dbtype"))},
            {"DBTitle", jsonText(connectorOf(values_).title)},
            {"Database", jsonText(displayDatabase(values_))},
            {"Environment", jsonText(values_.text("environment"))}};
}

std::string StatusReport::text() const {
    const PhaseNames names = namesOf(status_);
    const ChangeCounts& counts = status_.figures.counts;
    const bool isCapture = record_.key.role == Role::Capture;
    Definitions lines{
        {"Now", capitalised(details())},
        {isCapture ? "Source" : "Target",
         joinedIfBoth(connectorOf(values_).title + ' ' + displayDatabase(values_), ", ", values_.text("environment"))},
        {"Checkpoint", displayLsn(status_.figures.checkpoint)}};
    if (status_.phase != Phase::Initialised) {
        lines.emplace_back("Lag", lagSeconds_ ? displaySeconds(*lagSeconds_) : "unknown");
        lines.emplace_back("Changes", fmt::format("{} inserted, {} updated, {} deleted", counts.inserts, counts.updates,
                                                  counts.deletes));
    }
    if (counts.loadedTables > 0 || counts.loadedRows > 0)
        lines.emplace_back("Loaded", fmt::format("{} {}, {} {}", counts.loadedTables,
                                                 counts.loadedTables == 1 ? "table" : "tables", counts.loadedRows,
                                                 counts.loadedRows == 1 ? "row" : "rows"));
    if (isCapture)
        lines.emplace_back(
            "Disk",
            joinedIfBoth(displayBytes(trailBytes_) + " of trail", ", ",
                         sourceRetainedBytes_ ? displayBytes(*sourceRetainedBytes_) + " held at the source" : ""));
    const auto mention = [&](const char* name, std::uint64_t count, const char* meaning) {
        lines.emplace_back(name, count == 0 ? "" : fmt::format("{} {}", count, meaning));
    };
    mention("Collisions", status_.figures.resolvedCollisions, "resolved; see collision list");
    mention("Quarantine", status_.figures.quarantinedRows, "set aside; see quarantine list");
    mention("Re-reads", status_.figures.rowsAwaitingReread, "awaited from the capture");
    lines.emplace_back("Compared", displayComparison(comparison_));
    lines.emplace_back("Reset", status_.resetRefusal);
    lines.emplace_back(status_.phase == Phase::Failed ? "Error" : "Last error", status_.message);
    std::erase_if(lines, [](const auto& line) { return line.second.empty(); });
    return fmt::format("{} ({}): {} ({})\n{}", capitalised(record_.key.text()), record_.captureName, names.command,
                       names.commandStatus, definitionList(lines, false));
}

} // namespace twintrail
