#pragma once

#include "engine/trail/file_reader.h"
#include "engine/trail/store.h"

#include <algorithm>
#include <unordered_map>

namespace twintrail::trailfile {

/// Walks a trail's synced records across files, and knows the tables that they describe.
class RecordCursor {
public:
    struct Entries {
        std::string_view bytes;
        std::uint64_t commitsToSkip = 0; ///< All up to that many commits lies before the position that was sought.
    };

    explicit RecordCursor(Store& store) : store_(store) {}

    /// Touches no file.
    void seek(TrailPosition to);
    /// Those of the next record that has any beyond the position, good until the next call; none at the trail's end.
    std::optional<Entries> next();

    // As in TrailReader.
    void readAhead(std::uint64_t transaction);
    bool isAhead() const { return ahead_.has_value(); }
    void lookAtEnd();

    /// The file that the cursor stands in.
    std::uint64_t file() const { return file_ ? file_->header().number : from_.file; }
    /// By its number in the current file.
    const TableRef& table(std::uint64_t number) const;
    /// Names the record that next() gave last.
    Error damaged(std::string_view reason) const { return store_.folder().damaged(recordPlace_, reason); }

private:
    /// A record of the current file at which reading can begin.
    struct Landmark {
        std::uint64_t offset = 0;
        std::uint64_t transactions = 0;
    };

    struct Ahead {
        std::uint64_t transaction = 0;
        std::uint64_t withdrawals = 0;
    };

    Place readableEnd() const { return ahead_ ? std::max(end_.place, end_.unfinishedEnd) : end_.place; }
    std::optional<std::uint64_t> reachRecord();
    bool openFirstFile();
    void openNextFile();
    void enter(std::unique_ptr<FileReader> file);
    void learn(const Record& record);

    Store& store_;
    Store::End end_;
    std::optional<Ahead> ahead_;
    TrailPosition from_;
    std::unique_ptr<FileReader> file_;
    std::optional<std::uint64_t> finalSize_; ///< Of the current file, once the trail's end has left it.
    Place recordPlace_;
    std::uint64_t transactions_ = 0; ///< Committed before the next record.
    std::vector<Landmark> landmarks_;
    std::uint64_t learntUpTo_ = 0;
    std::vector<TableRef> tables_;
    std::unordered_map<std::string, TableRef> tablesByDescription_;
    std::string expanded_;
};

} // namespace twintrail::trailfile
