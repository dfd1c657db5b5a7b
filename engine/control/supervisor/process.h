#pragma once

#include "engine/apply/apply_link.h"
#include "engine/apply/apply_process.h"
#include "engine/capture/capture_process.h"
#include "engine/control/supervisor/process_runner.h"
#include "engine/control/supervisor/timeline.h"
#include "engine/control/supervisor/trail_hub.h"

namespace twintrail {

class Supervisor;

/// What is known of an apply's target from the latest result of each table.
struct LastComparison {
    std::optional<Timestamp> time;
    bool isEqual = false; ///< Every table is compared to its end, and none differs.
    bool isSampled = false;
    std::uint64_t differingRows = 0;
    std::string differences; ///< In words and without row values; empty if there are none.
};

/// One capture or apply of the workspace, running or not. Thread-safe; the const members never wait for a command.
class Process {
public:
    /// `capture` is null for a capture itself. An apply holds the trail from now on.
    Process(const Supervisor& supervisor, ProcessRecord record, std::shared_ptr<Process> capture, JobRunner runJob);

    ProcessKey key() const { return key_; }
    ProcessRecord record() const;
    /// Without secrets.
    Values values() const { return Values(record().parameters); }
    Values valuesWithSecrets() const;
    ProcessStatus status() const { return board_.status(); }
    /// An apply's capture, or a capture itself.
    const Process& capture() const { return capture_ ? *capture_ : *this; }
    TrailHub& hub() const { return *hub_; }
    Timeline& timeline() { return timeline_; }

    /// Stores them all, secrets included. Each run, restart and reconnection reads them anew.
    void setParameters(ParameterValues values);
    /// Of one parameter that is no secret. Needs Workspace::lockSettings().
    void restoreDefault(const std::string& name);

    /// Leaves an active process alone. The caller can await the start on the result.
    std::shared_ptr<ProcessRunner> start(bool attended);
    Warnings takeStartWarnings() { return board_.takeStartWarnings(); }
    /// So that several processes can wind down together; stop() or shutDown() must follow.
    void requestStop();
    void stop();
    /// As stop(), but a failed process stays failed.
    void shutDown();
    /// Refused while it is active. Unless `release` throws, the process can never run again.
    void retire(const std::function<void()>& release);

    void raise(const Incident& incident) { board_.raise(incident); }
    /// For a capture that is not running, and so does not measure it itself.
    void noteRetainedBytes(std::uint64_t bytes);

    /// Refused while it is active. Calls `move` while no run can begin; then the process is stopped, as reset.
    /// Waits for another command that uses its database, or throws Error(Cancelled).
    void reset(const std::function<void()>& move, const std::stop_token& stop);
    /// Calls `work` while no run can begin, unless one is under way.
    bool unlessBusy(const std::function<void()>& work) const;

    // For a capture. Both are stored, and wait for its next run if need be.
    /// Only inside reset().
    void orderReset(const CaptureReset& reset);
    void orderLoad(const LoadRequest& request);

    // For an apply.
    ApplySettings settingsOfApply() const;
    LastComparison lastComparison() const;
    void setLastComparison(LastComparison last);
    /// On the apply's own session between its batches if it is running, else on a new one.
    void withSession(const Errand& errand, const std::stop_token& stop);
    /// Only inside reset() or unlessBusy().
    void withOwnSession(const Errand& errand, const std::stop_token& stop);
    /// Keeps the trail's files from this one on, also across a crash.
    void holdTrailFrom(std::uint64_t file);

    /// Writes the status and the hold on the trail to the workspace, if they have moved. Never throws.
    void save();

private:
    void runOnce(const std::stop_token& stop, const std::function<void()>& started);
    ApplyContext contextOfApply();
    void saveOrThrow();
    void requireInactive() const;
    void markAsRun();
    void holdTrail(std::uint64_t durableFile);
    void endRunner();

    const Supervisor& supervisor_;
    Workspace& workspace_;
    const ProcessKey key_;
    const std::shared_ptr<Process> capture_;
    const std::shared_ptr<TrailHub> hub_;
    const JobRunner runJob_;
    StatusBoard board_;
    Timeline timeline_;

    mutable std::mutex recordMutex_;
    ProcessRecord record_;
    LastComparison lastComparison_;

    std::mutex saveMutex_;
    std::string savedProgress_;

    mutable std::mutex databaseMutex_; ///< Held by whoever uses the slot or the checkpoint: a run, or a command.
    ApplyLink link_;

    std::mutex controlMutex_; ///< Starting, stopping and retiring take turns. The process's thread never takes it.
    bool retired_ = false;
    std::shared_ptr<ProcessRunner> runner_;
};

} // namespace twintrail
