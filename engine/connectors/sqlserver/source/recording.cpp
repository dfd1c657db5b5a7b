#include "engine/connectors/sqlserver/source/recording.h"

#include "engine/connectors/sql/open_transaction.h"
#include "engine/connectors/sqlserver/common/server_facts.h"
#include "engine/connectors/sqlserver/common/session.h"
#include "engine/connectors/sqlserver/source/instances.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace twintrail::sqlserver {
namespace {

/// Null if it is gone.
TableRef describeOne(sql::Link& link, ObjectId id) {
    return describeTables(link, std::span(&id, 1))[id];
}

} // namespace

Tracking Recording::track(std::span<const TableName> tables) {
    const std::set<TableName> names(tables.begin(), tables.end());
    std::map<ObjectId, ListedTable> listed = userTables(log_.control());
    std::map<ObjectId, ListedTable> wanted;
    for (const auto& [id, table] : listed) {
        const TableVersion* known = versions_.recorded(id);
        const bool isRenamed = known != nullptr && known->table->name != table.name;
        if (names.contains(table.name) || (isRenamed && watched_ && watched_->matches(table.name)))
            wanted[id] = table;
    }
    Tracking tracking{.announcesDdl = announcesDdl()};
    // First, as a new table may have the name of one that is gone.
    endUnwanted(wanted, listed);
    recordChanged(wanted);
    listed_ = std::move(listed);
    noteIdleJob();
    tracking.warnings = std::exchange(warnings_, {});
    for (const auto& [id, history] : versions_.all()) {
        if (const TableVersion& last = history.back(); last.isRecorded())
            tracking.tables.push_back({last.table->name, last.generation, last.announced});
    }
    return tracking;
}

void Recording::endUnwanted(const std::map<ObjectId, ListedTable>& wanted,
                            const std::map<ObjectId, ListedTable>& listed) {
    for (const auto& [id, history] : versions_.all()) {
        if (wanted.contains(id) || !history.back().isRecorded())
            continue;
        TableRef last = history.back().table;
        if (const auto found = listed.find(id); found == listed.end()) {
            last = nullptr;
        } else if (found->second.name != last->name) {
            TableSchema renamed = *last;
            renamed.name = found->second.name;
            last = std::make_shared<const TableSchema>(std::move(renamed));
        }
        endRecording(id, last);
    }
}

void Recording::recordChanged(const std::map<ObjectId, ListedTable>& wanted) {
    const auto instances = log_.lowEnds();
    std::vector<ObjectId> suspects;
    for (const auto& [id, table] : wanted) {
        const TableVersion* known = versions_.recorded(id);
        if (known == nullptr || !instances.contains(known->instance) || known->table->name != table.name ||
            compared_[id] != table.modified)
            suspects.push_back(id);
    }
    std::optional<Error> obstacle;
    std::vector<std::string> added;
    for (const auto& [id, table] : describeTables(log_.control(), suspects)) {
        const TableVersion* known = versions_.recorded(id);
        try {
            if (known == nullptr) {
                record(id, {.generation = randomId(), .announced = watched_ && listed_ && !listed_->contains(id)});
                added.push_back(table->name.text());
            } else if (const bool isLost = !instances.contains(known->instance); isLost || *known->table != *table) {
                follow(id, isLost);
            }
            compared_[id] = wanted.at(id).modified;
        } catch (const Error& error) {
            // The other tables go on. For one that is recorded, the stream insists when it gets to the DDL.
            if (error.kind() != ErrorKind::Busy && error.kind() != ErrorKind::Refused)
                throw;
            if (known == nullptr)
                obstacle = error;
        }
    }
    if (!added.empty()) {
        warnings_.push_back(fmt::format("Change data capture is now on for {}{}. A captured table refuses TRUNCATE and "
                                        "the renaming of a column.",
                                        added[0],
                                        added.size() > 1 ? fmt::format(" and {} more", added.size() - 1) : ""));
    }
    if (obstacle)
        throw Error(*obstacle);
}

void Recording::follow(ObjectId id, bool lostRows) {
    if (const TableVersion* known = versions_.recorded(id))
        record(id, {.generation = known->generation, .announced = known->announced, .changesRows = lostRows});
}

void Recording::record(ObjectId id, TableVersion version) {
    sql::Link& link = log_.control();
    const TableVersion* known = versions_.recorded(id);
    const TableRef seen = describeOne(link, id);
    if (!seen) {
        if (known != nullptr)
            endRecording(id, nullptr);
        return;
    }
    const InstanceLock lock(link);
    mayHaveUnusedInstances_ = true;
    version.instance = ensureInstance(link, id, *seen);

    sql::OpenTransaction transaction(link);
    const bool hasRows = log_.lockAgainstWriters(seen->name);
    version.table = describeOne(link, id);
    if (!version.table || version.table->name != seen->name ||
        !coversAll(capturedColumns(link, version.instance), *version.table))
        throw Error(ErrorKind::Busy, seen->name.text() + " is being altered.");
    if (known == nullptr)
        version.changesRows = hasRows;
    else if (known->table->name != seen->name)
        version.announced = announcesDdl();
    versions_.addAndCommit(id, std::move(version));
}

void Recording::endRecording(ObjectId id, TableRef last) {
    const std::string name = versions_.recorded(id)->table->name.text();
    const bool isDropped = !last;
    const sql::OpenTransaction transaction(log_.control());
    versions_.addAndCommit(id, {.table = std::move(last)});
    if (isDropped)
        warnings_.push_back(name + " was dropped, and with it those of its changes that had not been read.");
    compared_.erase(id);
}

/// An idle job still notes its place every few minutes.
void Recording::noteIdleJob() {
    const std::vector<LogEntry> last = log_.entriesFrom(log_.newest(), 1);
    const bool isIdle = !last.empty() && currentTime() - last[0].time > std::chrono::minutes(30);
    if (isIdle && !toldOfIdleJob_) {
        warnings_.push_back("The source's capture job has got no further than " + displayTime(last[0].time) +
                            ". If it is stopped, no change arrives: look at SQL Server Agent and sys.dm_cdc_errors.");
    }
    toldOfIdleJob_ = isIdle;
}

SourcePosition Recording::startAtPresent() {
    const LogEntry mark = log_.markNow();
    const sql::Parameter capture = sql::Parameter::ascii(capture_);
    versions_.settle(mark.lsn);
    sql::OpenTransaction transaction(log_.control());
    log_.control().execute("DELETE FROM twintrail.captures WHERE capture = ?", {capture});
    log_.control().execute(
        fmt::format("INSERT INTO twintrail.captures (capture, confirmed, origin) VALUES (?, ?, {})", databaseIdentity),
        {capture, boundLsn(following(mark.lsn))});
    transaction.commit();
    return mark.positionAfter();
}

void Recording::requireWhole(const SourcePosition& from) {
    const auto gap = [&](const std::string& cause) {
        return Error(ErrorKind::SourceGap,
                     fmt::format("The capture cannot go on from {}: {}.", writeLsn(from.lsn), cause));
    };
    const sql::Parameter capture = sql::Parameter::ascii(capture_);
    const auto known = log_.control().query("SELECT confirmed FROM twintrail.captures WHERE capture = ?", {capture});
    if (known.empty())
        throw gap("the source has no record of it");
    confirmed_ = lsnOf(known[0].text(0));
    if (from.lsn < confirmed_)
        throw gap("it has given up all below " + writeLsn(confirmed_));
    if (from.lsn > following(log_.newest()))
        throw gap("the source's log ends before that, so the database was restored or replaced");

    // A log that was restored and has grown again lacks the transaction that the position follows.
    const Lsn last{from.lsn.high, from.lsn.low - 1};
    const std::vector<LogEntry> entry = log_.entriesFrom(last, 1);
    const auto instances = log_.lowEnds();
    const auto marks = instances.find(marksInstance);
    if (marks == instances.end())
        throw gap("change data capture was turned off for twintrail.marks");
    CdcLog::requireKept(marksInstance, marks->second, from.lsn);
    if (!from.context.empty() && marks->second <= last && (entry.empty() || entry[0].positionAfter() != from))
        throw gap("the source's log holds other transactions there, so the database was restored or replaced");
    log_.control().execute(fmt::format("UPDATE twintrail.captures SET origin = {} WHERE capture = ?", databaseIdentity),
                           {capture});
}

/// The server's clean-up goes by age alone. This frees only the versions, and the instances that they hold.
void Recording::confirm(Lsn position) {
    confirmed_ = std::max(confirmed_, position);
    if (confirmed_ == stored_ && !mayHaveUnusedInstances_)
        return;
    const auto now = std::chrono::steady_clock::now();
    if (now < nextConfirm_)
        return;
    nextConfirm_ = now + log_.pace().retry;
    try {
        log_.control().execute("UPDATE twintrail.captures SET confirmed = ? WHERE capture = ?",
                               {boundLsn(confirmed_), sql::Parameter::ascii(capture_)});
        mayHaveUnusedInstances_ |= versions_.forgetBelow(confirmed_);
        stored_ = confirmed_;
        if (mayHaveUnusedInstances_) {
            const InstanceLock lock(log_.control());
            dropUnusedInstances(log_.control());
            mayHaveUnusedInstances_ = false;
        }
    } catch (const Error& error) {
        // The next call tries again.
        if (error.kind() != ErrorKind::Busy)
            throw;
    }
}

} // namespace twintrail::sqlserver
