#include "engine/connectors/snowflake/snowflake_dialect.h"
#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::snowflake {
namespace {

using sql::Parameter;

/// Of a row of DESCRIBE TABLE: name, type, kind, null?, default.
Column describedColumn(const sql::Record& row) {
    constexpr std::string_view collate = " COLLATE ";
    const std::string type = row.text(1);
    const std::size_t collation = type.find(collate);
    Column column{.name = row.text(0), .type = typeOf(type.substr(0, collation)), .nullable = row.text(3) == "Y"};
    if (collation != std::string::npos)
        column.native[collationFact] = type.substr(collation + collate.size());
    if (row.text(2) != "COLUMN")
        column.generation = Generation::Computed;
    else if (row.text(4).starts_with("IDENTITY "))
        column.generation = Generation::IdentityByDefault;
    else
        column.expression = row.text(4);
    return column;
}

/// The information schema does not name the columns of a constraint, and a link knows no names of result columns.
void addKeys(sql::Link& link, const std::string& table, bool primary, std::vector<Index>& keys) {
    link.query(fmt::format("SHOW {} KEYS IN TABLE {}", primary ? "PRIMARY" : "UNIQUE", table));
    for (const sql::Record& part :
         link.query(R"(SELECT "constraint_name", "column_name" FROM TABLE(RESULT_SCAN(LAST_QUERY_ID())) )"
                    R"(ORDER BY "constraint_name", "key_sequence")")) {
        if (keys.empty() || keys.back().name != part.text(0))
            keys.push_back({.name = part.text(0), .primary = primary, .unique = true});
        keys.back().columns.push_back(part.text(1));
    }
}

Check timeTravelCheck(sql::Link& link, const std::string& schema) {
    const auto found = link.query("SELECT RETENTION_TIME FROM INFORMATION_SCHEMA.SCHEMATA WHERE SCHEMA_NAME = ?",
                                  {Parameter::text(schema)});
    if (!found.empty() && found.front().number(0) > 0)
        return {.text = "Time Travel is on in the schema " + schema + '.'};
    return {Check::Result::Warning,
            "Time Travel is off in the schema " + schema + ", so its tables cannot be compared while an apply runs.",
            "Set its DATA_RETENTION_TIME_IN_DAYS to 1 or more."};
}

} // namespace

std::string SnowflakeDialect::defaultSchema(sql::Link& link) const {
    return link.query("SELECT CURRENT_SCHEMA()").at(0).text(0);
}

std::vector<TableName> SnowflakeDialect::tablesLike(sql::Link& link, const TableName& name) const {
    return sql::namesIn(
        link.query("SELECT TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_TYPE = 'BASE TABLE' "
                   "AND UPPER(TABLE_SCHEMA) = UPPER(?) AND UPPER(TABLE_NAME) = UPPER(?)",
                   {Parameter::text(name.schema), Parameter::text(name.table)}));
}

TargetTable SnowflakeDialect::describe(sql::Link& link, const TableName& name, bool) const {
    TableSchema table{.name = name, .dbtype = dbtype()};
    for (const sql::Record& row : link.query("DESCRIBE TABLE " + quoteTable(name)))
        table.columns.push_back(describedColumn(row));
    addKeys(link, quoteTable(name), true, table.indexes);
    addKeys(link, quoteTable(name), false, table.indexes);
    addColumnFacts(table);
    const auto isCollatedKey = [](const Column& column) {
        return column.native.contains(sql::inKeyFact) && column.native.contains(collationFact);
    };
    const bool keyIsExact = std::ranges::none_of(table.columns, isCollatedKey);
    return {.schema = std::make_shared<TableSchema>(std::move(table)), .keyIsExact = keyIsExact};
}

bool SnowflakeDialect::hasSchema(sql::Link& link, const std::string& schema) const {
    return !link.query("SELECT 1 FROM INFORMATION_SCHEMA.SCHEMATA WHERE SCHEMA_NAME = ?", {Parameter::text(schema)})
                .empty();
}

std::vector<Check> SnowflakeDialect::checkPrerequisites(sql::Link& link) const {
    const sql::Record session =
        link.query("SELECT CURRENT_VERSION(), CURRENT_WAREHOUSE(), CURRENT_ROLE(), CURRENT_SCHEMA()").at(0);
    const std::string role = session.text(2);
    const std::string schema = session.text(3);
    std::vector<Check> checks{{.text = fmt::format("Snowflake {} runs the statements in the warehouse {}, as {}.",
                                                   session.text(0), session.text(1), role)}};
    // Only a warning, as the view does not show a right that comes through a database role.
    if (link.query("SELECT 1 FROM INFORMATION_SCHEMA.OBJECT_PRIVILEGES WHERE OBJECT_TYPE = 'SCHEMA' "
                   "AND OBJECT_NAME = ? AND PRIVILEGE_TYPE IN ('OWNERSHIP', 'CREATE TABLE') "
                   "AND GRANTEE IN (SELECT ROLE_NAME FROM INFORMATION_SCHEMA.ENABLED_ROLES)",
                   {Parameter::text(schema)})
            .empty())
        checks.push_back({Check::Result::Warning,
                          fmt::format("No grant was found that lets {} create tables in the schema {}.", role, schema),
                          "Let an administrator grant it.",
                          fmt::format("GRANT CREATE TABLE ON SCHEMA {} TO ROLE {};", quote(schema), quote(role))});
    else
        checks.push_back({.text = fmt::format("{} may create tables in the schema {}.", role, schema)});
    checks.push_back(timeTravelCheck(link, schema));
    return checks;
}

} // namespace twintrail::snowflake
