#include "engine/connectors/mysql/source/source_tables.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/source/source_session.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace twintrail::mysql {

StorageByTable readStorage(Connection& connection, std::span<const TableName> tables) {
    std::map<std::string, std::set<std::string>> bySchema;
    for (const TableName& name : tables)
        bySchema[name.schema].insert(name.table);

    StorageByTable storage;
    for (const auto& [schema, names] : bySchema) {
        // MariaDB opens every table of the schema unless it is given one name.
        std::string sql = "SELECT t.TABLE_NAME, t.ENGINE, e.TRANSACTIONS, t.TABLE_TYPE, t.DATA_LENGTH, t.TABLE_ROWS "
                          "FROM information_schema.TABLES t LEFT JOIN information_schema.ENGINES e "
                          "ON e.ENGINE = t.ENGINE WHERE t.TABLE_TYPE <> 'VIEW' AND t.TABLE_SCHEMA = " +
                          quoteLiteral(schema);
        if (names.size() == 1)
            sql += " AND t.TABLE_NAME = " + quoteLiteral(*names.begin());
        const Result found = connection.run(sql);
        for (int row = 0; row < found.rowCount(); ++row) {
            if (!names.contains(found.text(row, 0)))
                continue;
            storage[{schema, found.text(row, 0)}] = {.engine = found.text(row, 1),
                                                     .hasSnapshots = found.flag(row, 2),
                                                     .isVersioned = found.text(row, 3) == "SYSTEM VERSIONED",
                                                     .bytes = static_cast<std::uint64_t>(found.number(row, 4)),
                                                     .rows = static_cast<std::uint64_t>(found.number(row, 5))};
        }
    }
    return storage;
}

bool outlastDdl(Connection& connection, const TableName& table) {
    try {
        connection.run(fmt::format("SELECT 1 FROM {} LIMIT 0", quoteName(table)));
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::Connection || error.kind() == ErrorKind::Cancelled)
            throw;
        return error.kind() != ErrorKind::Busy;
    }
    return true;
}

bool isReadable(Connection& connection, const TableName& table) {
    try {
        connection.run("SELECT * FROM " + quoteName(table) + " LIMIT 0");
    } catch (const Error& error) {
        if (isDenied(error))
            return false;
        if (error.kind() != ErrorKind::Busy && error.kind() != ErrorKind::MissingTable)
            throw;
    }
    return true;
}

std::string whyLogMisleads(const TableName& name, const std::string& engine, bool isVersioned) {
    static const std::set<std::string> withRowsElsewhere{"mrg_myisam", "blackhole", "federated", "connect", "spider"};
    if (isVersioned)
        return fmt::format("{} has system versioning, whose history the log mixes with its rows.", name.text());
    if (withRowsElsewhere.contains(lowercase(engine)))
        return fmt::format("The rows of {} ({}) are not those that the log shows.", name.text(), engine);
    return {};
}

std::vector<TableSummary> listUserTables(Connection& connection) {
    const Result keys = connection.run(
        fmt::format("SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.STATISTICS WHERE NON_UNIQUE = 0 AND {} "
                    "GROUP BY BINARY TABLE_SCHEMA, BINARY TABLE_NAME, TABLE_SCHEMA, TABLE_NAME, INDEX_NAME "
                    "HAVING SUM(NULLABLE = 'YES' OR COLUMN_NAME IS NULL) = 0",
                    isInUserSchema));
    std::set<TableName> keyed;
    for (int row = 0; row < keys.rowCount(); ++row)
        keyed.insert({keys.text(row, 0), keys.text(row, 1)});

    const Result found = connection.run(fmt::format(
        "SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_ROWS, DATA_LENGTH FROM information_schema.TABLES WHERE {} AND {}",
        isBaseTable, isInUserSchema));
    std::vector<TableSummary> tables;
    for (int row = 0; row < found.rowCount(); ++row) {
        const TableName name{found.text(row, 0), found.text(row, 1)};
        if (isUserTable(name)) {
            tables.push_back({name, keyed.contains(name), static_cast<std::uint64_t>(found.number(row, 2)),
                              static_cast<std::uint64_t>(found.number(row, 3))});
        }
    }
    std::ranges::sort(tables, {}, &TableSummary::name);
    return tables;
}

/// Whole old rows are a prerequisite, so they can be promised.
std::vector<TableRef> describeForCapture(Connection& connection, std::span<const TableName> names) {
    std::vector<TableRef> tables = describeTables(connection, names);
    for (TableRef& table : tables) {
        TableSchema copy = *table;
        copy.sendsWholeOldRows = true;
        table = std::make_shared<const TableSchema>(std::move(copy));
    }
    return tables;
}

} // namespace twintrail::mysql
