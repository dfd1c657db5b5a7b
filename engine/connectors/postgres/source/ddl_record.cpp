#include "engine/connectors/postgres/source/ddl_record.h"

#include "engine/connectors/postgres/common/catalogue_description.h"
#include "engine/connectors/postgres/common/catalogue_facts.h"
#include "engine/model/text.h"

#include <algorithm>
#include <charconv>

namespace twintrail::postgres {
namespace {

/// The columns of twintrail.schema_change.
enum Field : std::size_t {
    Id,
    PublicationName,
    Table,
    Before,
    After,
    TableGeneration,
    Statement,
    ChangedRows,
    Rewritten,
    Fillers,
    Count
};

std::vector<std::optional<std::size_t>> originsOf(const DescribedTable& before, const DescribedTable& after) {
    std::vector<std::optional<std::size_t>> origins;
    for (const DescribedTable::Attribute& attribute : after.attributes) {
        const auto same = std::ranges::find(before.attributes, attribute.number, &DescribedTable::Attribute::number);
        origins.emplace_back();
        if (same != before.attributes.end())
            origins.back() = static_cast<std::size_t>(same - before.attributes.begin());
    }
    return origins;
}

/// A cast to or from `char(n)` adds or strips blanks, and one to `name` cuts by bytes, all without an error.
bool castBendsText(const Column& before, const Column& after) {
    const std::string to = fact::get(after.native, fact::baseType);
    return fact::get(before.native, fact::baseType) == "bpchar" || to == "bpchar" || to == "name";
}

/// Whether every value that the server's own cast accepts is spelled as before.
bool castKeepsValues(const Column& before, const Column& after, bool rewritten) {
    const ColumnType& from = before.type;
    const ColumnType& to = after.type;
    if (from.kind == TypeKind::Integer)
        return to.kind == TypeKind::Integer || (to.kind == TypeKind::Decimal && to.scale.value_or(0) == 0);
    if (from.kind != to.kind)
        return false;
    if (from.kind == TypeKind::Decimal)
        return !to.scale || to.scale == from.scale;
    if (from.kind == TypeKind::Text)
        return !castBendsText(before, after) && (!to.size || (from.size && to.size >= from.size));
    return !rewritten && fact::get(before.native, fact::baseType) == fact::get(after.native, fact::baseType);
}

/// `fillers` has the name of each column that older rows lack, and the value that they show in it.
bool isFilledByItsDefault(const Column& added, std::string_view fillers) {
    const Result rows = takeRecords(fillers);
    for (int row = 0; row < rows.rowCount(); ++row) {
        if (rows.text(row, 0) == added.name)
            return added.constantDefault == rows.text(row, 1);
    }
    return added.generation == Generation::None && (added.expression.empty() || added.expression.starts_with("NULL::"));
}

bool columnsChangeRows(const DescribedTable& before, const DdlRecord& record, bool rewritten,
                       std::string_view fillers) {
    for (std::size_t at = 0; at < record.change.origins.size(); ++at) {
        const Column& column = record.after.table->columns[at];
        const std::optional<std::size_t> origin = record.change.origins[at];
        if (!column.sent)
            continue;
        if (!origin) {
            // A rewrite stores the new values in the rows, and leaves no trace of what they were.
            if (rewritten || !isFilledByItsDefault(column, fillers))
                return true;
            continue;
        }
        const Column& old = before.table->columns[*origin];
        const bool retyped = before.attributes[*origin].type != record.after.attributes[at].type;
        if (!old.sent || (retyped && !castKeepsValues(old, column, rewritten)))
            return true;
    }
    return false;
}

/// In their order, and still quoted. Empty for a type that is no enum.
std::vector<std::string_view> enumLabelsOf(const fact::Item& type) {
    const std::string head = "CREATE TYPE " + type.subject + " AS ENUM (";
    const std::string_view sql = type.value;
    std::vector<std::string_view> labels;
    if (!sql.starts_with(head))
        return labels;
    bool inQuotes = false;
    for (std::size_t start = head.size(), at = start; at < sql.size(); ++at) {
        inQuotes = inQuotes != (sql[at] == '\'');
        if (inQuotes || (sql[at] != ',' && sql[at] != ')'))
            continue;
        if (at > start)
            labels.push_back(trimmed(sql.substr(start, at - start)));
        start = at + 1;
    }
    return labels;
}

/// A renamed label changes every row that has it, and touches none.
bool losesEnumLabel(const TableSchema& before, const TableSchema& after) {
    const std::vector<fact::Item> now = fact::items(after.native, fact::types);
    return std::ranges::any_of(fact::items(before.native, fact::types), [&](const fact::Item& type) {
        const auto same = std::ranges::find(now, type.subject, &fact::Item::subject);
        if (same == now.end())
            return false;
        const std::vector<std::string_view> kept = enumLabelsOf(*same);
        return std::ranges::any_of(
            enumLabelsOf(type), [&](std::string_view label) { return std::ranges::find(kept, label) == kept.end(); });
    });
}

Oid oidIn(std::string_view text) {
    Oid oid = InvalidOid;
    std::from_chars(text.data(), text.data() + text.size(), oid);
    return oid;
}

bool differs(const SchemaChange& change) {
    return !change.before || !change.after || *change.before != *change.after ||
           std::ranges::any_of(change.origins, [](const auto& origin) { return !origin; });
}

} // namespace

std::optional<DdlRecord> readDdlRecord(std::span<const Value> fields, std::string_view publication) {
    if (fields.size() < Count)
        throw Error(ErrorKind::Database, "Table twintrail.schema_change lacks some of its columns.",
                    "Remove the capture, run remove database=source, and prepare the database again.");
    if (fields[PublicationName].bytes != publication)
        return std::nullopt;
    const auto described = [&](Field field) {
        return fields[field].isNull() ? DescribedTable() : readDescription(fields[field].bytes);
    };
    const DescribedTable before = described(Before);
    DdlRecord record{.oid = oidIn(fields[Table].bytes),
                     .after = described(After),
                     .generation = std::string(fields[TableGeneration].bytes)};
    SchemaChange& change = record.change;
    change = {.before = before.table,
              .after = record.after.table,
              .statement = std::string(fields[Statement].bytes),
              .changesRows = fields[ChangedRows].bytes == "t"};
    if (record.oid == InvalidOid || (!change.before && !change.after))
        throw Error(ErrorKind::Database, "A row of twintrail.schema_change names no table.");
    if (change.before && change.after) {
        change.origins = originsOf(before, record.after);
        change.changesRows = change.changesRows || losesEnumLabel(*change.before, *change.after) ||
                             columnsChangeRows(before, record, fields[Rewritten].bytes == "t", fields[Fillers].bytes);
    }
    record.matters = change.changesRows || record.generation.empty() || differs(change);
    return record;
}

} // namespace twintrail::postgres
