#include "engine/control/commands/details/table_mends.h"

#include "engine/control/parameters/exact_mask.h"
#include "engine/control/supervisor/failure_facts.h"
#include "engine/model/text.h"
#include "engine/rules/rule_parser.h"
#include "engine/rules/table_fit.h"
#include "engine/rules/value_guard.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace twintrail {
namespace {

/// Keys and indexes are the same on both sides of a mend, so they need no mention.
TableSchema columnsWanted(const Destination& destination, const TableSchema& present) {
    TableSchema table = destination.wantedTable(present.name);
    table.key.clear();
    table.indexes.clear();
    table.foreignKeys.clear();
    return table;
}

std::optional<TableMend> completed(TableMend mend, TableSchema before, TableSchema after) {
    if (mend.columns.empty())
        return std::nullopt;
    mend.change.before = std::make_shared<const TableSchema>(std::move(before));
    mend.change.after = std::make_shared<const TableSchema>(std::move(after));
    return mend;
}

bool overflowsInteger(std::string_view digits, int bits) {
    std::int64_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
        return true;
    return bits < 64 && (number >= std::int64_t{1} << (bits - 1) || number < -(std::int64_t{1} << (bits - 1)));
}

bool isBeyond(Value value, const ColumnType& type) {
    if (!silentChange(value, type).empty())
        return true;
    if (!type.size)
        return false;
    const auto size = static_cast<std::size_t>(*type.size);
    std::string_view whole = value.bytes.substr(0, value.bytes.find('.'));
    whole.remove_prefix(std::min(whole.find_first_not_of("-0"), whole.size()));
    switch (type.kind) {
    case TypeKind::Text:
        return characterCount(value.bytes) > std::min(size, FailureFacts::longestValue - 1);
    case TypeKind::Binary:
        return value.bytes.size() > std::min(size, FailureFacts::longestValue - 1);
    case TypeKind::Integer:
        return overflowsInteger(value.bytes, *type.size);
    case TypeKind::Decimal:
        return std::ssize(whole) > *type.size - type.scale.value_or(0);
    default:
        return type.kind == TypeKind::Float;
    }
}

/// The type that takes the value and all that the column holds, if the value needs one.
std::optional<ColumnType> widerType(Value value, const ColumnType& source, const ColumnType& present) {
    if (!isBeyond(value, present))
        return std::nullopt;
    // The source may hold longer texts than it declares.
    if (source.loose && present.kind == TypeKind::Text)
        return ColumnType{.kind = TypeKind::Text, .native = "text"};
    return isWider(source, present) ? std::optional(source) : std::nullopt;
}

/// The lowest rule that matches decides, so a new one goes last if it acts there, and else as late as it does.
bool placeRule(MapRule rule, std::vector<MapRule>& maps, const std::function<bool(const std::vector<MapRule>&)>& acts) {
    std::vector<int> ids{maps.empty() ? 1 : maps.back().id + 1};
    for (std::size_t next = maps.size(); next-- > 0;) {
        if (const int id = maps[next].id - 1; id > (next == 0 ? -1 : maps[next - 1].id))
            ids.push_back(id);
    }
    for (const int id : ids) {
        rule.id = id;
        std::vector<MapRule> more = maps;
        more.insert(std::ranges::upper_bound(more, id, {}, &MapRule::id), rule);
        try {
            if (!acts(more))
                continue;
        } catch (const Error&) {
            // Another rule needs what this one leaves out.
            return false;
        }
        maps = std::move(more);
        return true;
    }
    return false;
}

std::vector<std::string> textsOfNew(const std::vector<MapRule>& now, const std::vector<MapRule>& earlier) {
    std::vector<std::string> texts;
    for (const MapRule& rule : now) {
        if (!std::ranges::binary_search(earlier, rule.id, {}, &MapRule::id))
            texts.push_back(ruleText(rule));
    }
    return texts;
}

} // namespace

std::optional<TableMend> addMissingColumns(const Destination& destination, const TableSchema& present) {
    TableSchema after = columnsWanted(destination, present);
    TableSchema before = after;
    before.columns.clear();
    TableMend mend;
    for (Column& column : after.columns) {
        if ((!column.sent && column.ruleData.empty()) || present.findColumn(column.name)) {
            mend.change.origins.emplace_back(before.columns.size());
            before.columns.push_back(column);
            continue;
        }
        // The rows that are there get no made-up values, such as numbers or the time of the mend.
        if (!column.constantDefault) {
            column.nullable = true;
            column.generation = Generation::None;
            column.expression.clear();
        }
        mend.change.origins.emplace_back();
        mend.columns.push_back(column.name);
        mend.steps.push_back(fmt::format("Add the column {} to {}, with a type like {}.", column.name,
                                         present.name.text(),
                                         column.ruleType.empty() ? column.type.native : column.ruleType));
    }
    return completed(std::move(mend), std::move(before), std::move(after));
}

std::optional<TableMend> widenColumns(const Destination& destination, const TableSchema& present, RowView row) {
    TableSchema after = columnsWanted(destination, present);
    TableSchema before = after;
    std::vector<Value> values;
    decodeRow(row, values);
    const auto& origins = destination.shape.origins;
    TableMend mend;
    for (std::size_t number = 0; number < after.columns.size(); ++number) {
        mend.change.origins.emplace_back(number);
        Column& column = after.columns[number];
        std::optional<std::size_t> origin;
        if (number < origins.size() && origins[number])
            origin.emplace(*origins[number]);
        const std::optional<std::size_t> found = present.findColumn(column.name);
        if (!origin || *origin >= values.size() || !found || !column.ruleData.empty())
            continue;
        const Column& there = present.columns[*found];
        const Value value = values[*origin];
        if (value.isNull() && !there.nullable && std::ranges::count(present.key, *found) == 0) {
            before.columns[number].nullable = false;
            column.nullable = true;
            mend.steps.push_back(fmt::format("Let the column {} of {} take NULL.", there.name, present.name.text()));
        } else if (const auto wider = value.bytes.empty() || !column.ruleType.empty()
                                          ? std::nullopt
                                          : widerType(value, column.type, there.type)) {
            before.columns[number].type = there.type;
            column.type = *wider;
            mend.steps.push_back(fmt::format("Widen the column {} of {} from {} to a type like {}.", there.name,
                                             present.name.text(), there.type.native, wider->native));
        } else {
            continue;
        }
        mend.columns.push_back(there.name);
    }
    return completed(std::move(mend), std::move(before), std::move(after));
}

std::vector<std::string> rulesToLeaveOutTable(const TableRef& trail, const std::vector<MapRule>& maps) {
    std::vector<MapRule> more = maps;
    placeRule({.kind = MapRule::Kind::LeaveOutTable, .table = exactMaskOf(trail->name)}, more,
              [&](const std::vector<MapRule>& rules) { return !shapeTable(trail, rules).table; });
    return textsOfNew(more, maps);
}

std::vector<std::string> rulesToLeaveOutColumns(const Destination& destination, const std::vector<std::string>& columns,
                                                std::vector<MapRule> maps) {
    const std::vector<MapRule> earlier = maps;
    const TableSchema& shaped = *destination.shape.table;
    for (const std::string& name : columns) {
        const std::optional<std::size_t> number = shaped.findColumn(name);
        const std::optional<std::size_t> origin = number ? destination.shape.origins[*number] : std::nullopt;
        if (!origin)
            return {};
        const MapRule rule{.kind = MapRule::Kind::LeaveOutColumn,
                           .table = exactMaskOf(destination.trail->name),
                           .column = NamePattern{destination.trail->columns[*origin].name, true},
                           .toTable = exactMaskOf(shaped.name)};
        const auto leavesOutOnlyIt = [&](const std::vector<MapRule>& rules) {
            const Shape shape = shapeTable(destination.trail, rules);
            return shape.table && shape.table->name == shaped.name && shape.table->key.size() == shaped.key.size() &&
                   std::ranges::count(shape.origins, origin) == 0;
        };
        if (!placeRule(rule, maps, leavesOutOnlyIt))
            return {};
    }
    return textsOfNew(maps, earlier);
}

} // namespace twintrail
