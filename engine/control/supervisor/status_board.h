#pragma once

#include "engine/control/supervisor/error_policy.h"
#include "engine/control/supervisor/log.h"
#include "engine/control/supervisor/process_status.h"
#include "engine/workspace/workspace.h"

#include <atomic>

namespace twintrail {

/// Where one process and its supervisor report: the status in memory, the log and the incidents. Thread-safe, and
/// reading the status never waits for a disk.
class StatusBoard final : public ProcessMonitor {
public:
    StatusBoard(Workspace& workspace, const ProcessRecord& record);

    ProcessStatus status() const;
    void setDebugLevel(int level) { debugLevel_ = level; }

    void publish(const ProcessFigures& figures) override;
    void log(std::string_view text, int level = 0) override;
    void raise(const Incident& incident) override;

    /// The incidents that the process raised while it last started. Only the first caller gets them.
    std::vector<std::string> takeStartWarnings();

    void showStarting();
    void showRunning();
    /// Also logs it and raises an incident.
    void showFailure(const Failure& failure, RetryPolicy::Step next);
    /// A failure's message stays, for whoever mends it.
    void showStopped();
    void showReset();
    /// An earlier failure and its restarts stay.
    void showRefusedReset(const Failure& refusal);
    /// For what a command learns or orders while the process is not running.
    void amend(const std::function<void(ProcessStatus&)>& change);

private:
    void record(const Incident& incident, bool failedForGood = false);
    void enter(Phase phase);

    Workspace& workspace_;
    const ProcessKey key_;
    Log log_;
    std::atomic<int> debugLevel_ = 0;
    mutable std::mutex mutex_;
    ProcessStatus status_;
    std::vector<std::string> startWarnings_;
};

} // namespace twintrail
