#pragma once

#include "engine/model/schema_change.h"
#include "engine/rules/rule_set.h"

namespace twintrail {

/// What map rules make of a table. It can be shaped again, as a capture's result is by an apply's rules.
struct Shape {
    /// With its new names, key and indexes, and with `ruleType` and `ruleData`, whose `{names}` are still those of the
    /// table that was shaped. Null if the table is left out.
    TableRef table;
    /// For each column of `table`, the one that it comes from; none if it was added.
    std::vector<std::optional<std::size_t>> origins;

    std::optional<int> tableRule; ///< The one that moved the table or left it out.
    /// For each column of the table that was shaped, the rule that decided it.
    std::vector<std::optional<int>> columnRules;
    std::vector<int> addingRules; ///< For the added columns, which come last, in order.

    bool isTouched() const;
    /// The column of `table` that this one of the table that was shaped has become; none if it is left out.
    std::optional<std::size_t> resultOf(std::optional<std::size_t> input) const;
};

/// If no rule touches the table, the result holds that very object. Throws Error(Refused), with the fix, where the
/// rules cannot be followed: two columns with one name, an unknown `{column}`, a key whose old value the source does
/// not send.
Shape shapeTable(const TableRef& table, const std::vector<MapRule>& rules);

/// As shapeTable(), but for a trail, which holds only the result's columns: the `{names}` are the result's own, and
/// must not be left out.
Shape shapeForTrail(const TableRef& table, const std::vector<MapRule>& rules);

/// Against the whole type, also under its usual short name, ignoring letter case and spaces.
bool matchesType(const std::string& mask, const std::string& type);

/// For a table as it was before a schema change, which rules written for its new form may not fit: the rules, without
/// their DATA and KEY if need be.
std::vector<MapRule> rulesForEarlierForm(const TableRef& table, const std::vector<MapRule>& rules);

/// Whether a table rule leaves the table out, whatever its columns.
bool leavesOut(const std::vector<MapRule>& rules, const TableName& table);

bool sendsAllOldValues(const TableSchema& table);
/// The advice for a rule that needs old values which the source does not send.
std::string oldValuesFix(const TableSchema& table);
/// Throws Error(Refused) if the rules took the key away and the source sends nothing else to find a row by.
void requireIdentifiableRows(const TableSchema& input, const TableSchema& shaped);

/// The change between the two shapes. It has no table on a side on which that is left out, and no statement if a rule
/// touches either.
SchemaChange shapeChange(const SchemaChange& change, const Shape& before, const Shape& after);

/// The row in the shape's columns; an added one is not sent. Reuses the storage of `scratch` and `shaped`.
void shapeRow(const Shape& shape, RowView row, std::vector<Value>& scratch, std::string& shaped);

} // namespace twintrail
