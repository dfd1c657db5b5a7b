#pragma once

#include "engine/workspace/file_lock.h"
#include "engine/workspace/process_record.h"

#include <optional>
#include <set>

namespace twintrail {

/// While it lives, an engine that starts in the workspace runs exactly these processes, whatever their `autostart`.
/// It counts only under its lock, so a holder that is killed leaves nothing in force.
class StartList {
public:
    /// Throws Error(Refused) if the workspace has one already, or Error(Storage).
    StartList(const std::filesystem::path& workspace, const std::set<ProcessKey>& processes);
    ~StartList();
    StartList(const StartList&) = delete;
    StartList& operator=(const StartList&) = delete;

    /// None if `autostart` decides.
    static std::optional<std::set<ProcessKey>> inForce(const std::filesystem::path& workspace);

private:
    FileLock lock_;
    std::filesystem::path file_;
};

} // namespace twintrail
