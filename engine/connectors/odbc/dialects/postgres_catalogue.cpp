#include "engine/connectors/odbc/dialects/postgres_catalogue.h"

#include "engine/connectors/sql/catalogue_rows.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::odbc {
namespace {

/// With `{}` for the table's oid.
std::vector<sql::Record> askAboutTable(sql::Link& link, std::string_view query, std::int64_t oid) {
    return link.query(sql::filled(query, std::to_string(oid)));
}

std::int64_t oidOf(sql::Link& link, const TableName& table) {
    const auto found = link.query("SELECT c.oid::int8 FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace "
                                  "WHERE n.nspname = ? AND c.relname = ?",
                                  {sql::Parameter::text(table.schema), sql::Parameter::text(table.table)});
    return found.empty() ? 0 : found.front().number(0);
}

// A column of a domain is written as one of the type below it.
constexpr const char* postgresColumns = R"(
    WITH RECURSIVE below(num, type, modifier) AS (
        SELECT attnum, atttypid, atttypmod FROM pg_attribute WHERE attrelid = {} AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT num, typbasetype, typtypmod FROM below JOIN pg_type t ON t.oid = type AND typtype = 'd')
    SELECT attname::text, format_type(type, modifier), attnotnull::int, attgenerated::text, attidentity::text,
           pg_get_expr(adbin, adrelid), (NOT coalesce(collisdeterministic, true))::int
    FROM below JOIN pg_type t ON t.oid = type AND typtype <> 'd'
    JOIN pg_attribute ON attnum = num AND attrelid = {}
    LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
    LEFT JOIN pg_collation l ON l.oid = attcollation
    ORDER BY num)";

constexpr const char* postgresIndexes = R"(
    SELECT c.relname::text, indisprimary::int, (indisunique OR indisexclusion)::int, (NOT indimmediate)::int,
           CASE WHEN indexprs IS NULL AND indpred IS NULL AND NOT indisexclusion AND indisvalid THEN attname::text END,
           (SELECT count(*) FROM pg_constraint WHERE conindid = indexrelid AND contype IN ('p', 'u', 'x'))
    FROM pg_index JOIN pg_class c ON c.oid = indexrelid
    CROSS JOIN unnest(indkey::int2[]) WITH ORDINALITY k(num, place)
    LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = num
    WHERE indrelid = {} AND place <= indnkeyatts ORDER BY 1, place)";

constexpr const char* postgresForeignKeys = R"(
    SELECT conname::text, n.nspname::text, c.relname::text, own.attname::text, other.attname::text,
           (confdeltype = 'c')::int
    FROM pg_constraint JOIN pg_class c ON c.oid = confrelid JOIN pg_namespace n ON n.oid = c.relnamespace
    CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY k(num, parent, place)
    JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = num
    JOIN pg_attribute other ON other.attrelid = confrelid AND other.attnum = parent
    WHERE contype = 'f' AND conparentid = 0 AND conrelid = {} ORDER BY 1, place)";

constexpr const char* postgresReferences = R"(
    SELECT n.nspname::text, c.relname::text, conname::text, attname::text
    FROM pg_constraint JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
    CROSS JOIN unnest(conkey) WITH ORDINALITY k(num, place)
    JOIN pg_attribute ON attrelid = conrelid AND attnum = num
    WHERE contype = 'f' AND conparentid = 0 AND confrelid = {} ORDER BY 1, 2, 3, place)";

constexpr const char* inexactFact = "inexact";

Column postgresColumn(const sql::Record& record) {
    Column column{.name = record.text(0),
                  .type = postgresType(record.text(1)),
                  .nullable = record.number(2) == 0,
                  .expression = record.text(5)};
    if (!record.text(3).empty())
        column.generation = Generation::Computed;
    else if (!record.text(4).empty())
        column.generation = record.text(4) == "a" ? Generation::IdentityAlways : Generation::IdentityByDefault;
    else if (column.expression.starts_with("nextval("))
        column.generation = Generation::Serial;
    const ColumnType& type = column.type;
    if (type.native.starts_with("character(") && type.kind == TypeKind::Text)
        column.native[padsFact] = "1";
    if (type.native == "jsonb" || type.kind == TypeKind::Other)
        column.native[castFact] = "CAST({} AS " + type.native + ')';
    if (record.number(6) != 0 || !column.native.empty())
        column.native[inexactFact] = "1";
    return column;
}

} // namespace

ColumnType postgresType(const std::string& native) {
    using enum TypeKind;
    static const std::map<std::string, ColumnType> known{
        {"boolean", {Boolean}},
        {"smallint", {Integer, "", 16}},
        {"integer", {Integer, "", 32}},
        {"bigint", {Integer, "", 64}},
        {"numeric", {Decimal}},
        {"real", {Float, "", 32}},
        {"double precision", {Float, "", 64}},
        {"text", {Text}},
        {"character", {Text}},
        {"character varying", {Text}},
        {"bytea", {Binary}},
        {"date", {Date}},
        {"time without time zone", {Time, "", std::nullopt, 6}},
        {"timestamp without time zone", {Timestamp, "", std::nullopt, 6}},
        {"timestamp with time zone", {TimestampTz, "", std::nullopt, 6}},
        {"uuid", {Uuid}},
        {"json", {Json}},
        {"jsonb", {Json}}};
    const std::size_t open = native.find('(');
    const std::size_t close = native.find(')');
    const auto found =
        known.find(close == std::string::npos ? native : native.substr(0, open) + native.substr(close + 1));
    ColumnType type = found == known.end() ? ColumnType() : found->second;
    type.native = native;
    if (type.kind == Other || close == std::string::npos)
        return type;
    (type.kind == Decimal || type.kind == Text ? type.size : type.scale) = std::stoi(native.substr(open + 1));
    if (type.kind == Decimal)
        type.scale = std::stoi(native.substr(native.find(',') + 1));
    return type;
}

std::vector<sql::Reference> postgresReferencesTo(sql::Link& link, const TableName& table) {
    return sql::referencesIn(askAboutTable(link, postgresReferences, oidOf(link, table)));
}

TargetTable describePostgresTable(sql::Link& link, const TableName& name, bool quiet) {
    const std::int64_t oid = oidOf(link, name);
    constexpr const char* heirs =
        "SELECT 1 FROM pg_inherits JOIN pg_class c ON c.oid = inhparent WHERE relkind = 'r' AND inhparent = {}";
    if (!askAboutTable(link, heirs, oid).empty())
        throw Error(ErrorKind::Unsupported, fmt::format("Other tables inherit from {}.", name.text()),
                    "Use dbtype=postgresql, which keeps them apart.");
    TableSchema table{.name = name};
    std::ranges::transform(askAboutTable(link, postgresColumns, oid), std::back_inserter(table.columns),
                           &postgresColumn);
    for (const sql::Record& record : askAboutTable(link, postgresIndexes, oid)) {
        Index& index = sql::lastNamed(table.indexes, record.text(0));
        index.primary = record.number(1) != 0;
        index.unique = record.number(2) != 0;
        index.deferrable = record.number(3) != 0;
        if (!record.isNull(4))
            index.columns.push_back(record.text(4));
        if (record.number(5) != 0)
            index.native[constraintFact] = "1";
    }
    for (const sql::Record& record : askAboutTable(link, postgresForeignKeys, oid)) {
        ForeignKey& key = sql::lastNamed(table.foreignKeys, record.text(0));
        key.parent = {record.text(1), record.text(2)};
        key.columns.push_back(record.text(3));
        key.parentColumns.push_back(record.text(4));
        key.cascadesDelete = record.number(5) != 0;
    }

    TargetTable described{
        .keyIsExact = !anyUniqueColumn(table, [](const Column& one) { return one.native.contains(inexactFact); })};
    const std::string triggers =
        fmt::format("SELECT tgname::text FROM pg_trigger WHERE NOT tgisinternal AND tgenabled IN "
                    "('A', '{}') AND tgrelid = {{}} ORDER BY 1",
                    quiet ? 'R' : 'O');
    for (const sql::Record& record : askAboutTable(link, triggers, oid))
        described.liveTriggers.push_back(record.text(0));
    if (!quiet)
        described.liveForeignKeys = sql::namesOfForeignKeys(table, postgresReferencesTo(link, name));
    described.schema = std::make_shared<const TableSchema>(std::move(table));
    return described;
}

} // namespace twintrail::odbc
