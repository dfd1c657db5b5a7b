#include "engine/trail/record_cursor.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace twintrail::trailfile {
namespace {

constexpr std::uint64_t landmarkSpacing = std::uint64_t{32} << 10;

Error foreignPosition(const Folder& folder, TrailPosition position) {
    return {ErrorKind::TrailMissing,
            fmt::format("The trail does not hold the position after its transaction {} in file {}.",
                        position.transaction, folder.pathOf(position.file).string()),
            "Restore the trail's newest files, or reset the process to a position that the trail holds."};
}

} // namespace

void RecordCursor::seek(TrailPosition to) {
    from_ = to;
    // What was learnt ahead may since have been cut off.
    if (std::exchange(ahead_, std::nullopt) || !file_ || to.file > file() || to.transaction < file_->header().begun() ||
        to.transaction > end_.visible.position.transaction) {
        file_.reset();
        return;
    }
    const auto landmark = std::prev(std::partition_point(
        landmarks_.begin(), landmarks_.end(), [&](const Landmark& at) { return at.transactions <= to.transaction; }));
    file_->moveTo(landmark->offset);
    transactions_ = landmark->transactions;
}

void RecordCursor::readAhead(std::uint64_t transaction) {
    ahead_ = {transaction, store_.end().withdrawals};
    lookAtEnd();
}

void RecordCursor::lookAtEnd() {
    end_ = store_.end();
    if (ahead_ && ahead_->withdrawals != end_.withdrawals)
        throw Error(ErrorKind::TrailMissing, "The capture stopped in the middle of the transaction.");
    if (ahead_ && ahead_->transaction <= end_.visible.position.transaction)
        ahead_.reset();
}

std::optional<RecordCursor::Entries> RecordCursor::next() {
    while (const std::optional<std::uint64_t> limit = reachRecord()) {
        recordPlace_ = file_->place();
        const Record record = file_->read(*limit);
        // After the read, as a later writer's record in the same place would pass its checksum too.
        if (ahead_)
            lookAtEnd();
        const std::uint64_t before = transactions_;
        const std::uint64_t lastInside = record.summary ? record.summary->transactions : before + 1;
        try {
            learn(record);
            if (record.summary)
                transactions_ = lastInside;
            if (lastInside > from_.transaction && !record.entries.empty())
                return Entries{expandEntries(record, expanded_), std::max(from_.transaction, before) - before};
        } catch (const Error& error) {
            file_->moveTo(recordPlace_.offset);
            transactions_ = before;
            throw damaged(error.what());
        }
    }
    return std::nullopt;
}

const TableRef& RecordCursor::table(std::uint64_t number) const {
    if (number == 0 || number > tables_.size())
        throw Error(ErrorKind::TrailDamaged, "An entry names a table that the file does not describe.");
    return tables_[number - 1];
}

/// Moves on to the file that holds the next record, and gives the offset up to which that file may be read.
std::optional<std::uint64_t> RecordCursor::reachRecord() {
    if (!file_ && !openFirstFile())
        return std::nullopt;
    if (file_->place() >= readableEnd())
        lookAtEnd();
    const Place end = readableEnd();
    while (file() < end.file) {
        if (!finalSize_)
            finalSize_ = file_->file().size();
        if (file_->place().offset < *finalSize_)
            return finalSize_;
        openNextFile();
    }
    return file_->place() < end ? std::optional(end.offset) : std::nullopt;
}

bool RecordCursor::openFirstFile() {
    lookAtEnd();
    const TrailPosition last = end_.visible.position;
    // Waiting for the trail to get there would skip, unseen, whatever is written up to it.
    if (from_.file > last.file || from_.transaction > last.transaction)
        throw foreignPosition(store_.folder(), from_);
    if (end_.place.file == 0)
        return false;
    auto first = std::make_unique<FileReader>(store_.folder(), from_.file, end_.visible.trailId);
    if (first->header().begun() > from_.transaction)
        throw foreignPosition(store_.folder(), from_);
    enter(std::move(first));
    return true;
}

void RecordCursor::openNextFile() {
    auto following = std::make_unique<FileReader>(store_.folder(), file() + 1, end_.visible.trailId);
    const FileHeader& header = following->header();
    if (header.previousFileBytes != file_->place().offset || header.resume.summary.transactions != transactions_) {
        finalSize_.reset();
        throw store_.folder().damaged(file_->place(),
                                      fmt::format("It ends there, but the next file goes on from "
                                                  "offset {} and transaction {}.",
                                                  header.previousFileBytes, header.resume.summary.transactions));
    }
    enter(std::move(following));
}

void RecordCursor::enter(std::unique_ptr<FileReader> file) {
    file_ = std::move(file);
    finalSize_.reset();
    transactions_ = file_->header().resume.summary.transactions;
    learntUpTo_ = file_->place().offset;
    landmarks_.assign(1, {learntUpTo_, transactions_});
    tables_.clear();
}

/// Notes the tables and the landmark of the record that was just read, unless it was read before a seek.
void RecordCursor::learn(const Record& record) {
    const std::uint64_t recordEnd = file_->place().offset;
    if (recordEnd <= learntUpTo_)
        return;
    for (std::string_view rest = record.tables; !rest.empty();) {
        const std::string_view description = takeSized(rest);
        TableRef& table = tablesByDescription_[std::string(description)];
        if (!table)
            table = std::make_shared<const TableSchema>(parseTable(description));
        tables_.push_back(table);
    }
    if (record.summary && recordEnd - landmarks_.back().offset >= landmarkSpacing)
        landmarks_.push_back({recordEnd, record.summary->transactions});
    learntUpTo_ = recordEnd;
}

} // namespace twintrail::trailfile
