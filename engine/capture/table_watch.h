#pragma once

#include "engine/capture/capture_run.h"

namespace twintrail {

/// Keeps the source recording the tables that the masks match, and decides which tables are due for a load.
class TableWatch {
public:
    explicit TableWatch(const CaptureRun& run) : run_(run) {}

    /// Looks at the source's tables. It changes the state without saving it: all that it decides follows from the
    /// saved state again after a crash.
    void refresh();
    bool isDue() const { return Clock::now() >= nextRefresh_; }
    void postpone();
    /// Whether the state changed since the last call.
    bool takeChanged();
    void noteChanged() { changed_ = true; }

    bool announcesDdl() const { return announcesDdl_; }
    bool captures(const TableName& table) const;
    /// None unless `loadinclude` matches it.
    std::optional<LoadOption> loadOptionOf(const TableName& table) const;
    /// For a table that DDL has made new to the targets: hides its changes until it is loaded.
    void load(const TableName& table, LoadOption option);
    /// For a table whose rows DDL has changed unrecorded: loads it again. Gives how.
    LoadOption mend(const TableName& table);
    /// For a table that the stream speaks of, which may have been renamed or dropped before the first look at it.
    void meet(const TableName& table);
    void reportGone(const TableName& table) const;

    /// Between transactions, and only while no load is due: turns the request into a load, and saves it.
    void accept(const LoadRequest& request);

private:
    using Clock = std::chrono::steady_clock;

    void listUsableTables();
    void leaveOutUnusable(const std::vector<TableName>& newcomers);
    void noteTracked(const TrackedTable& table, const TableSelection& earlier, LoadJob& job);
    void noteUntracked(const Tracking& tracking);
    PendingLoad& mendGap(const TableName& table, LoadJob& job);
    void noteColumns(const std::vector<TableName>& captured);
    void followLoadMasks(LoadJob& job);
    void cancelUnwantedLoads();
    void schedule(LoadJob& job, const TableName& table, PendingLoad load) const;
    std::set<TableName> presentAndStreamNames() const;

    const CaptureRun& run_;
    std::map<TableName, TableSummary> tables_;
    std::set<TableName> reportedUnusable_;
    std::set<TableName> unheard_; ///< The stream has yet to announce them, or their end.
    bool announcesDdl_ = false;
    Clock::time_point nextRefresh_;
    bool changed_ = false;
};

} // namespace twintrail
