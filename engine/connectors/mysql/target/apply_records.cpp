#include "engine/connectors/mysql/target/apply_records.h"

#include "engine/connectors/mysql/target/installation.h"

#include <fmt/core.h>

namespace twintrail::mysql {

ApplyRecords::ApplyRecords(Session& session)
    : session_(session), checkpoints_(session.ownTable("checkpoint")), ledgers_(session.ownTable("ledger")) {}

Checkpoint ApplyRecords::claim(const std::string& apply) {
    installation::require(session_);
    shutOutOthers(apply);
    session_.query(fmt::format("INSERT INTO {} VALUES (?, 0, '', '', NOW(6)) ON DUPLICATE KEY UPDATE revision = "
                               "revision + 1",
                               checkpoints_),
                   {Parameter::text(apply)});
    // For the target's triggers, which cannot be kept quiet otherwise.
    session_.run("SET @twintrail_apply = " + quoteLiteral(apply));
    flushesItself_ = session_.run("SELECT @@innodb_flush_log_at_trx_commit").number(0, 0) != 1;
    makeDurable();
    return read(apply).value();
}

/// A revision cannot stop DDL, which commits without it. But a session holds its named lock until it has ended, and so
/// until its last statement is either done or undone.
void ApplyRecords::shutOutOthers(const std::string& apply) {
    constexpr int patienceInSeconds = 30;
    const std::string lock =
        fmt::format("CONCAT('twintrail ', SHA2({}, 224))", quoteLiteral(session_.defaultSchema() + '.' + apply));
    const std::string name = "LEFT(" + lock + ", 64)";
    std::int64_t holder = 0;
    for (int waited = 0; waited < patienceInSeconds; ++waited) {
        holder = session_.run(fmt::format("SELECT NULLIF(IS_USED_LOCK({}), CONNECTION_ID())", name)).number(0, 0);
        if (holder != 0)
            session_.connection().tryToEndSession(holder);
        if (session_.run(fmt::format("SELECT GET_LOCK({}, 1)", name)).flag(0, 0))
            return;
    }
    throw Error(ErrorKind::Busy, fmt::format("Session {} of the target still acts as this apply.", holder),
                "It may be undoing a large transaction. If it is another user's, end it with KILL.");
}

void ApplyRecords::makeDurable() {
    try {
        if (flushesItself_)
            session_.run("FLUSH NO_WRITE_TO_BINLOG ENGINE LOGS");
    } catch (const ServerError& error) {
        if (error.kind() != ErrorKind::Permission)
            throw;
        // One of the prerequisites warns of it.
        flushesItself_ = false;
    }
}

std::optional<Checkpoint> ApplyRecords::read(const std::string& apply) {
    try {
        const Result row = session_.query(
            fmt::format("SELECT revision, lsn, state FROM {} WHERE apply = ?", checkpoints_), {Parameter::text(apply)});
        if (row.rowCount() > 0)
            return Checkpoint{static_cast<std::uint64_t>(row.number(0, 0)), row.text(0, 1), row.text(0, 2)};
    } catch (const ServerError& error) {
        if (error.kind() != ErrorKind::MissingTable)
            throw;
    }
    return std::nullopt;
}

void ApplyRecords::release(const std::string& apply) {
    if (!installation::isInstalled(session_))
        return;
    session_.query(fmt::format("DELETE FROM {} WHERE apply = ?", ledgers_), {Parameter::text(apply)});
    session_.query(fmt::format("DELETE FROM {} WHERE apply = ?", checkpoints_), {Parameter::text(apply)});
}

void ApplyRecords::commit(const std::string& apply, const Checkpoint& next, Durability durability) {
    session_.pipeline().send(
        fmt::format("UPDATE {} SET revision = ?, lsn = ?, state = ?, written = NOW(6) WHERE apply = ? AND revision = ?",
                    checkpoints_),
        Parameters{Parameter::natural(next.revision), Parameter::text(next.lsn), Parameter::text(next.state),
                   Parameter::text(apply), Parameter::natural(next.revision - 1)});
    if (session_.pipeline().finish() != 1)
        throw Error(ErrorKind::SecondWriter, "The checkpoint in the target is not the one that this apply wrote.");
    session_.commit();
    if (durability == Durability::Durable)
        makeDurable();
}

void ApplyRecords::putEntry(const std::string& apply, const std::string& ledger, const LedgerEntry& entry) {
    session_.pipeline().send(fmt::format("REPLACE INTO {} VALUES (?, ?, ?, ?)", ledgers_),
                             Parameters{Parameter::text(apply), Parameter::text(ledger),
                                        Parameter::natural(entry.number), Parameter::blob(entry.content)});
}

void ApplyRecords::eraseEntries(const std::string& apply, const std::string& ledger, std::uint64_t first,
                                std::uint64_t last) {
    session_.pipeline().send(
        fmt::format("DELETE FROM {} WHERE apply = ? AND ledger = ? AND number BETWEEN ? AND ?", ledgers_),
        Parameters{Parameter::text(apply), Parameter::text(ledger), Parameter::natural(first),
                   Parameter::natural(last)});
}

std::vector<LedgerEntry> ApplyRecords::readEntries(const std::string& apply, const std::string& ledger,
                                                   std::uint64_t first, std::size_t limit) {
    std::vector<LedgerEntry> entries;
    session_.connection().stream(
        fmt::format("SELECT number, content FROM {} WHERE apply = ? AND ledger = ? AND number >= ? ORDER BY number "
                    "LIMIT {}",
                    ledgers_, limit),
        {Parameter::text(apply), Parameter::text(ledger), Parameter::natural(first)},
        [&](std::span<const char* const> values, const unsigned long* lengths) {
            entries.push_back({std::stoull(std::string(values[0], lengths[0])), std::string(values[1], lengths[1])});
        });
    return entries;
}

} // namespace twintrail::mysql
