#include "engine/connectors/mysql/target/session.h"

#include "engine/model/text.h"

#include "engine/connectors/mysql/common/signature_rows.h"
#include "engine/connectors/mysql/values/character_sets.h"
#include "engine/connectors/signatures.h"

#include <fmt/core.h>

#include <utility>

namespace twintrail::mysql {
namespace {

bool isRefusal(const ServerError& error) {
    return error.kind() != ErrorKind::Connection && error.kind() != ErrorKind::Busy;
}

} // namespace

Session::Session(const ConnectionSettings& settings, std::stop_token stop)
    : connection_(settings, std::move(stop), "twintrail apply"), pipeline_(connection_) {
    // DDL that waits for a table keeps all its readers waiting too.
    run("SET lock_wait_timeout = 30, innodb_lock_wait_timeout = 30, default_storage_engine = InnoDB, "
        "max_heap_table_size = 67108864, unique_checks = 1, foreign_key_checks = 1");
    trySetting("explicit_defaults_for_timestamp = 1");
    // It refuses wide tables for rows that they might hold, where the source may well have taken them.
    trySetting("innodb_strict_mode = 0");
    mayStage_ = !run("SELECT @@log_bin AND @@binlog_format = 'STATEMENT'").flag(0, 0);
    logsRows_ = mayStage_ && run("SELECT @@log_bin").flag(0, 0);
    // No gap locks; and a server that logs in MIXED format then logs rows.
    if (mayStage_)
        run("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
}

bool Session::trySetting(const std::string& assignment) {
    try {
        run("SET " + assignment);
    } catch (const ServerError& error) {
        if (!isRefusal(error))
            throw;
        return false;
    }
    return true;
}

Connection& Session::connection() {
    pipeline_.finish();
    return connection_;
}

void Session::begin() {
    // Not START TRANSACTION: after a deadlock has ended that, each statement still under way would commit.
    pipeline_.sendText("SET autocommit = 0");
    inTransaction_ = true;
}

void Session::sign(const std::string& signature) {
    if (logsRows_ && std::exchange(signature_, signature) != signature)
        logSignature(signing::ofRows);
}

void Session::logSignature(std::string_view ledger) {
    if (signature_.empty())
        return;
    const std::string table = quoteName({defaultSchema(), std::string(signing::table)});
    const Parameter apply = Parameter::text(signerOf(signature_));
    pipeline_.send(fmt::format("REPLACE INTO {} VALUES (?, ?, CONNECTION_ID(), ?)", table),
                   Parameters{apply, Parameter::text(ledger), Parameter::blob(signature_)});
    pipeline_.send(fmt::format("DELETE FROM {} WHERE apply = ? AND ledger = ? AND number = CONNECTION_ID()", table),
                   Parameters{apply, Parameter::text(ledger)});
}

void Session::commit() {
    run("COMMIT");
    signature_.clear();
    inTransaction_ = hasSavepoint_ = false;
    pipeline_.sendText("SET autocommit = 1");
}

void Session::rollback() {
    signature_.clear();
    hasSavepoint_ = false;
    if (!std::exchange(inTransaction_, false))
        return;
    try {
        pipeline_.discard();
        run("ROLLBACK");
        restoreSettings();
        run("SET autocommit = 1");
    } catch (const Error& error) {
        // Then the server rolls back by itself.
        if (error.kind() != ErrorKind::Connection && error.kind() != ErrorKind::Cancelled)
            throw;
    }
}

void Session::savepoint() {
    pipeline_.finish();
    pipeline_.sendText("SAVEPOINT twintrail");
    hasSavepoint_ = true;
}

void Session::releaseSavepoint() {
    // The next of its name replaces it.
    pipeline_.finish();
    hasSavepoint_ = false;
}

void Session::rollbackToSavepoint() {
    pipeline_.discard();
    hasSavepoint_ = false;
    run("ROLLBACK TO twintrail");
    restoreSettings();
}

void Session::define(const std::string& sql) {
    if (const std::optional<ServerError> refusal = tryToDefine(sql))
        throw ServerError(*refusal);
}

std::optional<ServerError> Session::tryToDefine(const std::string& sql) {
    if (rehearsed_) {
        rehearsed_->emplace_back(trimmed(sql));
        return std::nullopt;
    }
    logSignature(signing::ofDdl);
    pipeline_.finish();
    std::optional<ServerError> refusal;
    try {
        run(sql);
    } catch (const ServerError& error) {
        if (!isRefusal(error))
            throw;
        refusal = error;
    }
    logSignature(signing::ofRows);
    if (hasSavepoint_)
        run("SAVEPOINT twintrail");
    return refusal;
}

std::vector<std::string> Session::rehearse(const std::function<void()>& work) {
    rehearsed_.emplace();
    try {
        work();
    } catch (...) {
        rehearsed_.reset();
        throw;
    }
    return std::exchange(rehearsed_, std::nullopt).value();
}

void Session::checkForeignKeys(bool checks) {
    checksForeignKeys_ = checks;
    restoreSettings();
}

void Session::withoutForeignKeys(const std::function<void()>& work) {
    run("SET foreign_key_checks = 0");
    // After a failure, the rollback restores it.
    work();
    restoreSettings();
}

void Session::restoreSettings() {
    run(fmt::format("SET NAMES utf8mb4 COLLATE utf8mb4_bin, time_zone = '+00:00', sql_mode = '{}', "
                    "foreign_key_checks = {:d}",
                    Connection::sqlMode, checksForeignKeys_));
}

bool Session::hasCollation(const std::string& name) {
    if (const auto known = collations_.find(name); known != collations_.end())
        return known->second;
    // Not all that a server takes are in its list of collations.
    return collations_[name] = trySetting(fmt::format("@twintrail = CONVERT('' USING {}) COLLATE {}",
                                                      quoteName(characterSetOf(name)), quoteName(name)));
}

std::optional<std::string> Session::stage(const std::string& columns) {
    constexpr std::size_t mostStages = 64;
    if (const auto known = stages_.find(columns); known != stages_.end())
        return known->second.empty() ? std::nullopt : std::optional(known->second);
    if (!mayStage_ || stages_.size() >= mostStages)
        return std::nullopt;
    pipeline_.finish();
    const std::string name = ownTable(fmt::format("stage_{}", stages_.size()));
    try {
        run(fmt::format("CREATE TEMPORARY TABLE {} ({}) ENGINE = MEMORY", name, columns));
    } catch (const ServerError& error) {
        if (!isRefusal(error))
            throw;
        stages_[columns].clear();
        return std::nullopt;
    }
    return stages_[columns] = name;
}

} // namespace twintrail::mysql
