#include "engine/control/supervisor/process.h"

#include "engine/control/parameters/process_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/loops.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"
#include "engine/model/cancellation.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

/// Changes whenever the status is worth a write to the disk; the time spent waiting alone is not.
std::string progressOf(ProcessStatus status, std::uint64_t durableFile) {
    if (status.isActive())
        status.figures.waiting = status.figures.processing = status.figures.loading = {};
    return serializeStatus(status) + std::to_string(durableFile);
}

} // namespace

Process::Process(const Supervisor& supervisor, ProcessRecord record, std::shared_ptr<Process> capture, JobRunner runJob)
    : supervisor_(supervisor), workspace_(supervisor.workspace()), key_(record.key), capture_(std::move(capture)),
      hub_(capture_ ? capture_->hub_ : std::make_shared<TrailHub>(workspace_.trailFolder(record.captureName))),
      runJob_(std::move(runJob)), board_(workspace_, record), record_(std::move(record)),
      savedProgress_(progressOf(board_.status(), record_.durableFile)) {
    holdTrail(record_.durableFile);
    for (const LoadRequest& request : board_.status().pendingLoads)
        hub_->requestLoad(request);
}

ProcessRecord Process::record() const {
    const std::scoped_lock lock(recordMutex_);
    return record_;
}

LastComparison Process::lastComparison() const {
    const std::scoped_lock lock(recordMutex_);
    return lastComparison_;
}

void Process::setLastComparison(LastComparison last) {
    const std::scoped_lock lock(recordMutex_);
    lastComparison_ = std::move(last);
}

Values Process::valuesWithSecrets() const {
    ProcessRecord stored = record();
    stored.parameters.merge(workspace_.secrets().read(stored.instance));
    return Values(std::move(stored.parameters));
}

void Process::setParameters(ParameterValues values) {
    const std::string instance = record().instance;
    const ParameterValues oldSecrets = workspace_.secrets().read(instance);
    workspace_.secrets().write(instance, takeSecrets(values));
    try {
        workspace_.processes().setParameters(instance, values);
    } catch (const Error&) {
        workspace_.secrets().write(instance, oldSecrets);
        throw;
    }
    {
        const std::scoped_lock lock(recordMutex_);
        record_.parameters = std::move(values);
    }
    // For a reader that is enrolled already, only the days change.
    holdTrail(1);
}

void Process::restoreDefault(const std::string& name) {
    ProcessRecord stored = record();
    stored.parameters.erase(name);
    workspace_.processes().setParameters(stored.instance, stored.parameters);
    const std::scoped_lock lock(recordMutex_);
    record_.parameters = std::move(stored.parameters);
}

std::shared_ptr<ProcessRunner> Process::start(bool attended) {
    const std::scoped_lock lock(controlMutex_);
    if (retired_)
        throw Error(ErrorKind::Refused, fmt::format("{} has been removed.", capitalised(key_.text())));
    if (const ProcessStatus now = status(); now.isActive() && runner_ && !runner_->isStopping()) {
        if (now.phase == Phase::Reconnecting)
            runner_->hurry();
        return runner_;
    }
    endRunner();
    board_.showStarting();
    runner_ = std::make_shared<ProcessRunner>(
        ProcessRunner::Subject{.run = [this](const auto& stop, const auto& started) { runOnce(stop, started); },
                               .values = [this] { return values(); },
                               .saveStatus = [this] { save(); }},
        board_, attended);
    return runner_;
}

void Process::requestStop() {
    const std::scoped_lock lock(controlMutex_);
    if (runner_)
        runner_->requestStop();
}

void Process::stop() {
    const std::scoped_lock lock(controlMutex_);
    endRunner();
    if (const ProcessStatus now = status(); now.isActive() || now.phase == Phase::Failed)
        board_.showStopped();
    save();
}

void Process::shutDown() {
    const std::scoped_lock lock(controlMutex_);
    endRunner();
    if (status().isActive())
        board_.showStopped();
    save();
}

void Process::retire(const std::function<void()>& release) {
    const std::scoped_lock lock(controlMutex_);
    requireInactive();
    endRunner();
    // A pending restart would have raced with the release.
    if (const ProcessStatus now = status(); now.isActive() || now.nextAttempt)
        board_.showStopped();
    release();
    retired_ = true;
}

void Process::requireInactive() const {
    if (status().isActive())
        throw Error(ErrorKind::Refused, fmt::format("{} is running.", capitalised(key_.text())),
                    fmt::format("Stop it first: stop {}", key_.words()));
}

void Process::save() {
    try {
        saveOrThrow();
    } catch (const std::exception& error) {
        board_.log(fmt::format("The status was not saved. {}", error.what()));
    }
}

void Process::saveOrThrow() {
    const std::scoped_lock lock(saveMutex_);
    const std::string instance = record().instance;
    ProcessStatus now = status();
    now.pendingLoads = capture_ ? std::vector<LoadRequest>() : hub_->link.loadRequests();
    const std::uint64_t durableFile = capture_ ? hub_->retention.durableFile(instance) : 1;
    std::string progress = progressOf(now, durableFile);
    if (progress == savedProgress_)
        return;
    workspace_.processes().saveProgress(instance, serializeStatus(now), durableFile);
    savedProgress_ = std::move(progress);
}

void Process::runOnce(const std::stop_token& stop, const std::function<void()>& started) {
    std::unique_lock lock(databaseMutex_, std::defer_lock);
    while (!lock.try_lock())
        sleepUnlessStopped(std::chrono::milliseconds(10), stop);
    throwIfStopped(stop);
    board_.setDebugLevel(static_cast<int>(values().number("debuglevel")));
    const auto onStart = [&] {
        markAsRun();
        started();
    };
    if (capture_)
        runApply(settingsOfApply(), contextOfApply(), stop, onStart);
    CaptureSettings settings = captureSettings(record(), valuesWithSecrets());
    settings.reset = status().pendingReset;
    const Loops loops(supervisor_, *this);
    runCapture(settings, {hub_->trail, hub_->retention, hub_->link, board_, runJob_, &hub_->alignments, &loops}, stop,
               onStart);
}

ApplySettings Process::settingsOfApply() const {
    ApplySettings settings = applySettings(record(), valuesWithSecrets(), connectorOf(capture_->values()));
    settings.captureInstance = capture_->record().instance;
    settings.captureConnection = {capture_->record().parameters};
    const Values capture = capture_->values();
    settings.captureTables = {capture.masks("dmlinclude"), capture.masks("dmlexclude")};
    settings.needsOwnLoad = capture.has("loadinclude") && Loops(supervisor_, *capture_).leftOutWritesFor(*this);
    settings.needsSignature = [this](const TableName& table) {
        return Loops::needsSignature(supervisor_, *this, table);
    };
    return settings;
}

ApplyContext Process::contextOfApply() {
    return {hub_->trail,
            hub_->retention,
            board_,
            [this](const LoadRequest& request) { hub_->requestLoad(request); },
            [this](const RereadRequest& request) { hub_->requestReread(request); },
            &link_,
            &hub_->alignments};
}

void Process::markAsRun() {
    const ProcessRecord stored = record();
    if (stored.hasRunBefore)
        return;
    workspace_.processes().markAsRun(stored.instance);
    const std::scoped_lock lock(recordMutex_);
    record_.hasRunBefore = true;
}

void Process::holdTrail(std::uint64_t durableFile) {
    if (capture_)
        hub_->retention.enrol(record().instance, durableFile, static_cast<int>(values().number("cleanuptrail")));
}

void Process::endRunner() {
    if (runner_)
        std::exchange(runner_, nullptr)->stop();
}

} // namespace twintrail
