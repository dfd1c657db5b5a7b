#pragma once

#include "engine/apply/cascade_writer.h"
#include "engine/apply/change_router.h"
#include "engine/apply/head_start.h"
#include "engine/apply/load_steps.h"

namespace twintrail {

/// One transaction of the target: whole transactions that are in the trail already, and the checkpoint after them.
/// Only loaded rows, which have no commit of their own, may be cut in the middle of a trail transaction.
/// Where the target's DDL commits by itself, the checkpoint also commits before it, and counts the entries done.
class Batch {
public:
    /// The reader stands at the session's position, before a transaction that is whole or that it reads ahead.
    Batch(ApplySession& session, TrailReader& reader, FigureBoard& board, const BatchOrder& order);

    /// After an Error, roll the session back and put the reader back.
    void run(Durability durability);

    const BatchExtent& extent() const { return extent_; }
    const ChangeCounts& counts() const { return counts_; }
    /// The id of the Alignment at which it ended; empty if none.
    const std::string& alignment() const { return alignment_; }
    bool metCollisions() const { return metCollisions_; }

private:
    using Clock = std::chrono::steady_clock;

    /// False if the batch must end.
    bool takeTransaction();
    void beginTransaction(const TransactionHeader& header);
    bool takeChange(const TableRef& table, const RowChange& change);
    bool takeLoadedRow(const TableRef& table, const RowChange& change);
    void write(const TableRef& table, const RowChange& change);
    void takeMark(const TrailEntry& entry);
    void finishTransaction();
    bool isFull() const;
    /// Between transactions, and false if the batch should end. For a ChangeLog it waits for the next.
    bool awaitMore();
    bool isInAtomicLoad() const;

    static std::vector<MaskList> masksOf(const std::vector<LoadRequest>& requests);
    void takeLoadMark(const TrailEntry& entry);
    void takeOverwrite(const TrailEntry& entry);
    void takeCascade(std::string_view content);
    void awaitLoad(const LoadRequest& request);
    void takeSchemaChange(std::string_view content);
    bool awaitsLoadOf(const TableSchema& table) const;
    bool passesOver(const TableRef& table) const;
    /// Runs a step that may commit on the way, with a state that covers the entries before the present one.
    void mayCommit(const std::function<void()>& step);
    void writeTruncates(bool endsTransaction);
    Treatment treatmentOf(const TableSchema& table, Operation operation) const;
    const Resolution* resolution() const;
    /// Gives an Error of `step` the place at which it happened.
    void blaming(const TransactionError::Place& place, const std::function<void()>& step) const;
    std::string adviceOnForeignKey(const Error& error) const;

    ApplySession& session_;
    const ApplySettings& settings_;
    ApplyState& state_;
    TrailReader& reader_;
    FigureBoard& board_;
    BatchOrder order_;
    ChangeRouter router_;
    HeadStart headStart_;
    LoadSteps loadSteps_;
    CascadeWriter cascades_;

    BatchExtent extent_;
    ChangeCounts counts_;
    ChangeCounts committedCounts_; ///< Those that a failure of the batch does not undo.
    bool metCollisions_ = false;
    std::string alignment_;
    bool tookRequest_ = false;
    std::uint64_t firstFile_ = state_.position.file;
    Clock::time_point began_ = Clock::now();
    std::vector<MaskList> awaitedMasks_;

    // Of the trail transaction that is being read.
    TransactionHeader header_;
    bool isForOthers_ = false;
    std::uint64_t entriesRead_ = 0;
    std::uint64_t rowsInTransaction_ = 0;
    std::uint64_t skippedStatements_ = 0;
    std::set<TableName> hidden_;
    std::vector<TableRef> truncates_;
    std::vector<BeginningLoad> beginningLoads_;
};

} // namespace twintrail
