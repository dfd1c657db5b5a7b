#pragma once

#include "engine/connectors/mysql/common/connection.h"

#include "engine/connectors/source.h"

#include <map>

namespace twintrail::mysql {

struct TableStorage {
    std::string engine;
    bool hasSnapshots = false; ///< Its engine has transactions.
    bool isVersioned = false;  ///< MariaDB's WITH SYSTEM VERSIONING.
    std::uint64_t bytes = 0;
    std::uint64_t rows = 0;
};

using StorageByTable = std::map<TableName, TableStorage>;

/// Of those that exist.
StorageByTable readStorage(Connection& connection, std::span<const TableName> tables);

std::vector<TableSummary> listUserTables(Connection& connection);
/// As describeTables(), with what only a source knows.
std::vector<TableRef> describeForCapture(Connection& connection, std::span<const TableName> names);

/// DDL shows in the catalogue before it is logged, but keeps its table locked until then. Waits for that, also for a
/// table that is gone. False if the lock is still held.
bool outlastDdl(Connection& connection, const TableName& table);
/// False only if the user is denied a column of it.
bool isReadable(Connection& connection, const TableName& table);
/// Why the log's rows of such a table are not its rows; empty if they are.
std::string whyLogMisleads(const TableName& name, const std::string& engine, bool isVersioned);

} // namespace twintrail::mysql
