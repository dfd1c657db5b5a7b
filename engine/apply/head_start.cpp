#include "engine/apply/head_start.h"

#include "engine/model/cancellation.h"

#include <algorithm>

namespace twintrail {
namespace {

/// Enough for the sync that follows the transaction's last row.
constexpr std::chrono::milliseconds leastPatience{250};
/// A source that is slower than this shows it early, when there is little to roll back.
constexpr int waitsForEachWork = 3;
constexpr std::chrono::milliseconds longestSilence{5000};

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
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(leastPatience + waitsForEachWork * worked - waited_);
    trail_.waitBeyond(version, std::min(left, longestSilence), stop_);
    waited_ += Clock::now() - now;
    throwIfStopped(stop_);
    if (trail_.end().version == version)
        throw Error(ErrorKind::TrailMissing, "The source sends the transaction more slowly than the target takes it.");
}

} // namespace twintrail
