#include "engine/connectors/odbc/dialects/sqlite_catalogue.h"
#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/connectors/sql/spelling.h"
#include "engine/connectors/sqlite/common/types.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace twintrail::odbc {
namespace {

constexpr const char* waitForSqliteLocks = "PRAGMA busy_timeout = 2000000000";

/// The driver passes on only SQLite's primary codes, so the kinds of constraint differ in their fixed English alone.
std::optional<ErrorKind> sqliteErrorKind(const sql::Diagnostic& diagnostic) {
    using enum ErrorKind;
    const auto says = [&](const char* words) { return diagnostic.message.find(words) != std::string::npos; };
    switch (diagnostic.code) {
    case 1: // SQLITE_ERROR
        return says("no such table")                               ? MissingTable
               : says("no such column") || says("no column named") ? MissingColumn
                                                                   : Database;
    case 5: // SQLITE_BUSY
    case 6: // SQLITE_LOCKED
        return Busy;
    case 8: // SQLITE_READONLY
        return Permission;
    case 14: // SQLITE_CANTOPEN
    case 26: // SQLITE_NOTADB
        return Login;
    case 18: // SQLITE_TOOBIG
    case 20: // SQLITE_MISMATCH
        return ValueRefused;
    case 19: // SQLITE_CONSTRAINT
        return says("UNIQUE constraint")        ? DuplicateKey
               : says("FOREIGN KEY constraint") ? ErrorKind::ForeignKey
                                                : ValueRefused;
    default:
        return std::nullopt;
    }
}

/// A column of numeric affinity makes a float of each text that looks like a number, but for a whole one.
std::string refusalByAffinity(const std::string& value, bool isNumber) {
    const std::optional<std::string> plain = sql::plainNumber(trimmed(value));
    if (!plain)
        return {};
    const bool isWhole = plain->find('.') == std::string::npos && plain->size() <= 18;
    if (!isNumber)
        return isWhole && *plain == value ? "" : "the column's affinity would make a number of it";
    std::string digits = *plain;
    std::erase_if(digits, [](char next) { return next == '-' || next == '.'; });
    const std::size_t first = digits.find_first_not_of('0');
    const bool fits = first == std::string::npos || (digits.find_last_not_of('0') - first < 15 && digits.size() < 300);
    return isWhole || fits ? "" : "it has more digits than the float that the column would make of it";
}

/// Empty for a database in memory, or a temporary one.
std::string fileOf(sql::Link& link) {
    return link.query("SELECT file FROM pragma_database_list WHERE name = 'main'").at(0).text(0);
}

class SqliteDialect final : public OdbcDialect {
public:
    explicit SqliteDialect(const DriverFacts& facts) : OdbcDialect(facts) {
        traits_.longestName = 1000;
        traits_.hasForeignKeys = false;
        traits_.nameQuotes = "\"\"``[]";
    }

    /// In double quotes, SQLite takes an unknown name for a text.
    std::string usersToken(std::string_view token) const override {
        const bool isSimpleName = token.starts_with('"') && token.substr(1).find_first_of("\"`';") == token.size() - 2;
        return isSimpleName ? quoted(token.substr(1, token.size() - 2), '`') : std::string(token);
    }
    std::optional<std::string> updateOne(const TableSchema& table, const std::string& assignments,
                                         const std::string& condition) const override {
        return fmt::format("UPDATE {} SET {} WHERE {}", quoteTable(table.name), assignments, oneOf(table, condition));
    }
    std::optional<std::string> deleteOne(const TableSchema& table, const std::string& condition) const override {
        return fmt::format("DELETE FROM {} WHERE {}", quoteTable(table.name), oneOf(table, condition));
    }

    ColumnType nearestType(const TableSchema& table, const Column& column, bool) const override {
        if (keepsType(table, column))
            return column.type;
        const std::string declared = column.type.kind == TypeKind::Float ? "REAL" : sqlite::losslessType(column.type);
        return sqliteType(declared.empty() ? "TEXT" : declared);
    }
    sql::WriteForm writeForm(const Column& column) const override {
        sql::WriteForm form = Dialect::writeForm(column);
        const TypeKind kind = column.type.kind;
        if (kind == TypeKind::Float) {
            form.convert = [](std::string& value) { return value == "-0" ? "it would lose its sign" : ""; };
        } else if (form.wire == sql::Wire::Text || kind == TypeKind::Decimal) {
            const sqlite::Affinity affinity = sqlite::affinityOf(column.type);
            form.takesSpecialValues = true;
            if (affinity == sqlite::Affinity::Numeric || affinity == sqlite::Affinity::Real)
                form.convert = [kind](std::string& value) {
                    return refusalByAffinity(value, kind == TypeKind::Decimal);
                };
        }
        return form;
    }
    /// The driver would cut a float to 15 digits and a text at a NUL, and take some texts for blobs.
    sql::ReadForm readForm(const Column&) const override {
        return {"CASE typeof({}) WHEN 'null' THEN NULL WHEN 'real' THEN 'r' || quote({}) ELSE 'h' || hex({}) END",
                [](std::string& value) {
                    const bool isReal = value.starts_with('r');
                    value = isReal ? value.substr(1) : sql::bytesOfHex(std::string_view(value).substr(1));
                    if (isReal)
                        sql::respell({.kind = TypeKind::Float}, value);
                }};
    }
    /// A cast to DATE would make a number of it.
    std::string typed(const Column& column, const std::string& value) const override {
        return column.type.kind == TypeKind::Decimal ? "CAST(" + value + " AS NUMERIC)" : value;
    }
    std::string same(const Column&, const std::string& stored, const std::string& value) const override {
        return stored + " = " + value + " COLLATE BINARY";
    }

    std::string addIndex(const TableName& table, const Index& index) const override {
        return fmt::format("CREATE {}INDEX {} ON {} ({})", index.unique ? "UNIQUE " : "",
                           quote(index.primary ? table.table + "_key" : index.name), quote(table.table),
                           quoteAll(index.columns));
    }
    std::string dropIndex(const TableName& table, const Index& present) const override {
        if (present.name.empty() || present.name.starts_with("sqlite_autoindex"))
            throw Error(ErrorKind::Unsupported, fmt::format("SQLite cannot drop a key that {} declares.", table.text()),
                        "Load the table anew, or use dbtype=sqlite.");
        return "DROP INDEX " + quote(present.name);
    }
    std::string dropForeignKey(const TableName&, const std::string&) const override { return {}; }
    std::string truncate(const TableName&) const override { return {}; }
    sql::Statements changeColumnNow(sql::Link& link, const TableName& table,
                                    const ColumnChange& change) const override {
        return rebuildSqliteTable(link, *this, table, change);
    }

    std::string defaultSchema(sql::Link& link) const override {
        if (fileOf(link).empty())
            throw Error(ErrorKind::Login, "The connection is to no file, so what it writes would end with it.",
                        "Add Database=<path> to the data source or the connection string.");
        return std::string(sqlite::mainSchema);
    }
    TableName place(const TableName& source, bool inDefaultSchema, const std::string& defaultSchema) const override {
        return placeInOneSchema(source, inDefaultSchema, defaultSchema);
    }
    std::vector<TableName> tablesLike(sql::Link& link, const TableName& name) const override {
        if (!hasSchema(link, name.schema))
            return {};
        return sql::namesIn(
            link.query("SELECT 'main', name FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE",
                       {sql::Parameter::text(name.table)}));
    }
    TargetTable describe(sql::Link& link, const TableName& name, bool) const override {
        return describeSqliteTable(link, *this, name);
    }
    bool hasSchema(sql::Link&, const std::string& schema) const override {
        return equalIgnoringCase(schema, sqlite::mainSchema);
    }
    std::vector<sql::Reference> referencesTo(sql::Link& link, const TableName& table) const override {
        return sqliteReferencesTo(link, table);
    }
    bool isSourceOf(sql::Link& link, const std::string&, const ConnectionSettings& source) const override {
        const std::string own = fileOf(link);
        std::error_code noSuchFile;
        return source.get("dbtype") == "sqlite" && std::filesystem::equivalent(own, source.get("dbname"), noSuchFile);
    }

    bool setTriggersQuiet(sql::Link& link, bool quiet) const override {
        link.run(quiet ? "PRAGMA foreign_keys = OFF" : "PRAGMA foreign_keys = ON");
        return !quiet || link.query("SELECT 1 FROM sqlite_master WHERE type = 'trigger'").empty();
    }
    /// A transaction that begins by reading is refused its first write, without a wait, if another has written since.
    sql::Statements afterBegin(const TableName& checkpoints, Durability) const override {
        return {"DELETE FROM " + quoteTable(checkpoints) + " WHERE 1 = 0"};
    }
    std::string freeze(sql::Link& link, const TableName& table) const override {
        link.run("PRAGMA busy_timeout = 500");
        link.query(selectFirst("1", "FROM " + quoteTable(table), 1));
        return {};
    }
    void thaw(sql::Link& link) const override { link.run(waitForSqliteLocks); }

private:
    std::string oneOf(const TableSchema& table, const std::string& condition) const {
        return fmt::format("({0}) IN (SELECT {0} FROM {1} WHERE {2} LIMIT 1)", table.native.at(rowIdFact),
                           quoteTable(table.name), condition);
    }
};

} // namespace

Flavour sqliteFlavour(const DriverFacts& facts, Use use) {
    // The driver gives each blob of an array the first one's length, and ends a text that comes in pieces at a NUL.
    return {.dialect = std::make_shared<const SqliteDialect>(facts),
            .dial = {.mostArrayRows = 1,
                     .streamsLargeValues = false,
                     .narrowText = true,
                     .sessionStatements = {use == Use::Reading ? waitForSqliteLocks : "PRAGMA busy_timeout = 30000",
                                           "PRAGMA synchronous = FULL", "PRAGMA foreign_keys = ON"},
                     .kindOf = &sqliteErrorKind},
            .attributes = "NoTXN=0;StepAPI=0;NoWCHAR=1;Timeout=500;"};
}

} // namespace twintrail::odbc
