#include "engine/connectors/odbc/dialects/postgres_catalogue.h"
#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::odbc {
namespace {

std::string postgresTypeFor(const ColumnType& type) {
    const int size = type.loose ? 0 : type.size.value_or(0);
    const int decimals = type.loose ? 6 : std::min(type.scale.value_or(6), 6);
    switch (type.kind) {
    case TypeKind::Boolean:
        return "boolean";
    case TypeKind::Integer:
        return size > 64 ? "numeric" : size == 0 || size > 32 ? "bigint" : size > 16 ? "integer" : "smallint";
    case TypeKind::Decimal:
        return size == 0 || !type.scale || *type.scale < 0 || *type.scale > size
                   ? "numeric"
                   : fmt::format("numeric({},{})", size, *type.scale);
    case TypeKind::Float:
        return size == 32 ? "real" : "double precision";
    case TypeKind::Text:
        return size > 0 && size <= 10'485'760 ? fmt::format("character varying({})", size) : "text";
    case TypeKind::Binary:
        return "bytea";
    case TypeKind::Date:
        return "date";
    case TypeKind::Time:
        return fmt::format("time({}) without time zone", decimals);
    case TypeKind::Timestamp:
        return fmt::format("timestamp({}) without time zone", decimals);
    case TypeKind::TimestampTz:
        return fmt::format("timestamp({}) with time zone", decimals);
    case TypeKind::Uuid:
        return "uuid";
    case TypeKind::Json:
        return "json";
    default:
        return "text";
    }
}

std::optional<ErrorKind> postgresErrorKind(const sql::Diagnostic& diagnostic) {
    using enum ErrorKind;
    static const std::map<std::string, ErrorKind> kinds{
        {"23P01", DuplicateKey}, {"25006", Permission}, {"53300", Connection}, {"54000", ValueRefused},
        {"55P03", Busy},         {"57014", Busy},       {"57P01", Connection}, {"57P02", Connection},
        {"57P03", Connection},   {"P0001", Trigger}};
    const auto found = kinds.find(diagnostic.state);
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

class PostgresDialect final : public OdbcDialect {
public:
    PostgresDialect(const DriverFacts& facts, bool mayStage) : OdbcDialect(facts) {
        traits_.mostParameters = 5000;
        traits_.longestName = 63;
        traits_.rowsPerInsert = 200;
        traits_.staging = mayStage ? sql::Staging::Typed : sql::Staging::None;
        traits_.fewestStagedRows = 100;
    }

    std::string insert(const TableSchema& table, const std::string& columns,
                       std::span<const std::string> rows) const override {
        return fmt::format("INSERT INTO {} ({}) OVERRIDING SYSTEM VALUE VALUES ({})", quoteTable(table.name), columns,
                           joined(rows, "), ("));
    }
    std::optional<std::string> updateOne(const TableSchema& table, const std::string& assignments,
                                         const std::string& condition) const override {
        return fmt::format("UPDATE {} SET {} WHERE {}", quoteTable(table.name), assignments, oneOf(table, condition));
    }
    std::optional<std::string> deleteOne(const TableSchema& table, const std::string& condition) const override {
        return fmt::format("DELETE FROM {} WHERE {}", quoteTable(table.name), oneOf(table, condition));
    }

    ColumnType nearestType(const TableSchema& table, const Column& column, bool) const override {
        return keepsType(table, column) ? column.type : postgresType(postgresTypeFor(column.type));
    }
    /// The server reads each text as the type that its place asks for.
    sql::WriteForm writeForm(const Column& column) const override {
        if (column.type.kind == TypeKind::Binary)
            return {.wire = sql::Wire::Bytes};
        return {.convert = &refusalOfNul, .takesSpecialValues = true};
    }
    /// The driver would respell numbers and dates; a cast would take the padding off a char(n).
    sql::ReadForm readForm(const Column& column) const override {
        const bool isAsItIs = column.type.kind == TypeKind::Binary || column.native.contains(padsFact);
        return {.expression = isAsItIs ? "{}" : "CAST({} AS text)"};
    }
    std::string same(const Column& column, const std::string& stored, const std::string& value) const override {
        const TypeKind kind = column.type.kind;
        const std::string equal = stored + " = " + value;
        std::string alike = fmt::format(R"({}::text COLLATE "C" = {}::text)", stored, typed(column, value));
        if (kind == TypeKind::Json || kind == TypeKind::Other)
            return alike;
        return kind == TypeKind::Text || kind == TypeKind::Float ? equal + " AND " + alike : equal;
    }
    std::string literal(const Column& column, const sql::Parameter& value) const override {
        if (value.wire != sql::Wire::Bytes || !value.value)
            return Dialect::literal(column, value);
        std::string digits = "\\x";
        appendHex(digits, *value.value);
        return quoteText(digits);
    }

    std::string dropIndex(const TableName& table, const Index& present) const override {
        return present.native.contains(constraintFact) ? alter(table, "DROP CONSTRAINT " + quote(present.name))
                                                       : Dialect::dropIndex(table, present);
    }
    /// The old default may not fit the new type.
    sql::Statements changeColumn(const TableName& table, const ColumnChange& change) const override {
        sql::Statements statements = Dialect::changeColumn(table, change);
        if (change.type)
            statements.at(change.preset && !change.present.expression.empty() ? 1 : 0) +=
                " USING " + typed(change.draft, quote(change.present.name));
        return statements;
    }

    std::string defaultSchema(sql::Link& link) const override {
        return link.query("SELECT coalesce(current_schema()::text, 'public')").at(0).text(0);
    }
    std::vector<TableName> tablesLike(sql::Link& link, const TableName& name) const override {
        return sql::namesIn(
            link.query("SELECT nspname::text, relname::text FROM pg_class JOIN pg_namespace n ON n.oid = "
                       "relnamespace WHERE relkind IN ('r', 'p') AND lower(nspname) = lower(?::text COLLATE \"C\") "
                       "AND lower(relname) = lower(?::text COLLATE \"C\")",
                       {sql::Parameter::text(name.schema), sql::Parameter::text(name.table)}));
    }
    TargetTable describe(sql::Link& link, const TableName& name, bool quiet) const override {
        return describePostgresTable(link, name, quiet);
    }
    bool hasSchema(sql::Link& link, const std::string& schema) const override {
        return !link.query("SELECT 1 FROM pg_namespace WHERE nspname = ?", {sql::Parameter::text(schema)}).empty();
    }
    std::vector<sql::Reference> referencesTo(sql::Link& link, const TableName& table) const override {
        return postgresReferencesTo(link, table);
    }
    bool isSourceOf(sql::Link& link, const std::string& capture, const ConnectionSettings&) const override {
        return !link.query("SELECT 1 FROM pg_replication_slots WHERE database = current_database() AND slot_name = ?",
                           {sql::Parameter::text("twintrail_" + capture)})
                    .empty();
    }

    bool setTriggersQuiet(sql::Link& link, bool quiet) const override {
        try {
            link.run(quiet ? "SET session_replication_role = replica" : "RESET session_replication_role");
        } catch (const sql::LinkError& error) {
            if (error.kind() != ErrorKind::Permission)
                throw;
            return !quiet;
        }
        return true;
    }
    sql::Statements disableTriggers(sql::Link&, const TableName& table, Warnings&) const override {
        return {alter(table, "DISABLE TRIGGER USER")};
    }
    sql::Statements afterBegin(const TableName&, Durability durability) const override {
        return durability == Durability::Relaxed ? sql::Statements{"SET LOCAL synchronous_commit = off"}
                                                 : sql::Statements();
    }
    /// The lock comes before the snapshot, which would find a table empty that is rewritten meanwhile.
    std::string freeze(sql::Link& link, const TableName& table) const override {
        link.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        link.run("SET LOCAL lock_timeout = '1s'");
        link.run("LOCK " + quoteTable(table) + " IN ACCESS SHARE MODE");
        return Dialect::freeze(link, table);
    }

private:
    std::string oneOf(const TableSchema& table, const std::string& condition) const {
        return fmt::format("(tableoid, ctid) IN (SELECT tableoid, ctid FROM {} WHERE {} LIMIT 1)",
                           quoteTable(table.name), condition);
    }
};

} // namespace

Flavour postgresFlavour(sql::Link& link, const DriverFacts& facts, Use use) {
    const bool mayStage =
        link.query("SELECT has_database_privilege(current_database(), 'TEMP')::int").at(0).number(0) != 0;
    const bool isNarrow = facts.driver.starts_with("psqlodbca");
    // A reader fetches through a cursor, and the driver's own savepoints keep it frozen after a refused key.
    Flavour flavour{.dialect = std::make_shared<const PostgresDialect>(facts, mayStage),
                    .dial = {.countsEachArrayRow = true, .narrowText = isNarrow, .kindOf = &postgresErrorKind},
                    .attributes = fmt::format(
                        "LFConversion=0;ByteaAsLongVarBinary=1;UseServerSidePrepare=1;UpdatableCursors=0;Parse=0;"
                        "KeepaliveTime=15;KeepaliveInterval=5;{}",
                        use == Use::Reading ? "Protocol=7.4-2;UseDeclareFetch=1;Fetch=1000;"
                                            : "Protocol=7.4-0;UseDeclareFetch=0;")};
    flavour.dial.sessionStatements = {
        "SET client_encoding = 'UTF8'",
        // So that the server too drops its end of a cut line, and frees our locks.
        "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 6",
        "SET standard_conforming_strings = on; SET datestyle = 'ISO, YMD'; SET intervalstyle = postgres",
        "SET timezone = 'UTC'; SET extra_float_digits = 3; SET statement_timeout = 0; SET row_security = off",
        "SET idle_in_transaction_session_timeout = 0; SET client_min_messages = error",
        use == Use::Reading ? "SET lock_timeout = 0" : "SET lock_timeout = '30s'",
        "SELECT set_config('synchronous_commit', 'local', false) WHERE current_setting('synchronous_commit') = 'off'"};
    return flavour;
}

} // namespace twintrail::odbc
