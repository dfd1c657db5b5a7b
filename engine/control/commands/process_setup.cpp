#include "engine/control/commands/process_setup.h"

#include "engine/control/commands/checks.h"
#include "engine/control/commands/rule_review.h"
#include "engine/control/commands/rule_warnings.h"
#include "engine/control/commands/selection.h"
#include "engine/control/parameters/change_log_limits.h"
#include "engine/control/parameters/channel_values.h"
#include "engine/control/parameters/parameter_error.h"
#include "engine/control/parameters/process_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace twintrail {
namespace {

void requireFreeId(const Request& request) {
    const ProcessKey key = request.key();
    if (request.supervisor->find(key))
        throw Error(ErrorKind::Refused, fmt::format("{} exists already.", capitalised(key.text())),
                    fmt::format("Choose another id, or change it with: alter {}", key.words()));
}

void requireKnownChannels(const Request& request) {
    for (const std::string& name : channelsNamedBy(request.values))
        blaming("notification", [&] { channelNamed(request.supervisor->workspace().channels().all(), name); });
}

std::shared_ptr<Process> captureNamed(const Supervisor& supervisor, const std::string& name) {
    if (auto capture = supervisor.findCapture(name))
        return capture;
    std::vector<std::string> known;
    for (const auto& process : supervisor.all()) {
        if (process->key().role == Role::Capture)
            known.push_back(process->record().captureName);
    }
    throw Error(ErrorKind::Refused, fmt::format("There is no capture named {}.", name),
                known.empty() ? "Create it first, with prepare process=capture."
                              : fmt::format("The captures are: {}.", joined(known)));
}

std::vector<TableName> selected(const std::vector<TableSummary>& tables,
                                const std::function<bool(const TableName&)>& matches) {
    std::vector<TableName> names;
    for (const TableSummary& table : tables) {
        if (matches(table.name))
            names.push_back(table.name);
    }
    return names;
}

/// Without repeating one that is there.
void addWarnings(Warnings& warnings, const Warnings& more) {
    std::ranges::copy_if(more, std::back_inserter(warnings),
                         [&](const std::string& warning) { return std::ranges::count(warnings, warning) == 0; });
}

Reply create(const Request& request, const std::string& captureName, const Values& values, Warnings warnings) {
    const auto process = request.supervisor->add(request.key(), captureName, values.given());
    const std::string name = capitalised(process->key().text());
    if (!values.flag("autostart"))
        return {.message = fmt::format("{} is prepared. Start it with: run {}", name, process->key().words()),
                .warnings = std::move(warnings)};
    if (!request.supervisor->isServing())
        return {.message = name + " is prepared, and will run once an engine starts.", .warnings = std::move(warnings)};
    const std::optional<Failure> refusal = process->start(true)->awaitStart(request.stop);
    std::ranges::move(process->takeStartWarnings(), std::back_inserter(warnings));
    if (refusal)
        warnings.push_back(fmt::format("It did not start: {}", joinedIfBoth(refusal->cause, " ", refusal->advice)));
    return {.message = name + (refusal ? " is prepared." : " is prepared and running."),
            .warnings = std::move(warnings)};
}

/// Without the fixed ones, which may only be repeated as they are.
ParameterValues changesOf(const Request& request, const Values& stored) {
    ParameterValues changes;
    for (const auto& [name, value] : request.values.given()) {
        const Parameter& parameter = parameterNamed(name);
        if (parameter.fixed && !equalIgnoringCase(value, stored.text(name)))
            throw Error(ErrorKind::BadParameter, fmt::format("{} cannot be changed.", name),
                        "Remove the process and prepare it again.");
        if (!parameter.fixed && parameter.group != ParameterGroup::Command)
            changes[name] = value;
    }
    if (changes.empty() && !request.values.flag("preview"))
        throw Error(ErrorKind::BadParameter, "Nothing to change is given.");
    return changes;
}

} // namespace

void requireFreeName(const Supervisor& supervisor, const std::string& name) {
    if (const auto other = supervisor.findCapture(name))
        throw Error(ErrorKind::Refused, fmt::format("The name {} is taken by {}.", name, other->key().text()),
                    "Choose another name.");
    const std::filesystem::path folder = supervisor.workspace().trailFolder(name);
    if (std::filesystem::exists(folder) && !std::filesystem::is_empty(folder))
        throw Error(ErrorKind::Refused, fmt::format("{} holds files of another capture.", folder.string()),
                    "Move them away, or choose another name.");
}

void requireFit(const Values& capture, const Values& apply) {
    applyStart(apply, connectorOf(capture));
    requireFitForChangeLog(apply);
    if (sharesDatabase(capture, apply) && !capture.has("map") && !apply.has("map"))
        throw Error(ErrorKind::Refused,
                    fmt::format("{} would be both source and target, so each row would be written onto itself.",
                                displayDatabase(apply)),
                    "Name another database as the target, or move the tables to names that are not captured, as "
                    "with map=1,rule=(public.%:copy.%).");
}

Reply prepareCapture(const Request& request) {
    requireKnownChannels(request);
    const Values values(withChanges({}, request.values.given(), request.workingFolder));
    const Proposal proposal{Role::Capture, values};
    if (request.values.flag("preview"))
        return previewRules(request, proposal);
    requireFreeId(request);
    requireFreeName(*request.supervisor, values.text("name"));
    const CaptureSettings settings = captureSettings({}, values);
    auto source = openSource(values, request.stop);
    const std::vector<TableSummary> tables = source->listTables();
    if (request.values.flag("generatesql")) {
        const std::string script =
            source->trackScript(request.supervisor->workspace().processes().reserveInstance(request.key()),
                                selected(tables, [&](const TableName& name) { return settings.dml.matches(name); }));
        return {.message = script, .fields = {{"SQL", jsonText(script)}}};
    }
    std::vector<Check> checks = source->checkPrerequisites();
    std::ranges::move(source->checkTables(capturedTables(*source, values)), std::back_inserter(checks));
    source.reset();
    Warnings warnings = requirePassed(std::move(checks), displayDatabase(values));
    warnOfIdleCaptureMasks(values, tables, warnings);
    addWarnings(warnings, reviewRules(request, proposal));
    return create(request, values.text("name"), values, std::move(warnings));
}

Reply prepareApply(const Request& request) {
    requireKnownChannels(request);
    const Values values(withChanges({}, request.values.given(), request.workingFolder));
    if (!request.values.flag("preview"))
        requireFreeId(request);
    const auto capture = captureNamed(*request.supervisor, values.text("capturename"));
    requireFit(capture->values(), values);
    const Proposal proposal{Role::Apply, capture->valuesWithSecrets(), values};
    if (request.values.flag("preview"))
        return previewRules(request, proposal);
    std::unique_ptr<Target> target = openTarget(values, request.stop);
    Warnings warnings = requirePassed(target->checkPrerequisites(), displayDatabase(values));
    // A change log that has an apply refuses any other.
    if (connectorOf(values).isChangeLog)
        target->readCheckpoint(randomId());
    target.reset();
    addWarnings(warnings, reviewRules(request, proposal));
    return create(request, capture->record().captureName, values, std::move(warnings));
}

Proposal proposalOfAlter(const Request& request) {
    requireKnownChannels(request);
    const auto process = request.supervisor->get(request.key());
    const Values before = process->valuesWithSecrets();
    const Values after(withChanges(before.given(), changesOf(request, before), request.workingFolder));
    if (after.text("dbtype") != before.text("dbtype") && process->record().hasRunBefore)
        throw ParameterError("dbtype", Error(ErrorKind::Refused, "dbtype cannot be changed once the process has run.",
                                             "Remove the process and prepare it again."));
    if (process->key().role == Role::Apply)
        requireFit(process->capture().values(), after);
    for (const auto& apply : request.supervisor->appliesOf(*process))
        requireFit(after, apply->values());
    return process->key().role == Role::Capture ? Proposal{Role::Capture, after}
                                                : Proposal{Role::Apply, process->capture().valuesWithSecrets(), after};
}

/// The supervisor reads these afresh each time, whereas a run keeps the others as it found them.
bool actsAtOnce(const Values& altered) {
    static const std::set<std::string> names{"process",      "id",      "autostart",
                                             "notification", "lagwarn", "sourceretainwarn"};
    return std::ranges::all_of(altered.given(), [](const auto& given) { return names.contains(given.first); });
}

// A process can be altered while its database is out of reach.
Reply alterProcess(const Request& request) {
    const Proposal proposal = proposalOfAlter(request);
    const auto process = request.supervisor->get(request.key());
    if (request.values.flag("preview"))
        return previewRules(request, proposal);
    Warnings warnings = reviewRules(request, proposal);
    request.supervisor->alter(*process, proposal.own().given());
    const bool needsRestart = process->status().isActive() && !actsAtOnce(request.values);
    return {.message = fmt::format("{} is altered.{}", capitalised(process->key().text()),
                                   needsRestart ? " Stop it and run it for that to take effect." : ""),
            .warnings = std::move(warnings)};
}

} // namespace twintrail
