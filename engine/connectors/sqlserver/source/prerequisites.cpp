#include "engine/connectors/sqlserver/source/prerequisites.h"

#include "engine/connectors/source_format.h"
#include "engine/connectors/sqlserver/common/names.h"
#include "engine/connectors/sqlserver/common/server_facts.h"
#include "engine/connectors/sqlserver/source/cdc_log.h"
#include "engine/connectors/sqlserver/source/instances.h"

#include <fmt/core.h>

namespace twintrail::sqlserver {
namespace {

constexpr const char* enableDatabase = "EXEC sys.sp_cdc_enable_db";
constexpr std::int64_t minutesOfThreeDays = 4320;

struct Installed {
    bool cdc = false;
    bool rowVersions = false;
    bool tables = false;
    bool marks = false;
};

Installed installedIn(sql::Link& link) {
    const sql::Record row = link.query(R"(
        SELECT d.is_cdc_enabled, d.snapshot_isolation_state, COUNT(t.name),
               SUM(CASE WHEN t.name = 'marks' AND t.is_tracked_by_cdc = 1 THEN 1 ELSE 0 END),
               SUM(CASE WHEN t.name = 'format' THEN 1 ELSE 0 END)
        FROM sys.databases d LEFT JOIN sys.tables t ON t.schema_id = SCHEMA_ID(N'twintrail')
             AND t.name IN ('marks', 'captures', 'versions', 'format')
        WHERE d.database_id = DB_ID() GROUP BY d.is_cdc_enabled, d.snapshot_isolation_state)")
                                .at(0);
    // Every format after the first has the table twintrail.format.
    if (row.number(4) > 0)
        throw newerSourceFormatError();
    return {row.number(0) == 1, row.number(1) == 1, row.number(2) == 3, row.number(3) == 1};
}

/// Applies sign their writes as soon as the schema is there, so it comes and goes together with its tables.
std::string allOrNothing(const std::string& statements) {
    return "BEGIN TRY BEGIN TRANSACTION;\n" + statements +
           "\nCOMMIT TRANSACTION; END TRY BEGIN CATCH IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION; THROW; END CATCH";
}

constexpr const char* createSourceTables = R"(EXEC (N'CREATE SCHEMA twintrail');
CREATE TABLE twintrail.marks (id varchar(32) NOT NULL PRIMARY KEY, signature varchar(4000) NULL);
CREATE TABLE twintrail.captures (capture varchar(64) NOT NULL PRIMARY KEY, confirmed binary(10) NOT NULL,
    origin nvarchar(300) NULL);
CREATE TABLE twintrail.versions (capture varchar(64) NOT NULL, serial bigint NOT NULL, table_id int NOT NULL,
    shape nvarchar(max) NOT NULL, instance_name varchar(100) NOT NULL, generation varchar(32) NOT NULL,
    announced int NOT NULL, changes_rows int NOT NULL, mark varchar(32) NOT NULL, since binary(10) NULL,
    effective binary(10) NULL, PRIMARY KEY (capture, serial));)";

constexpr const char* dropSourceTables =
    "DROP TABLE twintrail.marks; DROP TABLE twintrail.captures; DROP TABLE twintrail.versions; DROP SCHEMA twintrail;";

Check checkOwnership(sql::Link& link) {
    if (link.query("SELECT COALESCE(IS_MEMBER('db_owner'), 0) + COALESCE(IS_SRVROLEMEMBER('sysadmin'), 0)")
            .at(0)
            .number(0) > 0)
        return {Check::Result::Passed, "The user owns the database."};
    return {Check::Result::Failed, "The user is not in db_owner, which change data capture needs for each table.",
            "Add it to that role.", "ALTER ROLE db_owner ADD MEMBER " + userOf(link) + ';'};
}

Check checkCdc(sql::Link& link, const Installed& installed) {
    if (installed.cdc)
        return {Check::Result::Passed, "Change data capture is on for the database."};
    const sql::Record server =
        link.query("SELECT CAST(SERVERPROPERTY('EngineEdition') AS int), IS_SRVROLEMEMBER('sysadmin')").at(0);
    constexpr std::int64_t express = 4;
    constexpr std::int64_t azureDatabase = 5;
    if (server.number(0) == express)
        return {Check::Result::Failed, "The Express edition has no change data capture.", "Use Standard or above."};
    if (server.number(1) == 1 || server.number(0) == azureDatabase)
        return {Check::Result::Passed, "The user may turn on change data capture."};
    return {Check::Result::Failed, "Change data capture is off for the database, and only a sysadmin can turn it on.",
            "Have one run this. On Amazon RDS it is msdb.dbo.rds_cdc_enable_db, on Cloud SQL "
            "msdb.dbo.gcloudsql_cdc_enable_db.",
            std::string(enableDatabase) + ';'};
}

/// Azure SQL Database has neither the agent nor these views, and others may not show them to this user.
std::vector<sql::Record> rowsIfShown(sql::Link& link, const char* query) {
    try {
        return link.query(query);
    } catch (const sql::LinkError& error) {
        if (error.kind() == ErrorKind::Connection)
            throw;
        return {};
    }
}

void checkJobs(sql::Link& link, std::vector<Check>& checks) {
    using enum Check::Result;
    for (const sql::Record& agent :
         rowsIfShown(link, "SELECT status FROM sys.dm_server_services WHERE servicename LIKE N'SQL Server Agent%'")) {
        constexpr std::int64_t running = 4;
        checks.push_back(agent.number(0) == running
                             ? Check{Passed, "SQL Server Agent is running."}
                             : Check{Warning, "SQL Server Agent is not running, so no change is captured.",
                                     "Start it. On Linux: mssql-conf set sqlagent.enabled true, and a restart."});
    }
    for (const sql::Record& job : rowsIfShown(
             link, "SELECT job_type, retention, pollinginterval FROM msdb.dbo.cdc_jobs WHERE database_id = DB_ID()")) {
        if (job.text(0) == "cleanup" && job.number(1) < minutesOfThreeDays) {
            checks.push_back({Warning,
                              fmt::format("Changes are deleted after {} minutes, whether read or not.", job.number(1)),
                              "A capture that stands still for longer must be reset and reloaded. Keep them for days.",
                              "EXEC sys.sp_cdc_change_job @job_type = N'cleanup', @retention = 4320;"});
        } else if (job.text(0) == "capture" && job.number(2) > 1) {
            checks.push_back({Warning,
                              fmt::format("The capture job pauses for {} seconds between scans. Changes, and each step "
                                          "of a load, wait that long.",
                                          job.number(2)),
                              "Shorten the pause. It holds from the job's next start.",
                              "EXEC sys.sp_cdc_change_job @job_type = N'capture', @pollinginterval = 1;"});
        }
    }
    for (const sql::Record& fault :
         rowsIfShown(link, "SELECT TOP (1) error_message FROM sys.dm_cdc_errors "
                           "WHERE entry_time > DATEADD(minute, -10, GETDATE()) ORDER BY entry_time DESC"))
        checks.push_back({Warning, "The capture job reports: " + fault.text(0), "See sys.dm_cdc_errors."});
}

} // namespace

std::vector<Check> checkServerAsSource(sql::Link& link) {
    std::vector<Check> checks{checkVersion(link), checkOwnership(link), checkDurability(link),
                              checkCdc(link, installedIn(link))};
    checkJobs(link, checks);
    return checks;
}

Check checkSourceObjects(sql::Link& link) {
    const std::vector<std::string> statements = sourceStatements(link);
    if (statements.empty())
        return {Check::Result::Passed, "Snapshot isolation is allowed, and Twintrail's tables are there."};
    return {Check::Result::Failed, "Change data capture, snapshot isolation or Twintrail's tables are missing.",
            "Run prepare database=source.", batches(statements)};
}

bool hasSourceObjects(sql::Link& link) {
    return installedIn(link).tables;
}

void refuseNewerObjects(sql::Link& link) {
    installedIn(link);
}

std::vector<std::string> sourceStatements(sql::Link& link) {
    const Installed installed = installedIn(link);
    std::vector<std::string> statements;
    if (!installed.cdc)
        statements.emplace_back(enableDatabase);
    if (!installed.rowVersions)
        statements.emplace_back("ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON");
    if (!installed.tables)
        statements.push_back(allOrNothing(createSourceTables));
    if (!installed.marks)
        statements.push_back(enableStatement({"twintrail", "marks"}, marksInstance, false));
    return statements;
}

void prepareSource(sql::Link& link) {
    for (const Check& check : checkServerAsSource(link)) {
        if (check.result == Check::Result::Failed)
            throw Error(ErrorKind::NotPrepared, check.text,
                        check.fixSql.empty() ? check.fix : check.fix + '\n' + check.fixSql);
    }
    const bool hadTables = hasSourceObjects(link);
    try {
        for (const std::string& statement : sourceStatements(link))
            link.run(statement);
    } catch (const sql::LinkError& error) {
        if (error.kind() != ErrorKind::Connection && !hadTables && hasSourceObjects(link))
            link.run(allOrNothing(dropSourceTables));
        throw;
    }
}

/// The database's two settings stay, as others may have come to rely on them.
void unprepareSource(sql::Link& link) {
    const Installed installed = installedIn(link);
    if (!installed.tables)
        return;
    const auto users =
        link.query("SELECT capture FROM twintrail.captures UNION SELECT capture FROM twintrail.versions");
    if (!users.empty()) {
        throw Error(ErrorKind::Refused,
                    "The capture with the instance id " + users[0].text(0) + " still uses this database.",
                    "Remove that capture first.");
    }
    if (installed.cdc)
        dropUnusedInstances(link);
    if (installed.marks)
        link.run(disableStatement({"twintrail", "marks"}, marksInstance));
    link.run(allOrNothing(dropSourceTables));
}

} // namespace twintrail::sqlserver
