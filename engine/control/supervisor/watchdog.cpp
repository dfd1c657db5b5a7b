#include "engine/control/supervisor/watchdog.h"

#include "engine/control/pause.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace twintrail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr auto inspectionInterval = 500ms;
/// A little above the time for which channels pass over repeats, so that each reminder is sent.
constexpr auto reminderInterval = 61min;

std::optional<Incident> retainedLogTrouble(const Process& capture) {
    const auto limit = static_cast<std::uint64_t>(capture.values().number("sourceretainwarn"));
    const ProcessStatus status = capture.status();
    const std::uint64_t held = status.figures.sourceRetainedBytes.value_or(0);
    if (limit == 0 || held <= limit)
        return std::nullopt;
    return Incident{
        Severity::Warning, "source retains log",
        fmt::format("The source holds {} of log for this capture, and sourceretainwarn is {}. Its disk can fill up.",
                    displayBytes(held), displayBytes(limit)),
        status.phase == Phase::Running
            ? "Look for a long open transaction in the source, and with status for a capture that is paused or behind."
            : fmt::format("Let the capture take the log with run {0}, or give the log up with remove {0}.",
                          capture.key().words())};
}

std::optional<Incident> lagTrouble(const Process& apply, Seconds limit) {
    const ProcessStatus own = apply.status();
    const ProcessStatus capture = apply.capture().status();
    if (own.phase != Phase::Running)
        return std::nullopt;
    const Timestamp now = currentTime();
    const Seconds ownLag = now - own.figures.behindSince.value_or(now);
    const Seconds lag = std::max<Seconds>(ownLag, now - capture.figures.behindSince.value_or(now));
    if (lag <= limit)
        return std::nullopt;
    return Incident{
        Severity::Warning, "lag",
        fmt::format("The target is {:.0f} s behind the source, and lagwarn is {} s.", lag.count(), limit.count()),
        ownLag > limit ? "Look for a lock or a slow statement in the target; status shows what the apply is doing."
                       : "The capture is behind; status shows what it is doing."};
}

std::optional<Incident> connectionTrouble(const Process& apply, Seconds limit,
                                          std::optional<Clock::time_point>& since) {
    const ProcessStatus own = apply.status();
    const bool lacksTarget = own.phase == Phase::Reconnecting;
    if (!lacksTarget && !(own.isActive() && apply.capture().status().phase == Phase::Reconnecting)) {
        since.reset();
        return std::nullopt;
    }
    since = since.value_or(Clock::now());
    if (Clock::now() - *since <= limit)
        return std::nullopt;
    return Incident{Severity::Error, "disconnected",
                    fmt::format("{} for longer than lagwarn, which is {} s.",
                                lacksTarget ? "The apply has been cut off from its target"
                                            : "The apply's capture has been cut off from the source",
                                limit.count()),
                    "It keeps trying; status shows the last error."};
}

} // namespace

Watchdog::Watchdog(const Supervisor& supervisor, Log& log)
    : supervisor_(supervisor), log_(log), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Watchdog::work(const std::stop_token& stop) {
    while (!stopsWithin(inspectionInterval, stop)) {
        const Supervisor::Processes processes = supervisor_.all();
        for (const auto& process : processes)
            inspect(process, watched_[process]);
        forgetRemoved(processes);
    }
    forgetRemoved({});
}

void Watchdog::inspect(const std::shared_ptr<Process>& process, Watched& watched) {
    std::vector<std::optional<Incident>> troubles;
    if (process->key().role == Role::Capture) {
        if (!watched.gauge)
            watched.gauge = std::make_unique<RetainedLogGauge>(process, log_);
        watched.gauge->tend();
        troubles = {retainedLogTrouble(*process)};
    } else if (const Seconds limit = process->values().duration("lagwarn"); limit > 0s) {
        troubles = {lagTrouble(*process, limit), connectionTrouble(*process, limit, watched.disconnectedSince)};
    }
    const auto before = std::exchange(watched.lastRaised, {});
    for (const std::optional<Incident>& trouble : troubles) {
        if (!trouble)
            continue;
        const auto last = before.find(trouble->topic);
        const bool isDue = last == before.end() || Clock::now() - last->second > reminderInterval;
        if (isDue)
            process->raise(*trouble);
        watched.lastRaised[trouble->topic] = isDue ? Clock::now() : last->second;
    }
}

// A gauge stays until its measurement has ended, so that this thread waits for no database.
void Watchdog::forgetRemoved(const Supervisor::Processes& processes) {
    std::erase_if(watched_, [&](const auto& entry) {
        if (std::ranges::count(processes, entry.first) > 0)
            return false;
        const auto& gauge = entry.second.gauge;
        if (gauge)
            gauge->cancel();
        return !gauge || !gauge->isMeasuring();
    });
}

} // namespace twintrail
