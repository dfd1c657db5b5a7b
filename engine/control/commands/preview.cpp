#include "engine/control/commands/preview.h"

#include "engine/control/commands/transforms.h"
#include "engine/control/parameters/exact_mask.h"
#include "engine/control/text_layout.h"
#include "engine/model/cancellation.h"
#include "engine/model/text.h"
#include "engine/rules/rule_parser.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail {
namespace {

constexpr const char* removedMark = "[REMOVED]";
constexpr std::size_t mostBriefTables = 100;

/// `C`, or empty for a table that is not loaded.
std::string loadOptionOf(const Survey& survey, const TableName& name) {
    const TableMask* mask = survey.load.find(name);
    return mask ? capitalised(mask->option.empty() ? "c" : mask->option) : "";
}

bool isMapped(const TableRoute& route) {
    return route.inTrail.isTouched() || route.inTarget.isTouched();
}

bool hasRowEffects(const TableRoute& route, const RuleSet& rules) {
    const auto bearsOnIt = [&](const RowRule& rule) { return route.hasTargetName(rule.table); };
    return route.isJournal || std::ranges::any_of(rules.filters, bearsOnIt) ||
           std::ranges::any_of(rules.gates, bearsOnIt);
}

QJsonArray objectsOf(const Survey& survey, const std::stop_token& stop) {
    std::set<TableName> mapped;
    for (const TableRoute& route : survey.routes) {
        if (isMapped(route))
            mapped.insert(route.source->name);
    }
    QJsonArray objects;
    for (const TableSummary& table : survey.tables) {
        throwIfStopped(stop);
        objects.append(QJsonObject{{"Table", jsonText(table.name.text())},
                                   {"DML", survey.dml.matches(table.name)},
                                   {"DDL", survey.ddl.matches(table.name)},
                                   {"Load", survey.load.matches(table.name)},
                                   {"LoadOption", jsonText(loadOptionOf(survey, table.name))},
                                   {"Map", mapped.contains(table.name)}});
    }
    return objects;
}

QJsonValue numberOrNull(std::optional<int> number) {
    return number ? QJsonValue(*number) : QJsonValue();
}

QJsonObject commonFields(const Transform& transform, Role role) {
    const bool isApply = role == Role::Apply;
    return {{"Name", jsonText(transform.name)},
            {"NewName", jsonText(transform.newName)},
            {"Removed", transform.newName.empty()},
            {"Effect", jsonText(joined(transform.effects))},
            {"Rule", numberOrNull(isApply ? transform.applyRule : transform.captureRule)},
            {"CaptureRule", numberOrNull(isApply ? transform.captureRule : std::nullopt)}};
}

std::vector<std::string> operationsOf(const RowRule& rule) {
    std::vector<std::string> words;
    std::ranges::transform(rule.operations, std::back_inserter(words), operationKeyword);
    return words;
}

QJsonArray jsonOf(const std::vector<RowRule>& rules) {
    QJsonArray list;
    for (const RowRule& rule : rules) {
        list.append(QJsonObject{{"Rule", rule.id},
                                {"Operations", jsonText(joined(operationsOf(rule), ","))},
                                {"Condition", jsonText(rule.condition)}});
    }
    return list;
}

QJsonArray jsonOf(const std::vector<ColumnTransform>& transforms, Role role) {
    QJsonArray columns;
    for (const ColumnTransform& column : transforms) {
        QJsonObject fields = commonFields(column, role);
        fields["Type"] = jsonText(column.type);
        fields["NewType"] = jsonText(column.newType);
        fields["Data"] = jsonText(column.data);
        fields["Key"] = column.isKey;
        columns.append(fields);
    }
    return columns;
}

QJsonObject jsonOf(const TableTransform& table, const TableName& name, Role role) {
    QJsonObject fields = commonFields(table, role);
    fields["Mask"] = jsonText(exactMaskOf(name).text());
    fields["Filters"] = jsonOf(table.filters);
    fields["Gates"] = jsonOf(table.gates);
    fields["Journal"] = table.isJournal;
    return fields;
}

QJsonArray jsonOf(const IdleRules& rules) {
    QJsonArray list;
    for (const IdleRule& rule : rules)
        list.append(QJsonObject{
            {"Parameter", jsonText(rule.parameter)}, {"Rule", numberOrNull(rule.id)}, {"Text", jsonText(rule.text)}});
    return list;
}

/// ` (capture's map=1, map=3)`, or empty.
std::string ruleNumbers(const Transform& transform, Role role) {
    std::vector<std::string> rules;
    if (transform.captureRule)
        rules.push_back(fmt::format("{}map={}", role == Role::Apply ? "capture's " : "", *transform.captureRule));
    if (transform.applyRule)
        rules.push_back(fmt::format("map={}", *transform.applyRule));
    return rules.empty() ? "" : " (" + joined(rules) + ')';
}

std::string headingOf(const Transform& transform) {
    if (transform.name.empty())
        return transform.newName + " [ADDED]";
    if (transform.newName.empty())
        return transform.name + ' ' + removedMark;
    return transform.newName == transform.name ? transform.name : transform.name + " -> " + transform.newName;
}

std::string columnsText(const TableTransform& table, Role role) {
    Definitions lines;
    for (const ColumnTransform& column : table.columns) {
        std::string facts = joinedIfBoth(column.type, " -> ", column.newType);
        facts = joinedIfBoth(facts, ", ", column.data.empty() ? "" : "DATA " + column.data);
        facts = joinedIfBoth(facts, ", ", column.isKey ? "key" : "");
        lines.emplace_back(headingOf(column), facts + ruleNumbers(column, role));
    }
    return definitionList(lines, false);
}

std::string textOf(const TableTransform& table, const TableName& name, const Survey& survey) {
    const std::string option = loadOptionOf(survey, name);
    std::string uses = joinedIfBoth(survey.dml.matches(name) ? "DML" : "", ", ", survey.ddl.matches(name) ? "DDL" : "");
    uses = joinedIfBoth(uses, ", ", option.empty() ? "" : "load :" + option);
    uses = joinedIfBoth(uses, ", ", table.isJournal ? "journal" : "");
    std::string heading = headingOf(table) + ruleNumbers(table, survey.proposal.role);
    if (table.newName.empty())
        return heading;
    std::string text = joinedIfBoth(heading + ": " + uses, "\n", columnsText(table, survey.proposal.role));
    for (const RowRule& filter : table.filters) {
        const std::string operations = joined(operationsOf(filter));
        text += fmt::format("\n  filter={} skips {}", filter.id, joinedIfBoth(operations, " where ", filter.condition));
    }
    for (const RowRule& gate : table.gates)
        text += fmt::format("\n  gate={} keeps the rows where {}", gate.id, gate.condition);
    return text;
}

} // namespace

Reply previewOf(const Survey& survey, const IdleRules& idle, Warnings warnings, const PreviewDetail& detail,
                const std::stop_token& stop) {
    std::string text = fmt::format("Preview only; nothing is saved. Tables captured or loaded: {} of {}.",
                                   survey.routes.size(), survey.tables.size());
    const bool listsAll = !detail.isBrief || survey.routes.size() <= mostBriefTables;
    std::size_t listed = 0;
    QJsonArray transforms;
    for (const TableRoute& route : survey.routes) {
        throwIfStopped(stop);
        const TableName& name = route.source->name;
        const bool isAskedFor = listsAll || detail.columnsOf.matches(name);
        if (!isAskedFor && !isMapped(route) && !hasRowEffects(route, survey.applyRules)) {
            transforms.append(QJsonObject{{"Mask", jsonText(exactMaskOf(name).text())},
                                          {"Name", jsonText(name.text())},
                                          {"NewName", jsonText(route.place.text())}});
            continue;
        }
        const TableTransform table = transformOf(route, survey.applyRules);
        QJsonObject fields = jsonOf(table, name, survey.proposal.role);
        if (isAskedFor || (!table.effects.empty() && ++listed <= mostBriefTables)) {
            text += "\n\n" + textOf(table, name, survey);
            fields["Columns"] = jsonOf(table.columns, survey.proposal.role);
        }
        transforms.append(fields);
    }
    return {.message = text,
            .warnings = std::move(warnings),
            .fields = {{"Objects", objectsOf(survey, stop)}, {"Transforms", transforms}, {"Idle", jsonOf(idle)}}};
}

} // namespace twintrail
