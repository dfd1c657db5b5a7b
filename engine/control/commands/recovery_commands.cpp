#include "engine/apply/recovery.h"
#include "engine/control/commands/process_validation.h"
#include "engine/control/commands/reset.h"
#include "engine/control/commands/row_display.h"
#include "engine/control/commands/selection.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

/// Gives a sentence on how it went.
std::string runAgain(const Request& request, Process& apply) {
    if (!request.supervisor->isServing())
        return fmt::format("It goes on with: run {}", apply.key().words());
    const std::optional<Failure> refusal = apply.start(true)->awaitStart(request.stop);
    return refusal ? "It did not start: " + joinedIfBoth(refusal->cause, " ", refusal->advice) : "It is running again.";
}

Reply resolve(const Request& request) {
    const auto apply = request.supervisor->get(request.key());
    const std::string name = capitalised(apply->key().text());
    const ProcessStatus status = apply->status();
    const auto failed = connectorOf(apply->capture().values()).lsnFormat.parse(status.failedLsn);
    if (status.isActive() || !failed)
        throw Error(ErrorKind::Refused,
                    name + (status.isActive() ? " is running." : " has not failed at a transaction."),
                    "resolve acts only on the transaction that status shows as FailedLSN.");
    using Action = Resolution::Action;
    static const std::map<std::string, std::pair<Action, const char*>> actions{
        {"merge", {Action::Merge, "takes the source as right"}},
        {"quarantine", {Action::Quarantine, "sets the refused rows aside"}},
        {"skipstatement", {Action::SkipStatement, "passes over the refused schema change"}}};
    const auto& action = actions.at(request.values.text("action"));
    apply->withSession([&](ApplySession& session) { resolveFailure(session, *failed, action.first); }, request.stop);
    const std::string message = fmt::format("{} {} in the transaction {}.", name, action.second, status.failedLsn);
    apply->raise({Severity::Info, "resolved " + status.failedLsn, message, {}});
    return {.message = message + ' ' + runAgain(request, *apply)};
}

Supervisor::Processes audienceOf(const Request& request, const Process& capture) {
    if (!request.values.has("apply"))
        return request.supervisor->appliesOf(capture);
    const auto apply = request.supervisor->get({Role::Apply, static_cast<int>(request.values.number("apply"))});
    if (&apply->capture() != &capture)
        throw Error(ErrorKind::Refused, fmt::format("{} does not read the trail of {}.",
                                                    capitalised(apply->key().text()), capture.key().text()));
    return {apply};
}

/// Each mask with an option.
MaskList masksToReload(const Values& values) {
    const MaskList given = values.masks("tables");
    std::vector<std::string> masks;
    for (TableMask mask : given.masks()) {
        if (mask.option.empty())
            mask.option = values.text("option");
        masks.push_back(mask.text());
    }
    return MaskList(joined(masks), loadOptionWords());
}

std::size_t countTablesToReload(const Process& capture, const MaskList& masks, const std::stop_token& stop) {
    const Values values = capture.valuesWithSecrets();
    const std::vector<TableName> tables = capturedTables(*openSource(values, stop), values);
    requireEachMatches(masks, tables, capture);
    return static_cast<std::size_t>(
        std::ranges::count_if(tables, [&](const TableName& table) { return masks.matches(table); }));
}

Reply previewReload(const Process& capture, const MaskList& masks, const std::stop_token& stop) {
    const Values values = capture.valuesWithSecrets();
    const std::unique_ptr<Source> source = openSource(values, stop);
    const std::vector<TableName> names = capturedTables(*source, values);
    requireEachMatches(masks, names, capture);
    const std::set<TableName> captured(names.begin(), names.end());
    QJsonArray tables;
    Definitions lines;
    for (const TableSummary& table : source->listTables()) {
        if (!captured.contains(table.name) || !masks.matches(table.name))
            continue;
        tables.append(summaryAsJson(table));
        lines.emplace_back(table.name.text(), "about " + displayBytes(table.estimatedBytes));
    }
    return {.message = "Preview: these would be loaded again. Nothing was changed.\n" + definitionList(lines),
            .fields = {{"Tables", tables}}};
}

/// A failed apply would never get as far as the load, so it may pass over the changes that the load replaces.
void helpFailedApply(const Request& request, Process& apply, const LoadRequest& load, Reply& reply) {
    const ProcessStatus status = apply.status();
    if (status.isActive() || status.failedLsn.empty())
        return;
    const std::string name = capitalised(apply.key().text());
    try {
        apply.withSession([&](ApplySession& session) { awaitReload(session, load); }, request.stop);
    } catch (const Error& error) {
        reply.warnings.push_back(fmt::format("{} stays at its failed transaction: {}", name, error.what()));
        return;
    }
    reply.message += fmt::format("\n{} passes over those tables' changes up to the load.", name);
    if (status.phase == Phase::Failed)
        reply.message += ' ' + runAgain(request, apply);
}

Reply reload(const Request& request) {
    const auto capture = request.supervisor->get({Role::Capture, static_cast<int>(request.values.number("capture"))});
    const Supervisor::Processes audience = audienceOf(request, *capture);
    const MaskList masks = masksToReload(request.values);
    if (masks.masks().empty())
        throw Error(ErrorKind::BadParameter, "tables names no table.");
    if (!capture->record().hasRunBefore)
        throw Error(ErrorKind::Refused, capitalised(capture->key().text()) + " has not run yet.",
                    "Its first run loads what loadinclude names.");
    if (request.values.flag("preview"))
        return previewReload(*capture, masks, request.stop);
    const std::size_t tables = countTablesToReload(*capture, masks, request.stop);
    const LoadRequest load{randomId(), request.values.has("apply") ? audience.front()->record().instance : "",
                           masks.text()};

    Reply reply{.message = fmt::format("{} loads {} table{} again{}.", capitalised(capture->key().text()), tables,
                                       tables == 1 ? "" : "s", capture->status().isActive() ? "" : " when it is run")};
    capture->orderLoad(load);
    capture->raise({Severity::Info, "reload " + load.id, "A reload was asked for: " + masks.text(), {}});
    const auto empties = [](const TableMask& mask) {
        return emptiesTable(static_cast<LoadOption>(mask.option.front()));
    };
    for (const auto& apply : std::ranges::all_of(masks.masks(), empties) ? audience : Supervisor::Processes())
        helpFailedApply(request, *apply, load, reply);
    return reply;
}

} // namespace

CommandSpecs recoveryCommands() {
    return {
        {.verb = "validate",
         .form = "process=capture|apply",
         .required = {"id"},
         .needs = Needs::Workspace,
         .handler = validateProcess,
         .help = "Checks a process's database, position and trail, and for an apply whether each table fits."},
        {.verb = "reset",
         .form = "process=apply",
         .required = {"id", "lsn"},
         .optional = {"skip", "preview"},
         .needs = Needs::SettingsLock,
         .handler = resetApplyProcess,
         .help = "Makes a stopped apply continue with that transaction of the trail, or after it."},
        {.verb = "reset",
         .form = "process=capture",
         .required = {"id", "lsn"},
         .optional = {"preview"},
         .needs = Needs::SettingsLock,
         .handler = resetCaptureProcess,
         .help = "Makes a stopped capture leave out all before that LSN, or with now all before its next run."},
        {.verb = "resolve",
         .form = "process=apply",
         .required = {"id", "action"},
         .needs = Needs::SettingsLock,
         .handler = resolve,
         .help = "Gets an apply past its failed transaction, this once, and runs it."},
        {.verb = "reload",
         .required = {"capture", "tables"},
         .optional = {"apply", "option", "preview"},
         .needs = Needs::SettingsLock,
         .handler = reload,
         .help = "Loads tables again while replication runs. By default it truncates them in the target first."},
    };
}

} // namespace twintrail
