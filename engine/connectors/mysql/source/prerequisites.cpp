#include "engine/connectors/mysql/source/prerequisites.h"

#include "engine/connectors/mysql/source/capture_record.h"
#include "engine/connectors/mysql/source/log_files.h"
#include "engine/connectors/mysql/source/log_reader.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <cstdlib>

namespace twintrail::mysql {
namespace {

using Verdict = Check::Result;

constexpr std::int64_t secondsOfDay = 86400;

Check passedCheck(std::string text) {
    return {Verdict::Passed, std::move(text)};
}

/// Empty if the server has no such variable.
std::string globalVariable(Connection& connection, const std::string& name) {
    const Result found = connection.run("SHOW GLOBAL VARIABLES WHERE Variable_name = " + quoteLiteral(name));
    return found.rowCount() == 0 ? "" : found.text(0, 1);
}

std::string settingSql(Connection& connection, const std::string& name, const std::string& value) {
    return fmt::format("SET {} {} = {};", connection.isMariaDb() ? "GLOBAL" : "PERSIST", name, value);
}

Check checkServerVersion(Connection& connection) {
    const std::string text = fmt::format("The server is {}.", connection.serverTitle());
    if (connection.serverVersion() >= (connection.isMariaDb() ? 100500 : 80014))
        return passedCheck(text);
    return {Verdict::Failed, text + " A source needs MariaDB 10.5 or MySQL 8.0.14, or later, whose logs name columns.",
            "Upgrade the server."};
}

Check checkSetting(Connection& connection, const std::string& name, const std::string& wanted) {
    const std::string value = globalVariable(connection, name);
    if (value == wanted)
        return passedCheck(fmt::format("{} is {}.", name, wanted));
    return {Verdict::Failed, fmt::format("{} is {}, and must be {}.", name, value.empty() ? "unknown" : value, wanted),
            fmt::format("Set {} = {} in the server's option file, or in the parameter group or flags of a managed "
                        "service. Sessions that are open keep their setting until they connect again.",
                        name, wanted),
            settingSql(connection, name, wanted)};
}

Check checkExpiry(Connection& connection) {
    const std::string name = "binlog_expire_logs_seconds";
    const std::int64_t seconds = std::strtoll(globalVariable(connection, name).c_str(), nullptr, 10);
    if (seconds == 0)
        return passedCheck("The binary log does not expire by age.");
    const std::string text =
        fmt::format("The binary log expires after {:.1f} hours ({}).", static_cast<double>(seconds) / 3600, name);
    if (seconds >= 3 * secondsOfDay)
        return passedCheck(text);
    return {Verdict::Warning, text + " A capture that is stopped for longer needs a new load.",
            "Keep the log for longer than any outage.", settingSql(connection, name, std::to_string(7 * secondsOfDay))};
}

Check checkLogRights(const SourceAddress& address, Connection& connection) {
    const std::string account = connection.account();
    if (isPermitted([&] { LogReader(address, connection, 0, endOfLog(connection)); }))
        return passedCheck(fmt::format("User {} may read the binary log.", account));
    return {Verdict::Failed, fmt::format("User {} may not read the binary log.", account),
            "Grant REPLICATION SLAVE and REPLICATION CLIENT, which MariaDB also calls BINLOG MONITOR.",
            fmt::format("GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO {};", account)};
}

/// Rights can come from roles and patterns, so they are tried out where they can be.
void checkOwnTables(Connection& connection, std::vector<Check>& checks) {
    const auto write = [&] {
        for (const std::string_view table : {capturesTable, versionsTable}) {
            connection.run(fmt::format("DELETE FROM {} WHERE capture = ''", table));
            connection.run(fmt::format("UPDATE {} SET capture = '' WHERE capture = ''", table));
            connection.run(fmt::format("INSERT INTO {0} SELECT * FROM {0} WHERE capture = ''", table));
        }
    };
    if (!hasSourceObjects(connection) || isPermitted(write))
        return;
    checks.push_back(
        {Verdict::Failed, fmt::format("The user cannot write to {} and {}.", capturesTable, versionsTable),
         "Grant the rights, and connect to a server that is not read-only.",
         fmt::format("GRANT SELECT, INSERT, UPDATE, DELETE ON {0}.{1} TO {3};\n"
                     "GRANT SELECT, INSERT, UPDATE, DELETE ON {0}.{2} TO {3};",
                     quoteName(connection.defaultSchema()), capturesTable, versionsTable, connection.account())});
}

void checkLockRight(Connection& connection, std::vector<Check>& checks) {
    for (const std::string& grant : connection.run("SHOW GRANTS").texts(0)) {
        const auto has = [&](std::string_view words) { return grant.find(words) != std::string::npos; };
        if (has(" ON *.* ") && (has("RELOAD") || has("ALL PRIVILEGES")))
            return;
    }
    checks.push_back(
        {Verdict::Warning,
         connection.isMariaDb()
             ? "Without RELOAD, a load under heavy writing may get only one connection, and must wait "
               "while XA transactions are prepared."
             : "Without RELOAD, a load needs LOCK TABLES, and waits for the open transactions on its tables.",
         "Grant RELOAD.", fmt::format("GRANT RELOAD ON *.* TO {};", connection.account())});
}

void checkReplica(Connection& connection, std::vector<Check>& checks) {
    if (globalVariable(connection, "log_slave_updates") != "OFF")
        return;
    Result status;
    const bool isOld = !connection.isMariaDb() && connection.serverVersion() < 80022;
    const char* sql = connection.isMariaDb() ? "SHOW ALL SLAVES STATUS"
                      : isOld                ? "SHOW SLAVE STATUS"
                                             : "SHOW REPLICA STATUS";
    if (isPermitted([&] { status = connection.run(sql); }) && status.rowCount() > 0) {
        checks.push_back({Verdict::Failed, "The server is a replica, and does not log what it replicates.",
                          "Set log_slave_updates and restart it, or capture from its primary."});
    }
}

} // namespace

std::vector<Check> checkServer(const SourceAddress& address, Connection& connection) {
    const bool logs = globalVariable(connection, "log_bin") == "ON";
    std::vector<Check> checks{
        checkServerVersion(connection),
        logs ? passedCheck("log_bin is ON.")
             : Check{Verdict::Failed, "log_bin is OFF, so the server keeps no binary log.",
                     "Put log_bin and a server_id into the server's option file and restart it. On Amazon RDS, turn "
                     "on automated backups."},
        checkSetting(connection, "binlog_format", "ROW"), checkSetting(connection, "binlog_row_image", "FULL"),
        checkSetting(connection, "binlog_row_metadata", "FULL")};
    if (logs) {
        checks.push_back(checkLogRights(address, connection));
        checks.push_back(checkExpiry(connection));
    }
    checkReplica(connection, checks);
    checkLockRight(connection, checks);
    checkOwnTables(connection, checks);
    Result status;
    if (isPermitted([&] { status = logStatus(connection); }) && status.rowCount() > 0 &&
        !(status.text(0, 2) + status.text(0, 3)).empty()) {
        checks.push_back({Verdict::Warning,
                          "The server has binlog-do-db or binlog-ignore-db, and so does not log a schema change or a "
                          "TRUNCATE of a session whose default database these leave out.",
                          "Remove the option, or run such statements only after USE of the table's own database."});
    }
    return checks;
}

void requireFitServer(const SourceAddress& address, Connection& connection) {
    for (const Check& check : checkServer(address, connection)) {
        if (check.result == Verdict::Failed)
            throw Error(ErrorKind::NotPrepared, check.text,
                        check.fix + (check.fixSql.empty() ? "" : '\n' + check.fixSql));
    }
}

Check checkSourceObjects(Connection& connection) {
    if (hasSourceObjects(connection))
        return passedCheck("Twintrail's tables are installed.");
    return {Verdict::Failed, fmt::format("The database {} is not prepared as a source.", connection.defaultSchema()),
            "Run prepare database=source.", joined(sourceObjectStatements(), ";\n") + ';'};
}

} // namespace twintrail::mysql
