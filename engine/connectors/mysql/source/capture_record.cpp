#include "engine/connectors/mysql/source/capture_record.h"

#include "engine/connectors/source_format.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::mysql {

std::vector<std::string> sourceObjectStatements() {
    return {fmt::format(R"(CREATE TABLE IF NOT EXISTS {} (
    capture VARBINARY(64) NOT NULL PRIMARY KEY,
    include_masks MEDIUMBLOB,
    exclude_masks MEDIUMBLOB,
    needed_file BIGINT UNSIGNED,
    needed_offset BIGINT UNSIGNED
) ENGINE = InnoDB COMMENT = '{}')",
                        capturesTable, sourceFormatComment()),
            fmt::format(R"(CREATE TABLE IF NOT EXISTS {} (
    capture VARBINARY(64) NOT NULL,
    schema_name VARBINARY(256) NOT NULL,
    table_name VARBINARY(256) NOT NULL,
    from_file BIGINT UNSIGNED NOT NULL,
    from_offset BIGINT UNSIGNED NOT NULL,
    exact_file BIGINT UNSIGNED NOT NULL,
    exact_offset BIGINT UNSIGNED NOT NULL,
    generation VARBINARY(64) NOT NULL,
    announced BOOLEAN NOT NULL,
    from_log BOOLEAN NOT NULL,
    description LONGBLOB,
    PRIMARY KEY (capture, schema_name, table_name, from_file, from_offset)
) ENGINE = InnoDB)",
                        versionsTable)};
}

bool hasSourceObjects(Connection& connection) {
    const Result tables = connection.query(
        "SELECT TABLE_COMMENT FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME IN (?, ?)",
        {Parameter::text(capturesTable), Parameter::text(versionsTable)});
    for (int row = 0; row < tables.rowCount(); ++row)
        refuseNewerSourceFormat(tables.text(row, 0));
    return tables.rowCount() == 2;
}

void requireSourceObjects(Connection& connection) {
    if (!hasSourceObjects(connection)) {
        throw Error(ErrorKind::NotPrepared,
                    fmt::format("The database {} is not prepared as a source.", connection.defaultSchema()),
                    "Run prepare database=source.");
    }
}

void installSourceObjects(Connection& connection) {
    if (hasSourceObjects(connection))
        return;
    for (const std::string& statement : sourceObjectStatements())
        connection.run(statement);
}

void removeSourceObjects(Connection& connection) {
    if (hasSourceObjects(connection)) {
        const std::vector<std::string> names =
            connection.run(fmt::format("SELECT capture FROM {} ORDER BY 1", capturesTable)).texts(0);
        if (!names.empty()) {
            throw Error(ErrorKind::Refused, fmt::format("Captures still use this database: {}.", joined(names)),
                        fmt::format("Remove them first. If their workspace is gone, delete their rows from {}.",
                                    capturesTable));
        }
    }
    connection.run(fmt::format("DROP TABLE IF EXISTS {}, {}", versionsTable, capturesTable));
}

std::vector<std::string> releaseStatements(const std::string& capture) {
    return {fmt::format("DELETE FROM {} WHERE capture = {}", versionsTable, quoteLiteral(capture)),
            fmt::format("DELETE FROM {} WHERE capture = {}", capturesTable, quoteLiteral(capture))};
}

void atomically(Connection& connection, const std::function<void()>& work) {
    connection.run("BEGIN");
    try {
        work();
        connection.run("COMMIT");
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Connection && error.kind() != ErrorKind::Cancelled)
            connection.run("ROLLBACK");
        throw;
    }
}

std::optional<CaptureRecord> readCaptureRecord(Connection& connection, const std::string& capture) {
    if (!hasSourceObjects(connection))
        return std::nullopt;
    const Result found = connection.query(
        fmt::format("SELECT include_masks, exclude_masks, needed_file, needed_offset FROM {} WHERE capture = ?",
                    capturesTable),
        {Parameter::blob(capture)});
    if (found.rowCount() == 0)
        return std::nullopt;
    CaptureRecord record{{MaskList(found.text(0, 0)), MaskList(found.text(0, 1))}};
    if (!found.isNull(0, 2))
        record.needed = {static_cast<std::uint64_t>(found.number(0, 2)),
                         static_cast<std::uint64_t>(found.number(0, 3))};
    return record;
}

void storeMasks(Connection& connection, const std::string& capture, const TableSelection& masks) {
    const Parameter include = Parameter::blob(masks.include.text());
    const Parameter exclude = Parameter::blob(masks.exclude.text());
    connection.query(fmt::format("INSERT INTO {} (capture, include_masks, exclude_masks) VALUES (?, ?, ?) "
                                 "ON DUPLICATE KEY UPDATE include_masks = ?, exclude_masks = ?",
                                 capturesTable),
                     {Parameter::blob(capture), include, exclude, include, exclude});
}

void storeNeeded(Connection& connection, const std::string& capture, Lsn needed) {
    connection.query(fmt::format("UPDATE {} SET needed_file = ?, needed_offset = ? WHERE capture = ?", capturesTable),
                     {Parameter::natural(needed.high), Parameter::natural(needed.low), Parameter::blob(capture)});
}

} // namespace twintrail::mysql
