#include "engine/control/compare/difference_csv.h"
#include "engine/control/compare/handlers.h"
#include "engine/control/compare/task_values.h"
#include "engine/control/text_layout.h"
#include "engine/control/transfer/transfer.h"
#include "engine/model/text.h"
#include "engine/workspace/user_files.h"

#include <fmt/core.h>

#include <cmath>

namespace twintrail {
namespace {

using Stage = TableReport::Stage;

/// Rounded down to two places. What is not compared to its end has matched nothing yet.
double matchedPercent(const TableReport& report) {
    if (report.stage != Stage::Done)
        return 0;
    if (!report.differs())
        return 100;
    const std::uint64_t matched = report.rows - std::min(report.rows, report.failed + report.missed);
    const std::uint64_t all = matched + report.failed + report.missed + report.extra;
    const std::uint64_t hundredths = matched * 10000 / all;
    return static_cast<double>(hundredths) / 100;
}

std::string resultOf(const TableReport& report) {
    if (report.stage == Stage::NotCompared)
        return "Not compared";
    if (report.stage != Stage::Done)
        return "Unfinished";
    return std::string(report.differs() ? "Different" : "Equal") + (report.isSampled ? " (sample)" : "");
}

/// The labels that a result must never be read without come first.
std::string notesOf(const TableReport& report) {
    std::vector<std::string> notes = report.notes;
    const auto label = [&](std::string_view word, const char* text) {
        if (lowercase(joined(notes)).find(word) == std::string::npos)
            notes.insert(notes.begin(), text);
    };
    if (!report.isSettled && report.differs())
        label("unsettled", "The differences are unsettled: a process was not running, so they may be in flight.");
    if (report.isSampled)
        label("sample", "This is a sample.");
    return joined(notes, " ");
}

QJsonObject tableAsJson(const TableReport& report, const std::string& taskFingerprint) {
    return {{"Table", jsonText(report.table.text())},
            {"Schema", jsonText(report.table.schema)},
            {"Name", jsonText(report.table.table)},
            {"Result", jsonText(resultOf(report))},
            {"Chunks", jsonCount(report.chunks)},
            {"Captured", jsonCount(report.captured)},
            {"Applied", jsonCount(report.applied)},
            {"Rows", jsonCount(report.rows)},
            {"FailedRows", jsonCount(report.failed)},
            {"MissedRows", jsonCount(report.missed)},
            {"ExtraRows", jsonCount(report.extra)},
            {"MatchedPercent", matchedPercent(report)},
            {"Sampled", report.isSampled},
            {"Settled", report.isSettled},
            {"KeyIsUnique", report.keyIsUnique},
            {"Outdated", !report.fingerprint.empty() && !report.fingerprint.starts_with(taskFingerprint)},
            {"CompareTime", jsonTime(report.time)},
            {"Notes", jsonText(notesOf(report))}};
}

std::string displayReports(const std::vector<TableReport>& reports) {
    Cells cells{{"Table", "Result", "Rows", "Failed", "Missed", "Extra", "Matched", "Chunks"}};
    std::string notes;
    for (const TableReport& report : reports) {
        cells.push_back({report.table.text(), resultOf(report), std::to_string(report.rows),
                         std::to_string(report.failed), std::to_string(report.missed), std::to_string(report.extra),
                         report.stage == Stage::Done ? fmt::format("{:.2f}%", matchedPercent(report)) : "-",
                         fmt::format("{}/{}", report.applied, report.chunks)});
        if (const std::string text = notesOf(report); !text.empty())
            notes += fmt::format("\n  {}: {}", report.table.text(), text);
    }
    return alignedTable(cells, 2) + notes;
}

std::string displayProgress(const ComparisonProgress& progress) {
    if (progress.details.empty())
        return "Starting.";
    return fmt::format("{}; {:.0f}% done, {:.1f} chunks a second{}.",
                       joinedIfBoth(progress.table, ": ", progress.details), std::floor(progress.percent),
                       progress.chunksPerSecond,
                       progress.secondsLeft ? ", about " + displaySeconds(*progress.secondsLeft) + " left" : "");
}

std::string displayOutcome(const Tally& tally) {
    std::string text = "No differences";
    if (!tally.differing.empty())
        text = "Found " + tally.differencesText();
    else if (tally.completed == 0)
        text = "No table is compared";
    text += tally.isSampled ? ", in a sample." : ".";
    if (!tally.notCompared.empty())
        text += fmt::format(" Not compared: {}.", displayTables(tally.notCompared));
    if (const std::size_t unfinished = tally.tables - tally.completed - tally.notCompared.size(); unfinished > 0)
        text += fmt::format(" Unfinished tables: {}.", unfinished);
    return text;
}

std::string detailsOf(const TaskRecord& task, const ComparisonProgress& progress, const Tally& tally) {
    if (task.state == TaskState::Running)
        return displayProgress(progress);
    if (task.resyncIsOwed)
        return "The resync goes on once the apply and its capture run, and no other task does.";
    if (task.state == TaskState::Failed)
        return task.failure;
    if (task.state == TaskState::Stopped)
        return "Stopped; compare run resumes it.";
    return task.state == TaskState::New ? "Not run yet." : displayOutcome(tally);
}

QJsonArray parametersAsJson(const TaskRecord& task) {
    const Values values(task.parameters);
    QJsonArray pairs;
    for (const std::string& name : taskParameterNames()) {
        if (const std::string value = values.text(name); !value.empty())
            pairs.append(QJsonArray{jsonText(name), jsonText(value)});
    }
    return pairs;
}

} // namespace

const char* stateName(TaskState state) {
    constexpr std::array names{"NEW", "RUN", "STOPPED", "DONE", "FAILED"};
    return names.at(static_cast<std::size_t>(state));
}

// `task` was read before the reports, so a state that says it has ended never comes with those of a run under way.
Reply taskStatus(const Request& request, const Comparer& comparer, const TaskRecord& task) {
    QJsonArray applies;
    std::string tables;
    std::vector<TableReport> everyReport;
    const std::string fingerprint = taskSettingsOf(task).fingerprint;
    for (const auto& apply : chosenApplies(request, comparer, task)) {
        const std::vector<TableReport> reports = comparer.results().reports(task.name, *apply);
        const Tally tally(reports);
        QJsonArray list;
        for (const TableReport& report : reports)
            list.append(tableAsJson(report, fingerprint));
        applies.append(QJsonObject{{"ID", apply->key().id},
                                   {"TotalTables", jsonCount(tally.tables)},
                                   {"Completed", jsonCount(tally.completed)},
                                   {"NotCompared", jsonCount(tally.notCompared.size())},
                                   {"Tables", list}});
        if (!reports.empty())
            tables += fmt::format("\n\n{}: {} of {} tables completed\n{}", capitalised(apply->key().text()),
                                  tally.completed, tally.tables, displayReports(reports));
        everyReport.insert(everyReport.end(), reports.begin(), reports.end());
    }
    const ComparisonProgress progress = comparer.progress();
    const auto whileRunning = [&](const QJsonValue& value) {
        return task.state == TaskState::Running ? value : QJsonValue();
    };
    const std::string details = detailsOf(task, progress, Tally(everyReport));
    const std::optional<Timestamp> next = nextScheduledRun(task);
    return {.message = fmt::format("Comparison {} of {}: {}\n{}{}{}", task.name, comparer.capture().key().text(),
                                   stateName(task.state), details,
                                   next ? "\nThe next run is due at " + displayTime(*next) + '.' : "", tables),
            .fields = {{"Task", jsonText(task.name)},
                       {"CaptureID", comparer.capture().key().id},
                       {"Resync", task.isResync()},
                       {"State", stateName(task.state)},
                       {"Details", jsonText(details)},
                       {"Percent", whileRunning(progress.percent)},
                       {"ChunksPerSecond", whileRunning(progress.chunksPerSecond)},
                       {"SecondsLeft", whileRunning(jsonFigure(progress.secondsLeft))},
                       {"CurrentStep", whileRunning(jsonText(progress.details))},
                       {"CurrentTable", whileRunning(jsonText(progress.table))},
                       {"CurrentApply", whileRunning(progress.apply)},
                       {"NextRunTime", jsonTime(next)},
                       {"parameters", parametersAsJson(task)},
                       {"Applies", applies}}};
}

Reply writeReport(const Request& request, const Comparer& comparer, const TaskRecord& task) {
    const std::filesystem::path path = givenPath(request);
    NewFile file(path);
    file.write("apply,table,result,rows,failed,missed,extra,matched_percent,compare_time,notes\n");
    qint64 lines = 0;
    for (const auto& apply : chosenApplies(request, comparer, task)) {
        for (const TableReport& report : comparer.results().reports(task.name, *apply)) {
            file.write(fmt::format("{},{},{},{},{},{},{},{:.2f},{},{}\n", apply->key().id,
                                   csvField(report.table.text()), resultOf(report), report.rows, report.failed,
                                   report.missed, report.extra, matchedPercent(report),
                                   report.time ? displayTime(*report.time) : "", csvField(notesOf(report))));
            ++lines;
        }
    }
    file.publish();
    return {.message = fmt::format("Results of tables written to {}: {}.", path.string(), lines),
            .fields = {{"File", jsonText(path.string())}, {"WrittenRows", lines}}};
}

} // namespace twintrail
