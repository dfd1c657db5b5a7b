#include "engine/compare/store_rows.h"

#include "engine/compare/store_encoding.h"

#include <fmt/core.h>

namespace twintrail::storefile {
namespace {

constexpr int rowsInStep = 20'000;

} // namespace

const LocalFile::Format format{1, R"(
    CREATE TABLE reports (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        task BLOB NOT NULL, apply BLOB NOT NULL, schema_name BLOB NOT NULL, table_name BLOB NOT NULL,
        failed INTEGER NOT NULL DEFAULT 0, missed INTEGER NOT NULL DEFAULT 0, extra INTEGER NOT NULL DEFAULT 0,
        body BLOB NOT NULL,
        UNIQUE (task, apply, schema_name, table_name));
    CREATE TABLE dropped_reports (id INTEGER PRIMARY KEY);
    CREATE TRIGGER drop_report AFTER DELETE ON reports BEGIN INSERT INTO dropped_reports VALUES (old.id); END;
    CREATE TABLE suspects (
        report INTEGER, key BLOB, row_count INTEGER, hash_low INTEGER, hash_high INTEGER,
        source_key BLOB, target_key BLOB,
        PRIMARY KEY (report, key)) WITHOUT ROWID;
    CREATE TABLE backlog (
        report INTEGER, place INTEGER, key BLOB, row_count INTEGER, hash_low INTEGER, hash_high INTEGER,
        source_key BLOB, target_key BLOB, keeps_all INTEGER,
        PRIMARY KEY (report, place)) WITHOUT ROWID;
    CREATE TABLE differences (
        report INTEGER, key BLOB, kind INTEGER, copies INTEGER, source_key BLOB, target_key BLOB, cells BLOB,
        PRIMARY KEY (report, key, kind)) WITHOUT ROWID)"};

RowWriter::RowWriter(sqlite::Connection& connection)
    : connection_(connection),
      insertSuspect_(connection, "INSERT OR IGNORE INTO suspects VALUES (?, ?, ?, ?, ?, ?, ?)"),
      findSuspect_(connection, "SELECT row_count, hash_low, hash_high FROM suspects WHERE report = ? AND key = ?"),
      updateSuspect_(connection, "UPDATE suspects SET row_count = ?3, hash_low = ?4, hash_high = ?5, "
                                 "source_key = iif(source_key = x'', ?6, source_key), "
                                 "target_key = iif(target_key = x'', ?7, target_key) WHERE report = ?1 AND key = ?2"),
      deleteSuspect_(connection, "DELETE FROM suspects WHERE report = ? AND key = ?"),
      insertDifference_(connection, "INSERT OR IGNORE INTO differences VALUES (?, ?, ?, ?, ?, ?, ?)"),
      findDifferences_(connection,
                       "SELECT kind, copies FROM differences WHERE report = ? AND key = ? AND kind >= ? LIMIT 1"),
      deleteDifference_(connection, "DELETE FROM differences WHERE report = ? AND key = ? AND kind = ?") {}

void RowWriter::addSuspect(ReportId report, const Suspect& suspect, bool keepsAll) {
    const auto put = [&](sqlite::Statement& statement, const Suspect& sums) {
        return LocalFile::bound(statement, report, suspect.key, sums.rows, sums.hashLow, sums.hashHigh,
                                suspect.sourceKey, suspect.targetKey)
            .run();
    };
    if ((keepsAll || !suspect.isBalanced()) && put(insertSuspect_, suspect) > 0)
        return;
    if (!LocalFile::bound(findSuspect_, report, suspect.key).step())
        return;
    // In SQL, a sum that overflows becomes a float.
    Suspect sums;
    sums.rows =
        static_cast<std::int64_t>(LocalFile::number(findSuspect_, 0) + static_cast<std::uint64_t>(suspect.rows));
    sums.hashLow = LocalFile::number(findSuspect_, 1) + suspect.hashLow;
    sums.hashHigh = LocalFile::number(findSuspect_, 2) + suspect.hashHigh;
    findSuspect_.reset();
    if (keepsAll || !sums.isBalanced())
        put(updateSuspect_, sums);
    else
        dropSuspect(report, suspect.key);
}

void RowWriter::dropSuspect(ReportId report, std::string_view key) {
    LocalFile::bound(deleteSuspect_, report, key).run();
}

void RowWriter::addDifference(ReportId report, const Difference& difference, Counts& counts) {
    const auto kind = static_cast<std::size_t>(difference.kind);
    encodeCells(difference, cells_);
    LocalFile::bound(insertDifference_, report, difference.key, kind, difference.copies, difference.sourceKey,
                     difference.targetKey, cells_);
    if (insertDifference_.run() == 0) {
        dropNextDifference(report, difference.key, kind, counts);
        insertDifference_.run();
    }
    counts.at(kind) += difference.copies;
}

void RowWriter::dropDifferences(ReportId report, std::string_view key, Counts& counts) {
    while (counts != Counts{} && dropNextDifference(report, key, 0, counts)) {
    }
}

bool RowWriter::dropNextDifference(ReportId report, std::string_view key, std::size_t fromKind, Counts& counts) {
    if (!LocalFile::bound(findDifferences_, report, key, fromKind).step())
        return false;
    const std::uint64_t kind = LocalFile::number(findDifferences_, 0);
    const std::uint64_t copies = LocalFile::number(findDifferences_, 1);
    findDifferences_.reset();
    counts.at(kind) -= copies;
    LocalFile::bound(deleteDifference_, report, key, kind).run();
    return true;
}

bool RowWriter::suspectSomeDifferences(ReportId report, std::string& after) {
    const std::optional<std::string> last = endOfStep("differences", report, after);
    if (!last)
        return false;
    sqlite::Statement insert(connection_,
                             "INSERT INTO suspects SELECT report, key, 0, 0, 0, source_key, target_key "
                             "FROM differences WHERE report = ? AND key > ? AND key <= ? ON CONFLICT DO UPDATE SET "
                             "source_key = iif(source_key = x'', excluded.source_key, source_key), "
                             "target_key = iif(target_key = x'', excluded.target_key, target_key)");
    LocalFile::bound(insert, report, after, *last).run();
    after = *last;
    return true;
}

bool RowWriter::freeSomeRows() {
    const ReportId report = connection_.integer("SELECT min(id) FROM dropped_reports");
    if (report == 0)
        return false;
    if (connection_.run("DELETE FROM backlog WHERE report = ?1 AND "
                        "place < (SELECT min(place) FROM backlog WHERE report = ?1) + ?2",
                        report, std::int64_t{rowsInStep}) > 0)
        return true;
    for (const std::string_view table : {"suspects", "differences"}) {
        if (const std::optional<std::string> last = endOfStep(table, report, {})) {
            sqlite::Statement remove(connection_, fmt::format("DELETE FROM {} WHERE report = ? AND key <= ?", table));
            LocalFile::bound(remove, report, *last).run();
            return true;
        }
    }
    connection_.run("DELETE FROM dropped_reports WHERE id = ?", report);
    return true;
}

std::optional<std::string> RowWriter::endOfStep(std::string_view table, ReportId report, std::string_view after) {
    sqlite::Statement last(
        connection_,
        fmt::format("SELECT max(key) FROM (SELECT key FROM {} WHERE report = ? AND key > ? ORDER BY key LIMIT ?)",
                    table));
    LocalFile::bound(last, report, after, rowsInStep).step();
    return last.isNull(0) ? std::nullopt : std::optional(last.text(0));
}

} // namespace twintrail::storefile
