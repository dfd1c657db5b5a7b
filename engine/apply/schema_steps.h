#pragma once

#include "engine/apply/apply_session.h"

namespace twintrail {

/// Carries one schema change of the trail to the target, in the session's open transaction.
class SchemaSteps {
public:
    /// `maySkip`: if the target refuses it, it is left out with an incident.
    SchemaSteps(ApplySession& session, const SchemaChange& change, bool maySkip);

    /// False if the target refused it and it was left out.
    bool run();

private:
    void carry();
    void recordInLog();
    void create();
    void drop();
    void alter();
    bool replayStatement();
    SchemaChange underTargetNames(const TableName& before, const TableName& after) const;
    void followInState();
    void forgetInState(const TableName& source);
    void perform(const std::function<void()>& step);

    ApplySession& session_;
    Target& target_;
    const DdlSettings& settings_;
    const SchemaChange& change_;
    bool maySkip_;
    bool skipped_ = false;
    bool replays_ = false;
    bool replacesTarget_ = false; ///< No earlier table of the target stays under the name, unless it is skipped.
    bool wasBegun_ = false;       ///< By a run that was cut short.
    Destination before_;
    Destination after_;
};

/// What `ddlcreate` or `ddldrop` says of the table; empty if nothing.
inline std::string ddlOptionFor(const Destination& destination, const MaskList& masks) {
    const TableMask* mask = destination.findIn(masks);
    if (!mask)
        return {};
    return mask->option.empty() ? "skip" : mask->option;
}

/// Whether the target's table is meant to hold rows that the source does not have, so that only the DBA may empty it.
bool holdsOtherRows(ApplySession& session, const Destination& destination);

/// For a LoadRequest of this one table, with LoadOption::Mend.
std::string maskToMend(const TableName& source);
/// Makes the apply ask for an unasked reload of the source's table.
void awaitMend(ApplySession& session, const TableName& source);

/// The table as the target should have it, under that name and with its foreign keys' parents under theirs.
TableSchema tableForTarget(ApplySession& session, const Destination& destination, const TableName& name);
/// Creates such a table, and warns of what the target leaves out and of what the source could not tell.
void createInTarget(ApplySession& session, const TableSchema& table);

} // namespace twintrail
