#pragma once

#include "engine/connectors/target.h"
#include "engine/rules/shape.h"

#include <functional>

namespace twintrail {

/// The way of a source table through a capture's rules and an apply's, to its name in the target.
struct TableRoute {
    TableRef source;
    Shape inTrail;   ///< Of `source`.
    Shape inTarget;  ///< Of the trail's table. It has no table if the rules of either process leave that out.
    TableName place; ///< Empty if the table is left out.
    bool isJournal = false;

    bool arrives() const { return inTarget.table != nullptr; }
    /// By the name that the rules give it, or by its place.
    bool hasTargetName(const TableMask& mask) const;
    /// By its name in the trail too.
    bool hasAnyName(const TableMask& mask) const;
};

/// Where a table, as the rules have shaped it, belongs in the target.
using Placer = std::function<TableName(const TableSchema&)>;

/// Without a target, the place is the name that the rules give. Throws Error(Refused) where they cannot be followed,
/// or two tables would get one name, in the trail or in the target.
std::vector<TableRoute> routeTables(std::span<const TableRef> sources, const std::vector<MapRule>& captureMaps,
                                    const RuleSet& applyRules, const Target* target);
std::vector<TableRoute> routeTables(std::span<const TableRef> sources, const std::vector<MapRule>& captureMaps,
                                    const RuleSet& applyRules, const Placer& place);

} // namespace twintrail
