#include "engine/connectors/mysql/source/recording.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/source/log_files.h"
#include "engine/connectors/mysql/source/log_position.h"
#include "engine/connectors/mysql/source/source_tables.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace twintrail::mysql {
namespace {

constexpr auto storeInterval = std::chrono::seconds(10);
/// Storing the position is itself logged, and must not become the reason for storing it again.
constexpr std::uint64_t leastStoredAdvance = 64U << 10;

} // namespace

DescribedTables describeAtPresent(Connection& control, std::span<const TableName> names) {
    constexpr int mostAttempts = 20;
    Lsn before = endOfLog(control);
    std::vector<TableRef> tables = describeForCapture(control, names);
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        const Lsn lsn = endOfLog(control);
        if (lsn == before)
            return {std::move(tables), lsn};
        std::vector<TableRef> again = describeForCapture(control, names);
        if (std::ranges::equal(tables, again,
                               [](const TableRef& one, const TableRef& other) { return *one == *other; }))
            return {std::move(tables), lsn};
        tables = std::move(again);
        before = lsn;
    }
    throw Error(ErrorKind::Busy, "The source's tables keep being altered while they are described.");
}

Recording::Recording(Connection& control, std::string capture)
    : control_(control), capture_(std::move(capture)), record_(readCaptureRecord(control, capture_)),
      history_(control, capture_) {}

Tracking Recording::track(std::span<const TableName> tables) {
    if (!record_) {
        storeMasks(control_, capture_, {});
        record_.emplace();
    }
    Doubts doubts;
    std::set<TableName> awaited;
    std::vector<TableName> newcomers;
    for (const TableName& name : tables) {
        if (history_.latest(name))
            continue;
        if (logMayTell(name, doubts))
            awaited.insert(name);
        else
            newcomers.push_back(name);
    }
    const std::set<TableName> wanted(tables.begin(), tables.end());
    std::vector<TableRef> leavers = history_.latestTables();
    std::erase_if(leavers, [&](const TableRef& table) {
        return wanted.contains(table->name) || logMayTell(table->name, doubts);
    });
    doubts_ = std::move(doubts);

    if (!newcomers.empty() || !leavers.empty()) {
        // From the present on: the stream may still be before changes of a table that leaves.
        const DescribedTables present = describeAtPresent(control_, newcomers);
        NamedVersions versions;
        for (const TableRef& table : leavers)
            versions[table->name] = {.from = present.lsn};
        for (const TableRef& table : present.tables)
            versions[table->name] = {.from = present.lsn, .table = table, .generation = randomId()};
        history_.add(versions);
    }
    storeWatchedMasks();

    Tracking tracking{.announcesDdl = announcesDdl()};
    for (const TableName& name : tables) {
        if (const TableVersion* version = history_.latest(name))
            tracking.tables.push_back({name, version->generation, version->announced});
        else if (awaited.contains(name))
            tracking.tables.push_back({name, "awaited", true});
    }
    return tracking;
}

/// A table that the masks have matched all along came or went by a statement which the stream has yet to reach. Only
/// if the stream passes the present without one is the catalogue believed: the statement was not logged, or the user's
/// rights changed.
bool Recording::logMayTell(const TableName& name, Doubts& doubts) {
    if (!watched_ || !watched_->matches(name) || !record_->needed || !record_->masks.matches(name))
        return false;
    const Lsn lastChange = history_.lastChange(name);
    if (const auto known = doubts_.find(name); known != doubts_.end() && known->second.lastChange == lastChange) {
        if (reached_ >= known->second.limit)
            return false;
        doubts.insert(*known);
    } else if (outlastDdl(control_, name)) {
        doubts[name] = {lastChange, endOfLog(control_)};
    }
    return true;
}

void Recording::storeWatchedMasks() {
    const TableSelection masks = watched_.value_or(TableSelection());
    if (masks.include.text() == record_->masks.include.text() && masks.exclude.text() == record_->masks.exclude.text())
        return;
    storeMasks(control_, capture_, masks);
    record_->masks = masks;
}

Lsn Recording::startAtPresent() {
    if (!record_)
        track({});
    std::vector<TableName> names;
    for (const TableRef& table : history_.latestTables())
        names.push_back(table->name);
    const DescribedTables present = describeAtPresent(control_, names);
    NamedVersions versions;
    for (const TableRef& table : present.tables) {
        const TableVersion* known = history_.latest(table->name);
        versions[table->name] = {.from = present.lsn, .table = table, .generation = known->generation};
    }
    storeNeeded(control_, capture_, present.lsn);
    history_.restart(versions);
    record_->needed = reached_ = confirmed_ = present.lsn;
    return present.lsn;
}

void Recording::requireKnown(Lsn lsn) {
    record_ = readCaptureRecord(control_, capture_);
    if (!record_ || !record_->needed) {
        throw Error(ErrorKind::SourceGap,
                    fmt::format("The source does not know this capture: {} has no row for it, so what its tables were "
                                "like at {} is lost.",
                                capturesTable, writeLsn(lsn)));
    }
    if (lsn < *record_->needed) {
        throw Error(ErrorKind::SourceGap, fmt::format("The capture asks for {}, but has given up all before {}.",
                                                      writeLsn(lsn), writeLsn(*record_->needed)));
    }
    reached_ = confirmed_ = lsn;
}

bool Recording::takesOn(const TableName& name, Lsn lsn) const {
    if (!watched_ || !watched_->matches(name) || !isUserTable(name))
        return false;
    // One that track() took from the catalogue further on is recorded from there.
    const TableVersion* later = history_.at(name, history_.nextChange(name, lsn));
    return !later || later->fromLog || history_.at(name, lsn);
}

void Recording::confirm(Lsn lsn) {
    confirmed_ = std::max(confirmed_, lsn);
    const Lsn stored = record_->needed.value_or(Lsn());
    const auto now = std::chrono::steady_clock::now();
    if (now < nextStore_ || confirmed_ < Lsn{stored.high, stored.low + leastStoredAdvance})
        return;
    nextStore_ = now + storeInterval;
    try {
        history_.giveUpBefore(confirmed_);
        record_->needed = confirmed_;
    } catch (const Error& error) {
        // As during a backup. Nothing but tidiness depends on it.
        if (error.kind() != ErrorKind::Busy)
            throw;
    }
}

} // namespace twintrail::mysql
