#include "engine/model/row.h"
#include "engine/model/text.h"
#include "engine/rules/rule_parser.h"

namespace twintrail {
namespace {

using Kind = MapRule::Kind;

std::string textOf(const NamePattern& name) {
    return name.exact ? quoted(name.text, '"') : name.text;
}

std::string unlessEmpty(const std::string& prefix, const std::string& text) {
    return text.empty() ? "" : prefix + text;
}

std::string quotedUnlessEmpty(const std::string& prefix, const std::string& text) {
    return text.empty() ? "" : prefix + quoted(text, '"');
}

std::string leftSide(const MapRule& rule) {
    if (rule.kind == Kind::AddColumn)
        return rule.table.text() + ".NULL";
    return rule.table.text() + (rule.column ? '.' + textOf(*rule.column) : "") + unlessEmpty(",TYPE=", rule.typeMask);
}

std::string rightSide(const MapRule& rule) {
    if (rule.kind == Kind::LeaveOutTable)
        return "NULL";
    if (rule.kind == Kind::MoveTable)
        return rule.toTable.text();
    if (rule.kind == Kind::LeaveOutColumn)
        return rule.toTable.text() + ".NULL";
    return rule.toTable.text() + '.' + textOf(rule.toColumn) + unlessEmpty(",TYPE=", rule.toType) +
           quotedUnlessEmpty(",DATA=", rule.data) + (rule.isKey ? ",KEY=1" : "");
}

std::string framed(int id, const std::string& body, const std::string& description) {
    return std::to_string(id) + ",rule=(" + body + ')' + quotedUnlessEmpty(",description=", description);
}

} // namespace

std::string ruleText(const MapRule& rule) {
    return framed(rule.id, leftSide(rule) + ':' + rightSide(rule), rule.description);
}

std::string ruleText(const RowRule& rule) {
    std::vector<std::string> operations;
    operations.reserve(rule.operations.size());
    for (const Operation operation : rule.operations)
        operations.push_back(operationKeyword(operation));
    return framed(rule.id,
                  rule.table.text() + unlessEmpty(";", joined(operations, ",")) + ';' + quoted(rule.condition, '"'),
                  rule.description);
}

std::string operationKeyword(Operation operation) {
    return std::string(operationName(operation == Operation::Load ? Operation::Insert : operation));
}

} // namespace twintrail
