#include "engine/connectors/mysql/source/table_faults.h"

#include "engine/connectors/mysql/source/hidden_writers.h"
#include "engine/connectors/mysql/source/log_files.h"
#include "engine/connectors/mysql/source/source_session.h"
#include "engine/connectors/mysql/source/source_tables.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql {
namespace {

bool isListed(const std::string& list, const std::string& schema) {
    return (',' + list + ',').find(',' + schema + ',') != std::string::npos;
}

void checkLogFilters(Connection& connection, std::span<const TableName> tables, std::vector<Check>& checks) {
    Result status;
    if (!isPermitted([&] { status = logStatus(connection); }) || status.rowCount() == 0)
        return;
    const std::string only = status.text(0, 2);
    const std::string ignored = status.text(0, 3);
    std::string reported;
    for (const TableName& name : tables) {
        if (name.schema == reported || (only.empty() ? !isListed(ignored, name.schema) : isListed(only, name.schema)))
            continue;
        reported = name.schema;
        checks.push_back({Check::Result::Failed,
                          fmt::format("The server does not log changes to the database {}, because of {}.", name.schema,
                                      only.empty() ? "binlog-ignore-db" : "binlog-do-db"),
                          "Remove that option and restart the server."});
    }
}

void checkHiddenWriters(Connection& connection, std::span<const TableName> tables, const StorageByTable& storages,
                        std::vector<Check>& checks) {
    for (const TableName& parent : unreadableParents(connection, tables)) {
        checks.push_back({Check::Result::Warning,
                          fmt::format("Changes of {} cascade into captured tables, but the user cannot see its own "
                                      "foreign keys. A cascade that passes through it would be missed.",
                                      parent.text()),
                          "Grant SELECT.",
                          fmt::format("GRANT SELECT ON {} TO {};", quoteName(parent), connection.account())});
    }
    for (const TableName& merge : mergeTablesBeside(connection, storages)) {
        checks.push_back({Check::Result::Warning,
                          fmt::format("What is written through the MERGE table {} is logged under its name, and so "
                                      "is missed for the captured tables that it unites.",
                                      merge.text()),
                          "Write to those tables directly."});
    }
}

} // namespace

std::vector<Check> findTableFaults(Connection& connection, std::span<const TableName> tables) {
    std::vector<Check> checks;
    checkLogFilters(connection, tables, checks);
    const StorageByTable storages = readStorage(connection, tables);
    for (const auto& entry : storages) {
        const std::string name = entry.first.text();
        const std::string sqlName = quoteName(entry.first);
        const TableStorage& storage = entry.second;
        if (!isReadable(connection, entry.first)) {
            checks.push_back({Check::Result::Failed, fmt::format("The user may not read all of {}.", name),
                              "Grant SELECT.",
                              fmt::format("GRANT SELECT ON {} TO {};", sqlName, connection.account())});
        } else if (const std::string fault = whyLogMisleads(entry.first, storage.engine, storage.isVersioned);
                   !fault.empty()) {
            checks.push_back({Check::Result::Failed, fault, "Put it into dmlexclude and loadexclude."});
        } else if (!storage.hasSnapshots) {
            checks.push_back({Check::Result::Warning,
                              fmt::format("{} ({}) has no transactions, so its writers wait while a load copies it, "
                                          "for which the user needs LOCK TABLES.",
                                          name, storage.engine),
                              "Convert it to InnoDB.", fmt::format("ALTER TABLE {} ENGINE = InnoDB;", sqlName)});
        }
    }
    if (std::ranges::count(checks, Check::Result::Failed, &Check::result) == 0)
        checkHiddenWriters(connection, tables, storages, checks);
    return checks;
}

} // namespace twintrail::mysql
