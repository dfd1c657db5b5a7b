#pragma once

#include "engine/capture/capture_run.h"

namespace twintrail {

/// Works off the state's load jobs, a snapshot at a time:
///
/// 1. Take a snapshot, and let the stream go on while it brings only transactions that the snapshot saw.
/// 2. Before the first one that it did not see, write the snapshot's rows.
/// 3. Up to the snapshot's horizon, leave out the loaded tables' changes that it saw. A snapshot is no prefix of the
///    commit order, so some come after step 2.
class Loader {
public:
    Loader(const CaptureRun& run, ChangeStream& stream) : run_(run), stream_(stream) {}

    /// Between transactions: takes the next snapshot, or ends a job. It can be called again after Error(Busy).
    void tend();
    /// Between transactions: writes the rows if this is their place. `next` is the transaction that comes, if known.
    /// Any Error must end the run, as only the next one's start voids the rows written so far.
    void arriveBefore(const SourceTransaction* next);
    /// A schema change has left a table of this name, whether or not the snapshot has one.
    void noteExisting(const TableName& table) { absent_.erase(table); }
    /// The audiences that get this transaction's changes of the table through a load; an empty one stands for all.
    std::set<std::string> coveredAudiences(const TableName& table, const SourceTransaction& transaction) const;
    /// Whether a load that is in the trail already saw this transaction under the table's name.
    bool hasOvertaken(const TableName& table, const SourceTransaction& transaction) const;

private:
    bool isCovered(const LoadJob& job, const TableName& table, const SourceTransaction& transaction) const;
    void takeSnapshot(const LoadJob& job);
    std::vector<TableName> nextRound(const LoadJob& job) const;
    void finishJob();

    const CaptureRun& run_;
    ChangeStream& stream_;
    std::unique_ptr<Snapshot> snapshot_;
    /// Asked for, but not in the last snapshot. They stay due up to its horizon, as the stream may yet rename them.
    std::set<TableName> absent_;
    Lsn horizon_;
};

/// At a capture's start: voids the rows of each table whose load the last run left unfinished.
void abandonCutLoads(const CaptureRun& run);

} // namespace twintrail
