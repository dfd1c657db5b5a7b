#include "engine/connectors/odbc/dialects/mysql_catalogue.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::odbc {
namespace {

/// The catalogue compares names without regard to letter case, unless it is asked for bytes.
std::vector<sql::Record> askInformationSchema(sql::Link& link, std::string_view list, std::string_view view,
                                              std::string_view prefix, const TableName& table, std::string_view rest) {
    const sql::Parameter schema = sql::Parameter::text(table.schema);
    const sql::Parameter name = sql::Parameter::text(table.table);
    const char* nameColumn = prefix == "EVENT_OBJECT" ? "TABLE" : "NAME";
    return link.query(fmt::format("SELECT {0} FROM information_schema.{1} WHERE {2}_SCHEMA = ? AND {2}_{3} = ? AND "
                                  "CAST({2}_{3} AS BINARY) = CAST(? AS BINARY) {4}",
                                  list, view, prefix, nameColumn, rest),
                      {schema, name, name});
}

Column mysqlColumn(const sql::Syntax& dialect, const sql::Record& record, bool isMariaDb) {
    Column column{.name = record.text(0),
                  .type = mysql::describeType(record.text(1), record.text(2)),
                  .nullable = record.text(4) == "YES"};
    const std::string extra = lowercase(record.text(6));
    const auto has = [&](std::string_view words) { return extra.find(words) != std::string::npos; };
    if (has("virtual generated") || has("stored generated")) {
        column.generation = Generation::Computed;
        column.expression = record.text(7);
    } else if (!record.isNull(5) && (!isMariaDb || record.text(5) != "NULL")) {
        // MySQL prints a constant without its quotes.
        column.expression = isMariaDb                  ? record.text(5)
                            : has("default_generated") ? '(' + record.text(5) + ')'
                                                       : dialect.quoteText(record.text(5));
    }
    if (has("auto_increment")) {
        column.generation = Generation::IdentityByDefault;
        column.native[extraFact] = " AUTO_INCREMENT";
    } else if (has("on update")) {
        column.native[extraFact] = ' ' + extra.substr(extra.find("on update"));
    }
    if (!record.text(8).empty())
        column.native[extraFact] += " COMMENT " + dialect.quoteText(record.text(8));
    if (column.type.kind == TypeKind::Text) {
        column.native[mysql::fact::characterSet] = record.text(2);
        column.native[collationFact] = record.text(3);
    }
    const std::string base = mysql::baseTypeOf(column.type);
    if (base == "char")
        column.native[trimsFact] = "1";
    else if (base == "time")
        column.native[spansFact] = "1";
    else if (base == "json")
        column.native[castFact] = "CAST({} AS JSON)";
    else if (base == "enum" || base == "set") // They sort by number and compare by text.
        column.native[sql::keyFormFact] = "CONCAT({})";
    return column;
}

bool comparesLoosely(const Column& column) {
    const auto collation = column.native.find(collationFact);
    return collation != column.native.end() && !collation->second.ends_with("_nopad_bin") &&
           !collation->second.ends_with("_0900_bin");
}

} // namespace

std::vector<sql::Reference> mysqlReferencesTo(sql::Link& link, const TableName& table) {
    return sql::referencesIn(askInformationSchema(link, "TABLE_SCHEMA, TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME",
                                                  "KEY_COLUMN_USAGE", "REFERENCED_TABLE", table,
                                                  "ORDER BY 1, 2, 3, ORDINAL_POSITION"));
}

TargetTable describeMysqlTable(sql::Link& link, const sql::Syntax& dialect, const TableName& name, bool isMariaDb) {
    const auto ask = [&](std::string_view list, std::string_view view, std::string_view rest) {
        return askInformationSchema(link, list, view, "TABLE", name, rest);
    };
    for (const sql::Record& record : ask("ENGINE", "TABLES", "AND ENGINE NOT IN ('InnoDB', 'ROCKSDB')"))
        throw Error(ErrorKind::Unsupported,
                    fmt::format("{} has the engine {}, which has no transactions.", name.text(), record.text(0)),
                    "Convert it to InnoDB, or use dbtype=mysql.");
    TableSchema table{.name = name};
    for (const sql::Record& record :
         ask("COLUMN_NAME, COLUMN_TYPE, CHARACTER_SET_NAME, COLLATION_NAME, IS_NULLABLE, COLUMN_DEFAULT, EXTRA, "
             "GENERATION_EXPRESSION, COLUMN_COMMENT",
             "COLUMNS", "ORDER BY ORDINAL_POSITION"))
        table.columns.push_back(mysqlColumn(dialect, record, isMariaDb));
    for (const sql::Record& record :
         ask("INDEX_NAME, NON_UNIQUE, COLUMN_NAME, SUB_PART", "STATISTICS", "ORDER BY 1, SEQ_IN_INDEX")) {
        Index& index = sql::lastNamed(table.indexes, record.text(0));
        index.primary = index.name == "PRIMARY";
        index.unique = record.number(1) == 0;
        index.columns.push_back(record.isNull(3) ? record.text(2) : std::string());
    }
    for (Index& index : table.indexes) {
        if (std::ranges::count(index.columns, "") > 0)
            index.columns.clear();
    }
    for (const sql::Record& record :
         ask("CONSTRAINT_NAME, REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, COLUMN_NAME, REFERENCED_COLUMN_NAME",
             "KEY_COLUMN_USAGE", "AND REFERENCED_TABLE_NAME IS NOT NULL ORDER BY 1, ORDINAL_POSITION")) {
        ForeignKey& key = sql::lastNamed(table.foreignKeys, record.text(0));
        key.parent = {record.text(1), record.text(2)};
        key.columns.push_back(record.text(3));
        key.parentColumns.push_back(record.text(4));
    }
    for (ForeignKey& key : table.foreignKeys)
        key.cascadesDelete =
            !link.query("SELECT 1 FROM information_schema.REFERENTIAL_CONSTRAINTS WHERE CONSTRAINT_SCHEMA "
                        "= ? AND CONSTRAINT_NAME = ? AND DELETE_RULE = 'CASCADE'",
                        {sql::Parameter::text(name.schema), sql::Parameter::text(key.name)})
                 .empty();

    TargetTable described{.keyIsExact = !anyUniqueColumn(table, &comparesLoosely)};
    for (const sql::Record& record :
         askInformationSchema(link, "TRIGGER_NAME", "TRIGGERS", "EVENT_OBJECT", name, "ORDER BY 1"))
        described.liveTriggers.push_back(record.text(0));
    if (link.query("SELECT @@foreign_key_checks + 0").at(0).number(0) != 0)
        described.liveForeignKeys = sql::namesOfForeignKeys(table, mysqlReferencesTo(link, name));
    described.schema = std::make_shared<const TableSchema>(std::move(table));
    return described;
}

} // namespace twintrail::odbc
