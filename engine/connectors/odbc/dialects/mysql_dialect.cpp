#include "engine/connectors/mysql/common/server_error.h"
#include "engine/connectors/odbc/dialects/mysql_catalogue.h"
#include "engine/connectors/odbc/dialects/mysql_types.h"
#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::odbc {
namespace {

class MysqlDialect final : public MysqlTypes {
public:
    MysqlDialect(const DriverFacts& facts, bool isMariaDb) : MysqlTypes(facts, isMariaDb) {
        traits_.mostParameters = 5000;
        traits_.longestName = 64;
        traits_.ddlCommits = true;
        traits_.indexNamesAreSchemaWide = false;
        traits_.nameQuotes = "``";
        traits_.backslashEscapes = true;
    }

    std::optional<std::string> updateOne(const TableSchema& table, const std::string& assignments,
                                         const std::string& condition) const override {
        return fmt::format("UPDATE {} SET {} WHERE {} LIMIT 1", quoteTable(table.name), assignments, condition);
    }
    std::optional<std::string> deleteOne(const TableSchema& table, const std::string& condition) const override {
        return fmt::format("DELETE FROM {} WHERE {} LIMIT 1", quoteTable(table.name), condition);
    }

    /// Only in parentheses may a large type have a default.
    bool stampsItself(const Column& column) const override {
        const auto extra = column.native.find(extraFact);
        return extra != column.native.end() && extra->second.starts_with(" on update");
    }

    std::string literal(const Column& column, const sql::Parameter& value) const override {
        const std::string text = Dialect::literal({}, value);
        return column.type.native.starts_with("long") ? '(' + text + ')' : text;
    }
    std::string columnDefinition(const Column& draft) const override {
        Column whole = draft;
        if (const auto collation = draft.native.find(collationFact);
            collation != draft.native.end() && draft.type.kind == TypeKind::Text)
            whole.type.native += " COLLATE " + collation->second;
        const auto extra = draft.native.find(extraFact);
        return Dialect::columnDefinition(whole) + (extra == draft.native.end() ? "" : extra->second);
    }
    Column draftColumn(const TableSchema& table, const Column& column, bool isKeyed,
                       Warnings& warnings) const override {
        Column draft = Dialect::draftColumn(table, column, isKeyed, warnings);
        if (draft.type.kind == TypeKind::Text && column.ruleType.empty())
            draft.native[collationFact] = exactCollation();
        return draft;
    }
    std::string createTable(const TableName& table, std::span<const Column> drafts,
                            std::span<const std::string> key) const override {
        return Dialect::createTable(table, drafts, key) + " ENGINE = InnoDB COLLATE " + exactCollation();
    }
    std::string dropIndex(const TableName& table, const Index& present) const override {
        return alter(table, "DROP KEY " + quote(present.name));
    }
    std::string dropForeignKey(const TableName& table, const std::string& name) const override {
        return alter(table, "DROP FOREIGN KEY " + quote(name));
    }
    sql::Statements renameTable(const TableName& from, const TableName& to) const override {
        return {alter(from, "RENAME TO " + quoteTable(to))};
    }
    sql::Statements changeColumn(const TableName& table, const ColumnChange& change) const override {
        return {alter(table, "MODIFY " + columnDefinition(change.draft))};
    }

    std::string defaultSchema(sql::Link& link) const override {
        const sql::Record found = link.query("SELECT DATABASE()").at(0);
        if (found.isNull(0))
            throw Error(ErrorKind::Login, "The connection is to no database of the server.",
                        "Add Database=<name> to the data source or the connection string.");
        return found.text(0);
    }
    std::vector<TableName> tablesLike(sql::Link& link, const TableName& name) const override {
        // With its exact name the server looks into one schema only.
        const std::string schemas =
            hasSchema(link, name.schema) ? "TABLE_SCHEMA = ?" : "LOWER(TABLE_SCHEMA) = LOWER(?)";
        std::vector<TableName> names =
            sql::namesIn(link.query("SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLES WHERE " + schemas +
                                        " AND TABLE_TYPE <> 'VIEW' AND LOWER(TABLE_NAME) = LOWER(?)",
                                    {sql::Parameter::text(name.schema), sql::Parameter::text(name.table)}));
        std::erase_if(names, [&](const TableName& one) { return !equalIgnoringCase(one.text(), name.text()); });
        return names;
    }
    TargetTable describe(sql::Link& link, const TableName& name, bool) const override {
        return describeMysqlTable(link, *this, name, isMariaDb_);
    }
    bool hasSchema(sql::Link& link, const std::string& schema) const override {
        return !link.query("SELECT 1 FROM information_schema.SCHEMATA WHERE SCHEMA_NAME = ?",
                           {sql::Parameter::text(schema)})
                    .empty();
    }
    std::vector<sql::Reference> referencesTo(sql::Link& link, const TableName& table) const override {
        return mysqlReferencesTo(link, table);
    }
    /// A copy holds the capture's records too, so only the address tells them apart.
    bool isSourceOf(sql::Link& link, const std::string&, const ConnectionSettings& source) const override {
        const auto host = [](const std::string& name) {
            return name.empty() || name == "::1" || name.starts_with("127.") ? "localhost" : lowercase(name);
        };
        const sql::Record own = link.query("SELECT DATABASE(), @@port").at(0);
        const std::string port = source.get("port").empty() ? "3306" : source.get("port");
        return source.get("dbtype") == "mysql" && source.get("dbname") == own.text(0) && port == own.text(1) &&
               host(source.get("server")) == host(facts_.server);
    }

    std::vector<Check> checkPrerequisites(sql::Link& link) const override {
        std::vector<Check> checks = OdbcDialect::checkPrerequisites(link);
        if (link.query("SELECT @@innodb_flush_log_at_trx_commit").at(0).number(0) != 1)
            checks.push_back(
                {Check::Result::Warning,
                 "innodb_flush_log_at_trx_commit is not 1, so a power cut can undo commits whose trail files "
                 "are deleted already; the tables must then be loaded again.",
                 "Set it to 1.", "SET GLOBAL innodb_flush_log_at_trx_commit = 1;"});
        return checks;
    }
    bool setTriggersQuiet(sql::Link& link, bool quiet) const override {
        link.run(quiet ? "SET foreign_key_checks = 0" : "SET foreign_key_checks = 1");
        return !quiet ||
               link.query("SELECT 1 FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = DATABASE()").empty();
    }
    /// The server lets go of a connection's named lock only when its last statement has ended.
    void shutOutOthers(sql::Link& link, const std::string& apply) const override {
        const std::string lock =
            fmt::format("CONCAT('twintrail_', MD5(CONCAT(DATABASE(), {})))", quoteText(' ' + apply));
        const sql::Record holder = link.query("SELECT NULLIF(IS_USED_LOCK(" + lock + "), CONNECTION_ID())").at(0);
        try {
            if (!holder.isNull(0))
                link.run(fmt::format("KILL {}", holder.number(0)));
        } catch (const sql::LinkError& error) {
            // It has gone meanwhile, or is another user's and is waited for.
            if (error.kind() != ErrorKind::Database && error.kind() != ErrorKind::Permission)
                throw;
        }
        if (link.query("SELECT GET_LOCK(" + lock + ", 30)").at(0).number(0) != 1)
            throw Error(ErrorKind::Busy, "An earlier connection of this apply is still at work in the target.");
    }
    std::string freeze(sql::Link& link, const TableName& table) const override {
        link.run("SET lock_wait_timeout = 1");
        link.query(selectFirst("1", "FROM " + quoteTable(table), 1));
        return {};
    }
    void thaw(sql::Link& link) const override { link.run("SET lock_wait_timeout = 31536000"); }
};

} // namespace

std::optional<ErrorKind> mysqlErrorKind(const sql::Diagnostic& diagnostic) {
    const ErrorKind kind = mysql::kindOfCode(static_cast<unsigned>(diagnostic.code));
    return kind == ErrorKind::Database ? std::nullopt : std::optional(kind);
}

Flavour mysqlFlavour(sql::Link& link, const DriverFacts& facts, Use use) {
    const bool isMariaDb = link.query("SELECT VERSION()").at(0).text(0).find("MariaDB") != std::string::npos;
    const bool logsStatements = link.query("SELECT @@log_bin AND @@binlog_format = 'STATEMENT'").at(0).number(0) != 0;
    const bool readsCommitted = use == Use::Writing && !logsStatements;
    // Option 2 counts the rows that an update finds, and all others are off: one would reconnect without a word.
    return {.dialect = std::make_shared<const MysqlDialect>(facts, isMariaDb),
            .dial = {.sessionStatements =
                         {"SET sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION', "
                          "time_zone = '+00:00', foreign_key_checks = 1, unique_checks = 1, "
                          "innodb_lock_wait_timeout = 30, wait_timeout = 31536000",
                          use == Use::Reading ? "SET lock_wait_timeout = 31536000" : "SET lock_wait_timeout = 30",
                          readsCommitted ? "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED"
                                         : "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ"},
                     .kindOf = &mysqlErrorKind},
            .attributes = "OPTION=2;CHARSET=utf8mb4;"};
}

} // namespace twintrail::odbc
