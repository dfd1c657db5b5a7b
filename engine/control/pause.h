#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace twintrail {

/// Sleeps for that long, but gives true as soon as a stop is requested.
inline bool stopsWithin(std::chrono::milliseconds time, const std::stop_token& stop) {
    std::mutex unshared;
    std::unique_lock lock(unshared);
    return std::condition_variable_any().wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
}

} // namespace twintrail
