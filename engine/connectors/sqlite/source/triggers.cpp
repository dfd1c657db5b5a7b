// REPLACE deletes the rows in its way without firing delete triggers, unless recursive_triggers is on, and no trigger
// can tell which conflict policy its statement has. So a BEFORE trigger copies the rows that the new one collides
// with into the `displaced` table, and the AFTER trigger logs as deleted those copies whose row is gone. Under
// OR IGNORE or an upsert the row is still there. A copy follows its row's updates, and goes when the row is deleted
// in the ordinary way. It counts only during the statement that made it: 'now' stands still for the length of one.

#include "engine/connectors/sqlite/source/triggers.h"

#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::sqlite {
namespace {

constexpr std::string_view now = "julianday('now')";
constexpr std::size_t spareCopies = 8;

using Texts = std::vector<std::string>;

std::size_t partCount(const Texts& values) {
    return (values.size() + logWidth - 1) / logWidth;
}

std::span<const std::string> partOf(const Texts& values, std::size_t part) {
    return std::span(values).subspan(part * logWidth, std::min(logWidth, values.size() - part * logWidth));
}

class TriggerWriter {
public:
    TriggerWriter(const ChangeLog& log, const TableFacts& facts, std::int64_t version)
        : log_(log), facts_(facts), table_(*facts.schema), name_(quoteName(table_.name.table)), version_(version) {}

    std::vector<SchemaObject> triggers() const {
        Texts updated = wholeRow("OLD");
        for (const std::string& value : wholeRow("NEW"))
            updated.push_back(value);
        const std::string moved = uniqueValuesChanged();
        const Texts inserting = collisions("1");
        const Texts updating = collisions("NOT " + sameRow(name_, "OLD"));
        return {
            trigger("before_insert", "BEFORE INSERT", anyRowWhere(inserting), copyRowsWhere(inserting)),
            trigger("before_update", "BEFORE UPDATE", moved + " AND " + anyRowWhere(updating), copyRowsWhere(updating)),
            trigger("insert", "AFTER INSERT", "",
                    logDisplaced(isGoneOrReplaced()) + logEntry(LogEntry::Insert, wholeRow("NEW"))),
            trigger("update", "AFTER UPDATE", "",
                    logDisplaced(moved + " AND NOT " + sameRow(log_.displaced, "OLD") + " AND " + isGoneOrReplaced()) +
                        updateCopy() + logEntry(LogEntry::Update, updated)),
            trigger("before_delete", "BEFORE DELETE", "", forgetOldRow()),
            // A cascade from a displaced row can delete the row being updated, and no update trigger fires then.
            trigger("delete", "AFTER DELETE", "",
                    logDisplaced(isGone()) + logEntry(LogEntry::Delete, wholeRow("OLD")))};
    }

private:
    SchemaObject trigger(std::string_view suffix, std::string_view event, const std::string& condition,
                         const std::string& body) const {
        const std::string name = log_.triggerPrefix(version_) + std::string(suffix);
        return {"trigger", name,
                fmt::format("CREATE TRIGGER {} {} ON {}{}\nBEGIN\n{}END", name, event, name_,
                            condition.empty() ? "" : "\nWHEN " + condition, body)};
    }

    Texts wholeRow(std::string_view row) const {
        Texts values;
        for (const Column& column : table_.columns)
            values.push_back(columnOf(row, column.name));
        return values;
    }

    /// The columns of a copy that hold its row's address.
    std::string addressColumns() const {
        return facts_.rowid.empty() ? valueColumns(facts_.clusteredKey.size(), 'k') : "rid";
    }

    /// What tells one stored row from another: the rowid, or the primary key of a table without one.
    Texts address(std::string_view row) const {
        const bool isCopy = row == log_.displaced;
        if (!facts_.rowid.empty())
            return {columnOf(row, isCopy ? "rid" : facts_.rowid)};
        Texts values;
        for (const IndexTerm& term : facts_.clusteredKey)
            values.push_back(columnOf(row, isCopy ? fmt::format("k{}", values.size()) : term.column));
        return values;
    }

    std::string sameRow(std::string_view left, std::string_view right) const {
        Texts terms = address(left);
        const Texts others = address(right);
        for (std::size_t index = 0; index < terms.size(); ++index) {
            terms[index] += " = " + others[index];
            if (facts_.rowid.empty())
                terms[index] += " COLLATE " + quoteName(facts_.clusteredKey[index].collation);
        }
        return '(' + allOf(terms) + ')';
    }

    /// REPLACE also turns a forbidden NULL into the column's default, after the BEFORE triggers.
    std::string newValue(const Column& column) const {
        const std::string value = columnOf("NEW", column.name);
        return column.nullable || column.expression.empty()
                   ? value
                   : fmt::format("coalesce({}, {}\n)", value, column.expression);
    }

    const Column& columnNamed(const std::string& name) const { return table_.columns[table_.findColumn(name).value()]; }

    /// The expression's value for the new row; NULL if a partial index leaves that row out.
    std::string evaluateOnNewRow(const std::string& expression, const std::string& predicate) const {
        const std::string text = expression + ' ' + predicate;
        std::map<std::string, std::string> named;
        for (const std::string_view token : tokenize(text)) {
            const std::string word = lowercase(unquote(token));
            if (const std::optional<std::size_t> column = table_.findColumn(word))
                named[word] = newValue(table_.columns[*column]);
            else if (!facts_.rowid.empty() && (word == "rowid" || word == "oid" || word == "_rowid_"))
                named[word] = columnOf("NEW", facts_.rowid);
        }
        Texts columns;
        for (const auto& [name, value] : named)
            columns.push_back(value + " AS " + quoteName(name));
        return fmt::format("(SELECT {} FROM (SELECT {}) AS {} WHERE {})", expression,
                           columns.empty() ? "1" : joined(columns), name_, predicate.empty() ? "1" : predicate);
    }

    std::string collision(const UniqueRule& rule) const {
        Texts terms;
        for (const IndexTerm& term : rule.terms) {
            const bool isColumn = term.expression.empty();
            terms.push_back(fmt::format(
                "({}) COLLATE {} = {}", isColumn ? columnOf(name_, term.column) : term.expression,
                quoteName(term.collation),
                isColumn ? newValue(columnNamed(term.column)) : evaluateOnNewRow(term.expression, rule.predicate)));
        }
        if (!rule.predicate.empty())
            terms.push_back('(' + rule.predicate + ')');
        return allOf(terms);
    }

    /// One condition for each unique index, so that each is a search of that index.
    Texts collisions(const std::string& alsoRequired) const {
        Texts conditions;
        if (!facts_.rowid.empty())
            conditions.push_back(sameRow(name_, "NEW"));
        for (const UniqueRule& rule : facts_.uniqueRules)
            conditions.push_back(collision(rule));
        for (std::string& condition : conditions)
            condition += " AND " + alsoRequired;
        return conditions;
    }

    /// With a formula in an index it names every column, which also makes SQLite load them for generated ones.
    std::string uniqueValuesChanged() const {
        Texts names;
        bool anyColumnCounts = false;
        for (const UniqueRule& rule : facts_.uniqueRules) {
            for (const IndexTerm& term : rule.terms) {
                names.push_back(term.column);
                anyColumnCounts = anyColumnCounts || !rule.predicate.empty() || !term.expression.empty() ||
                                  columnNamed(term.column).generation == Generation::Computed;
            }
        }
        if (anyColumnCounts) {
            names.clear();
            for (const Column& column : table_.columns)
                names.push_back(column.name);
        }
        if (!facts_.rowid.empty())
            names.push_back(facts_.rowid);
        Texts terms;
        for (const std::string& name : names)
            terms.push_back(fmt::format("OLD.{0} IS NOT NEW.{0} COLLATE BINARY", quoteName(name)));
        return anyOf(terms);
    }

    std::string anyRowWhere(Texts conditions) const {
        for (std::string& condition : conditions)
            condition = fmt::format("EXISTS (SELECT 1 FROM {} WHERE {})", name_, condition);
        return anyOf(conditions);
    }

    /// A few earlier copies stay, as this write may come from a trigger within a REPLACE that still needs them.
    std::string copyRowsWhere(const Texts& conditions) const {
        const Texts values = wholeRow(name_);
        std::string sql =
            fmt::format("  DELETE FROM {0} WHERE at <> {1} OR (version = {2} AND n <= (SELECT max(n) FROM {0} WHERE "
                        "version = {2}) - {3});\n",
                        log_.displaced, now, version_, (conditions.size() + spareCopies) * partCount(values));
        for (const std::string& condition : conditions) {
            for (std::size_t part = 0; part < partCount(values); ++part)
                sql += fmt::format(
                    "  INSERT INTO {0} (at, version, {10}, part, {1}) SELECT {2}, {3}, {4}, {5}, {6} FROM {7}"
                    " WHERE {8} AND NOT EXISTS (SELECT 1 FROM {0} WHERE version = {3} AND part = {5} AND {9});\n",
                    log_.displaced, valueColumns(partOf(values, part).size()), now, version_, joined(address(name_)),
                    part, joined(partOf(values, part)), name_, condition, sameRow(log_.displaced, name_),
                    addressColumns());
        }
        return sql;
    }

    /// A REPLACE can update a row through a foreign key of the first row that it deletes, and then delete it too.
    std::string updateCopy() const {
        const Texts values = wholeRow("NEW");
        std::string sql;
        for (std::size_t part = 0; part < partCount(values); ++part)
            sql += fmt::format("  UPDATE {} SET ({}, {}) = ({}, {}) WHERE version = {} AND part = {} AND {};\n",
                               log_.displaced, addressColumns(), valueColumns(partOf(values, part).size()),
                               joined(address("NEW")), joined(partOf(values, part)), version_, part,
                               sameRow(log_.displaced, "OLD"));
        return sql;
    }

    std::string forgetOldRow() const {
        return fmt::format("  DELETE FROM {} WHERE version = {} AND {};\n", log_.displaced, version_,
                           sameRow(log_.displaced, "OLD"));
    }

    /// Whether a copy's row no longer exists.
    std::string isGone() const { return "NOT " + anyRowWhere({sameRow(name_, log_.displaced)}); }
    std::string isGoneOrReplaced() const { return fmt::format("({} OR {})", sameRow(log_.displaced, "NEW"), isGone()); }

    std::string logDisplaced(const std::string& condition) const {
        const std::size_t width = table_.columns.size();
        const std::string columns = valueColumns(std::min(width, logWidth));
        const std::string gone =
            fmt::format("FROM {} WHERE version = {} AND at = {} AND {}", log_.displaced, version_, now, condition);
        return fmt::format(
            "  INSERT INTO {0} (at, version, kind, part, {1}) SELECT at, version, {2}, part, {1} {3}{4};\n"
            "  DELETE {3};\n",
            log_.entries, columns, static_cast<int>(LogEntry::Delete), gone,
            width > logWidth ? fmt::format(" ORDER BY {}, part", addressColumns()) : "");
    }

    std::string logEntry(LogEntry kind, const Texts& values) const {
        std::string sql;
        for (std::size_t part = 0; part < partCount(values); ++part)
            sql += fmt::format("  INSERT INTO {} (at, version, kind, part, {}) VALUES ({}, {}, {}, {}, {});\n",
                               log_.entries, valueColumns(partOf(values, part).size()), now, version_,
                               static_cast<int>(kind), part, joined(partOf(values, part)));
        return sql;
    }

    const ChangeLog& log_;
    const TableFacts& facts_;
    const TableSchema& table_;
    std::string name_;
    std::int64_t version_;
};

} // namespace

std::vector<SchemaObject> captureTriggers(const ChangeLog& log, const TableFacts& table, std::int64_t version) {
    return TriggerWriter(log, table, version).triggers();
}

/// The insert trigger ends with NEW."name" for each column in turn.
std::vector<std::string> loggedColumns(const ChangeLog& log, const std::vector<SchemaObject>& triggers,
                                       std::int64_t version, std::size_t count) {
    const auto trigger = std::ranges::find(triggers, log.triggerPrefix(version) + "insert", &SchemaObject::name);
    if (trigger == triggers.end())
        return {};
    const std::vector<std::string_view> tokens = tokenize(trigger->sql);
    Texts names;
    for (std::size_t at = 2; at < tokens.size(); ++at) {
        if (tokens[at - 2] == "NEW" && tokens[at - 1] == ".")
            names.push_back(unquote(tokens[at]));
    }
    return names.size() < count ? Texts() : Texts(names.end() - static_cast<std::ptrdiff_t>(count), names.end());
}

} // namespace twintrail::sqlite
