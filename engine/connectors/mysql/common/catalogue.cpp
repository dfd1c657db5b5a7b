#include "engine/connectors/mysql/common/catalogue.h"

#include "engine/connectors/mysql/common/catalogue_columns.h"
#include "engine/connectors/mysql/common/lost_characters.h"
#include "engine/connectors/mysql/values/character_sets.h"
#include "engine/model/text.h"

#include <fmt/core.h>
#include <mysqld_error.h>

#include <algorithm>
#include <set>

namespace twintrail::mysql {
namespace {

void setRules(ForeignKey& key, const std::string& onDelete, const std::string& onUpdate) {
    const auto rule = [](const std::string& words) { return words == "NO ACTION" ? "RESTRICT" : words; };
    key.native = {{fact::deleteRule, rule(onDelete)}, {fact::updateRule, rule(onUpdate)}};
    key.cascadesDelete = onDelete == "CASCADE";
}

/// From the key's line in SHOW CREATE TABLE.
void readRulesFrom(const std::string& definition, ForeignKey& key) {
    std::string words;
    bool isQuoted = false;
    std::size_t at = definition.find("\n  CONSTRAINT " + quoteName(key.name) + " FOREIGN KEY ");
    if (at == std::string::npos)
        throw Error(ErrorKind::Busy, fmt::format("The foreign key {} was altered while it was described.", key.name));
    for (++at; at < definition.size() && (isQuoted || definition[at] != '\n'); ++at) {
        isQuoted ^= definition[at] == '`';
        if (!isQuoted)
            words += definition[at];
    }
    const auto rule = [&](const std::string& event) {
        for (const char* action : {"CASCADE", "SET NULL", "SET DEFAULT"}) {
            if (words.find(event + action) != std::string::npos)
                return action;
        }
        return "RESTRICT";
    };
    setRules(key, rule(" ON DELETE "), rule(" ON UPDATE "));
}

/// Describes tables of one schema. Each view is read by itself, as MariaDB opens every table for a join.
class SchemaReader {
public:
    SchemaReader(Connection& connection, std::string schema, const std::vector<std::string>& names)
        : connection_(connection), schema_(std::move(schema)) {
        std::vector<std::string> literals;
        literals.reserve(names.size());
        for (const std::string& name : names)
            literals.push_back(quoteLiteral(name));
        nameTest_ = names.size() == 1 ? "= " + literals.front() : "IN (" + joined(literals) + ')';
    }

    std::map<std::string, TableSchema> read() && {
        readTables();
        if (tables_.empty())
            return {};
        forEach(select(columnFields(connection_), "COLUMNS", "ORDER BY ORDINAL_POSITION"),
                [&](TableSchema& table, const Result& rows, int row) {
                    table.columns.push_back(columnOf(connection_, rows, row));
                });
        readIndexes();
        readForeignKeys();
        readChecks();
        for (auto& [name, table] : tables_)
            restoreLostCharacters(connection_, table);
        return std::move(tables_);
    }

private:
    Result select(const std::string& fields, const char* view, const std::string& rest = {},
                  const char* schemaField = "TABLE_SCHEMA") {
        Result rows =
            connection_.run(fmt::format("SELECT {} FROM information_schema.{} WHERE {} = {} AND TABLE_NAME {} {}",
                                        fields, view, schemaField, quoteLiteral(schema_), nameTest_, rest));
        requireNoneLeftOut();
        return rows;
    }

    /// MariaDB leaves out a table that DDL has locked, with only a warning. It must not pass for dropped, or keyless.
    void requireNoneLeftOut() {
        if (mysql_warning_count(connection_.get()) == 0)
            return;
        const Result warnings = connection_.run("SHOW WARNINGS");
        for (int row = 0; row < warnings.rowCount(); ++row) {
            const std::int64_t code = warnings.number(row, 1);
            if (code == ER_LOCK_WAIT_TIMEOUT || code == ER_LOCK_DEADLOCK || code == ER_WARN_I_S_SKIPPED_TABLE)
                throw Error(ErrorKind::Busy, fmt::format("A table of {} cannot be described while DDL locks it: {}.",
                                                         schema_, warnings.text(row, 2)));
        }
    }

    void forEach(const Result& rows, const std::function<void(TableSchema&, const Result&, int)>& take) {
        for (int row = 0; row < rows.rowCount(); ++row) {
            if (const auto table = tables_.find(rows.text(row, 0)); table != tables_.end())
                take(table->second, rows, row);
        }
    }

    void readTables() {
        const Result rows =
            select("TABLE_NAME, TABLE_SCHEMA, TABLE_TYPE, ENGINE, TABLE_COLLATION, CREATE_OPTIONS, TABLE_COMMENT",
                   "TABLES", fmt::format("AND {}", isBaseTable));
        for (int row = 0; row < rows.rowCount(); ++row) {
            if (rows.text(row, 1) != schema_)
                continue;
            TableSchema& table = tables_[rows.text(row, 0)];
            table.name = {schema_, rows.text(row, 0)};
            table.dbtype = fact::dbtype;
            table.inDefaultSchema = schema_ == connection_.defaultSchema();
            table.native = {{fact::engine, rows.text(row, 3)},
                            {fact::collation, withModernUtf8Name(rows.text(row, 4))}};
            if (rows.text(row, 2) == "SYSTEM VERSIONED")
                table.native[fact::versioned] = "";
            if (!rows.text(row, 6).empty())
                table.native[fact::comment] = rows.text(row, 6);
            const std::string options = lowercase(rows.text(row, 5));
            for (const char* format : {"compressed", "compact", "redundant"}) {
                if (options.find(std::string("row_format=") + format) != std::string::npos)
                    table.native[fact::rowFormat] = format;
            }
            if (options.find("partitioned") != std::string::npos)
                table.native[fact::partitioning] = partitioningOf(table.name);
        }
    }

    /// Empty if it was dropped meanwhile.
    std::string definitionOf(const TableName& table) {
        try {
            return connection_.run("SHOW CREATE TABLE " + quoteName(table)).text(0, 1);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::MissingTable)
                throw;
            return {};
        }
    }

    std::string partitioningOf(const TableName& table) {
        const std::string text = definitionOf(table);
        const std::size_t start = text.find(" PARTITION BY ", text.find("\n)"));
        if (start == std::string::npos)
            return {};
        // MySQL wraps it in a versioned comment.
        return std::string(trimmed(text.substr(start, text.size() - start - (text.ends_with("*/") ? 2 : 0))));
    }

    void readIndexes() {
        const std::string fields =
            fmt::format("TABLE_NAME, INDEX_NAME, NON_UNIQUE, COLUMN_NAME, SUB_PART, COLLATION, INDEX_TYPE, {}",
                        connection_.isMariaDb() ? "NULL" : "EXPRESSION");
        forEach(select(fields, "STATISTICS", "ORDER BY INDEX_NAME <> 'PRIMARY', BINARY INDEX_NAME, SEQ_IN_INDEX"),
                [&](TableSchema& table, const Result& rows, int row) {
                    if (table.indexes.empty() || table.indexes.back().name != rows.text(row, 1))
                        table.indexes.push_back({.name = rows.text(row, 1),
                                                 .primary = rows.text(row, 1) == "PRIMARY",
                                                 .unique = !rows.flag(row, 2)});
                    addPart(table.indexes.back(), rows, row);
                });
        for (auto& [name, table] : tables_) {
            for (Index& index : table.indexes)
                settle(table, index);
        }
    }

    void addPart(Index& index, const Result& rows, int row) const {
        const std::string kind = rows.text(row, 6);
        if (kind == "FULLTEXT" || kind == "SPATIAL")
            index.native[fact::kind] = kind;
        const bool isPrefix = !rows.isNull(row, 4) && !index.native.contains(fact::kind);
        const std::string suffix =
            (isPrefix ? '(' + rows.text(row, 4) + ')' : "") + (rows.text(row, 5) == "D" ? " DESC" : "");
        std::string& parts = index.native[fact::parts];
        parts += (parts.empty() ? "" : ", ") +
                 (rows.isNull(row, 3) ? '(' + catalogueExpression(connection_, rows.text(row, 7)) + ')'
                                      : quoteName(rows.text(row, 3))) +
                 suffix;
        index.native[fact::suffixes] += suffix + ',';
        // Columns whose beginnings are unique are unique as a whole too.
        const bool isPlain = !index.native.contains(fact::kind) && (!isPrefix || index.unique);
        index.columns.push_back(isPlain ? rows.text(row, 3) : "");
    }

    static void settle(TableSchema& table, Index& index) {
        std::vector<std::size_t> numbers;
        for (const std::string& name : index.columns) {
            if (const std::optional<std::size_t> number = table.findColumn(name))
                numbers.push_back(*number);
        }
        if (numbers.size() < index.columns.size()) {
            index.columns.clear();
            index.native.erase(fact::suffixes);
            return;
        }
        index.native.erase(fact::parts);
        if (table.key.empty() && index.unique &&
            std::ranges::none_of(numbers, [&](std::size_t number) { return table.columns[number].nullable; }))
            table.key = numbers;
    }

    void readForeignKeys() {
        forEach(select("TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, "
                       "REFERENCED_COLUMN_NAME",
                       "KEY_COLUMN_USAGE",
                       "AND REFERENCED_TABLE_NAME IS NOT NULL ORDER BY BINARY CONSTRAINT_NAME, ORDINAL_POSITION"),
                [](TableSchema& table, const Result& rows, int row) {
                    if (table.foreignKeys.empty() || table.foreignKeys.back().name != rows.text(row, 1))
                        table.foreignKeys.push_back(
                            {.name = rows.text(row, 1), .parent = {rows.text(row, 3), rows.text(row, 4)}});
                    table.foreignKeys.back().columns.push_back(rows.text(row, 2));
                    table.foreignKeys.back().parentColumns.push_back(rows.text(row, 5));
                });
        if (std::ranges::all_of(tables_, [](const auto& table) { return table.second.foreignKeys.empty(); }))
            return;
        forEach(select("TABLE_NAME, CONSTRAINT_NAME, DELETE_RULE, UPDATE_RULE", "REFERENTIAL_CONSTRAINTS", {},
                       "CONSTRAINT_SCHEMA"),
                [](TableSchema& table, const Result& rows, int row) {
                    const auto key = std::ranges::find(table.foreignKeys, rows.text(row, 1), &ForeignKey::name);
                    if (key != table.foreignKeys.end())
                        setRules(*key, rows.text(row, 2), rows.text(row, 3));
                });
        for (auto& [name, table] : tables_)
            readHiddenRules(table);
    }

    /// MariaDB shows REFERENTIAL_CONSTRAINTS only to a user who may do more with the table than read it.
    void readHiddenRules(TableSchema& table) {
        std::string definition;
        for (ForeignKey& key : table.foreignKeys) {
            if (!key.native.empty())
                continue;
            if (definition.empty())
                definition = definitionOf(table.name);
            readRulesFrom(definition, key);
        }
    }

    void readChecks() {
        const char* view = connection_.isMariaDb() ? "CHECK_CONSTRAINTS"
                                                   : "CHECK_CONSTRAINTS JOIN information_schema.TABLE_CONSTRAINTS "
                                                     "USING (CONSTRAINT_SCHEMA, CONSTRAINT_NAME)";
        forEach(select("TABLE_NAME, CONSTRAINT_NAME, CHECK_CLAUSE", view,
                       connection_.isMariaDb() ? "" : "AND CONSTRAINT_TYPE = 'CHECK' AND ENFORCED = 'YES'",
                       "CONSTRAINT_SCHEMA"),
                [&](TableSchema& table, const Result& rows, int row) {
                    table.native[fact::checkPrefix + rows.text(row, 1)] =
                        catalogueExpression(connection_, rows.text(row, 2));
                });
    }

    Connection& connection_;
    std::string schema_;
    std::string nameTest_;
    std::map<std::string, TableSchema> tables_;
};

} // namespace

std::string fact::get(const NativeFacts& facts, const std::string& name) {
    const auto found = facts.find(name);
    return found == facts.end() ? std::string() : found->second;
}

bool isUserTable(const TableName& name) {
    static const std::set<std::string> system{"mysql", "sys", "information_schema", "performance_schema"};
    return !system.contains(name.schema) && !lowercase(name.table).starts_with("twintrail_");
}

std::vector<TableRef> describeTables(Connection& connection, std::span<const TableName> tables) {
    std::map<std::string, std::vector<std::string>> wanted;
    for (const TableName& name : tables)
        wanted[name.schema].push_back(name.table);
    std::map<TableName, TableRef> found;
    for (const auto& [schema, names] : wanted) {
        for (auto& [name, table] : SchemaReader(connection, schema, names).read()) {
            // One without columns was dropped between the queries.
            if (!table.columns.empty())
                found[{schema, name}] = std::make_shared<const TableSchema>(std::move(table));
        }
    }
    std::vector<TableRef> described;
    for (const TableName& name : tables) {
        if (const auto table = found.find(name); table != found.end())
            described.push_back(table->second);
    }
    return described;
}

} // namespace twintrail::mysql
