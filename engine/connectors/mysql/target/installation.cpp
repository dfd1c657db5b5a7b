#include "engine/connectors/mysql/target/installation.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql::installation {
namespace {

constexpr const char* prepareAdvice = "Run: prepare database=target, with the same connection parameters.";
constexpr const char* notPrepared = "The database is not prepared as a target.";

std::vector<std::string> creationStatements(const Session& session) {
    return {fmt::format(R"(CREATE TABLE IF NOT EXISTS {} (
    apply VARCHAR(64) NOT NULL PRIMARY KEY,
    revision BIGINT UNSIGNED NOT NULL,
    lsn TEXT NOT NULL,
    state LONGTEXT NOT NULL,
    written DATETIME(6) NOT NULL COMMENT 'UTC'
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin)",
                        session.ownTable("checkpoint")),
            fmt::format(R"(CREATE TABLE IF NOT EXISTS {} (
    apply VARCHAR(64) NOT NULL,
    ledger VARCHAR(64) NOT NULL,
    number BIGINT UNSIGNED NOT NULL,
    content LONGBLOB NOT NULL,
    PRIMARY KEY (apply, ledger, number)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin)",
                        session.ownTable("ledger"))};
}

/// The user's, also by its active roles.
class Rights {
public:
    explicit Rights(Session& session) : account(session.connection().account()), session_(session) {
        for (const std::string& grant : session.run("SHOW GRANTS").texts(0)) {
            const std::size_t on = grant.find(" ON ");
            const std::size_t end = grant.find(".* TO ");
            if (!grant.starts_with("GRANT ") || on == std::string::npos || end == std::string::npos)
                continue;
            const std::string scope = grant.substr(on + 4, end - on - 4);
            const std::string privileges = grant.substr(5, on - 5) + ',';
            if (scope == "*")
                global_ += privileges;
            else if (session.run("SELECT DATABASE() LIKE " + quoteLiteral(scope.substr(1, scope.size() - 2)))
                         .flag(0, 0))
                local_ += privileges;
        }
    }

    bool hasGlobally(const std::string& privilege) const { return holds(global_, privilege); }

    /// Those of them that the user lacks on `dbname`, as a list.
    std::string lacking(std::vector<std::string> privileges) const {
        std::erase_if(privileges, [&](const std::string& one) { return holds(global_ + local_, one); });
        return joined(privileges);
    }

    std::string grantSql(const std::string& privileges) const {
        return fmt::format("GRANT {} ON {}.* TO {};", privileges, quoteName(session_.defaultSchema()), account);
    }

    std::string account;

private:
    static bool holds(const std::string& list, const std::string& privilege) {
        return list.find(" ALL PRIVILEGES,") != std::string::npos ||
               list.find(' ' + privilege + ',') != std::string::npos;
    }

    Session& session_;
    std::string global_;
    std::string local_;
};

Check checkVersion(Session& session) {
    const Connection& connection = session.connection();
    std::string text = fmt::format("The server is {}.", connection.serverTitle());
    // From these on, a crash leaves no DDL statement half done.
    if (connection.serverVersion() >= (connection.isMariaDb() ? 100600 : 80019))
        return {.text = std::move(text)};
    return {Check::Result::Failed, std::move(text), "Use MariaDB 10.6, MySQL 8.0.19, or a later version."};
}

Check checkWritable(Session& session) {
    if (!session.run("SELECT @@read_only").flag(0, 0))
        return {.text = "The server takes writes."};
    return {Check::Result::Warning, "The server is read-only for all but administrators.",
            "Check that it is the primary server, and turn read_only off.", "SET GLOBAL read_only = OFF;"};
}

bool mayWriteOwnTables(Session& session) {
    try {
        for (const char* table : {"checkpoint", "ledger"}) {
            for (const char* sql : {"REPLACE INTO {} (apply) VALUES ('')", "UPDATE {} SET apply = apply"})
                session.connection().prepare(fmt::format(fmt::runtime(sql), session.ownTable(table)));
        }
    } catch (const ServerError& error) {
        if (error.kind() != ErrorKind::Permission)
            throw;
        return false;
    }
    return true;
}

Check checkOwnTables(Session& session, const Rights& rights) {
    const bool installed = isInstalled(session);
    const std::string lacking = rights.lacking({"SELECT", "INSERT", "UPDATE", "DELETE", "CREATE"});
    const char* verb = installed ? "write" : "create and write";
    if (installed ? mayWriteOwnTables(session) : lacking.empty())
        return {.text = fmt::format("User {} may {} Twintrail's tables.", rights.account, verb)};
    return {Check::Result::Failed, fmt::format("User {} may not {} Twintrail's tables.", rights.account, verb),
            "Grant it, or have an administrator run the script that generatesql=1 prints.", rights.grantSql(lacking)};
}

std::vector<Check> checksBeforeInstalling(Session& session, const Rights& rights) {
    return {checkVersion(session), checkWritable(session), checkOwnTables(session, rights)};
}

Check checkOtherRights(const Rights& rights) {
    const std::string lacking =
        rights.lacking({"CREATE", "ALTER", "DROP", "INDEX", "REFERENCES", "TRIGGER", "CREATE TEMPORARY TABLES"});
    if (lacking.empty())
        return {.text = fmt::format("User {} may create, change and drop tables.", rights.account)};
    return {Check::Result::Warning, fmt::format("User {} lacks {}.", rights.account, lacking),
            "Loads and schema changes need CREATE, ALTER, DROP, INDEX and REFERENCES. Without TRIGGER the apply cannot "
            "see triggers, and without CREATE TEMPORARY TABLES it updates a row at a time.",
            rights.grantSql(lacking)};
}

Check checkDurability(Session& session, const Rights& rights) {
    const std::int64_t flushing = session.run("SELECT @@innodb_flush_log_at_trx_commit").number(0, 0);
    if (flushing == 1 || (flushing != 0 && rights.hasGlobally("RELOAD")))
        return {.text = "The apply can make its commits durable."};
    return {Check::Result::Warning,
            fmt::format("With innodb_flush_log_at_trx_commit={}, a power cut can undo commits whose trail files are "
                        "deleted already; the tables must then be loaded again.",
                        flushing),
            "Set it to 1; or set it to 2 and grant RELOAD, with which the apply flushes the log itself.",
            "SET GLOBAL innodb_flush_log_at_trx_commit = 1;"};
}

Check checkPacket(Session& session) {
    constexpr std::size_t usual = 16U << 20;
    const std::size_t largest = session.connection().largestPacket();
    std::string text = fmt::format("max_allowed_packet lets a value have {}.", displayBytes(largest));
    if (largest >= usual)
        return {.text = std::move(text)};
    return {Check::Result::Warning, std::move(text), "Raise it above the largest value of the source.",
            "SET GLOBAL max_allowed_packet = 1073741824;"};
}

Check checkTriggers(Session& session) {
    const std::int64_t count = triggerCount(session);
    if (count == 0)
        return {.text = "The database has no triggers."};
    return {Check::Result::Warning,
            fmt::format("The database has triggers ({}), and no right can keep them from firing on the apply's writes.",
                        count),
            "Drop them, or have each do nothing where @twintrail_apply is not NULL."};
}

Check checkEngines(Session& session) {
    const Result rows =
        session.run(fmt::format("SELECT TABLE_NAME, ENGINE FROM information_schema.TABLES WHERE TABLE_SCHEMA = {} AND "
                                "TABLE_TYPE = 'BASE TABLE' AND ENGINE NOT IN ('InnoDB', 'ROCKSDB') ORDER BY 1",
                                quoteLiteral(session.defaultSchema())));
    if (rows.rowCount() == 0)
        return {.text = "All tables have transactions."};
    std::vector<std::string> names;
    std::vector<std::string> conversions;
    for (int row = 0; row < rows.rowCount(); ++row) {
        names.push_back(fmt::format("{} ({})", rows.text(row, 0), rows.text(row, 1)));
        conversions.push_back(
            fmt::format("ALTER TABLE {} ENGINE = InnoDB;", quoteName({session.defaultSchema(), rows.text(row, 0)})));
    }
    return {Check::Result::Warning,
            fmt::format("Changes cannot be promised to arrive exactly once in tables without transactions: {}.",
                        joined(names)),
            "Convert those that the apply writes. MyISAM may need a reload after a rollback or a crash; the "
            "other engines are refused.",
            joined(conversions, "\n")};
}

} // namespace

bool isInstalled(Session& session) {
    return session
               .run(fmt::format("SELECT COUNT(*) FROM information_schema.TABLES WHERE TABLE_SCHEMA = {} AND TABLE_NAME "
                                "IN ('twintrail_checkpoint', 'twintrail_ledger')",
                                quoteLiteral(session.defaultSchema())))
               .number(0, 0) == 2;
}

void require(Session& session) {
    if (!isInstalled(session))
        throw Error(ErrorKind::NotPrepared, notPrepared, prepareAdvice);
}

std::int64_t triggerCount(Session& session) {
    return session
        .run("SELECT COUNT(*) FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = " +
             quoteLiteral(session.defaultSchema()))
        .number(0, 0);
}

std::vector<Check> check(Session& session) {
    const Rights rights(session);
    std::vector<Check> checks = checksBeforeInstalling(session, rights);
    checks.insert(checks.end(), {checkOtherRights(rights), checkDurability(session, rights), checkPacket(session),
                                 checkTriggers(session), checkEngines(session)});
    checks.push_back(isInstalled(session) ? Check{.text = "The tables twintrail_checkpoint and twintrail_ledger exist."}
                                          : Check{Check::Result::Failed, notPrepared, prepareAdvice});
    return checks;
}

std::string script(Session& session) {
    std::string sql = joined(creationStatements(session), ";\n") + ";\n";
    const Rights rights(session);
    if (rights.lacking({"SELECT", "INSERT", "UPDATE", "DELETE"}).empty())
        return sql;
    for (const char* table : {"checkpoint", "ledger"})
        sql +=
            fmt::format("GRANT SELECT, INSERT, UPDATE, DELETE ON {} TO {};\n", session.ownTable(table), rights.account);
    return sql;
}

void install(Session& session) {
    for (const Check& prerequisite : checksBeforeInstalling(session, Rights(session))) {
        if (prerequisite.result == Check::Result::Failed)
            throw Error(ErrorKind::NotPrepared, prerequisite.text,
                        prerequisite.fix + (prerequisite.fixSql.empty() ? "" : " " + prerequisite.fixSql));
    }
    if (isInstalled(session))
        return;
    for (const std::string& statement : creationStatements(session))
        session.define(statement);
}

void remove(Session& session) {
    if (isInstalled(session)) {
        const Result applies =
            session.run("SELECT GROUP_CONCAT(apply SEPARATOR ', ') FROM " + session.ownTable("checkpoint"));
        if (!applies.isNull(0, 0))
            throw Error(ErrorKind::Refused,
                        "The database still holds the checkpoints of these apply processes: " + applies.text(0, 0) +
                            '.',
                        "Remove them first, with: remove process=apply id=N. If their workspace is gone, delete their "
                        "rows from twintrail_checkpoint.");
    }
    session.define(
        fmt::format("DROP TABLE IF EXISTS {}, {}", session.ownTable("checkpoint"), session.ownTable("ledger")));
}

} // namespace twintrail::mysql::installation
