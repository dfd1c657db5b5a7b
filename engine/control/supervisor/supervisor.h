#pragma once

#include "engine/control/supervisor/process.h"

class QThreadPool;

namespace twintrail {

class Comparer;
class Notifier;
class Watchdog;

/// The processes of a workspace. Thread-safe; add(), alter() and remove() need Workspace::lockSettings().
class Supervisor {
public:
    using Processes = std::vector<std::shared_ptr<Process>>;

    /// Reads the processes, and runs nothing.
    explicit Supervisor(Workspace& workspace);
    /// Stops every process.
    ~Supervisor();
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;

    /// For the holder of the engine's lock: begins autostart, or follows a StartList. From now on it cleans up trails,
    /// saves statuses, watches the limits of each process, starts the comparisons that are due and sends notifications.
    void serve();
    bool isServing() const { return housekeeper_.joinable(); }
    Workspace& workspace() const { return workspace_; }
    Notifier& notifier() const { return *notifier_; }

    /// Captures first, each kind by id.
    Processes all() const;
    /// Null if there is none.
    std::shared_ptr<Process> find(ProcessKey key) const;
    /// Throws Error(Refused), listing those that exist.
    std::shared_ptr<Process> get(ProcessKey key) const;
    /// Ignores letter case. Null if there is none.
    std::shared_ptr<Process> findCapture(const std::string& name) const;
    Processes appliesOf(const Process& capture) const;
    /// That of a capture, or of an apply's capture. Throws Error(Refused) if it has been removed.
    std::shared_ptr<Comparer> comparerOf(const Process& process) const;
    /// By their capture's id.
    std::vector<std::shared_ptr<Comparer>> comparers() const;

    /// `values` include the secrets.
    std::shared_ptr<Process> add(ProcessKey key, const std::string& captureName, ParameterValues values);
    void alter(Process& process, ParameterValues values);
    /// Calls `release` for what it holds in its database, then deletes what it has in the workspace.
    void remove(Process& process, const std::function<void()>& release);

private:
    std::shared_ptr<Process> adopt(ProcessRecord record);
    void keepHouse(const std::stop_token& stop);

    Workspace& workspace_;
    Log log_;
    std::unique_ptr<QThreadPool> jobs_;
    /// Without a bound: a comparison's two readers wait for each other, and a capture has one comparison at a time.
    std::unique_ptr<QThreadPool> readers_;
    mutable std::mutex mutex_;
    std::map<ProcessKey, std::shared_ptr<Process>> processes_;
    std::map<ProcessKey, std::shared_ptr<Comparer>> comparers_;
    std::unique_ptr<Notifier> notifier_;
    std::unique_ptr<Watchdog> watchdog_;
    std::jthread housekeeper_;
};

} // namespace twintrail
