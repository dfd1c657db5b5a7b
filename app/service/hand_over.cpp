#include "app/service/hand_over.h"

#include "app/service/service_engine.h"
#include "engine/api/answers.h"
#include "engine/api/engine_host.h"
#include "engine/api/process_view.h"
#include "engine/control/engine.h"
#include "engine/control/supervisor/start_list.h"
#include "engine/model/error.h"
#include "engine/model/text.h"

#include <QDeadlineTimer>
#include <fmt/core.h>

#include <thread>

namespace twintrail {
namespace {

constexpr std::chrono::seconds timeToSettle{30};

QString restAddressOf(CommandChannel& engine) {
    return engine.send({"rest", {{"show", QString()}}}, {}).json["URL"].toString();
}

std::unique_ptr<CommandChannel> settledChannel(const QString& workspace) {
    for (const QDeadlineTimer deadline(timeToSettle); !deadline.hasExpired() && hasEngine(workspace);) {
        if (auto engine = attachToEngine(workspace))
            return engine;
        std::this_thread::sleep_for(claimInterval);
    }
    return openWithoutEngine(workspace);
}

/// How an engine stood, for the one that follows it.
class Standing {
public:
    void take(const QString& workspace, CommandChannel& engine, const std::stop_token& stop) {
        const Answer status = engine.send({"status"}, stop);
        if (status.exitStatus != 0)
            throw Error(ErrorKind::Refused, status.text.toStdString());
        QList<ProcessView> running = ProcessView::listOf(status);
        running.removeIf([](const ProcessView& process) { return !process.isStoppable(); });
        std::set<ProcessKey> keys;
        for (const ProcessView& process : std::as_const(running))
            keys.insert(keyOf(process));
        startList_.emplace(workspace.toStdString(), keys);
        running_ = std::move(running);
        restAddress_ = restAddressOf(engine);
    }

    /// The next engine has begun to start the processes itself; `run` awaits that, and tells how it went.
    std::vector<std::string> restore(const QString& workspace) const {
        const auto engine = settledChannel(workspace);
        std::vector<std::string> warnings;
        for (const ProcessView& process : running_) {
            if (const Answer answer = engine->send(process.command("run"), {}); answer.exitStatus != 0)
                warnings.push_back(fmt::format("{} {} may not be running: {}", process.isCapture ? "Capture" : "Apply",
                                               process.id, answer.text.toStdString()));
        }
        if (!restAddress_.isEmpty() && restAddressOf(*engine).isEmpty())
            warnings.push_back(
                fmt::format("The REST API at {} has ended with its engine. `rest on` starts it for good.",
                            restAddress_.toStdString()));
        return warnings;
    }

private:
    static ProcessKey keyOf(const ProcessView& process) {
        return {process.isCapture ? Role::Capture : Role::Apply, process.id};
    }

    std::optional<StartList> startList_;
    QList<ProcessView> running_;
    QString restAddress_;
};

} // namespace

std::vector<std::string> handOver(const QString& workspace, const std::function<void()>& replaceEngine,
                                  const std::stop_token& stop) {
    Standing standing;
    try {
        if (const auto engine = attachToEngine(workspace))
            standing.take(workspace, *engine, stop);
        replaceEngine();
    } catch (const std::exception& failure) {
        std::vector<std::string> lines = standing.restore(workspace);
        lines.insert(lines.begin(), failedAnswer(failure).text.toStdString());
        throw Error(ErrorKind::Refused, joined(lines, "\n"));
    }
    return standing.restore(workspace);
}

} // namespace twintrail
