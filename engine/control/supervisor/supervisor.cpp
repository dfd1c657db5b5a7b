#include "engine/control/supervisor/supervisor.h"

#include "engine/control/compare/comparer.h"
#include "engine/control/parameters/process_values.h"
#include "engine/control/pause.h"
#include "engine/control/supervisor/notifier.h"
#include "engine/control/supervisor/start_list.h"
#include "engine/control/supervisor/watchdog.h"
#include "engine/model/text.h"

#include <QThreadPool>
#include <fmt/core.h>

#include <limits>
#include <utility>

namespace twintrail {
namespace {

using namespace std::chrono_literals;

constexpr auto housekeepingInterval = 2s;
/// Jobs mostly wait for a database, so a small machine has more of them than cores.
constexpr int fewestJobThreads = 16;

} // namespace

Supervisor::Supervisor(Workspace& workspace)
    : workspace_(workspace), log_(workspace.logFile("engine")), jobs_(std::make_unique<QThreadPool>()),
      readers_(std::make_unique<QThreadPool>()), notifier_(std::make_unique<Notifier>(*this, log_)) {
    jobs_->setMaxThreadCount(std::max(fewestJobThreads, 2 * QThread::idealThreadCount()));
    readers_->setMaxThreadCount(std::numeric_limits<int>::max());
    for (ProcessRecord& record : workspace.processes().all())
        adopt(std::move(record));
    for (const auto& comparer : comparers())
        comparer->publishResults();
}

Supervisor::~Supervisor() {
    if (!isServing())
        return;
    housekeeper_.request_stop();
    housekeeper_.join();
    for (const auto& comparer : comparers())
        comparer->release(comparer->capture());
    for (const auto& process : all())
        process->requestStop();
    watchdog_.reset();
    for (const auto& process : all())
        process->shutDown();
    jobs_->waitForDone();
    readers_->waitForDone();
    notifier_.reset();
    log_.write("The engine has stopped.");
}

void Supervisor::serve() {
    const std::optional<std::set<ProcessKey>> listed = StartList::inForce(workspace_.folder());
    log_.write(fmt::format("The engine serves {}.", workspace_.folder().string()));
    for (const auto& comparer : comparers())
        comparer->serve();
    notifier_->start();
    watchdog_ = std::make_unique<Watchdog>(*this, log_);
    housekeeper_ = std::jthread([this](const std::stop_token& stop) { keepHouse(stop); });
    for (const auto& process : all()) {
        if (listed ? listed->contains(process->key()) : process->values().flag("autostart"))
            process->start(false);
    }
}

Supervisor::Processes Supervisor::all() const {
    const std::scoped_lock lock(mutex_);
    Processes processes;
    for (const auto& [key, process] : processes_)
        processes.push_back(process);
    return processes;
}

std::shared_ptr<Process> Supervisor::find(ProcessKey key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = processes_.find(key);
    return found == processes_.end() ? nullptr : found->second;
}

std::shared_ptr<Process> Supervisor::get(ProcessKey key) const {
    if (auto process = find(key))
        return process;
    std::vector<std::string> known;
    for (const auto& process : all())
        known.push_back(process->key().text());
    throw Error(ErrorKind::Refused, fmt::format("There is no {}.", key.text()),
                known.empty() ? fmt::format("The workspace {} has no processes; prepare process creates one.",
                                            workspace_.folder().string())
                              : fmt::format("The workspace has: {}.", joined(known)));
}

std::shared_ptr<Process> Supervisor::findCapture(const std::string& name) const {
    for (const auto& process : all()) {
        if (process->key().role == Role::Capture && equalIgnoringCase(process->record().captureName, name))
            return process;
    }
    return nullptr;
}

Supervisor::Processes Supervisor::appliesOf(const Process& capture) const {
    Processes applies = all();
    std::erase_if(applies, [&](const auto& one) { return one.get() == &capture || &one->capture() != &capture; });
    return applies;
}

std::shared_ptr<Comparer> Supervisor::comparerOf(const Process& process) const {
    const ProcessKey capture = process.capture().key();
    const std::scoped_lock lock(mutex_);
    const auto found = comparers_.find(capture);
    if (found == comparers_.end())
        throw Error(ErrorKind::Refused, fmt::format("There is no {} any more.", capture.text()));
    return found->second;
}

std::vector<std::shared_ptr<Comparer>> Supervisor::comparers() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::shared_ptr<Comparer>> comparers;
    comparers.reserve(comparers_.size());
    for (const auto& [key, comparer] : comparers_)
        comparers.push_back(comparer);
    return comparers;
}

std::shared_ptr<Process> Supervisor::add(ProcessKey key, const std::string& captureName, ParameterValues values) {
    // The secrets go first, so that no crash leaves a process without its password.
    const ParameterValues secrets = takeSecrets(values);
    workspace_.secrets().write(workspace_.processes().reserveInstance(key), secrets);
    auto process = adopt(workspace_.processes().add(key, captureName, values));
    log_.write(fmt::format("Prepared {}.", key.text()));
    return process;
}

void Supervisor::alter(Process& process, ParameterValues values) {
    process.setParameters(std::move(values));
    log_.write(fmt::format("Altered {}.", process.key().text()));
}

// The record goes last, so that a removal cut short can be repeated.
void Supervisor::remove(Process& process, const std::function<void()>& release) {
    const ProcessRecord record = process.record();
    const std::shared_ptr<Comparer> comparer = comparerOf(process);
    process.retire([&] {
        comparer->release(process);
        release();
        comparer->forget(process);
        if (record.key.role == Role::Capture)
            std::filesystem::remove_all(workspace_.trailFolder(record.captureName));
        workspace_.secrets().write(record.instance, {});
        workspace_.processes().remove(record.instance);
    });
    log_.write(fmt::format("Removed {}.", record.key.text()));
    if (record.key.role == Role::Apply)
        process.hub().retention.forget(record.instance);
    const std::scoped_lock lock(mutex_);
    processes_.erase(record.key);
    comparers_.erase(record.key);
}

std::shared_ptr<Process> Supervisor::adopt(ProcessRecord record) {
    const ProcessKey key = record.key;
    auto capture = key.role == Role::Apply ? findCapture(record.captureName) : nullptr;
    if (key.role == Role::Apply && !capture)
        throw Error(ErrorKind::Storage,
                    fmt::format("The settings hold {}, but not its capture {}.", key.text(), record.captureName),
                    "Restore the workspace's settings.db from a backup.");
    const JobRunner runJob = [this](std::function<void()> job) { jobs_->start(std::move(job)); };
    auto process = std::make_shared<Process>(*this, std::move(record), std::move(capture), runJob);
    const JobRunner runReader = [this](std::function<void()> job) { readers_->start(std::move(job)); };
    auto comparer = key.role == Role::Capture ? std::make_shared<Comparer>(*this, process, runReader, log_) : nullptr;
    if (comparer && isServing())
        comparer->serve();
    const std::scoped_lock lock(mutex_);
    if (comparer)
        comparers_[key] = std::move(comparer);
    return processes_[key] = std::move(process);
}

void Supervisor::keepHouse(const std::stop_token& stop) {
    std::map<ProcessKey, std::string> lastTrouble;
    while (!stopsWithin(housekeepingInterval, stop)) {
        for (const auto& comparer : comparers())
            comparer->tend();
        for (const auto& process : all()) {
            process->timeline().record(process->status(), process->capture().status(), currentTime());
            process->save();
            try {
                if (process->key().role == Role::Capture)
                    process->hub().retention.cleanUp();
            } catch (const std::exception& error) {
                if (std::exchange(lastTrouble[process->key()], error.what()) != error.what())
                    log_.write(
                        fmt::format("The trail of {} was not cleaned up. {}", process->key().text(), error.what()),
                        Severity::Warning);
            }
        }
    }
}

} // namespace twintrail
