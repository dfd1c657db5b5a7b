#include "engine/connectors/mysql/target/row_statements.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/stored_form.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql {
namespace {

std::vector<MappedColumn> mappedColumns(const TableMapping& mapping, const std::vector<ColumnMapping>& columns) {
    std::vector<MappedColumn> mapped;
    mapped.reserve(columns.size());
    for (const ColumnMapping& column : columns) {
        const Column& target = mapping.target->columns.at(column.target);
        mapped.push_back(
            {column.source,
             &target,
             quoteName(target.name),
             {*mapping.source, mapping.source->columns.at(column.source), target, mapping.target->name.text()}});
    }
    return mapped;
}

std::string sameBytes(const MappedColumn& column, bool isStoredBytes) {
    const std::string set = lossyCharacterSet(*column.target);
    if (set.empty())
        return fmt::format(" AND CAST(CONVERT({} USING utf8mb4) AS BINARY) <=> CAST(? AS BINARY)", column.name);
    return fmt::format(" AND CAST({} AS BINARY) <=> CAST({} AS BINARY)", column.name,
                       isStoredBytes ? "?" : "CONVERT(? USING " + quoteName(set) + ')');
}

} // namespace

RowStatements::RowStatements(const TableMapping& mapping)
    : target_(mapping.target), table_(quoteName(target_->name)), columns_(mappedColumns(mapping, mapping.columns)),
      key_(mappedColumns(mapping, mapping.key)) {}

bool RowStatements::isInKey(const MappedColumn& column) const {
    return std::ranges::count(key_, column.target, &MappedColumn::target) > 0;
}

std::vector<const MappedColumn*> RowStatements::sentIn(std::span<const Value> row) const {
    std::vector<const MappedColumn*> sent;
    for (const MappedColumn& column : columns_) {
        if (row[column.source].isSent())
            sent.push_back(&column);
    }
    return sent;
}

std::string RowStatements::keptStamps(std::span<const Value> row, bool assignsKey) const {
    std::string assignments;
    for (const MappedColumn& column : columns_) {
        const bool isAssigned = row[column.source].isSent() && (assignsKey || !isInKey(column));
        if (!isAssigned && column.target->native.contains(fact::onUpdate))
            assignments += fmt::format(", {0}.{1} = {0}.{1}", table_, column.name);
    }
    return assignments;
}

const std::string& RowStatements::statementFor(const RowChange& change, Binding& binding) {
    decodeRow(change.after, values_);
    if (change.operation == Operation::Insert || change.operation == Operation::Load) {
        appendInsert(binding);
        return sql_;
    }
    if (change.operation == Operation::Update)
        appendAssignments(binding);
    else
        sql_.assign("DELETE FROM ").append(table_);
    sql_ += " WHERE ";
    appendCondition(change.identity(), binding);
    if (key_.empty())
        sql_ += " LIMIT 1";
    return sql_;
}

std::string RowStatements::conditionFor(RowView identity, Binding& binding) {
    sql_.clear();
    appendCondition(identity, binding);
    return sql_;
}

void RowStatements::appendInsert(Binding& binding) {
    sql_.assign("INSERT INTO ").append(table_).append(" (");
    std::string places;
    for (const MappedColumn& column : columns_) {
        if (!values_.at(column.source).isSent())
            continue;
        sql_.append(places.empty() ? "" : ",").append(column.name);
        places += places.empty() ? "?" : ",?";
        column.encoder.append(values_[column.source], binding);
    }
    sql_.append(") VALUES (").append(places).append(")");
}

void RowStatements::appendAssignments(Binding& binding) {
    sql_.assign("UPDATE ").append(table_).append(" SET ");
    const std::size_t start = sql_.size();
    for (const MappedColumn& column : columns_) {
        if (!values_.at(column.source).isSent())
            continue;
        sql_.append(sql_.size() == start ? "" : ",").append(column.name).append("=?");
        column.encoder.append(values_[column.source], binding);
    }
    // With nothing to write, it still has to find its row.
    if (sql_.size() == start)
        sql_ += fmt::format("{0}={0}", (columns_.empty() ? key_ : columns_).at(0).name);
    sql_ += keptStamps(values_, true);
}

void RowStatements::appendCondition(RowView identity, Binding& binding) {
    decodeRow(identity, values_);
    sql_ += "TRUE";
    for (const MappedColumn& column : key_.empty() ? columns_ : key_) {
        const Value value = values_.at(column.source);
        const ColumnType& type = column.target->type;
        if (!value.isSent() && key_.empty())
            continue;
        if (!value.isSent())
            throw Error(ErrorKind::MissingRow, fmt::format("A change to {} lacks the value of its key column {}.",
                                                           target_->name.text(), column.target->name));
        column.encoder.appendSought(value, binding);
        const bool isStoredBytes = column.encoder.isStoredForm(value) && !isLabelNumber(value.bytes);
        if (isStoredBytes)
            sql_ += fmt::format(" AND {} <=> CONVERT(CAST(? AS BINARY) USING {}) COLLATE {}", column.name,
                                quoteName(lossyCharacterSet(*column.target)),
                                quoteName(fact::get(column.target->native, fact::collation)));
        else if (type.kind == TypeKind::Json)
            sql_ += fmt::format(" AND CAST({} AS BINARY) <=> CAST(CAST(? AS JSON) AS BINARY)", column.name);
        else if (type.kind == TypeKind::Binary && isGeometry(type))
            sql_ += fmt::format(" AND CAST({} AS BINARY) <=> ?", column.name);
        else
            sql_.append(" AND ").append(column.name).append("<=>?");
        // Without a key, rows that a collation takes for equal are different rows.
        if (key_.empty() && type.kind == TypeKind::Text && binding.parameters.back().type < Parameter::Type::Signed) {
            sql_ += sameBytes(column, isStoredBytes);
            binding.parameters.push_back(binding.parameters.back());
        }
    }
}

std::string displayChange(const TableMapping& mapping, const RowChange& change) {
    const auto listed = [&](const std::vector<ColumnMapping>& columns, RowView row, std::string_view separator) {
        std::vector<Value> values;
        decodeRow(row, values);
        std::vector<std::string> pairs;
        for (const ColumnMapping& column : columns) {
            const Value value = values.at(column.source);
            if (value.isSent())
                pairs.push_back(quoteName(mapping.target->columns.at(column.target).name) +
                                (value.isNull() && separator != ", " ? " IS " : " = ") + displayValue(value));
        }
        return joined(pairs, separator);
    };
    const std::string table = quoteName(mapping.target->name);
    if (change.operation == Operation::Insert || change.operation == Operation::Load)
        return fmt::format("INSERT INTO {} SET {}", table, listed(mapping.columns, change.after, ", "));
    const std::string where = listed(mapping.key.empty() ? mapping.columns : mapping.key, change.identity(), " AND ") +
                              (mapping.key.empty() ? " LIMIT 1" : "");
    if (change.operation == Operation::Delete)
        return fmt::format("DELETE FROM {} WHERE {}", table, where);
    return fmt::format("UPDATE {} SET {} WHERE {}", table, listed(mapping.columns, change.after, ", "), where);
}

} // namespace twintrail::mysql
