#include "engine/connectors/sqlite/source/table_checks.h"

#include "engine/connectors/sqlite/source/change_log.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::sqlite {
namespace {

constexpr const char* leaveOutAdvice = "Leave it out with dmlexclude and loadexclude.";

} // namespace

std::optional<Check> obstacleToCapture(const TableFacts& table) {
    std::string reason;
    if (table.isVirtual)
        reason = "it is a virtual table, on which SQLite allows no triggers";
    else if (table.rowid.empty() && table.clusteredKey.empty())
        reason = "its columns rowid, _rowid_ and oid hide the row's number";
    else if (table.clusteredKey.size() > logWidth)
        reason = fmt::format("it has no rowid, and a primary key of more than {} columns", logWidth);
    else
        return std::nullopt;
    return Check{Check::Result::Failed, fmt::format("{} cannot be captured: {}.", table.schema->name.text(), reason),
                 leaveOutAdvice};
}

std::optional<Check> checkTable(Connection& connection, const TableFacts& table) {
    if (std::optional<Check> obstacle = obstacleToCapture(table))
        return obstacle;
    try {
        connection.query(selectAll(*table.schema));
        return std::nullopt;
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Database)
            throw;
        return Check{
            Check::Result::Failed,
            fmt::format("{} cannot be read outside its application: {}.", table.schema->name.text(), error.what()),
            leaveOutAdvice};
    }
}

std::optional<Check> checkVirtualTables(const Catalogue& catalogue) {
    const std::vector<std::string> names = catalogue.virtualTables();
    if (names.empty())
        return std::nullopt;
    return Check{Check::Result::Warning,
                 fmt::format("Virtual tables cannot be captured and are left out: {}.", joined(names)),
                 "Create and fill them on the target, from the tables that are replicated."};
}

} // namespace twintrail::sqlite
