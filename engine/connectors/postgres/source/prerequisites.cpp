#include "engine/connectors/postgres/source/prerequisites.h"

#include "engine/connectors/postgres/source/ddl_trigger.h"
#include "engine/connectors/postgres/source/source_objects.h"
#include "engine/connectors/postgres/source/source_tables.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::postgres {
namespace {

constexpr int oldestVersion = 130000;
/// Only a script that is written for the capture's user lets that user see the trigger's records.
constexpr std::string_view triggerScript =
    "the script that prepare database=source generatesql=1 writes with the capture's connection";

Check passed(std::string text) {
    return {Check::Result::Passed, std::move(text)};
}

std::string valueOf(Connection& connection, const std::string& expression) {
    return connection.run("SELECT " + expression).text(0, 0);
}

bool holds(Connection& connection, const std::string& condition) {
    return valueOf(connection, condition) == "t";
}

Check checkVersion(Connection& connection) {
    const std::string text =
        fmt::format("The server is PostgreSQL {}.", connection.run("SHOW server_version").text(0, 0));
    if (connection.serverVersion() >= oldestVersion)
        return passed(text);
    return {Check::Result::Failed, text + " A source needs 13 or later.", "Upgrade the server."};
}

Check checkPrimary(Connection& connection) {
    if (!holds(connection, "pg_is_in_recovery()"))
        return passed("The server is a primary.");
    return {Check::Result::Failed, "The server is a standby.", "Connect to the primary."};
}

Check checkWalLevel(Connection& connection) {
    const std::string level = valueOf(connection, "current_setting('wal_level')");
    if (level == "logical")
        return passed("wal_level is logical.");
    return {Check::Result::Failed, fmt::format("wal_level is {}, and must be logical.", level),
            "Set wal_level = logical and restart the server. On Amazon RDS and Aurora set rds.logical_replication to 1 "
            "in the parameter group; on Google Cloud SQL turn on the flag cloudsql.logical_decoding; on Azure set the "
            "server parameter wal_level.",
            "ALTER SYSTEM SET wal_level = logical;"};
}

Check checkReplicationRight(Connection& connection) {
    const std::string user = PQuser(connection.get());
    if (holds(connection, R"(EXISTS (SELECT FROM pg_roles WHERE rolname = current_user AND (rolsuper OR rolreplication)
                                        OR rolname = 'rds_replication' AND pg_has_role(oid, 'MEMBER')))"))
        return passed(fmt::format("User {} may replicate.", user));
    return {Check::Result::Failed, fmt::format("User {} lacks the REPLICATION attribute.", user),
            "Give the user the REPLICATION attribute; on Amazon RDS and Aurora, grant the role rds_replication.",
            fmt::format("ALTER ROLE {} REPLICATION;", quoteName(user))};
}

Check checkCreateRight(Connection& connection) {
    const std::string user = PQuser(connection.get());
    const std::string database = PQdb(connection.get());
    if (holds(connection, "has_database_privilege(current_database(), 'CREATE')"))
        return passed(fmt::format("User {} may create a publication.", user));
    // Someone else can have made it, from the generated script.
    const bool published =
        holds(connection, "EXISTS (SELECT FROM pg_publication WHERE starts_with(pubname, 'twintrail_'))");
    return {published ? Check::Result::Warning : Check::Result::Failed,
            fmt::format("User {} may not create a schema or a publication in database {}.", user, database),
            "Grant CREATE on the database.",
            fmt::format("GRANT CREATE ON DATABASE {} TO {};", quoteName(database), quoteName(user))};
}

/// `view` has a row for each one in use. A capture that has its own needs no free one.
Check checkFree(Connection& connection, std::string_view setting, std::string_view view, std::string_view ours) {
    const Result use = connection.run(fmt::format(
        R"(SELECT current_setting('{}'), (SELECT count(*) FROM {}), EXISTS (SELECT FROM pg_replication_slots
           WHERE database = current_database() AND starts_with(slot_name, 'twintrail_') AND {}))",
        setting, view, ours));
    const std::int64_t limit = use.number(0, 0);
    const std::int64_t used = use.number(0, 1);
    if (used < limit)
        return passed(fmt::format("{} is {}, with {} free.", setting, limit, limit - used));
    return {use.flag(0, 2) ? Check::Result::Warning : Check::Result::Failed,
            fmt::format("{} is {}, and none is free for a new capture.", setting, limit),
            fmt::format("Raise {} and restart the server, or free one of those that {} lists.", setting, view),
            fmt::format("ALTER SYSTEM SET {} = {};", setting, limit + 10)};
}

std::vector<Check> checkServer(Connection& connection) {
    if (connection.serverVersion() < oldestVersion)
        return {checkVersion(connection)};
    return {checkVersion(connection),
            checkPrimary(connection),
            checkWalLevel(connection),
            checkReplicationRight(connection),
            checkCreateRight(connection),
            checkFree(connection, "max_replication_slots", "pg_replication_slots", "true"),
            checkFree(connection, "max_wal_senders", "pg_stat_replication", "active")};
}

Check uncapturedDdl(const std::string& cause, const std::string& fix, std::string fixSql = {}) {
    return {Check::Result::Warning,
            cause + " So DDL is not captured. Added, dropped and retyped columns are noticed at a table's next change, "
                    "and new tables are loaded. Not carried: renames, dropped tables, defaults, constraints, indexes, "
                    "and rows that DDL changes. When a captured table loses its key, or one without a key gains a "
                    "partition, UPDATE and DELETE on it fail until the running capture has noticed, unless you set "
                    "REPLICA IDENTITY FULL along with the change.",
            fix, std::move(fixSql)};
}

/// `owned` is the answer to lesserOwnersQuery(). An owner's rights go with the object, so the SQL grants back those
/// that a running capture or apply needs.
std::string handoverSql(Connection& connection, const Result& owned) {
    const std::string superuser =
        valueOf(connection, "rolname FROM pg_roles WHERE rolsuper ORDER BY rolname <> current_user, oid LIMIT 1");
    std::vector<std::string> statements;
    for (int row = 0; row < owned.rowCount(); ++row) {
        const std::string object = owned.text(row, 0);
        statements.push_back(fmt::format(
            "ALTER {0} OWNER TO {1}; GRANT {2} ON {0} TO {3};", object, quoteName(superuser),
            object.starts_with("SCHEMA") ? "USAGE" : "SELECT, INSERT, DELETE", quoteName(owned.text(row, 1))));
    }
    return joined(statements, "\n");
}

Check missingTrigger(Connection& connection) {
    const Result owned = connection.run(lesserOwnersQuery());
    if (owned.rowCount() == 0)
        return uncapturedDdl("Twintrail's event trigger is not installed, or is disabled.",
                             fmt::format("Have a superuser run {}.", triggerScript));
    return uncapturedDdl(
        fmt::format("Twintrail's event trigger is not installed. It runs with a superuser's rights, so nobody can "
                    "install it while user {}, who is no superuser, owns schema twintrail or its tables.",
                    owned.text(0, 1)),
        fmt::format("Have a superuser check that nobody has added code to them, take them over with the SQL that "
                    "follows, and then run {}.",
                    triggerScript),
        handoverSql(connection, owned));
}

Check checkObjects(Connection& connection) {
    const InstalledObjects objects = findSourceObjects(connection);
    if (!objects.present)
        return {Check::Result::Failed, "The database is not prepared as a source.", "Run prepare database=source."};
    if (!objects.usable)
        return {Check::Result::Failed,
                fmt::format("User {} may not use Twintrail's objects in schema twintrail.", PQuser(connection.get())),
                "Have their owner run the script of prepare database=source generatesql=1."};
    if (!objects.guarded)
        return missingTrigger(connection);
    if (!objects.records)
        return uncapturedDdl(
            fmt::format("Twintrail's event trigger is installed, but not for user {}.", PQuser(connection.get())),
            fmt::format("Have a superuser run {}.", triggerScript));
    return passed("Twintrail's objects are in schema twintrail.");
}

Check checkLogLimit(Connection& connection) {
    const std::string limit = valueOf(connection, "current_setting('max_slot_wal_keep_size')");
    if (limit != "-1")
        return passed(fmt::format("max_slot_wal_keep_size is {}.", limit));
    return {Check::Result::Warning,
            "max_slot_wal_keep_size is unlimited: the log kept for a stopped capture can fill the server's disk.",
            "Set it to what the disk can spare. A capture that falls further behind must load its tables again.",
            "ALTER SYSTEM SET max_slot_wal_keep_size = '50GB'; SELECT pg_reload_conf();"};
}

void addRareWarnings(Connection& connection, std::vector<Check>& checks) {
    if (holds(connection, "EXISTS (SELECT FROM pg_largeobject_metadata)"))
        checks.push_back({Check::Result::Warning, "The database has large objects, which are not replicated.",
                          "Copy them with pg_dump, or keep their content in bytea columns."});
    if (holds(connection, "strpos(current_setting('synchronous_standby_names'), '*') > 0"))
        checks.push_back({Check::Result::Warning,
                          "synchronous_standby_names has a *, so commits can wait for a capture as for a standby.",
                          "List the standbys by name."});
}

} // namespace

std::vector<Check> checkSource(Connection& connection) {
    std::vector<Check> checks = checkServer(connection);
    if (connection.serverVersion() < oldestVersion)
        return checks;
    checks.push_back(checkObjects(connection));
    checks.push_back(checkLogLimit(connection));
    addRareWarnings(connection, checks);

    std::vector<TableName> tables;
    for (TableSummary& table : listUserTables(connection))
        tables.push_back(std::move(table.name));
    for (Check& fault : findTableFaults(connection, tables)) {
        fault.result = Check::Result::Warning; // It is not known yet which tables will be captured.
        checks.push_back(std::move(fault));
    }
    return checks;
}

void requireFitServer(Connection& connection) {
    std::vector<std::string> causes;
    std::vector<std::string> fixes;
    for (const Check& check : checkServer(connection)) {
        if (check.result != Check::Result::Failed)
            continue;
        causes.push_back(check.text);
        fixes.push_back(check.fixSql.empty() ? check.fix : fmt::format("{} In SQL: {}", check.fix, check.fixSql));
    }
    if (!causes.empty())
        throw Error(ErrorKind::Refused, joined(causes, " "), joined(fixes, " "));
}

void requirePrepared(Connection& connection) {
    if (const Check objects = checkObjects(connection); objects.result == Check::Result::Failed)
        throw Error(ErrorKind::NotPrepared, objects.text, objects.fix);
}

} // namespace twintrail::postgres
