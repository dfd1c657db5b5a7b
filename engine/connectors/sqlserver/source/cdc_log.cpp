#include "engine/connectors/sqlserver/source/cdc_log.h"

#include "engine/connectors/sql/open_transaction.h"
#include "engine/connectors/sqlserver/common/names.h"
#include "engine/connectors/sqlserver/common/session.h"
#include "engine/model/cancellation.h"

#include <fmt/core.h>

#include <charconv>

namespace twintrail::sqlserver {
namespace {

/// Of `2030-01-31 23:59:59.997`.
Timestamp timeOf(const std::string& stamp, std::int64_t minutesFromUtc) {
    using namespace std::chrono;
    const auto part = [&](std::size_t first, std::size_t length) {
        unsigned number = 0;
        const std::string digits = stamp.substr(std::min(first, stamp.size()), length);
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return number;
    };
    return sys_days(year(static_cast<int>(part(0, 4))) / month(part(5, 2)) / day(part(8, 2))) + hours(part(11, 2)) +
           minutes(part(14, 2) - minutesFromUtc) + seconds(part(17, 2)) + milliseconds(part(20, 3));
}

std::optional<Lsn> optionalLsn(const sql::Record& row, std::size_t column) {
    return row.isNull(column) ? std::nullopt : std::optional(lsnOf(row.text(column)));
}

} // namespace

std::string changeTableOf(const std::string& instance) {
    return "cdc." + bracketed(instance + "_CT");
}

CdcLog::CdcLog(sql::LinkOpener opener, std::stop_token stop, Pace pace)
    : opener_(std::move(opener)), stop_(std::move(stop)), pace_(pace), control_(opener_(stop_)) {
    control_->run("SET LOCK_TIMEOUT 1000; SET DEADLOCK_PRIORITY LOW");
}

sql::Link& CdcLog::reader() {
    if (!reader_) {
        std::unique_ptr<sql::Link> link = opener_(stop_);
        link->run("SET TRANSACTION ISOLATION LEVEL SNAPSHOT");
        reader_ = std::move(link);
    }
    return *reader_;
}

bool CdcLog::lockAgainstWriters(const TableName& table) {
    try {
        return !control_->query("SELECT TOP (1) 1 FROM " + bracketed(table) + " WITH (TABLOCK, HOLDLOCK)").empty();
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Busy && error.kind() != ErrorKind::MissingTable)
            throw;
        // One that was dropped or renamed just now is not asked for the next time.
        throw Error(ErrorKind::Busy, fmt::format("{} could not be locked for a moment: {}", table.text(), error.what()),
                    "A transaction that has written to it is still open.");
    }
}

std::string CdcLog::writeMark() {
    std::string id = randomId(32);
    control_->execute("INSERT INTO twintrail.marks (id) VALUES (?)", {sql::Parameter::ascii(id)});
    control_->execute("DELETE FROM twintrail.marks WHERE id = ?", {sql::Parameter::ascii(id)});
    return id;
}

LogEntry CdcLog::awaitMark(const std::string& id, Lsn floor) {
    const std::string query = fmt::format("SELECT TOP (1) [__$start_lsn] FROM {} WHERE [__$start_lsn] >= ? AND id = ?",
                                          changeTableOf(marksInstance));
    for (auto deadline = std::chrono::steady_clock::now() + pace_.patience;;) {
        const Lsn reached = newest();
        if (const auto found = reader().query(query, {boundLsn(floor), sql::Parameter::ascii(id)}); !found.empty()) {
            const Lsn lsn = lsnOf(found[0].text(0));
            if (std::vector<LogEntry> entry = entriesFrom(lsn, 1); !entry.empty() && entry[0].lsn == lsn)
                return std::move(entry[0]);
        } else if (reached > floor) {
            floor = reached;
            deadline = std::chrono::steady_clock::now() + pace_.patience;
        }
        if (std::chrono::steady_clock::now() > deadline) {
            throw Error(ErrorKind::Busy, "The source's capture job does not get any further in the log.",
                        "Start SQL Server Agent and the job (EXEC sys.sp_cdc_start_job), and look into "
                        "sys.dm_cdc_errors.");
        }
        sleepUnlessStopped(pace_.poll, stop_);
    }
}

LogEntry CdcLog::markNow() {
    const Lsn floor = newest();
    sql::OpenTransaction transaction(*control_);
    const std::string id = writeMark();
    transaction.commit();
    return awaitMark(id, floor);
}

Lsn CdcLog::newest() {
    const auto rows = reader().query("SELECT TOP (1) start_lsn FROM cdc.lsn_time_mapping ORDER BY start_lsn DESC");
    return rows.empty() ? Lsn() : lsnOf(rows[0].text(0));
}

std::vector<LogEntry> CdcLog::entriesFrom(Lsn from, std::size_t limit) {
    std::vector<LogEntry> entries;
    // The times are the server's local ones.
    for (const sql::Record& row :
         reader().query(fmt::format("SELECT TOP ({}) start_lsn, CONVERT(varchar(23), tran_end_time, 121), "
                                    "DATEPART(tzoffset, SYSDATETIMEOFFSET()) FROM cdc.lsn_time_mapping "
                                    "WHERE start_lsn >= ? ORDER BY start_lsn",
                                    limit),
                        {boundLsn(from)}))
        entries.push_back({lsnOf(row.text(0)), timeOf(row.text(1), row.number(2)), row.text(1)});
    return entries;
}

std::map<std::string, std::optional<Lsn>> CdcLog::lowEnds() {
    std::map<std::string, std::optional<Lsn>> ends;
    for (const sql::Record& row : reader().query("SELECT capture_instance, start_lsn FROM cdc.change_tables"))
        ends[row.text(0)] = optionalLsn(row, 1);
    return ends;
}

void CdcLog::requireKept(const std::string& instance, Lsn from) {
    const auto rows = reader().query("SELECT start_lsn FROM cdc.change_tables WHERE capture_instance = ?",
                                     {sql::Parameter::text(instance)});
    if (rows.empty())
        throw Error(ErrorKind::MissingTable, "The capture instance " + instance + " was disabled.");
    requireKept(instance, optionalLsn(rows[0], 0), from);
}

void CdcLog::requireKept(const std::string& instance, std::optional<Lsn> lowEnd, Lsn from) {
    if (!lowEnd)
        throw Error(ErrorKind::Busy, "The capture job has not begun to fill " + changeTableOf(instance) + '.');
    if (*lowEnd > from) {
        throw Error(ErrorKind::SourceGap,
                    fmt::format("The capture needs {} from {} on, but the server keeps it only from {}.",
                                changeTableOf(instance), writeLsn(from), writeLsn(*lowEnd)));
    }
}

} // namespace twintrail::sqlserver
