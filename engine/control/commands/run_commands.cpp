#include "engine/control/commands/selection.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <algorithm>

namespace twintrail {
namespace {

/// Starts them side by side, so that one slow database does not hold up the others.
void runAll(const Supervisor::Processes& processes, Role role, const std::stop_token& stop, Reply& reply) {
    std::vector<std::pair<Process*, std::shared_ptr<ProcessRunner>>> starts;
    for (const auto& process : processes) {
        if (process->key().role == role)
            starts.emplace_back(process.get(), process->start(true));
    }
    for (const auto& [process, runner] : starts) {
        std::string line = capitalised(process->key().text());
        if (const std::optional<Failure> refusal = runner->awaitStart(stop)) {
            reply.status = Reply::Status::Failed;
            line += " did not start: " + joinedIfBoth(refusal->cause, "\n", refusal->advice);
        } else {
            line += process->status().phase == Phase::Reconnecting ? " is reconnecting." : " is running.";
        }
        reply.message = joinedIfBoth(reply.message, "\n", line);
        std::ranges::move(process->takeStartWarnings(), std::back_inserter(reply.warnings));
    }
}

Reply run(const Request& request) {
    const Supervisor::Processes processes = selectedProcesses(request);
    if (processes.empty())
        return {.message = noProcessesMessage};
    Reply reply;
    runAll(processes, Role::Capture, request.stop, reply);
    runAll(processes, Role::Apply, request.stop, reply);
    return reply;
}

Reply stop(const Request& request) {
    const Supervisor::Processes processes = selectedProcesses(request);
    for (const auto& process : processes)
        process->requestStop();
    std::vector<std::string> lines;
    std::vector<std::string> autostarting;
    for (const auto& process : processes) {
        process->stop();
        lines.push_back(capitalised(process->key().text()) + " is stopped.");
        if (process->values().flag("autostart"))
            autostarting.push_back(process->key().text());
    }
    if (!autostarting.empty())
        lines.push_back(fmt::format("These run again when an engine starts, unless alter gives them autostart=0: {}.",
                                    joined(autostarting)));
    return {.message = lines.empty() ? noProcessesMessage : joined(lines, "\n")};
}

} // namespace

CommandSpecs runCommands() {
    return {
        {.verb = "run",
         .optional = {"process", "id"},
         .needs = Needs::Engine,
         .handler = run,
         .help = "Runs one process, one kind or all, and returns once they have started."},
        {.verb = "stop",
         .optional = {"process", "id"},
         .needs = Needs::Workspace,
         .handler = stop,
         .help = "Stops one process, one kind or all, and cancels their automatic restarts."},
    };
}

} // namespace twintrail
