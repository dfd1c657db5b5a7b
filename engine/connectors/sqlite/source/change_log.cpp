#include "engine/connectors/sqlite/source/change_log.h"

#include "engine/connectors/sqlite/common/numbers.h"
#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::sqlite {

ChangeLog::ChangeLog(const std::string& capture)
    : prefix("twintrail_" + capture + '_'), entries(prefix + "log"), displaced(prefix + "displaced"),
      versions(prefix + "versions"), cuts(prefix + "cuts"), seen(prefix + "seen"), signedDdl(prefix + "signed") {
    if (capture.empty() || capture.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos)
        throw Error(ErrorKind::BadParameter, fmt::format("'{}' is not the instance id of a capture.", capture));
}

/// The value columns have no type, so that they convert nothing. The tables that triggers write have no constraint
/// either, as the application's own OR IGNORE or OR REPLACE would govern it.
std::string ChangeLog::createScript() const {
    return fmt::format(
        "CREATE TABLE IF NOT EXISTS {0} (seq INTEGER PRIMARY KEY AUTOINCREMENT, at, version, kind, part, {4});\n"
        "CREATE TABLE IF NOT EXISTS {1} (n INTEGER PRIMARY KEY, at, version, rid, part, {4}, {5});\n"
        "CREATE TABLE IF NOT EXISTS {2} (version INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, "
        "generation TEXT NOT NULL, description TEXT NOT NULL, announced INTEGER NOT NULL, retired INTEGER);\n"
        "CREATE TABLE IF NOT EXISTS {3} (seq INTEGER PRIMARY KEY);\n"
        "CREATE TABLE IF NOT EXISTS {6} (name TEXT NOT NULL);\n"
        "CREATE TABLE IF NOT EXISTS {7} (name TEXT PRIMARY KEY, definition TEXT NOT NULL, signature TEXT NOT NULL) "
        "WITHOUT ROWID;\n",
        entries, displaced, versions, cuts, valueColumns(logWidth), valueColumns(logWidth, 'k'), seen, signedDdl);
}

std::string ChangeLog::dropScript() const {
    std::string script;
    for (const std::string& table : tables())
        script += fmt::format("DROP TABLE IF EXISTS {};\n", table);
    return script;
}

std::string ChangeLog::seenScript(std::span<const std::string> names) const {
    std::vector<std::string> rows;
    rows.reserve(names.size());
    for (const std::string& name : names)
        rows.push_back('(' + quoteLiteral(name) + ')');
    return fmt::format("DELETE FROM {};\n", seen) +
           (rows.empty() ? "" : fmt::format("INSERT INTO {} VALUES {};\n", seen, joined(rows)));
}

std::string ChangeLog::triggerPrefix(std::int64_t version) const {
    return fmt::format("{}{}_", prefix, version);
}

std::string ChangeLog::triggerPrefixIn(const std::string& trigger) const {
    return trigger.substr(0, trigger.find('_', prefix.size()) + 1);
}

std::string ChangeLog::dropTriggersQuery() const {
    return fmt::format(R"(SELECT printf('DROP TRIGGER "%w";', name) FROM sqlite_master )"
                       "WHERE type = 'trigger' AND name GLOB '{}*'",
                       prefix);
}

std::int64_t ChangeLog::end(Connection& connection) const {
    return connection.integer("SELECT max(seq) FROM " + entries) + 1;
}

std::string valueColumns(std::size_t count, char letter) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < count; ++index)
        names.push_back(fmt::format("{}{}", letter, index));
    return joined(names);
}

LsnFormat lsnFormat() {
    return {[](Lsn lsn) { return std::to_string(lsn.low); },
            [](std::string_view text) {
                const std::optional<std::int64_t> number = parseInteger(text);
                return number && *number >= 0 ? std::optional(toLsn(*number)) : std::nullopt;
            }};
}

} // namespace twintrail::sqlite
