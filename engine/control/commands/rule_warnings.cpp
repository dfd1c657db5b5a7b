#include "engine/control/commands/rule_warnings.h"

#include "engine/control/parameters/rule_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/model/text.h"
#include "engine/rules/rule_parser.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail {
namespace {

using Kind = MapRule::Kind;

struct ShapedTable {
    TableRef input;
    const Shape* shape = nullptr;
};

/// The tables that the surveyed process's own map rules see.
std::vector<ShapedTable> shapedTables(const Survey& survey) {
    std::vector<ShapedTable> tables;
    for (const TableRoute& route : survey.routes) {
        if (survey.proposal.role == Role::Capture)
            tables.push_back({route.source, &route.inTrail});
        else if (route.inTrail.table)
            tables.push_back({route.inTrail.table, &route.inTarget});
    }
    return tables;
}

bool actsIn(const Shape& shape, int id) {
    return shape.tableRule == id || std::ranges::count(shape.addingRules, id) > 0 ||
           (shape.table && std::ranges::count(shape.columnRules, std::optional(id)) > 0);
}

/// What the left side of the rule matches: a rule that leaves the table out can be followed whatever it matches.
Shape matchOf(MapRule rule, const TableRef& table) {
    rule.kind = Kind::LeaveOutTable;
    return shapeTable(table, {rule});
}

bool matches(const MapRule& rule, const TableRef& table) {
    return matchOf(rule, table).isTouched();
}

std::set<int> rulesShadowing(const MapRule& rule, const std::vector<ShapedTable>& tables) {
    std::set<int> ids;
    for (const ShapedTable& table : tables) {
        const Shape match = matchOf(rule, table.input);
        const bool isDecidedAsATable = !rule.column || !table.shape->table;
        if (match.isTouched() && isDecidedAsATable)
            ids.insert(table.shape->tableRule.value_or(rule.id));
        for (std::size_t column = 0; !isDecidedAsATable && column < match.columnRules.size(); ++column) {
            if (match.columnRules[column])
                ids.insert(table.shape->columnRules[column].value_or(rule.id));
        }
    }
    return ids;
}

std::string hintFor(const MapRule& rule, const Survey& survey, const std::vector<ShapedTable>& tables) {
    if (survey.proposal.role == Role::Apply &&
        std::ranges::any_of(survey.routes, [&](const TableRoute& route) { return matches(rule, route.source); }))
        return " It matches the source's names, but an apply's rules see what the capture's rules have made of them.";
    if (rule.typeMask.empty() || rule.typeMask.ends_with('%') ||
        std::ranges::none_of(tables, [&](const ShapedTable& table) { return rule.table.matches(table.input->name); }))
        return {};
    return fmt::format(" TYPE is compared with the full type; TYPE={}% matches it with any size.",
                       rule.typeMask.substr(0, rule.typeMask.find('(')));
}

void findIdleMaps(const Survey& survey, IdleRules& idle) {
    const std::vector<ShapedTable> tables = shapedTables(survey);
    for (const MapRule& rule : survey.proposal.role == Role::Capture ? survey.captureMaps : survey.applyRules.maps) {
        if (std::ranges::any_of(tables, [&](const ShapedTable& table) { return actsIn(*table.shape, rule.id); }))
            continue;
        std::vector<std::string> others;
        std::ranges::transform(rulesShadowing(rule, tables), std::back_inserter(others),
                               [](int id) { return fmt::format("map={}", id); });
        idle.push_back({"map", rule.id,
                        others.empty() ? fmt::format("map={} matches nothing at present.{}", ruleText(rule),
                                                     hintFor(rule, survey, tables))
                                       : fmt::format("map={} has no effect: all that it matches is decided by {}.",
                                                     ruleText(rule), joined(others))});
    }
}

void findIdleRowRules(const Survey& survey, const char* name, const std::vector<RowRule>& rules, IdleRules& idle) {
    for (const RowRule& rule : rules) {
        if (std::ranges::none_of(survey.routes,
                                 [&](const TableRoute& route) { return route.hasTargetName(rule.table); }))
            idle.push_back(
                {name, rule.id,
                 fmt::format("{}={} matches no table at present. It takes the target's names.", name, ruleText(rule))});
        if (rule.operations.contains(Operation::Truncate) && !rule.condition.empty())
            idle.push_back(
                {name, rule.id,
                 fmt::format("{}={} skips every TRUNCATE, as that has no row for the condition.", name, rule.id)});
    }
}

void findIdleMasks(const Values& values, const char* name, const std::function<bool(const TableMask&)>& isUsed,
                   IdleRules& idle) {
    const MaskList list = values.masks(name);
    for (const TableMask& mask : list.masks()) {
        if (!isUsed(mask))
            idle.push_back(
                {name, std::nullopt,
                 fmt::format("{}: {}.{} matches no table at present.", name, mask.schema.text, mask.table.text)});
    }
}

void findIdleCaptureMasks(const Values& capture, const std::vector<TableSummary>& tables, IdleRules& idle) {
    if (!capture.has("dmlinclude"))
        idle.push_back({"dmlinclude", std::nullopt,
                        "dmlinclude is empty, so no change is captured. dmlinclude=%.% takes every table."});
    const auto isUsed = [&](const TableMask& mask) {
        return std::ranges::any_of(tables, [&](const TableSummary& table) { return mask.matches(table.name); });
    };
    for (const char* name : {"dmlinclude", "dmlexclude", "ddlinclude", "ddlexclude", "loadinclude", "loadexclude"})
        findIdleMasks(capture, name, isUsed, idle);
}

bool hasOtherShape(const TableRoute& route, const std::vector<MapRule>& earlierMaps) {
    try {
        const TableRef earlier = shapeForTrail(route.source, earlierMaps).table;
        return !earlier || *earlier != *route.inTrail.table;
    } catch (const Error&) {
        return true;
    }
}

} // namespace

void warnOfWholeTables(const Values& process, Warnings& warnings) {
    const RuleSet rules = ruleSetOf(process);
    for (const MapRule& rule : rules.maps) {
        if (rule.kind != Kind::LeaveOutTable || !rule.column)
            continue;
        MapRule meant = rule;
        meant.kind = Kind::LeaveOutColumn;
        meant.toTable = rule.table;
        warnings.push_back(fmt::format("map={} leaves out the whole table. To leave out only the column, write map={}",
                                       ruleText(rule), ruleText(meant)));
    }
}

void warnOfIdleCaptureMasks(const Values& capture, const std::vector<TableSummary>& tables, Warnings& warnings) {
    IdleRules idle;
    findIdleCaptureMasks(capture, tables, idle);
    std::ranges::transform(idle, std::back_inserter(warnings), &IdleRule::text);
}

IdleRules idleRulesOf(const Survey& survey) {
    IdleRules idle;
    findIdleMaps(survey, idle);
    if (survey.proposal.role == Role::Capture) {
        findIdleCaptureMasks(survey.proposal.capture, survey.tables, idle);
        return idle;
    }
    findIdleRowRules(survey, "filter", survey.applyRules.filters, idle);
    findIdleRowRules(survey, "gate", survey.applyRules.gates, idle);
    const auto isUsed = [&](const TableMask& mask) {
        return std::ranges::any_of(survey.routes, [&](const TableRoute& route) { return route.hasAnyName(mask); });
    };
    for (const char* name : {"journaltables", "mergetables", "ddlcreate", "ddldrop"})
        findIdleMasks(survey.proposal.apply, name, isUsed, idle);
    return idle;
}

void warnOfUnmovedTables(const Survey& survey, Warnings& warnings) {
    if (!sharesDatabase(survey.proposal.capture, survey.proposal.apply))
        return;
    for (const TableMask& mask : survey.dml.include.masks()) {
        // A rule that matches the mask's own text, each % included, matches all that the mask does.
        const auto covers = [&](const MapRule& rule) {
            return !rule.column && rule.kind != Kind::AddColumn &&
                   rule.table.matches({mask.schema.text, mask.table.text});
        };
        if (mask.text().find('%') != std::string::npos && std::ranges::none_of(survey.captureMaps, covers) &&
            std::ranges::none_of(survey.applyRules.maps, covers))
            warnings.push_back(fmt::format("Source and target are one database, and no rule moves all of {}. Add a "
                                           "rule for each new table there before it is created.",
                                           mask.text()));
    }
}

void warnOfReloads(const Survey& survey, const Values& before, int captureId, Warnings& warnings) {
    if (before.text("map") == survey.proposal.capture.text("map"))
        return;
    const RuleSet earlier = ruleSetOf(before);
    const TableSelection dml{before.masks("dmlinclude"), before.masks("dmlexclude")};
    const TableSelection load{before.masks("loadinclude"), before.masks("loadexclude")};
    std::vector<std::string> masks;
    for (const TableRoute& route : survey.routes) {
        const TableName& name = route.source->name;
        const auto part = [](const std::string& text) {
            return NamePattern{text, text.find_first_of(".,:%\" ") != std::string::npos};
        };
        if (route.inTrail.table && (dml.matches(name) || load.matches(name)) && hasOtherShape(route, earlier.maps))
            masks.push_back(TableMask{part(name.schema), part(name.table)}.text());
    }
    if (!masks.empty())
        warnings.push_back(fmt::format("A capture's rules act on changes from its next run on; the trail and the rows "
                                       "that are loaded stay as they are. To drop, create and load the target's tables "
                                       "by the new rules, run it again and then: reload capture={} option=R tables={}",
                                       captureId, joined(masks, ",")));
}

} // namespace twintrail
