#include "engine/connectors/sqlite/target/definitions.h"

#include "engine/connectors/sqlite/common/numbers.h"
#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/connectors/sqlite/common/types.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::sqlite {
namespace {

std::string defaultLiteral(const Column& column) {
    const TypeKind kind = column.type.kind;
    const std::string constant = constantValue(column);
    if (kind == TypeKind::Boolean)
        return constant == "t" ? "1" : "0";
    if (kind == TypeKind::Binary) {
        std::string hex;
        appendHex(hex, constant);
        return "x'" + hex + '\'';
    }
    if (kind == TypeKind::Float && constant.ends_with("Infinity"))
        return constant.starts_with('-') ? "-9e999" : "9e999";
    if ((kind != TypeKind::Integer && kind != TypeKind::Float) || !looksNumeric(constant))
        return quoteLiteral(constant);
    return kind == TypeKind::Float && parseInteger(constant) ? constant + ".0" : constant;
}

/// A rule for the parent changes a foreign key of a table that is otherwise as in the source.
bool keepsItsParents(const TableSchema& table) {
    const std::vector<Clause> clauses = parseTableText(table.native.at("sql")).allClauses();
    return std::ranges::all_of(clauses, [&](const Clause& clause) {
        const auto isIt = [&](const ForeignKey& key) {
            return equalIgnoringCase(key.parent.table, clause.parent) &&
                   (clause.parentColumns.empty() || key.parentColumns.at(0).empty() ||
                    sameNames(key.parentColumns, clause.parentColumns));
        };
        return clause.kind != Clause::Kind::ForeignKey || std::ranges::any_of(table.foreignKeys, isIt);
    });
}

} // namespace

bool hasNativeColumns(const TableSchema& table) {
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns)
        names.push_back(column.name);
    const auto original = table.native.find("columns");
    return table.dbtype == dbtype && !table.reshaped && original != table.native.end() &&
           original->second == quoteNames(names);
}

bool isNative(const TableSchema& table) {
    return hasNativeColumns(table) && !table.movedFrom && keepsItsParents(table);
}

bool isStored(const Column& column) {
    return column.sent || !column.ruleData.empty() || !column.ruleType.empty();
}

bool isInlineKey(const Index& index) {
    return index.primary && !index.deferrable && !index.columns.empty();
}

std::string declaredType(const TableSchema& table, const Column& column) {
    if (!column.ruleType.empty() || (!column.ruleData.empty() && column.type.native.empty()))
        return column.ruleType;
    if (table.dbtype != dbtype)
        return losslessType(column.type);
    // Only the type INTEGER makes a primary key the rowid, which takes nothing but integers.
    if (column.type.kind == TypeKind::Integer)
        return column.native.contains("rowid") ? "INTEGER" : "INT";
    return column.type.kind == TypeKind::Any ? "" : quoteName(column.type.native);
}

std::string constantValue(const Column& column) {
    std::string constant = column.constantDefault.value_or("");
    if (column.type.kind == TypeKind::Decimal)
        padToScale(constant, column.type.scale.value_or(0));
    return constant;
}

/// A default of SQLite's cannot name a column, so no rule spoils it. In parentheses, a bare word would be a column.
std::string defaultClause(const TableSchema& table, const Column& column) {
    const std::string& sql = column.expression;
    if (table.dbtype == dbtype && !sql.empty()) {
        const bool isBare = tokenize(sql).size() == 1 || looksNumeric(sql);
        return isBare ? "DEFAULT " + sql : fmt::format("DEFAULT ({}{})", sql, sql.find("--") == sql.npos ? "" : "\n");
    }
    return column.constantDefault ? "DEFAULT " + defaultLiteral(column) : "";
}

bool losesDefault(const TableSchema& table, const Column& column) {
    if (column.generation == Generation::None) {
        const bool isNull = lowercase(column.expression.substr(0, column.expression.find("::"))) == "null";
        return !column.expression.empty() && !isNull && defaultClause(table, column).empty();
    }
    const bool becomesRowid =
        column.type.kind == TypeKind::Integer && table.key.size() == 1 && &table.columns[table.key.front()] == &column;
    return column.generation == Generation::Computed || !becomesRowid;
}

std::string lostDefaultWarning(const TableSchema& table, const Column& column) {
    return fmt::format("{}.{} gets the source's values, but not the default or formula that makes them.",
                       table.name.table, column.name);
}

std::optional<ColumnText> portableColumn(const TableSchema& table, const Column& column, Warnings& warnings) {
    if (!isStored(column)) {
        warnings.push_back(fmt::format("{}.{} is left out: the source computes it and does not send its values.",
                                       table.name.table, column.name));
        return std::nullopt;
    }
    ColumnText text{column.name, declaredType(table, column)};
    text.set(Clause::Kind::NotNull, column.nullable ? "" : "NOT NULL");
    text.set(Clause::Kind::Default, defaultClause(table, column));
    if (losesDefault(table, column))
        warnings.push_back(lostDefaultWarning(table, column));
    return text;
}

TableText portableTable(const TableSchema& table, Warnings& warnings) {
    TableText text;
    for (const Column& column : table.columns) {
        if (std::optional<ColumnText> stored = portableColumn(table, column, warnings))
            text.columns.push_back(std::move(*stored));
    }
    for (const Index& index : table.indexes) {
        if (isInlineKey(index))
            text.constraints.push_back({.sql = fmt::format("PRIMARY KEY ({})", quoteNames(index.columns))});
    }
    return text;
}

} // namespace twintrail::sqlite
