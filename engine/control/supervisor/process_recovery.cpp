// The members of Process through which a command reaches its position, checkpoint and quarantine.

#include "engine/apply/apply_session.h"
#include "engine/control/supervisor/process.h"
#include "engine/model/cancellation.h"

namespace twintrail {
namespace {

constexpr std::chrono::milliseconds pollInterval(10);

} // namespace

void Process::noteRetainedBytes(std::uint64_t bytes) {
    board_.amend([&](ProcessStatus& status) { status.figures.sourceRetainedBytes = bytes; });
}

bool Process::unlessBusy(const std::function<void()>& work) const {
    const std::unique_lock lock(databaseMutex_, std::try_to_lock);
    if (lock)
        work();
    return lock.owns_lock();
}

void Process::reset(const std::function<void()>& move, const std::stop_token& stop) {
    const std::scoped_lock lock(controlMutex_);
    const auto moveAndCancelRestarts = [&] {
        move();
        if (runner_)
            runner_->requestStop();
    };
    for (bool done = false; !done;) {
        requireInactive();
        try {
            done = unlessBusy(moveAndCancelRestarts);
        } catch (const Error&) {
            board_.showRefusedReset(currentFailure());
            save();
            throw;
        }
        if (!done)
            sleepUnlessStopped(pollInterval, stop);
    }
    endRunner();
    board_.showReset();
    saveOrThrow();
}

void Process::orderReset(const CaptureReset& reset) {
    board_.amend([&](ProcessStatus& status) { status.pendingReset = reset; });
}

void Process::orderLoad(const LoadRequest& request) {
    hub_->requestLoad(request);
    saveOrThrow();
}

void Process::withSession(const Errand& errand, const std::stop_token& stop) {
    // Between the two, a run may be connecting or winding down.
    while (!link_.send(errand, stop) && !unlessBusy([&] { withOwnSession(errand, stop); }))
        sleepUnlessStopped(pollInterval, stop);
    save();
}

void Process::withOwnSession(const Errand& errand, const std::stop_token& stop) {
    const ApplySettings settings = settingsOfApply();
    const ApplyContext context = contextOfApply();
    ApplySession session(settings, context, stop);
    errand(session);
    board_.amend([&](ProcessStatus& status) { session.describe(status.figures); });
    if (session.hasCheckpoint()) {
        hub_->retention.reportApplied(settings.instance, session.state().position);
        hub_->retention.reportDurable(settings.instance, session.state().position.file);
    }
}

void Process::holdTrailFrom(std::uint64_t file) {
    const std::string instance = record().instance;
    hub_->retention.reportDurable(instance, std::min(file, hub_->retention.durableFile(instance)));
    saveOrThrow();
}

} // namespace twintrail
