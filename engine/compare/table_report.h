#pragma once

#include "engine/model/position.h"
#include "engine/model/table.h"

namespace twintrail {

/// One table of one task for one apply.
struct ReportKey {
    std::string task;
    std::string apply; ///< Its instance id.
    TableName table;   ///< In the source.
};

/// How far one side has been read.
struct ScanCursor {
    std::string after; ///< The last key read, in that side's spelling.
    bool isDone = false;
};

struct TableReport {
    enum class Stage { Waiting, Scanning, Settling, Done, NotCompared };

    TableName table;
    Stage stage = Stage::Waiting;
    std::uint64_t chunks = 0;   ///< An estimate until the source has been read.
    std::uint64_t captured = 0; ///< Chunks read from the source.
    std::uint64_t applied = 0;  ///< Chunks compared with the target.
    std::uint64_t rows = 0;     ///< Source rows that the last run compared.
    // The store keeps these three in step with the differences.
    std::uint64_t failed = 0;
    std::uint64_t missed = 0;
    std::uint64_t extra = 0;
    std::optional<Timestamp> time; ///< When the last run of it ended.
    /// When the last run began that looked at every row: no sample, no `where`, not incremental.
    std::optional<Timestamp> fullTime;
    std::vector<std::string> notes;

    bool isSampled = false;
    bool isSettled = true; ///< False: a process was not running, so rows in flight may be among the differences.
    bool keyIsUnique = true;
    std::string fingerprint; ///< Of the task, the rules and both tables' columns.
    /// The trail's transactions up to this one are covered by the result.
    std::uint64_t coversUpTo = 0;
    ScanCursor source;
    ScanCursor target;

    bool differs() const { return failed + missed + extra > 0; }
};

struct Difference {
    enum class Kind { Failed, Missed, Extra };

    struct Cell {
        std::string name; ///< The source's.
        /// For people: none for NULL and for a side that lacks the row; bytes as `\x` and hex.
        std::optional<std::string> source;
        std::optional<std::string> target;
    };

    Kind kind = Kind::Failed;
    std::string key;          ///< Canonical.
    std::uint64_t copies = 1; ///< More for twin rows of a table without a key.
    std::string sourceKey;    ///< Encoded, in that side's spelling; the whole row without a key. Empty if unknown.
    std::string targetKey;
    std::vector<Cell> keyCells; ///< With the value in `source`, whichever side has the row.
    std::vector<Cell> cells;    ///< Those that differ, or all of a row that only one side has.
};

/// What the two sides' rows under one key add up to, the source's counted up and the target's down. The sums wrap.
struct Suspect {
    std::string key; ///< Canonical.
    std::int64_t rows = 0;
    std::uint64_t hashLow = 0;
    std::uint64_t hashHigh = 0;
    std::string sourceKey; ///< As in Difference.
    std::string targetKey;

    bool isBalanced() const { return rows == 0 && hashLow == 0 && hashHigh == 0; }
};

} // namespace twintrail
