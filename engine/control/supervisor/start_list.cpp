#include "engine/control/supervisor/start_list.h"

#include "engine/model/error.h"

#include <fmt/core.h>

#include <fstream>

namespace twintrail {
namespace {

constexpr const char* startLockName = "start.lock";
constexpr const char* startListName = "start.list";

} // namespace

// It is not synced, as its lock does not outlast a crash either.
StartList::StartList(const std::filesystem::path& workspace, const std::set<ProcessKey>& processes)
    : lock_(workspace / startLockName), file_(workspace / startListName) {
    if (!lock_.tryLock())
        throw Error(ErrorKind::Refused, fmt::format("The engine is being replaced by {}.", lock_.holder()),
                    "Try again once that has finished.");
    std::ofstream list(file_);
    for (const ProcessKey& key : processes)
        list << roleName(key.role) << ' ' << key.id << '\n';
    if (!list.flush())
        throw Error(ErrorKind::Storage, fmt::format("{} cannot be written.", file_.string()),
                    "Check the free space and the rights of the workspace's disk.");
}

StartList::~StartList() {
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
}

std::optional<std::set<ProcessKey>> StartList::inForce(const std::filesystem::path& workspace) {
    std::ifstream list(workspace / startListName);
    if (!list || !FileLock(workspace / startLockName).isHeldByAnother())
        return std::nullopt;
    std::set<ProcessKey> processes;
    std::string role;
    for (int id = 0; list >> role >> id;)
        processes.insert({roleNamed(role), id});
    return processes;
}

} // namespace twintrail
