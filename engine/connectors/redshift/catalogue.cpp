#include "engine/connectors/redshift/redshift_dialect.h"

#include "engine/connectors/sql/catalogue_rows.h"

#include <fmt/core.h>

#include <charconv>
#include <map>

// These queries use only PostgreSQL 8.0's catalogue: it lies on the leader node, and cannot be joined to other tables.

namespace twintrail::redshift {
namespace {

using sql::Parameter;

constexpr const char* namedTable = "JOIN pg_namespace n ON n.oid = c.relnamespace";
constexpr const char* hasName = "n.nspname = ? AND c.relname = ?";

sql::Parameters partsOf(const TableName& name) {
    return {Parameter::text(name.schema), Parameter::text(name.table)};
}

Generation generationOf(std::string_view preset) {
    if (preset.starts_with("\"identity\"("))
        return Generation::IdentityAlways;
    return preset.starts_with("default_identity(") ? Generation::IdentityByDefault : Generation::None;
}

/// `numbers` is an array's text, such as `{1,3}`.
std::vector<std::string> namesOf(std::string_view numbers, const std::map<std::int64_t, std::string>& columns) {
    std::vector<std::string> names;
    const char* const end = numbers.data() + numbers.size();
    for (const char* at = numbers.data(); at != end && *at != '}';) {
        std::int64_t number = 0;
        at = std::from_chars(at + 1, end, number).ptr;
        names.push_back(columns.at(number));
    }
    return names;
}

std::vector<sql::Record> readColumns(sql::Link& link, const TableName& table) {
    return link.query(fmt::format("SELECT a.attnum, a.attname, format_type(a.atttypid, a.atttypmod), a.attnotnull, "
                                  "pg_get_expr(d.adbin, d.adrelid) FROM pg_class c {} "
                                  "JOIN pg_attribute a ON a.attrelid = c.oid "
                                  "LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum "
                                  "WHERE {} AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum",
                                  namedTable, hasName),
                      partsOf(table));
}

std::map<std::int64_t, std::string> namesByNumber(const std::vector<sql::Record>& columns) {
    std::map<std::int64_t, std::string> names;
    for (const sql::Record& column : columns)
        names[column.number(0)] = column.text(1);
    return names;
}

Check rightCheck(bool isHeld, Check::Result otherwise, const std::string& what, const std::string& grant) {
    if (isHeld)
        return {.text = "The user may " + what + '.'};
    return {otherwise, "The user may not " + what + '.', "Let an administrator grant it.", grant + ';'};
}

} // namespace

std::string RedshiftDialect::defaultSchema(sql::Link& link) const {
    const sql::Record found = link.query("SELECT current_schema()").at(0);
    if (found.isNull(0))
        throw Error(ErrorKind::Login, "The user's search_path names no schema that it may use.",
                    "Grant it USAGE and CREATE on the schema public, or use ALTER USER to set its search_path.");
    return found.text(0);
}

std::vector<TableName> RedshiftDialect::tablesLike(sql::Link& link, const TableName& name) const {
    return sql::namesIn(link.query(fmt::format("SELECT n.nspname, c.relname FROM pg_class c {} WHERE c.relkind = 'r' "
                                               "AND LOWER(n.nspname) = LOWER(?) AND LOWER(c.relname) = LOWER(?)",
                                               namedTable),
                                   partsOf(name)));
}

TargetTable RedshiftDialect::describe(sql::Link& link, const TableName& name, bool) const {
    TableSchema table{.name = name, .dbtype = dbtype()};
    const std::vector<sql::Record> columns = readColumns(link, name);
    for (const sql::Record& column : columns) {
        const Generation generation = generationOf(column.text(4));
        table.columns.push_back({.name = column.text(1),
                                 .type = typeOf(column.text(2)),
                                 .nullable = column.text(3) != "t",
                                 .generation = generation,
                                 .expression = generation == Generation::None ? column.text(4) : ""});
    }
    for (const sql::Record& key : link.query(fmt::format("SELECT k.conname, k.contype, k.conkey FROM pg_class c {} "
                                                         "JOIN pg_constraint k ON k.conrelid = c.oid "
                                                         "WHERE {} AND k.contype IN ('p', 'u') ORDER BY 2, 1",
                                                         namedTable, hasName),
                                             partsOf(name)))
        table.indexes.push_back({key.text(0), namesOf(key.text(2), namesByNumber(columns)), key.text(1) == "p", true});
    addColumnFacts(table);
    // `a` and `a ` are one key here, but the second is then refused as a duplicate, so no row is taken for another.
    return {.schema = std::make_shared<TableSchema>(std::move(table))};
}

bool RedshiftDialect::hasSchema(sql::Link& link, const std::string& schema) const {
    return !link.query("SELECT 1 FROM pg_namespace WHERE nspname = ?", {Parameter::text(schema)}).empty();
}

std::vector<sql::Reference> RedshiftDialect::referencesTo(sql::Link& link, const TableName& table) const {
    std::vector<sql::Reference> references;
    for (const sql::Record& key :
         link.query(fmt::format("SELECT cn.nspname, cc.relname, k.conname, k.conkey FROM pg_class c {} "
                                "JOIN pg_constraint k ON k.confrelid = c.oid JOIN pg_class cc ON cc.oid = k.conrelid "
                                "JOIN pg_namespace cn ON cn.oid = cc.relnamespace WHERE {} AND k.contype = 'f'",
                                namedTable, hasName),
                    partsOf(table))) {
        const TableName child{key.text(0), key.text(1)};
        references.push_back({child, key.text(2), namesOf(key.text(3), namesByNumber(readColumns(link, child)))});
    }
    return references;
}

std::vector<Check> RedshiftDialect::checkPrerequisites(sql::Link& link) const {
    using enum Check::Result;
    const sql::Record found = link.query("SELECT version(), current_user, current_database(), current_schema(), "
                                         "has_schema_privilege(current_schema(), 'create'), "
                                         "has_database_privilege(current_database(), 'temp'), "
                                         "has_database_privilege(current_database(), 'create')")
                                  .at(0);
    const std::string version = found.text(0);
    const std::size_t product = version.find("Redshift");
    const std::string onDatabase = fmt::format(" ON DATABASE {} TO {}", quote(found.text(2)), quote(found.text(1)));
    return {product != std::string::npos
                ? Check{.text = "The server is " + version.substr(product) + '.'}
                : Check{Failed, "The server is not Redshift, but " + version + '.', "Use dbtype=postgresql for it."},
            rightCheck(found.text(4) == "t", Warning, "create tables in the schema " + found.text(3),
                       fmt::format("GRANT CREATE ON SCHEMA {} TO {}", quote(found.text(3)), quote(found.text(1)))),
            rightCheck(found.text(5) == "t", Failed, "create the temporary tables in which changes are staged",
                       "GRANT TEMP" + onDatabase),
            rightCheck(found.text(6) == "t", Warning, "create schemas", "GRANT CREATE" + onDatabase)};
}

} // namespace twintrail::redshift
