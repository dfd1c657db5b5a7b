#include "engine/control/commands/process_setup.h"
#include "engine/control/parameters/rule_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

Reply show(const Request& request) {
    const auto process = request.supervisor->get(request.key());
    const ProcessKey key = process->key();
    const Values values = process->valuesWithSecrets();
    Definitions entries{{"process", roleName(key.role)}, {"id", std::to_string(key.id)}};
    for (const Parameter* parameter : parametersIn(groupsOf(key.role))) {
        const std::string value =
            values.has(parameter->name) ? values.text(parameter->name) : defaultFor(*parameter, values);
        if (parameter->type == ParameterType::Rule) {
            for (const std::string& rule : rulesIn(value))
                entries.emplace_back(parameter->name, rule);
        } else if (!value.empty() && parameter->appliesTo(values.text("dbtype"))) {
            entries.emplace_back(parameter->name, parameter->type == ParameterType::Secret ? "********" : value);
        }
    }
    QJsonArray chosen;
    for (const auto& given : values.given())
        chosen.append(jsonText(given.first));
    QJsonArray pairs;
    for (const auto& [name, value] : entries)
        pairs.append(QJsonArray{jsonText(name), jsonText(value)});
    return {.message = fmt::format("{}\n{}", capitalised(key.text()), definitionList(entries, false)),
            .fields = {{"parameters", pairs}, {"Given", chosen}}};
}

void requireNoApplies(const Supervisor& supervisor, const Process& process) {
    std::vector<std::string> applies;
    for (const auto& apply : supervisor.appliesOf(process))
        applies.push_back(apply->key().text());
    if (!applies.empty())
        throw Error(ErrorKind::Refused,
                    fmt::format("The trail of {} is read by {}.", process.key().text(), joined(applies)),
                    process.status().isActive() ? "It is also running. Stop them all, and remove its applies first."
                                                : "Remove its applies first.");
}

void releaseInDatabase(const Process& process, const std::stop_token& stop) {
    const std::string instance = process.record().instance;
    if (process.key().role == Role::Capture)
        openSource(process.valuesWithSecrets(), stop)->release(instance);
    else
        openTarget(process.valuesWithSecrets(), stop)->release(instance);
}

void leaveReleaseToTheUser(const Process& process, const Error& reason, Reply& reply) {
    const Connector& connector = connectorOf(process.values());
    const auto scriptFor =
        process.key().role == Role::Capture ? connector.releaseCaptureScript : connector.releaseApplyScript;
    const std::string script = scriptFor(process.record().instance);
    reply.message += fmt::format(" Run this in {} to release what it holds there:\n{}",
                                 displayDatabase(process.values()), trimmed(script));
    reply.warnings.push_back(fmt::format("Nothing was released in the database: {}", reason.what()));
    reply.fields["SQL"] = jsonText(script);
}

Reply removeProcess(const Request& request) {
    const auto process = request.supervisor->get(request.key());
    requireNoApplies(*request.supervisor, *process);
    Reply reply{.message = capitalised(process->key().text()) + " is removed."};
    request.supervisor->remove(*process, [&] {
        try {
            releaseInDatabase(*process, request.stop);
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::Cancelled)
                throw;
            if (!request.values.flag("force"))
                throw Error(error.kind(), error.what(),
                            joinedIfBoth(error.advice(), " ",
                                         "With force=1 the process is removed anyway, and the SQL left to run in the "
                                         "database is printed."));
            leaveReleaseToTheUser(*process, error, reply);
        }
    });
    return reply;
}

CommandSpec alterCommand(Role role) {
    return {.verb = "alter",
            .form = "process=" + roleName(role),
            .required = {"id"},
            .optional = {"preview"},
            .groups = groupsOf(role),
            .needs = Needs::SettingsLock,
            .handler = alterProcess,
            .help =
                fmt::format("Changes the {}'s parameters for its next run; name= restores a default.", roleName(role))};
}

} // namespace

CommandSpecs processCommands() {
    return {
        {.verb = "prepare",
         .form = "process=capture",
         .required = {"id", "name"},
         .optional = {"generatesql", "preview"},
         .groups = groupsOf(Role::Capture),
         .needs = Needs::SettingsLock,
         .handler = prepareCapture,
         .help = "Creates a capture, which writes a source's changes to a trail."},
        {.verb = "prepare",
         .form = "process=apply",
         .required = {"id", "capturename"},
         .optional = {"preview"},
         .groups = groupsOf(Role::Apply),
         .needs = Needs::SettingsLock,
         .handler = prepareApply,
         .help = "Creates an apply, which writes a capture's trail to a target."},
        alterCommand(Role::Capture),
        alterCommand(Role::Apply),
        {.verb = "show",
         .form = "process=capture|apply",
         .required = {"id"},
         .needs = Needs::Workspace,
         .handler = show,
         .help = "Lists a process's parameters, with secrets masked."},
        {.verb = "remove",
         .form = "process=capture|apply",
         .required = {"id"},
         .optional = {"force"},
         .needs = Needs::SettingsLock,
         .handler = removeProcess,
         .help = "Removes a stopped process and releases what it holds: slot, publication, triggers, trail, "
                 "checkpoint."},
    };
}

} // namespace twintrail
