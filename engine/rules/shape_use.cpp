// What follows from a Shape, for rows, schema changes and the trail.

#include "engine/model/text.h"
#include "engine/rules/shape.h"
#include "engine/rules/sql_scan.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail {
namespace {

/// The SQL of a check or an index can quote values of a column that must not reach the trail.
void eraseMentions(TableSchema& table, const std::string& column) {
    const auto mentions = [&](const auto& fact) {
        try {
            return mentionsName(fact.second, column);
        } catch (const Error&) {
            return lowercase(fact.second).find(lowercase(column)) != std::string::npos;
        }
    };
    std::erase_if(table.native, mentions);
    std::erase_if(table.indexes, [&](const Index& index) {
        return index.columns.empty() && std::ranges::any_of(index.native, mentions);
    });
}

} // namespace

bool Shape::isTouched() const {
    return !table || tableRule || !addingRules.empty() ||
           std::ranges::any_of(columnRules, [](const std::optional<int>& rule) { return rule.has_value(); });
}

std::optional<std::size_t> Shape::resultOf(std::optional<std::size_t> input) const {
    const auto found = std::ranges::find(origins, input);
    return !input || found == origins.end() ? std::nullopt
                                            : std::optional(static_cast<std::size_t>(found - origins.begin()));
}

bool sendsAllOldValues(const TableSchema& table) {
    return table.key.empty() || table.sendsWholeOldRows;
}

std::string oldValuesFix(const TableSchema& table) {
    return fmt::format("Make the source send whole old rows (in PostgreSQL: ALTER TABLE {} REPLICA IDENTITY FULL), or "
                       "keep its key.",
                       table.sourceName().text());
}

void requireIdentifiableRows(const TableSchema& input, const TableSchema& shaped) {
    if (shaped.key.empty() && !sendsAllOldValues(input)) {
        throw Error(ErrorKind::Refused,
                    fmt::format("The rules leave out a key column of {}, so its updates and deletes could find no row.",
                                input.name.text()),
                    oldValuesFix(input));
    }
}

Shape shapeForTrail(const TableRef& table, const std::vector<MapRule>& rules) {
    Shape shape = shapeTable(table, rules);
    if (!shape.table || shape.table == table)
        return shape;
    requireIdentifiableRows(*table, *shape.table);
    TableSchema result = *shape.table;
    for (Column& column : result.columns) {
        column.ruleData = rewriteData(column.ruleData, [&](const std::string& name) {
            const std::optional<std::size_t> kept = shape.resultOf(table->findColumn(name));
            if (!kept) {
                throw Error(
                    ErrorKind::Refused,
                    fmt::format(
                        "The DATA for \"{}\" of {} uses {{{}}}, which the capture's rules leave out of the trail.",
                        column.name, table->name.text(), name),
                    "The target computes DATA, so it needs that value. Leave the column out in the apply's rules "
                    "instead.");
            }
            return placeholderFor(shape.table->columns[*kept].name);
        });
    }
    for (std::size_t input = 0; input < table->columns.size(); ++input) {
        if (!shape.resultOf(input))
            eraseMentions(result, table->columns[input].name);
    }
    shape.table = std::make_shared<const TableSchema>(std::move(result));
    return shape;
}

std::vector<MapRule> rulesForEarlierForm(const TableRef& table, const std::vector<MapRule>& rules) {
    try {
        shapeTable(table, rules);
        return rules;
    } catch (const Error&) {
        std::vector<MapRule> plain = rules;
        for (MapRule& rule : plain) {
            rule.data = rule.data.empty() ? "" : "NULL";
            rule.isKey = false;
        }
        return plain;
    }
}

SchemaChange shapeChange(const SchemaChange& change, const Shape& before, const Shape& after) {
    SchemaChange shaped = change;
    shaped.before = before.table;
    shaped.after = after.table;
    shaped.origins.clear();
    if ((change.before && before.isTouched()) || (change.after && after.isTouched()))
        shaped.statement.clear();
    if (!before.table || !after.table)
        return shaped;
    for (std::size_t number = 0; number < after.origins.size(); ++number) {
        const std::optional<std::size_t> input = after.origins[number];
        const Column& column = after.table->columns[number];
        std::optional<std::size_t> origin =
            input ? before.resultOf(change.origins.at(*input)) : before.table->findColumn(column.name);
        if (!input && origin && before.origins[*origin])
            origin.reset();
        shaped.origins.push_back(origin);
    }
    return shaped;
}

void shapeRow(const Shape& shape, RowView row, std::vector<Value>& scratch, std::string& shaped) {
    shaped.clear();
    if (row.empty())
        return;
    decodeRow(row, scratch);
    for (const std::optional<std::size_t>& origin : shape.origins)
        appendValue(shaped, origin ? scratch.at(*origin) : Value::notSent());
}

} // namespace twintrail
