#include "engine/control/commands/rule_review.h"

#include "engine/control/commands/rule_warnings.h"
#include "engine/control/parameters/rule_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail {
namespace {

bool givesAny(const Request& request, std::initializer_list<const char*> names) {
    return std::ranges::any_of(names, [&](const char* name) { return request.values.given().contains(name); });
}

bool givesRules(const Request& request) {
    return givesAny(request, {"map", "filter", "gate", "journaltables"});
}

bool choosesTables(const Request& request) {
    return givesAny(request, {"dmlinclude", "dmlexclude", "loadinclude", "loadexclude", "server", "port", "dbname"});
}

/// The applies of the capture that the request alters, as they would stand to it.
std::map<ProcessKey, Proposal> appliesUnder(const Request& request, const Proposal& proposal) {
    std::map<ProcessKey, Proposal> applies;
    if (const auto process = request.supervisor->find(request.key())) {
        for (const auto& apply : request.supervisor->appliesOf(*process))
            applies[apply->key()] = {Role::Apply, proposal.capture, apply->valuesWithSecrets(), proposal.reading};
    }
    return applies;
}

void warnOfIdsNotThere(const Request& request, Warnings& warnings) {
    const auto process = request.supervisor->find(request.key());
    for (const char* name : {"map", "filter", "gate"}) {
        for (const int id : idsNotThere(process ? process->values().text(name) : "", request.values.text(name)))
            warnings.push_back(fmt::format("{0}={1} removes nothing, as there is no {0} with that number.", name, id));
    }
}

/// An apply's rules are no reason to refuse the capture's, as the two could then never be changed together.
void warnOfApply(ProcessKey key, const Values& apply, const Survey& survey, Warnings& warnings) {
    if (!apply.has("map") && survey.captureMaps.empty())
        return;
    std::vector<TableRef> tables;
    std::ranges::transform(survey.routes, std::back_inserter(tables), &TableRoute::source);
    try {
        routeTables(tables, survey.captureMaps, ruleSetOf(apply), nullptr);
    } catch (const Error& error) {
        warnings.push_back(fmt::format("{} could not follow its own rules then: {}", capitalised(key.text()),
                                       joinedIfBoth(error.what(), " ", error.advice())));
    }
}

Warnings warningsOfText(const Request& request, const Proposal& proposal) {
    Warnings warnings;
    warnOfIdsNotThere(request, warnings);
    warnOfWholeTables(proposal.own(), warnings);
    return warnings;
}

IdleRules warnOfSurvey(const Request& request, const Survey& survey, Warnings& warnings) {
    IdleRules idle = idleRulesOf(survey);
    std::ranges::transform(idle, std::back_inserter(warnings), &IdleRule::text);
    warnOfUnmovedTables(survey, warnings);
    for (const auto& [key, apply] : appliesUnder(request, survey.proposal))
        warnOfApply(key, apply.apply, survey, warnings);
    const auto process = request.supervisor->find(request.key());
    if (process && process->key().role == Role::Capture && process->record().hasRunBefore)
        warnOfReloads(survey, process->values(), process->key().id, warnings);
    return idle;
}

void requireSafeApplies(const Request& request, const Proposal& proposal, Warnings& warnings) {
    for (const auto& [key, apply] : appliesUnder(request, proposal)) {
        if (sharesDatabase(apply.capture, apply.apply))
            warnOfUnmovedTables(surveyOf(apply, request.stop), warnings);
    }
}

} // namespace

Reply previewRules(const Request& request, const Proposal& proposal, const PreviewDetail& detail) {
    Warnings warnings = warningsOfText(request, proposal);
    const Survey survey = surveyOf(proposal, request.stop);
    requireSafeApplies(request, proposal, warnings);
    const IdleRules idle = warnOfSurvey(request, survey, warnings);
    return previewOf(survey, idle, std::move(warnings), detail, request.stop);
}

Warnings reviewRules(const Request& request, const Proposal& proposal) {
    if (!givesRules(request) && !choosesTables(request))
        return {};
    Warnings warnings = warningsOfText(request, proposal);
    requireSafeApplies(request, proposal, warnings);
    std::optional<Survey> survey;
    if (sharesDatabase(proposal.capture, proposal.apply))
        survey = surveyOf(proposal, request.stop);
    else if (givesRules(request) || proposal.own().has("map"))
        survey = surveyIfInReach(proposal, request.stop, warnings);
    if (survey)
        warnOfSurvey(request, *survey, warnings);
    return warnings;
}

} // namespace twintrail
