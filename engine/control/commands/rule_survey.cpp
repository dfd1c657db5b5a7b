#include "engine/control/commands/rule_survey.h"

#include "engine/control/commands/selection.h"
#include "engine/control/parameters/rule_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/pause.h"
#include "engine/model/cancellation.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

namespace twintrail {
namespace {

constexpr std::chrono::seconds patience(5);

struct Catalogues {
    std::vector<TableSummary> tables;
    std::vector<TableRef> captured;
    std::unique_ptr<Target> target;
    Placer place; ///< Stands for the target, if there is one.
};

Catalogues cachedCatalogues(const Proposal& proposal, const std::stop_token& stop) {
    const auto source = sourceCatalogue(proposal.capture, proposal.reading, stop);
    const CaptureSettings settings = captureSettings({}, proposal.capture);
    Catalogues catalogues{.tables = source->tables};
    std::ranges::copy_if(source->described, std::back_inserter(catalogues.captured), [&](const TableRef& table) {
        return settings.dml.matches(table->name) || settings.load.matches(table->name);
    });
    if (proposal.role == Role::Apply)
        catalogues.place = cachedPlacer(proposal.apply, proposal.reading, stop);
    return catalogues;
}

Catalogues readCatalogues(const Proposal& proposal, const std::stop_token& stop) {
    if (proposal.reading != Reading::Direct)
        return cachedCatalogues(proposal, stop);
    const std::unique_ptr<Source> source = openSource(proposal.capture, stop);
    return {.tables = source->listTables(),
            .captured = source->describe(capturedTables(*source, proposal.capture)),
            .target = proposal.role == Role::Apply ? openTarget(proposal.apply, stop) : nullptr};
}

void requireUncapturedPlaces(const Survey& survey) {
    for (const TableRoute& route : survey.routes) {
        if (route.arrives() && (survey.dml.matches(route.place) || survey.load.matches(route.place)))
            throw Error(ErrorKind::Refused,
                        fmt::format("{} is both source and target, and {} would be written to {}, which is captured.",
                                    displayDatabase(survey.proposal.apply), route.source->name.text(),
                                    route.place.text()),
                        "Move every table with a map rule to a name that the capture's dmlinclude and loadinclude "
                        "miss, or that its dmlexclude and loadexclude match.");
    }
}

Survey surveyFrom(const Proposal& proposal, const Catalogues& catalogues) {
    CaptureSettings capture = captureSettings({}, proposal.capture);
    Survey survey{.proposal = proposal,
                  .dml = std::move(capture.dml),
                  .ddl = std::move(capture.ddl),
                  .load = std::move(capture.load),
                  .captureMaps = std::move(capture.maps),
                  .applyRules = ruleSetOf(proposal.apply),
                  .tables = catalogues.tables};
    survey.routes =
        catalogues.place
            ? routeTables(catalogues.captured, survey.captureMaps, survey.applyRules, catalogues.place)
            : routeTables(catalogues.captured, survey.captureMaps, survey.applyRules, catalogues.target.get());
    if (sharesDatabase(proposal.capture, proposal.apply))
        requireUncapturedPlaces(survey);
    return survey;
}

} // namespace

Survey surveyOf(const Proposal& proposal, const std::stop_token& stop) {
    return surveyFrom(proposal, readCatalogues(proposal, stop));
}

std::optional<Survey> surveyIfInReach(const Proposal& proposal, const std::stop_token& stop, Warnings& warnings) {
    std::stop_source giveUp;
    const std::stop_callback onCancel(stop, [&] { giveUp.request_stop(); });
    const std::jthread timer([&](const std::stop_token& finished) {
        stopsWithin(patience, finished);
        giveUp.request_stop();
    });
    Catalogues catalogues;
    try {
        catalogues = readCatalogues(proposal, giveUp.get_token());
    } catch (const Error& error) {
        throwIfStopped(stop);
        const std::string reason = error.kind() == ErrorKind::Cancelled
                                       ? fmt::format("The databases did not answer in {} seconds.", patience.count())
                                       : error.what();
        warnings.push_back("The rules are not checked against the tables; preview=1 does that later. " + reason);
        return std::nullopt;
    }
    return surveyFrom(proposal, catalogues);
}

} // namespace twintrail
