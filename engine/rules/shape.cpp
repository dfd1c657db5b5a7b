#include "engine/rules/shape.h"

#include "engine/model/text.h"
#include "engine/rules/sql_scan.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail {
namespace {

using Kind = MapRule::Kind;

std::string withoutSpaces(std::string text) {
    std::erase(text, ' ');
    return text;
}

/// The SQL standard's long names, as people usually write them.
std::string shortTypeName(std::string type) {
    for (const auto& [full, usual] : {std::pair<std::string_view, std::string_view>{"character varying", "varchar"},
                                      {"character", "char"},
                                      {" without time zone", ""},
                                      {"timestamp with time zone", "timestamptz"},
                                      {"integer", "int"},
                                      {"numeric", "decimal"},
                                      {"boolean", "bool"}}) {
        if (const std::size_t at = type.find(full); at != std::string::npos)
            type.replace(at, full.size(), usual);
    }
    return type;
}

bool isTableRule(const MapRule& rule) {
    return rule.kind == Kind::MoveTable || (rule.kind == Kind::LeaveOutTable && !rule.column);
}

bool matchesColumn(const MapRule& rule, const Column& column) {
    return rule.column && rule.column->matches(column.name) &&
           (rule.typeMask.empty() ||
            matchesType(rule.typeMask, column.ruleType.empty() ? column.type.native : column.ruleType));
}

TableName movedBy(const MapRule& rule, const TableName& name) {
    return {rule.toTable.schema.fill(rule.table.schema, name.schema),
            rule.toTable.table.fill(rule.table.table, name.table)};
}

const MapRule* tableRuleFor(const std::vector<MapRule>& rules, const TableName& name) {
    const auto found =
        std::ranges::find_if(rules, [&](const MapRule& rule) { return isTableRule(rule) && rule.table.matches(name); });
    return found == rules.end() ? nullptr : &*found;
}

class Shaper {
public:
    Shaper(const TableRef& input, const std::vector<MapRule>& rules) : input_(*input), rules_(rules), output_(*input) {
        shape_.table = input;
    }

    Shape run() {
        chooseRules();
        if (!place())
            return {.tableRule = shape_.tableRule, .columnRules = shape_.columnRules};
        output_.columns.clear();
        for (std::size_t number = 0; number < input_.columns.size(); ++number)
            carryColumn(number);
        for (const MapRule* rule : adding_)
            addColumn(*rule);
        requireDistinctNames();
        followInIndexes();
        chooseKey();
        followInForeignKeys();
        if (output_ != input_)
            shape_.table = std::make_shared<const TableSchema>(std::move(output_));
        return shape_;
    }

private:
    void chooseRules() {
        deciding_.resize(input_.columns.size());
        shape_.columnRules.resize(input_.columns.size());
        for (const MapRule& rule : rules_) {
            if (!rule.table.matches(input_.name))
                continue;
            bool acts = rule.kind == Kind::AddColumn;
            if (acts)
                adding_.push_back(&rule);
            for (std::size_t number = 0; number < deciding_.size(); ++number) {
                if (!deciding_[number] && matchesColumn(rule, input_.columns[number])) {
                    deciding_[number] = &rule;
                    shape_.columnRules[number] = rule.id;
                    acts = true;
                }
            }
            if (acts)
                acting_.push_back(&rule);
        }
    }

    /// False if the table is left out.
    bool place() {
        const MapRule* decider = tableRuleFor(rules_, input_.name);
        for (const MapRule* rule : acting_) {
            const bool leavesOutFirst =
                rule->kind == Kind::LeaveOutTable && (!decider || !isTableRule(*decider) || rule->id < decider->id);
            if (leavesOutFirst || (!decider && movedBy(*rule, input_.name) != input_.name))
                decider = rule;
        }
        if (!decider)
            return true;
        shape_.tableRule = decider->id;
        if (decider->kind == Kind::LeaveOutTable)
            return false;
        output_.name = movedBy(*decider, input_.name);
        if (output_.name != input_.name)
            output_.movedFrom = input_.sourceName();
        output_.inDefaultSchema &= output_.name.schema == input_.name.schema;
        return true;
    }

    void carryColumn(std::size_t number) {
        const Column& column = input_.columns[number];
        const MapRule* rule = deciding_[number];
        output_.reshaped |= rule != nullptr;
        if (rule && rule->kind == Kind::LeaveOutColumn)
            return;
        shape_.origins.emplace_back(number);
        Column& result = output_.columns.emplace_back(column);
        if (rule && rule->column) {
            result.name = rule->toColumn.fill(*rule->column, column.name);
            takeFrom(*rule, column.name, result);
        }
        newNames_[column.name] = result.name;
    }

    void addColumn(const MapRule& rule) {
        output_.reshaped = true;
        shape_.origins.emplace_back();
        shape_.addingRules.push_back(rule.id);
        takeFrom(rule, {}, output_.columns.emplace_back(Column{.name = rule.toColumn.text, .sent = false}));
    }

    void takeFrom(const MapRule& rule, const std::string& ownName, Column& result) {
        if (rule.isKey)
            chosenKey_.push_back(output_.columns.size() - 1);
        if (!rule.toType.empty())
            result.ruleType = rule.toType;
        if (!rule.data.empty())
            result.ruleData = rewriteData(
                rule.data, [&](const std::string& name) { return inputFor(rule, name.empty() ? ownName : name); });
        if (rule.toType.empty() && rule.data.empty())
            return;
        // The source's default and generator belong to its own type and values.
        result.expression.clear();
        result.constantDefault.reset();
        result.generation = Generation::None;
        result.nullable |= !rule.data.empty();
    }

    /// A column that an earlier rule computes stands for its result.
    std::string inputFor(const MapRule& rule, const std::string& name) const {
        const std::optional<std::size_t> found = input_.findColumn(name);
        if (!found)
            refuse(fmt::format("The DATA of map={} uses {{{}}}, which is no column of {}.", rule.id, name,
                               input_.name.text()),
                   "Write {name} with a column's name before the rules, or narrow the rule's mask.");
        const Column& column = input_.columns[*found];
        if (column.ruleData.empty() && !column.sent)
            refuse(fmt::format("The DATA of map={} uses {{{}}}, which the source computes and does not send.", rule.id,
                               name),
                   "Repeat that column's own expression in the rule.");
        return column.ruleData.empty() ? placeholderFor(column.name) : '(' + column.ruleData + ')';
    }

    void requireDistinctNames() const {
        std::set<std::string> names;
        for (const Column& column : output_.columns) {
            if (!names.insert(column.name).second)
                refuse(fmt::format("The rules give {} two columns named \"{}\".", output_.name.text(), column.name),
                       "Rename one of them, or leave it out.");
        }
        if (names.empty() && !input_.columns.empty())
            refuse(fmt::format("The rules leave no column of {}.", input_.name.text()),
                   fmt::format("To leave the table out, write ({}:NULL).", input_.name.text()));
    }

    /// False if one of them is left out.
    bool rename(std::vector<std::string>& names) const {
        for (std::string& name : names) {
            const auto found = newNames_.find(name);
            if (found == newNames_.end())
                return false;
            name = found->second;
        }
        return true;
    }

    bool isComputed(const std::string& name) const {
        const std::optional<std::size_t> column = output_.findColumn(name);
        return column && !output_.columns[*column].ruleData.empty();
    }

    void followInIndexes() {
        output_.indexes.clear();
        for (Index index : input_.indexes) {
            if (!rename(index.columns))
                continue;
            // Computed values, such as masked ones, need not be unique where the source's are.
            if (!index.primary &&
                std::ranges::any_of(index.columns, [&](const std::string& name) { return isComputed(name); }))
                index = {.name = index.name, .columns = index.columns};
            output_.indexes.push_back(std::move(index));
        }
    }

    void chooseKey() {
        output_.key.clear();
        for (const std::size_t column : input_.key) {
            const std::optional<std::size_t> result = shape_.resultOf(column);
            if (!result) {
                output_.key.clear();
                break;
            }
            output_.key.push_back(*result);
        }
        if (chosenKey_.empty() || std::ranges::is_permutation(chosenKey_, output_.key))
            return;
        output_.key = chosenKey_;
        Index primary{.name = output_.name.table + "_pkey", .primary = true, .unique = true};
        for (const std::size_t column : chosenKey_) {
            requireOldValue(column);
            output_.columns[column].nullable = false;
            primary.columns.push_back(output_.columns[column].name);
        }
        std::erase_if(output_.indexes, [](const Index& index) { return index.primary; });
        output_.indexes.push_back(std::move(primary));
    }

    void requireOldValue(std::size_t column) const {
        const Column& chosen = output_.columns[column];
        std::vector<std::optional<std::size_t>> inputs;
        for (const std::string& name : splitData(chosen.ruleData).names)
            inputs.push_back(input_.findColumn(name));
        if (chosen.ruleData.empty())
            inputs.push_back(chosen.sent ? shape_.origins[column] : std::nullopt);
        for (const std::optional<std::size_t>& input : inputs) {
            if (!input || (!sendsAllOldValues(input_) && std::ranges::count(input_.key, *input) == 0))
                refuse(
                    fmt::format("KEY=1 on \"{}\" of {} needs its old value with each update and delete, and the source "
                                "does not send that.",
                                chosen.name, input_.name.text()),
                    oldValuesFix(input_));
        }
    }

    /// A foreign key is kept only where the rules leave both of its ends recognisable.
    void followInForeignKeys() {
        output_.foreignKeys.clear();
        for (ForeignKey key : input_.foreignKeys) {
            const MapRule* parentRule = tableRuleFor(rules_, key.parent);
            if ((parentRule && parentRule->kind == Kind::LeaveOutTable) || !rename(key.columns))
                continue;
            for (std::string& name : key.parentColumns)
                name = parentColumnName(key.parent, name);
            if (parentRule)
                key.parent = movedBy(*parentRule, key.parent);
            output_.foreignKeys.push_back(std::move(key));
        }
    }

    std::string parentColumnName(const TableName& parent, const std::string& name) const {
        for (const MapRule& rule : rules_) {
            if (rule.kind == Kind::ChangeColumn && rule.table.matches(parent) && matchesColumn(rule, {.name = name}))
                return rule.toColumn.fill(rule.column.value_or(NamePattern()), name);
        }
        return name;
    }

    [[noreturn]] static void refuse(const std::string& cause, const std::string& fix) {
        throw Error(ErrorKind::Refused, cause, fix);
    }

    const TableSchema& input_;
    const std::vector<MapRule>& rules_;
    TableSchema output_;
    Shape shape_;
    std::vector<const MapRule*> deciding_; ///< By input column.
    std::vector<const MapRule*> adding_;
    std::vector<const MapRule*> acting_; ///< The column rules that decide or add a column.
    std::map<std::string, std::string> newNames_;
    std::vector<std::size_t> chosenKey_;
};

} // namespace

Shape shapeTable(const TableRef& table, const std::vector<MapRule>& rules) {
    const auto bearsOnIt = [&](const MapRule& rule) {
        return rule.table.matches(table->name) || std::ranges::any_of(table->foreignKeys, [&](const ForeignKey& key) {
                   return rule.table.matches(key.parent);
               });
    };
    if (std::ranges::any_of(rules, bearsOnIt))
        return Shaper(table, rules).run();
    // Most tables of a large source come here, and a preview shapes them all for each key that is typed.
    Shape shape{.table = table};
    shape.columnRules.resize(table->columns.size());
    for (std::size_t number = 0; number < table->columns.size(); ++number)
        shape.origins.emplace_back(number);
    return shape;
}

bool matchesType(const std::string& mask, const std::string& type) {
    const NamePattern pattern{withoutSpaces(mask)};
    return pattern.matches(withoutSpaces(type)) || pattern.matches(withoutSpaces(shortTypeName(type)));
}

bool leavesOut(const std::vector<MapRule>& rules, const TableName& table) {
    const MapRule* rule = tableRuleFor(rules, table);
    return rule && rule->kind == Kind::LeaveOutTable;
}

} // namespace twintrail
