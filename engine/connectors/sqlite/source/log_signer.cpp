#include "engine/connectors/sqlite/source/log_signer.h"

#include "engine/connectors/sqlite/common/catalogue.h"
#include "engine/connectors/sqlite/common/sql_text.h"

#include <fmt/core.h>

namespace twintrail::sqlite {
namespace {

using Definitions = std::map<std::string, std::string>;

/// By table, the SQL of it and its indexes and triggers. Only the capture triggers show that a table was made anew as
/// it was, but each capture changes them in its own time.
Definitions readDefinitions(Connection& connection, bool withCaptureTriggers) {
    Definitions definitions;
    Statement rows =
        connection.query("SELECT tbl_name, name, sql FROM main.sqlite_master WHERE sql IS NOT NULL ORDER BY name");
    while (rows.step()) {
        if (withCaptureTriggers || !isOwnName(rows.text(1)))
            definitions[rows.text(0)] += rows.text(2) + ';';
    }
    return definitions;
}

} // namespace

void LogSigner::sign(const std::string& signature) {
    if (signature == signature_)
        return;
    finish();
    findLogs();
    signature_ = signature;
    for (SignedLog& one : logs_) {
        connection_.runScript(signatureScript(one.log, signature));
        one.opening = one.log.end(connection_) - 1;
    }
}

void LogSigner::expectDdl() {
    if (!signature_.empty() && !logs_.empty() && !beforeDdl_)
        beforeDdl_ = readDefinitions(connection_, true);
}

void LogSigner::finish() {
    if (signature_.empty())
        return;
    if (beforeDdl_)
        noteDdl();
    for (const SignedLog& one : logs_) {
        if (one.log.end(connection_) > one.opening + 1) {
            connection_.runScript(signatureScript(one.log, {}));
            continue;
        }
        // A commit of only the checkpoint must give the capture nothing to read, and its numbers no gap.
        connection_.run(fmt::format("DELETE FROM {} WHERE seq = ?", one.log.entries), one.opening);
        connection_.run("UPDATE sqlite_sequence SET seq = seq - 1 WHERE name = ?", one.log.entries);
    }
    signature_.clear();
}

void LogSigner::forget() {
    signature_.clear();
    beforeDdl_.reset();
    foundAtVersion_.reset();
}

void LogSigner::findLogs() {
    const std::int64_t version = connection_.integer("PRAGMA main.schema_version");
    if (foundAtVersion_ == version)
        return;
    logs_.clear();
    constexpr const char* capturesSql = R"(
        SELECT capture FROM (SELECT substr(name, 11, length(name) - 17) AS capture FROM main.sqlite_master
                             WHERE type = 'table' AND name GLOB 'twintrail_?*_signed')
        WHERE capture NOT GLOB '*[^a-z0-9]*')";
    for (const std::string& capture : connection_.texts(capturesSql)) {
        if (const ChangeLog log(capture); connection_.hasTable(log.entries))
            logs_.push_back({log});
    }
    foundAtVersion_ = version;
}

void LogSigner::noteDdl() {
    Definitions before = std::move(*beforeDdl_);
    beforeDdl_.reset();
    Definitions after = readDefinitions(connection_, true);
    Definitions left = readDefinitions(connection_, false);
    for (const auto& entry : before)
        after.try_emplace(entry.first);
    for (const auto& [name, definition] : after) {
        if (definition == before[name])
            continue;
        for (const SignedLog& one : logs_)
            connection_.run(fmt::format("REPLACE INTO {} VALUES (?, ?, ?)", one.log.signedDdl), name, left[name],
                            signature_);
    }
}

std::map<std::string, std::string> readSignedDdl(Connection& connection, const ChangeLog& log) {
    std::map<std::string, std::string> signatures;
    Definitions present = readDefinitions(connection, false);
    for (Statement rows = connection.query("SELECT name, definition, signature FROM " + log.signedDdl); rows.step();) {
        if (present[rows.text(0)] == rows.text(1))
            signatures[rows.text(0)] = rows.text(2);
    }
    return signatures;
}

std::string signatureScript(const ChangeLog& log, std::string_view signature) {
    return fmt::format("INSERT INTO {} (at, kind, part, c0) VALUES (julianday('now'), {}, 0, {});\n", log.entries,
                       static_cast<int>(LogEntry::Signature), quoteLiteral(signature));
}

} // namespace twintrail::sqlite
