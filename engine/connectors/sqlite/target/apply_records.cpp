#include "engine/connectors/sqlite/target/apply_records.h"

#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::sqlite {
namespace {

/// SQLite's integers are signed; shifted by half their range, ledger numbers keep their order.
constexpr std::uint64_t signBit = 1ULL << 63;

std::int64_t stored(std::uint64_t number) {
    return static_cast<std::int64_t>(number ^ signBit);
}

} // namespace

ApplyRecords::ApplyRecords(Connection& connection) : connection_(connection), owner_(randomId()) {}

std::string ApplyRecords::createScript() {
    return "CREATE TABLE IF NOT EXISTS twintrail_checkpoint (apply TEXT PRIMARY KEY, owner TEXT NOT NULL, "
           "revision INTEGER NOT NULL, lsn TEXT NOT NULL, state TEXT NOT NULL) WITHOUT ROWID;\n"
           "CREATE TABLE IF NOT EXISTS twintrail_ledger (apply TEXT, ledger TEXT, number INTEGER, "
           "content BLOB NOT NULL, PRIMARY KEY (apply, ledger, number)) WITHOUT ROWID;\n";
}

std::string ApplyRecords::dropScript() {
    return "DROP TABLE IF EXISTS twintrail_checkpoint;\nDROP TABLE IF EXISTS twintrail_ledger;\n";
}

std::string ApplyRecords::releaseScript(const std::string& apply) {
    return fmt::format(
        "DELETE FROM twintrail_ledger WHERE apply = {0};\nDELETE FROM twintrail_checkpoint WHERE apply = {0};\n",
        quoteLiteral(apply));
}

bool ApplyRecords::exist() {
    return connection_.hasTable("twintrail_checkpoint") && connection_.hasTable("twintrail_ledger");
}

std::vector<std::string> ApplyRecords::applies() {
    return exist() ? connection_.texts("SELECT apply FROM twintrail_checkpoint") : std::vector<std::string>();
}

/// A new owner each time makes this a real write, whose sync also makes the commits before it durable.
Checkpoint ApplyRecords::claim(const std::string& apply) {
    const std::string owner = owner_ + randomId();
    connection_.run("INSERT INTO twintrail_checkpoint VALUES (?1, ?2, 0, '', '') ON CONFLICT DO UPDATE SET owner = ?2",
                    apply, owner);
    return read(apply).value();
}

std::optional<Checkpoint> ApplyRecords::read(const std::string& apply) {
    if (!exist())
        return std::nullopt;
    Statement row = connection_.query("SELECT revision, lsn, state FROM twintrail_checkpoint WHERE apply = ?", apply);
    if (!row.step())
        return std::nullopt;
    return Checkpoint{static_cast<std::uint64_t>(row.integer(0)), row.text(1), row.text(2)};
}

void ApplyRecords::store(const std::string& apply, const Checkpoint& next) {
    if (!store_)
        store_.emplace(connection_, "UPDATE twintrail_checkpoint SET revision = ?1, lsn = ?2, state = ?3 "
                                    "WHERE apply = ?4 AND revision = ?1 - 1 AND instr(owner, ?5) = 1");
    if (store_->with(static_cast<std::int64_t>(next.revision), next.lsn, next.state, apply, owner_).run() != 1)
        throw Error(ErrorKind::SecondWriter,
                    fmt::format("The apply's checkpoint in {} was changed by someone else.", connection_.path()));
}

void ApplyRecords::putEntry(const std::string& apply, const std::string& ledger, const LedgerEntry& entry) {
    Statement put =
        connection_.query("REPLACE INTO twintrail_ledger VALUES (?, ?, ?, ?)", apply, ledger, stored(entry.number));
    put.bindValue(4, Value::blob(entry.content));
    put.run();
}

void ApplyRecords::eraseEntries(const std::string& apply, const std::string& ledger, std::uint64_t first,
                                std::uint64_t last) {
    connection_.run("DELETE FROM twintrail_ledger WHERE apply = ? AND ledger = ? AND number BETWEEN ? AND ?", apply,
                    ledger, stored(first), stored(last));
}

std::vector<LedgerEntry> ApplyRecords::readEntries(const std::string& apply, const std::string& ledger,
                                                   std::uint64_t first, std::size_t limit) {
    Statement rows = connection_.query(
        "SELECT number, content FROM twintrail_ledger WHERE apply = ? AND ledger = ? AND number >= ? ORDER BY number",
        apply, ledger, stored(first));
    std::vector<LedgerEntry> entries;
    while (entries.size() < limit && rows.step())
        entries.push_back({static_cast<std::uint64_t>(rows.integer(0)) ^ signBit, rows.text(1)});
    return entries;
}

} // namespace twintrail::sqlite
