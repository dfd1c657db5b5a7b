#include "engine/connectors/snowflake/snowflake_dialect.h"

#include "engine/connectors/sql/sql_text.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::snowflake {

SnowflakeDialect::SnowflakeDialect() {
    traits_.mostParameters = 10000;
    traits_.longestName = 255;
    traits_.outlivesFailure = true;
    traits_.ddlCommits = true;
    traits_.staging = sql::Staging::Text;
    traits_.textStageColumns = 1200;
}

std::string SnowflakeDialect::foldName(const std::string& name) const {
    return sql::uppercase(name);
}

/// VALUES refuses some expressions, such as those that make a VARIANT.
std::string SnowflakeDialect::insert(const TableSchema& table, const std::string& columns,
                                     std::span<const std::string> rows) const {
    const auto isBare = [](const std::string& row) { return row.find_first_not_of("?, ") == std::string::npos; };
    if (std::ranges::all_of(rows, isBare))
        return Dialect::insert(table, columns, rows);
    return fmt::format("INSERT INTO {} ({}) SELECT {}", quoteTable(table.name), columns,
                       joined(rows, " UNION ALL SELECT "));
}

sql::Statements SnowflakeDialect::renameTable(const TableName& from, const TableName& to) const {
    // A bare name would move the table to the session's schema.
    return {alter(from, "RENAME TO " + quoteTable(to))};
}

sql::Statements SnowflakeDialect::addColumn(const TableName& table, const Column& draft) const {
    if (!draft.expression.ends_with(')'))
        return WarehouseDialect::addColumn(table, draft);
    // Only a literal can be the default of a new column. Any other is written into the rows.
    sql::Statements statements = WarehouseDialect::addColumn(table, {.name = draft.name, .type = draft.type});
    statements.push_back(fmt::format("UPDATE {} SET {} = {}", quoteTable(table), quote(draft.name), draft.expression));
    if (!draft.nullable)
        statements.push_back(alter(table, "ALTER COLUMN " + quote(draft.name) + " SET NOT NULL"));
    return statements;
}

/// In place, Snowflake only lengthens a text, or a number before its point.
sql::Statements SnowflakeDialect::changeColumn(const TableName& table, const ColumnChange& change) const {
    const std::string column = "ALTER COLUMN " + quote(change.present.name);
    const ColumnType& wanted = change.draft.type;
    const bool retypes = change.type && !sql::isAtLeast(change.present.type, wanted);
    bool isNullable = change.present.nullable;
    sql::Statements statements;
    if (retypes && sql::isAtLeast(wanted, change.present.type)) {
        std::string clause = column + " SET DATA TYPE " + wanted.native;
        if (change.present.native.contains(collationFact))
            clause += " COLLATE " + change.present.native.at(collationFact);
        statements.push_back(alter(table, clause));
    } else if (retypes) {
        statements = replaceColumn(table, change.present, change.draft);
        isNullable = true;
    }
    if (change.draft.nullable != isNullable)
        statements.push_back(alter(table, column + (isNullable ? " SET NOT NULL" : " DROP NOT NULL")));
    return statements;
}

/// A statement runs on when its connection is cut, and DDL would then commit behind the new apply's back.
void SnowflakeDialect::shutOutOthers(sql::Link& link, const std::string& apply) const {
    const std::string tag = "twintrail apply " + apply;
    const std::vector<sql::Record> running =
        link.query("SELECT QUERY_ID FROM TABLE(INFORMATION_SCHEMA.QUERY_HISTORY_BY_USER(RESULT_LIMIT => 10000)) "
                   "WHERE QUERY_TAG = ? AND TO_VARCHAR(SESSION_ID) <> CURRENT_SESSION() "
                   "AND UPPER(EXECUTION_STATUS) IN ('RESUMING_WAREHOUSE', 'RUNNING', 'QUEUED', 'BLOCKED')",
                   {sql::Parameter::text(tag)});
    for (const sql::Record& statement : running)
        link.query("SELECT SYSTEM$CANCEL_QUERY(" + quoteText(statement.text(0)) + ')');
    if (!running.empty())
        throw Error(ErrorKind::Busy, "A statement of an earlier connection of this apply still runs in Snowflake.");
    link.run("ALTER SESSION SET QUERY_TAG = " + quoteText(tag));
}

/// Each statement has a snapshot of its own, so later ones travel back to that of the first.
std::string SnowflakeDialect::freeze(sql::Link& link, const TableName& table) const {
    link.query(selectFirst("1", "FROM " + quoteTable(table), 1));
    return " AT(STATEMENT => " + quoteText(link.query("SELECT LAST_QUERY_ID()").at(0).text(0)) + ')';
}

} // namespace twintrail::snowflake
