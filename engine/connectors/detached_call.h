#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace twintrail {

/// For a call that cannot be cancelled. The caller may stop waiting for the result.
template <typename Call>
auto startDetached(Call call) {
    std::packaged_task<std::invoke_result_t<Call>()> task(std::move(call));
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    return result;
}

/// False if the result has not come in time. `throwIfCancelled` is called often meanwhile.
template <typename Outcome>
bool arrivesWithin(const std::future<Outcome>& result, std::chrono::seconds patience,
                   const std::function<void()>& throwIfCancelled) {
    constexpr std::chrono::milliseconds stopLatency{50};
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (result.wait_for(stopLatency) != std::future_status::ready) {
        throwIfCancelled();
        if (std::chrono::steady_clock::now() > deadline)
            return false;
    }
    return true;
}

} // namespace twintrail
