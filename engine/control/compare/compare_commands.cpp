#include "engine/control/commands/selection.h"
#include "engine/control/compare/handlers.h"
#include "engine/control/compare/participants.h"
#include "engine/control/compare/task_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/text_layout.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

std::string wordsFor(const Comparer& comparer, const TaskRecord& task) {
    const bool isDefault = task.name == parameterNamed("taskname").defaultValue;
    return fmt::format("capture={}{}", comparer.capture().key().id, isDefault ? "" : " taskname=" + task.name);
}

/// Only warnings, as a table may be yet to come and a task can be set up while the source is out of reach.
Warnings masksWithoutTables(const Request& request, const Comparer& comparer, const TaskRecord& task) try {
    const Values values = comparer.capture().valuesWithSecrets();
    const std::vector<TableName> tables = capturedTables(*openSource(values, request.stop), values);
    const TaskSettings settings = taskSettingsOf(task);
    Warnings warnings;
    const auto check = [&](const char* parameter, const TableMask& mask) {
        if (std::ranges::none_of(tables, [&](const TableName& table) { return mask.matches(table); }))
            warnings.push_back(fmt::format("In {}, {} matches no table of the capture.", parameter, mask.text()));
    };
    for (const TableMask& mask : settings.tables.masks())
        check("tables", mask);
    for (const KeyChoice& key : settings.keys)
        check("keys", key.table);
    for (const ColumnMask& columns : settings.excludedColumns)
        check("excludecols", columns.table);
    for (const ColumnWrap& wrap : settings.wraps) {
        if (wrap.columns)
            check("mapcols", wrap.columns->table);
    }
    return warnings;
} catch (const Error& error) {
    if (error.kind() == ErrorKind::Cancelled)
        throw;
    return {fmt::format("The task was not checked against the source: {}", error.what())};
}

Reply add(const Request& request) {
    const auto comparer = comparerOf(request);
    const TaskRecord task = newTask(request.values.given());
    if (request.values.flag("preview"))
        return previewTask(request, *comparer, task);
    Warnings warnings = masksWithoutTables(request, *comparer, task);
    comparer->add(task);
    return {.message =
                fmt::format("The task {} is added. Run it with: compare run {}", task.name, wordsFor(*comparer, task)),
            .warnings = std::move(warnings)};
}

Reply alter(const Request& request) {
    const auto comparer = comparerOf(request);
    const TaskRecord task =
        withTaskChanges(comparer->tasks().get(request.values.text("taskname")), request.values.given());
    if (task.isResync())
        throw Error(ErrorKind::Refused, fmt::format("The task {} belongs to a resync, and has no settings.", task.name),
                    "A run of a task of your own that finds its tables equal ends the resync too.");
    if (request.values.flag("preview"))
        return previewTask(request, *comparer, task);
    Warnings warnings = masksWithoutTables(request, *comparer, task);
    comparer->alter(task.name, request.values.given());
    return {.message = fmt::format("The task {} is altered, for its next run.", task.name),
            .warnings = std::move(warnings)};
}

Reply remove(const Request& request) {
    const std::string name = request.values.text("taskname");
    comparerOf(request)->remove(name, request.stop);
    return {.message = fmt::format("The task {} is removed, with its results.", name)};
}

RunOrder orderIn(const Values& values) {
    // The choices are the numbers and then the words, each in the order of RunMode.
    const std::vector<std::string>& modes = parameterNamed("mode").choices;
    const auto mode = std::ranges::find(modes, values.text("mode")) - modes.begin();
    RunOrder order{.mode = static_cast<RunMode>(mode % (std::ssize(modes) / 2)),
                   .deletesExtra = values.flag("deleteextra")};
    if (values.given().contains("tables")) {
        order.tables = MaskList(values.text("tables"));
        if (order.tables->masks().empty())
            throw Error(ErrorKind::BadParameter, "tables names no table.", "Leave it out for all of the task's.");
    }
    if (order.deletesExtra && order.mode != RunMode::Repair)
        throw Error(ErrorKind::BadParameter, "deleteextra=1 is only for a repair.", "Give mode=3 beside it.");
    return order;
}

void requireRepairable(const Comparer& comparer, const RunRequest& run) {
    bool hasResults = false;
    for (const auto& apply : run.applies) {
        if (!isLive(*apply))
            throw Error(ErrorKind::Refused,
                        fmt::format("A repair goes through the trail, so {} and {} must both be running.",
                                    comparer.capture().key().text(), apply->key().text()),
                        "Start them with run, or repair another target with apply=N.");
        for (const TableReport& report : comparer.results().reports(run.task, *apply, run.order.tables)) {
            hasResults = true;
            if (!report.keyIsUnique)
                throw Error(
                    ErrorKind::Refused,
                    fmt::format("{} cannot be repaired: the columns in keys are not unique.", report.table.text()),
                    "Compare it by a unique key, reload it, or choose the other tables with tables=.");
        }
    }
    if (!hasResults)
        throw Error(ErrorKind::Refused, "A repair mends what a comparison has found, and there is no result yet.",
                    "Compare first, with mode=1.");
}

/// Nobody can foresee a run that the engine began itself, so a script that waits anyway takes its turn.
void letOwnRunsEnd(const Comparer& comparer, const std::stop_token& stop) {
    for (auto run = comparer.presentRun(); run && run->cause != RunRequest::Cause::Command; run = comparer.presentRun())
        comparer.await(stop);
}

Reply run(const Request& request) {
    const RunOrder order = orderIn(request.values);
    const auto comparer = comparerOf(request);
    const bool waits = request.values.flag("wait");
    if (waits)
        letOwnRunsEnd(*comparer, request.stop);
    const TaskRecord task = comparer->tasks().get(request.values.text("taskname"));
    const RunRequest run{task.name, order, chosenApplies(request, *comparer, task)};
    if (run.applies.empty())
        throw Error(ErrorKind::Refused,
                    capitalised(comparer->capture().key().text()) + " has no apply to compare with.",
                    "Create one with prepare process=apply. A target that keeps changes, such as a bucket, has no rows "
                    "to compare.");
    if (order.mode == RunMode::Repair)
        requireRepairable(*comparer, run);
    comparer->start(run);
    if (!waits)
        return {.status = Reply::Status::InProcess,
                .message = fmt::format("The task {} is running. Follow it with: compare status {}", task.name,
                                       wordsFor(*comparer, task)),
                .fields = {{"Task", jsonText(task.name)}, {"State", stateName(TaskState::Running)}}};
    comparer->await(request.stop);
    const TaskRecord ended = comparer->tasks().get(task.name);
    Reply reply = taskStatus(request, *comparer, ended);
    if (ended.state == TaskState::Failed)
        reply.status = Reply::Status::Failed;
    return reply;
}

Reply stop(const Request& request) {
    const auto comparer = comparerOf(request);
    const std::optional<RunRequest> run = comparer->presentRun();
    const std::string name = run && !request.values.has("taskname") ? run->task : taskToRead(request, *comparer).name;
    comparer->stop(name);
    const TaskRecord task = comparer->tasks().get(name);
    Reply reply{.message = fmt::format("The task {} is {}.", name,
                                       task.state == TaskState::Stopped ? "stopped" : "not running"),
                .fields = {{"Task", jsonText(name)}, {"State", stateName(task.state)}}};
    if (!task.resyncTables.empty())
        reply.warnings.emplace_back(
            "Its tables stay in sourcecorrect until they are found equal, or the task is removed.");
    return reply;
}

Reply status(const Request& request) {
    const auto comparer = comparerOf(request);
    const TaskRecord task = taskToRead(request, *comparer);
    return request.values.has("file") ? writeReport(request, *comparer, task) : taskStatus(request, *comparer, task);
}

Reply list(const Request& request) {
    Cells cells{{"Capture", "Task", "State", "Next run", "Tables"}};
    QJsonArray tasks;
    for (const auto& comparer :
         request.values.has("capture") ? std::vector{comparerOf(request)} : request.supervisor->comparers()) {
        const int capture = comparer->capture().key().id;
        for (const TaskRecord& task : comparer->tasks().all()) {
            const std::optional<Timestamp> next = nextScheduledRun(task);
            const std::string tables = Values(task.parameters).text("tables");
            cells.push_back({std::to_string(capture), task.name, stateName(task.state), next ? displayTime(*next) : "-",
                             task.isResync() ? displayTables(tablesOfExactMasks(tables)) : tables});
            tasks.append(QJsonObject{{"CaptureID", capture},
                                     {"Task", jsonText(task.name)},
                                     {"State", stateName(task.state)},
                                     {"Tables", jsonText(tables)},
                                     {"NextRunTime", jsonTime(next)}});
        }
    }
    return {.message = tasks.isEmpty() ? "There are no comparison tasks; compare add creates one."
                                       : "Comparison tasks\n" + alignedTable(cells, cells.front().size()),
            .fields = {{"Tasks", tasks}}};
}

CommandSpec compareCommand(const char* form, std::vector<std::string> required, std::vector<std::string> optional,
                           Needs needs, Reply (*handler)(const Request&), const char* help) {
    required.insert(required.begin(), "capture");
    optional.insert(optional.begin(), "taskname");
    return {.verb = "compare",
            .form = form,
            .required = std::move(required),
            .optional = std::move(optional),
            .needs = needs,
            .handler = handler,
            .help = help};
}

} // namespace

CommandSpecs compareCommands() {
    std::vector<std::string> settings = taskParameterNames();
    settings.emplace_back("preview");
    std::vector<std::string> optionalSettings = settings;
    std::erase(optionalSettings, "tables");
    CommandSpecs specs{
        compareCommand("add", {"tables"}, optionalSettings, Needs::SettingsLock, add,
                       "Creates a task that compares those tables in the source with each apply's target."),
        compareCommand("alter", {}, settings, Needs::SettingsLock, alter,
                       "Changes a task for its next run; name= restores a default."),
        compareCommand("remove", {}, {}, Needs::SettingsLock, remove, "Stops a task, and removes it with its results."),
        compareCommand("run", {}, {"mode", "tables", "apply", "deleteextra", "wait"}, Needs::Engine, run,
                       "Compares, or with mode=3 repairs, while replication runs. A capture runs one task at a time."),
        compareCommand("stop", {}, {}, Needs::Workspace, stop,
                       "Returns once the task has stopped; compare run resumes it."),
        compareCommand("status", {}, {"apply", "file"}, Needs::Workspace, status,
                       "Shows a task's progress and each table's result, or writes the results to a CSV file."),
        compareCommand("rows", {"table"}, {"apply", "kind", "limit", "offset", "format", "file"}, Needs::Workspace,
                       listDifferences,
                       "Lists a table's differing rows with their values, or writes them to a CSV file."),
        {.verb = "compare",
         .form = "list",
         .optional = {"capture"},
         .needs = Needs::Workspace,
         .handler = list,
         .help = "Lists the comparison tasks."},
        {.verb = "compare",
         .form = "tables",
         .required = {"capture"},
         .needs = Needs::Workspace,
         .handler = listComparableTables,
         .help = "Lists the source's tables that a task of the capture can compare."},
        {.verb = "resync",
         .form = "process=apply",
         .required = {"id"},
         .optional = {"tables"},
         .needs = Needs::SettingsLock,
         .handler = resync,
         .help = "After a gap or a skip: runs those tables as sourcecorrect until a comparison and repair find them "
                 "equal."}};
    for (CommandSpec& spec : specs)
        spec.ownParameters = ownCompareParameters();
    return specs;
}

} // namespace twintrail
