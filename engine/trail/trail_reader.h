#pragma once

#include "engine/trail/trail.h"

namespace twintrail {

namespace trailfile {
class RecordCursor;
}

struct TrailEntry {
    enum class Kind {
        Begin,
        Change, ///< `table`, `change`
        Mark,   ///< `markKind`, `markContent`, and `table` unless it is null
        Commit,
    };

    Kind kind = Kind::Begin;
    TransactionHeader transaction; ///< Set at Begin, and kept through Commit.
    TableRef table;                ///< The same object for the same description, also across files and seeks.
    RowChange change;
    std::string_view markKind;
    std::string_view markContent;
};

/// Reads whole, synced transactions in order; one thread at a time. A damaged record is Error(TrailDamaged) with file
/// and offset, a missing file Error(TrailMissing) with its name, once the reader gets there.
class TrailReader {
public:
    /// Touches no file yet. If the trail does not hold `from`, next() throws Error(TrailMissing).
    TrailReader(const Trail& trail, TrailPosition from);
    ~TrailReader();
    TrailReader(TrailReader&&) noexcept;
    TrailReader& operator=(TrailReader&&) noexcept;

    /// Good until the next call. Null at the trail's end, which is never inside a transaction; later calls find more.
    const TrailEntry* next();
    /// After the last Commit that next() gave. It moves on through files that hold no transaction when next() gives
    /// null.
    TrailPosition position() const { return position_; }
    /// Cheap if `to` is a position that this reader passed in its current file.
    void seek(TrailPosition to);

    /// Between transactions. Lets next() give as much of the following one as is written, and null in its middle. Its
    /// Commit still comes only once all of it is synced. If its writer ends first, next() throws Error(TrailMissing),
    /// and all that it gave of the transaction is void. A seek ends this.
    void readAhead();
    /// True until the reader has seen that transaction whole and synced.
    bool isAhead() const;
    /// Brings isAhead() up to date, and throws as next() would. The last entry stays good.
    void lookAtEnd();

private:
    bool nextRecord();
    /// Gives what follows the entry.
    std::string_view decodeEntry(std::string_view in);

    std::unique_ptr<trailfile::RecordCursor> cursor_;
    TrailPosition position_;
    std::string_view rest_; ///< Of the current record.
    std::uint64_t commitsToSkip_ = 0;
    TrailEntry entry_;
};

} // namespace twintrail
