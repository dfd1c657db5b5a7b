#include "engine/connectors/odbc/dialects/sqlite_catalogue.h"

#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/connectors/sqlite/common/table_text.h"
#include "engine/connectors/sqlite/common/types.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::odbc {
namespace {

std::vector<sql::Record> askSqlite(sql::Link& link, const std::string& query, const TableName& table) {
    return link.query(query, {sql::Parameter::text(table.table)});
}

bool enforcesForeignKeys(sql::Link& link) {
    return link.query("SELECT foreign_keys FROM pragma_foreign_keys").at(0).number(0) != 0;
}

sqlite::TableText textOfTable(sql::Link& link, const TableName& table) {
    const auto found = askSqlite(link, "SELECT sql FROM sqlite_master WHERE type = 'table' AND name = ?", table);
    if (found.empty())
        throw Error(ErrorKind::MissingTable, fmt::format("The table {} does not exist in the target.", table.text()));
    return sqlite::parseTableText(found.front().text(0));
}

/// False if a unique one takes different texts for one.
bool addSqliteIndexes(sql::Link& link, const sql::Syntax& dialect, TableSchema& table) {
    bool isExact = true;
    for (const sql::Record& record :
         askSqlite(link,
                   "SELECT l.name, l.origin, l.\"unique\", CASE WHEN NOT l.partial THEN x.name END, x.coll FROM "
                   "pragma_index_list(?) l, pragma_index_xinfo(l.name) x WHERE x.key ORDER BY l.name, x.seqno",
                   table.name)) {
        Index& index = sql::lastNamed(table.indexes, record.text(0));
        index.primary = record.text(1) == "pk";
        index.unique = record.number(2) != 0;
        index.columns.push_back(record.text(3));
        const std::optional<std::size_t> column = table.findColumn(record.text(3));
        if (!index.unique || equalIgnoringCase(record.text(4), "BINARY"))
            continue;
        isExact = false;
        if (column && index.primary)
            table.columns[*column].native[sql::keyFormFact] = "{} COLLATE " + dialect.quote(record.text(4));
    }
    for (Index& index : table.indexes) {
        if (std::ranges::count(index.columns, "") > 0)
            index.columns.clear();
    }
    return isExact;
}

} // namespace

ColumnType sqliteType(const std::string& declared) {
    ColumnType type = sqlite::describeType(declared, false);
    type.loose = false;
    return type;
}

std::vector<sql::Reference> sqliteReferencesTo(sql::Link& link, const TableName& table) {
    return sql::referencesIn(
        askSqlite(link,
                  "SELECT 'main', t.name, t.name || '_' || k.id, k.\"from\" FROM sqlite_master t, "
                  "pragma_foreign_key_list(t.name) k WHERE t.type = 'table' AND k.\"table\" = ? COLLATE "
                  "NOCASE ORDER BY 2, k.id, k.seq",
                  table));
}

TargetTable describeSqliteTable(sql::Link& link, const sql::Syntax& dialect, const TableName& name) {
    TableSchema table{.name = name};
    std::map<std::int64_t, std::string> primaryKey;
    for (const sql::Record& record : askSqlite(
             link, "SELECT name, type, \"notnull\", dflt_value, pk, hidden FROM pragma_table_xinfo(?) ORDER BY cid",
             name)) {
        table.columns.push_back({.name = record.text(0),
                                 .type = sqliteType(record.text(1)),
                                 .nullable = record.number(2) == 0 && record.number(4) == 0,
                                 .generation = record.number(5) != 0 ? Generation::Computed : Generation::None,
                                 .expression = record.text(3)});
        if (record.number(4) != 0)
            primaryKey[record.number(4)] = record.text(0);
    }
    TargetTable described{.keyIsExact = addSqliteIndexes(link, dialect, table)};
    if (!primaryKey.empty() && std::ranges::count(table.indexes, true, &Index::primary) == 0)
        table.indexes.push_back({.columns = {primaryKey.begin()->second}, .primary = true, .unique = true});
    for (const sql::Record& record : askSqlite(
             link, R"(SELECT id, "table", "from", "to", on_delete FROM pragma_foreign_key_list(?) ORDER BY id, seq)",
             name)) {
        ForeignKey& key = sql::lastNamed(table.foreignKeys, name.table + '_' + record.text(0));
        key.parent = {name.schema, record.text(1)};
        key.columns.push_back(record.text(2));
        key.parentColumns.push_back(record.text(3));
        key.cascadesDelete = record.text(4) == "CASCADE";
    }
    std::vector<std::string> rowId;
    if (textOfTable(link, name).withoutRowid)
        std::ranges::transform(primaryKey, std::back_inserter(rowId),
                               [&](const auto& part) { return dialect.quote(part.second); });
    for (const char* alias : {"rowid", "_rowid_", "oid"}) {
        if (rowId.empty() && !table.findColumn(alias))
            rowId.emplace_back(alias);
    }
    table.native[rowIdFact] = joined(rowId);

    for (const sql::Record& record : askSqlite(
             link, "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE ORDER BY 1",
             name))
        described.liveTriggers.push_back(record.text(0));
    if (enforcesForeignKeys(link))
        described.liveForeignKeys = sql::namesOfForeignKeys(table, sqliteReferencesTo(link, name));
    described.schema = std::make_shared<const TableSchema>(std::move(table));
    return described;
}

sql::Statements rebuildSqliteTable(sql::Link& link, const sql::Syntax& dialect, const TableName& table,
                                   const sql::Definitions::ColumnChange& change) {
    using Kind = sqlite::Clause::Kind;
    if (enforcesForeignKeys(link) && !sqliteReferencesTo(link, table).empty())
        throw Error(
            ErrorKind::Unsupported,
            fmt::format("{} must be made anew for this change, which the foreign keys that point at it would notice.",
                        table.text()),
            "Keep them quiet with repuser, or use dbtype=sqlite.");
    sqlite::TableText text = textOfTable(link, table);
    // In a preview, the column may not have its new name yet.
    if (sqlite::ColumnText* column = text.find(change.present.name)) {
        const Column& draft = change.draft;
        if (change.type)
            column->type = draft.type.native;
        if (change.nullability)
            column->set(Kind::NotNull, draft.nullable ? "" : "NOT NULL");
        if (change.preset)
            column->set(Kind::Default, draft.expression.empty() ? "" : "DEFAULT (" + draft.expression + ')');
    }
    std::vector<std::string> stored;
    for (const sqlite::ColumnText& column : text.columns) {
        if (column.find(Kind::Generated) == nullptr)
            stored.push_back(dialect.quote(column.name));
    }
    const std::string name = dialect.quote(table.table);
    // The old way of renaming does not mind the views that lack their table for a moment.
    sql::Statements statements{
        "CREATE TABLE twintrail_rebuilt " + text.definition(),
        fmt::format("INSERT INTO twintrail_rebuilt ({0}) SELECT {0} FROM {1}", joined(stored), name),
        "DROP TABLE " + name,
        "PRAGMA legacy_alter_table = ON",
        "ALTER TABLE twintrail_rebuilt RENAME TO " + name,
        "PRAGMA legacy_alter_table = OFF"};
    for (const sql::Record& record : askSqlite(
             link,
             "SELECT sql FROM sqlite_master WHERE type <> 'table' AND sql IS NOT NULL AND tbl_name = ? COLLATE NOCASE",
             table))
        statements.push_back(record.text(0));
    return statements;
}

} // namespace twintrail::odbc
