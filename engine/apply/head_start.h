#pragma once

#include "engine/trail/trail_reader.h"

#include <functional>

namespace twintrail {

/// Feeds a batch whose reader is ahead, so that the target works on a large transaction while the source still sends
/// it. The batch cannot commit before the transaction is synced, as only then does its Commit come.
///
/// The target's locks are held meanwhile, so its waits for the capture are bounded, each and in all. Beyond that it
/// throws Error(TrailMissing), and the batch is to be rolled back.
class HeadStart {
public:
    /// `flush` gives the target something to do before a wait.
    HeadStart(const Trail& trail, TrailReader& reader, std::stop_token stop, std::function<void()> flush)
        : trail_(trail), reader_(reader), stop_(std::move(stop)), flush_(std::move(flush)) {}

    /// As TrailReader::next(), but never null inside a transaction.
    const TrailEntry* next();

private:
    using Clock = std::chrono::steady_clock;

    void awaitCapture(std::uint64_t version);

    const Trail& trail_;
    TrailReader& reader_;
    std::stop_token stop_;
    std::function<void()> flush_;
    Clock::time_point began_ = Clock::now();
    Clock::duration waited_{};
};

} // namespace twintrail
