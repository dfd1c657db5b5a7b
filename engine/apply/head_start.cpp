#include "engine/apply/head_start.h"

#include "engine/model/cancellation.h"

namespace twintrail {
namespace {

/// Enough for the sync that follows the transaction's last row.
constexpr std::chrono::milliseconds leastPatience{250};

/// Any other entry can commit on the way, take strong locks, or act outside the target.
bool mayComeEarly(const TrailEntry& entry) {
    if (entry.kind != TrailEntry::Kind::Change)
        return entry.kind == TrailEntry::Kind::Begin;
    return entry.change.operation != Operation::Truncate && entry.change.operation != Operation::Load;
}

} // namespace

const TrailEntry* HeadStart::next() {
    const TrailEntry* entry = reader_.next();
    while (reader_.isAhead() && !(entry && mayComeEarly(*entry))) {
        flush_();
        const std::uint64_t version = trail_.end().version;
        if (entry)
            reader_.lookAtEnd();
        else if (entry = reader_.next(); entry)
            continue;
        if (reader_.isAhead())
            awaitCapture(version);
    }
    return entry;
}

void HeadStart::awaitCapture(std::uint64_t version) {
    const Clock::time_point now = Clock::now();
    const Clock::duration worked = now - began_ - waited_;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(leastPatience + worked - waited_);
    if (left.count() <= 0)
        throw Error(ErrorKind::TrailMissing, "The source sends the transaction more slowly than the target takes it.");
    trail_.waitBeyond(version, left, stop_);
    waited_ += Clock::now() - now;
    throwIfStopped(stop_);
}

} // namespace twintrail
