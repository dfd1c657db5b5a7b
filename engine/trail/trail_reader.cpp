#include "engine/trail/trail_reader.h"

#include "engine/trail/record_cursor.h"

namespace twintrail {

using trailfile::EntryTag;

TrailReader::TrailReader(const Trail& trail, TrailPosition from)
    : cursor_(std::make_unique<trailfile::RecordCursor>(trail.store())) {
    seek(from);
}

TrailReader::~TrailReader() = default;
TrailReader::TrailReader(TrailReader&&) noexcept = default;
TrailReader& TrailReader::operator=(TrailReader&&) noexcept = default;

const TrailEntry* TrailReader::next() {
    while (!rest_.empty() || nextRecord()) {
        try {
            rest_ = decodeEntry(rest_);
        } catch (const Error& error) {
            throw cursor_->damaged(error.what());
        }
        const bool isCommit = entry_.kind == TrailEntry::Kind::Commit;
        if (commitsToSkip_ > 0) {
            commitsToSkip_ -= isCommit ? 1 : 0;
            continue;
        }
        if (isCommit)
            position_ = {cursor_->file(), position_.transaction + 1};
        return &entry_;
    }
    if (!isAhead())
        position_.file = cursor_->file();
    return nullptr;
}

void TrailReader::seek(TrailPosition to) {
    cursor_->seek(to);
    position_ = to;
    rest_ = {};
}

void TrailReader::readAhead() {
    cursor_->readAhead(position_.transaction + 1);
}

bool TrailReader::isAhead() const {
    return cursor_->isAhead();
}

void TrailReader::lookAtEnd() {
    cursor_->lookAtEnd();
}

bool TrailReader::nextRecord() {
    const auto entries = cursor_->next();
    if (entries) {
        rest_ = entries->bytes;
        commitsToSkip_ = entries->commitsToSkip;
    }
    return entries.has_value();
}

std::string_view TrailReader::decodeEntry(std::string_view in) {
    const auto tag = static_cast<std::uint8_t>(in.front());
    in.remove_prefix(1);
    if (tag <= static_cast<std::uint8_t>(Operation::Load)) {
        entry_.kind = TrailEntry::Kind::Change;
        entry_.table = cursor_->table(takeVarint(in));
        entry_.change = {static_cast<Operation>(tag), takeSized(in), takeSized(in)};
        return in;
    }
    switch (static_cast<EntryTag>(tag)) {
    case EntryTag::Begin:
        entry_.kind = TrailEntry::Kind::Begin;
        trailfile::takeTransactionHeader(in, entry_.transaction);
        return in;
    case EntryTag::Mark: {
        entry_.kind = TrailEntry::Kind::Mark;
        const std::uint64_t table = takeVarint(in);
        entry_.table = table == 0 ? nullptr : cursor_->table(table);
        entry_.markKind = takeSized(in);
        entry_.markContent = takeSized(in);
        return in;
    }
    case EntryTag::Commit:
        entry_.kind = TrailEntry::Kind::Commit;
        return in;
    }
    throw Error(ErrorKind::TrailDamaged, "An entry is of an unknown kind.");
}

} // namespace twintrail
