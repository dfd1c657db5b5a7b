#pragma once

#include "engine/control/commands/browse/catalogue_cache.h"

namespace twintrail {

/// A process's parameters as they would be, with the secrets.
struct Proposal {
    Role role = Role::Capture;
    Values capture;
    Values apply; ///< Empty for a capture.
    Reading reading = Reading::Direct;

    const Values& own() const { return role == Role::Capture ? capture : apply; }
};

/// What a proposal would make of the tables that the source has now.
struct Survey {
    Proposal proposal;
    TableSelection dml;
    TableSelection ddl;
    TableSelection load;
    std::vector<MapRule> captureMaps;
    RuleSet applyRules;
    std::vector<TableSummary> tables; ///< All of the source's.
    std::vector<TableRoute> routes;   ///< Of those that are captured or loaded.
};

/// Connects to the source, and for an apply to the target. Throws Error(Refused) where the rules cannot be followed.
Survey surveyOf(const Proposal& proposal, const std::stop_token& stop);

/// As surveyOf(), but a database that fails, or takes more than some seconds, gives a warning and no survey.
std::optional<Survey> surveyIfInReach(const Proposal& proposal, const std::stop_token& stop, Warnings& warnings);

} // namespace twintrail
