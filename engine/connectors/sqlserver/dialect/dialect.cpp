#include "engine/connectors/sqlserver/dialect/dialect.h"

#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/connectors/sqlserver/common/catalogue.h"
#include "engine/connectors/sqlserver/common/column_types.h"
#include "engine/connectors/sqlserver/common/names.h"
#include "engine/connectors/sqlserver/common/savepoint_keeper.h"
#include "engine/connectors/sqlserver/common/server_facts.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::sqlserver {
namespace {

using sql::Link;
using sql::Parameter;
using sql::Record;

constexpr const char* liveTriggersQuery = "SELECT name, is_not_for_replication FROM sys.triggers "
                                          "WHERE parent_id = ? AND is_disabled = 0 ORDER BY name";
constexpr const char* liveKeysQuery = "SELECT name, is_not_for_replication FROM sys.foreign_keys "
                                      "WHERE ? IN (parent_object_id, referenced_object_id) AND is_disabled = 0 "
                                      "ORDER BY name";

/// Also a disabled one keeps its parent from being dropped or truncated.
constexpr const char* referencesQuery = R"(
    SELECT s.name, t.name, f.name, c.name
    FROM sys.foreign_keys f JOIN sys.foreign_key_columns k ON k.constraint_object_id = f.object_id
    JOIN sys.columns c ON c.object_id = k.parent_object_id AND c.column_id = k.parent_column_id
    JOIN sys.tables t ON t.object_id = f.parent_object_id JOIN sys.schemas s ON s.schema_id = t.schema_id
    WHERE f.referenced_object_id IN ({}) ORDER BY f.object_id, k.constraint_column_id)";

Session* sessionOf(Link& link) {
    auto* keeper = dynamic_cast<SavepointKeeper*>(&link);
    return keeper != nullptr ? keeper->session() : nullptr;
}

std::vector<std::string> liveNames(Link& link, const char* query, ObjectId table) {
    const bool quiet = sessionOf(link) != nullptr && sessionOf(link)->isReplicationAgent();
    std::vector<std::string> names;
    for (const Record& row : link.query(query, {Parameter::integer(table)})) {
        if (!quiet || row.number(1) == 0)
            names.push_back(row.text(0));
    }
    return names;
}

Check checkRightsToWrite(Link& link) {
    const Record rights = link.query("SELECT HAS_PERMS_BY_NAME(DB_NAME(), 'DATABASE', 'CREATE TABLE'), "
                                     "HAS_PERMS_BY_NAME(QUOTENAME(SCHEMA_NAME()), 'SCHEMA', 'ALTER'), "
                                     "HAS_PERMS_BY_NAME(QUOTENAME(SCHEMA_NAME()), 'SCHEMA', 'INSERT')")
                              .at(0);
    if (rights.number(0) + rights.number(1) + rights.number(2) == 3)
        return {Check::Result::Passed, "The user may create and write tables in its default schema."};
    sql::Statements grants;
    for (const char* role : {"db_ddladmin", "db_datareader", "db_datawriter"})
        grants.push_back(fmt::format("ALTER ROLE {} ADD MEMBER {}", role, userOf(link)));
    return {Check::Result::Warning,
            "The user may not create, alter or write all tables of its default schema. Identity values need ALTER.",
            "Grant it, unless the tables exist and the user has these rights on each.", batches(grants)};
}

std::optional<Check> checkRightToSign(Link& link) {
    if (link.query("SELECT 1 WHERE SCHEMA_ID(N'twintrail') IS NOT NULL AND "
                   "COALESCE(HAS_PERMS_BY_NAME(N'twintrail.marks', 'OBJECT', 'INSERT'), 0) = 0")
            .empty())
        return std::nullopt;
    return Check{Check::Result::Failed, "This database is a source too, and the user may not sign its writes there.",
                 "Grant the use of twintrail.marks.",
                 "GRANT SELECT, INSERT, DELETE ON twintrail.marks TO " + userOf(link) + ';'};
}

} // namespace

std::string TransactSql::defaultSchema(Link& link) const {
    return link.query("SELECT COALESCE(SCHEMA_NAME(), N'dbo')").at(0).text(0);
}

std::vector<TableName> TransactSql::tablesLike(Link& link, const TableName& name) const {
    return sql::namesIn(
        link.query("SELECT s.name, t.name FROM sys.tables t JOIN sys.schemas s ON s.schema_id = t.schema_id "
                   "WHERE LOWER(s.name) = LOWER(?) AND LOWER(t.name) = LOWER(?)",
                   {Parameter::text(name.schema), Parameter::text(name.table)}));
}

TargetTable TransactSql::describe(Link& link, const TableName& name, bool) const {
    const std::map<ObjectId, TableRef> found = describeTables(link, idsOf(link, std::span(&name, 1)));
    if (found.empty())
        throw Error(ErrorKind::MissingTable, "The target has no table " + name.text() + '.');
    const ObjectId id = found.begin()->first;
    TableSchema table = *found.begin()->second;
    for (Column& column : table.columns) {
        if (column.type.native == "rowversion" || column.native.contains(periodFact))
            column.generation = Generation::Computed;
    }
    // Under every collation, `a` and `a ` are one key; so are bytes that differ only in the zeros that end them.
    const bool isExact = std::ranges::none_of(table.key, [&](std::size_t column) {
        const ColumnType& type = table.columns[column].type;
        return type.kind == TypeKind::Text || type.kind == TypeKind::Other || baseOf(type) == "varbinary";
    });
    return {.schema = std::make_shared<const TableSchema>(std::move(table)),
            .liveTriggers = liveNames(link, liveTriggersQuery, id),
            .liveForeignKeys = liveNames(link, liveKeysQuery, id),
            .keyIsExact = isExact};
}

bool TransactSql::hasSchema(Link& link, const std::string& schema) const {
    return !link.query("SELECT 1 FROM sys.schemas WHERE name = ?", {Parameter::text(schema)}).empty();
}

std::vector<sql::Reference> TransactSql::referencesTo(Link& link, const TableName& table) const {
    return sql::referencesIn(queryFor(link, referencesQuery, idsOf(link, std::span(&table, 1))));
}

bool TransactSql::isSourceOf(Link& link, const std::string& capture, const ConnectionSettings& source) const {
    if (source.get("dbtype") != dbtype() || tablesLike(link, {"twintrail", "captures"}).empty())
        return false;
    const auto rows = queryIfPermitted(
        link, std::string("SELECT 1 FROM twintrail.captures WHERE capture = ? AND origin = ") + databaseIdentity,
        {Parameter::ascii(capture)});
    return rows && !rows->empty();
}

std::vector<Check> TransactSql::checkPrerequisites(Link& link) const {
    std::vector<Check> checks{checkVersion(link), checkDurability(link), checkRightsToWrite(link)};
    if (std::optional<Check> signing = checkRightToSign(link))
        checks.push_back(std::move(*signing));
    if (const Session* session = sessionOf(link); session != nullptr && !session->canActAsReplicationAgent()) {
        checks.push_back(
            {Check::Result::Warning,
             "This driver has no replication login, so repuser cannot keep triggers and foreign keys quiet.",
             "Install Microsoft's ODBC Driver 17.8 or later, or disable them until the cutover."});
    }
    return checks;
}

bool TransactSql::setTriggersQuiet(Link& link, bool quiet) const {
    auto* session = sessionOf(link);
    return session != nullptr ? session->actAsReplicationAgent(quiet) : !quiet;
}

sql::Statements TransactSql::disableTriggers(Link&, const TableName& table, Warnings&) const {
    return {alter(table, "DISABLE TRIGGER ALL")};
}

void TransactSql::limitLockWaits(sql::Link& link, std::optional<std::chrono::milliseconds> limit) const {
    link.run(fmt::format("SET LOCK_TIMEOUT {}", limit ? limit->count() : -1));
}

/// A session whose line was cut keeps its locks until the server notices. Without the right to end it, the claim waits.
void TransactSql::shutOutOthers(Link& link, const std::string& apply) const {
    std::string tag = "0x";
    appendHex(tag, "twintrail " + apply + ';');
    for (const Record& stale : link.query("SELECT session_id FROM sys.dm_exec_sessions WHERE session_id <> @@SPID AND "
                                          "database_id = DB_ID() AND context_info = " +
                                          tag)) {
        try {
            link.run(fmt::format("KILL {}", stale.number(0)));
        } catch (const sql::LinkError& error) {
            constexpr long endedMeanwhile = 6106;
            if (error.kind() != ErrorKind::Permission && error.diagnostic().code != endedMeanwhile)
                throw;
        }
    }
    link.run("SET CONTEXT_INFO " + tag);
}

/// Every user sees the schema, so one who may not write the table fails instead of leaving its writes unsigned.
void TransactSql::sign(Link& link, const std::string&, const std::string& signature) const {
    const Parameter id = Parameter::ascii(randomId(32));
    link.execute("IF SCHEMA_ID(N'twintrail') IS NOT NULL BEGIN INSERT INTO twintrail.marks (id, signature) "
                 "VALUES (?, ?); DELETE FROM twintrail.marks WHERE id = ?; END",
                 {id, Parameter::ascii(signature), id});
}

std::string TransactSql::freeze(Link& link, const TableName& table) const {
    const bool hasVersions =
        !link.query("SELECT 1 FROM sys.databases WHERE database_id = DB_ID() AND snapshot_isolation_state = 1").empty();
    // A transaction that has read cannot become a snapshot.
    link.rollback();
    link.run(hasVersions ? "SET LOCK_TIMEOUT 2000; SET TRANSACTION ISOLATION LEVEL SNAPSHOT" : "SET LOCK_TIMEOUT 2000");
    link.begin();
    link.query("SELECT TOP (1) 1 FROM " + quoteTable(table) + (hasVersions ? "" : " WITH (TABLOCK, HOLDLOCK)"));
    return {};
}

void TransactSql::thaw(Link& link) const {
    link.run("SET LOCK_TIMEOUT -1; SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
}

} // namespace twintrail::sqlserver
