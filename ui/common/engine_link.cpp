#include "ui/common/engine_link.h"

#include "engine/api/answers.h"
#include "engine/control/engine.h"

#include <QDir>
#include <QPointer>

namespace twintrail {
namespace {

constexpr std::chrono::milliseconds statusInterval{500};
/// Workers only wait, so there can be one for every command that a person manages to start.
constexpr int mostWorkers = 256;
/// Screens that poll must not keep every status from counting as fresh.
constexpr int mostDroppedStatuses = 3;

/// A relative file name means what it does in this program's folder, wherever the engine runs.
Command inOwnFolder(Command command) {
    command.workingFolder = QDir::currentPath();
    return command;
}

} // namespace

EngineLink::EngineLink(SessionOpener opener, QObject* parent) : QObject(parent), opener_(std::move(opener)) {
    workers_.setMaxThreadCount(mostWorkers);
    statusTimer_.setInterval(statusInterval);
    connect(&statusTimer_, &QTimer::timeout, this, &EngineLink::requestStatus);
}

EngineLink::~EngineLink() {
    sessionEnd_.request_stop();
    workers_.waitForDone();
}

void EngineLink::open() {
    if (closing_ || std::exchange(opening_, true))
        return;
    dropSession();
    start([this, stop = sessionEnd_.get_token()]() -> std::function<void()> {
        try {
            // Shared, so that no copy of the callback holds the engine when the window wants to end it.
            return [this, opened = std::make_shared<Session>(opener_(stop))] {
                opening_ = false;
                session_ = std::move(*opened);
                if (closing_)
                    return dropSession();
                statusTimer_.start();
                requestStatus();
            };
        } catch (const std::exception& failure) {
            return [this, message = failedAnswer(failure).text] {
                opening_ = false;
                Q_EMIT failed(message);
            };
        }
    });
}

void EngineLink::close() {
    closing_ = true;
    dropSession();
}

void EngineLink::send(const Command& command, QObject* receiver, std::function<void(const Answer&)> done) {
    ask(command, [this, receiver = QPointer(receiver), done = std::move(done)](const Answer& answer) {
        ++finishedCommands_;
        requestStatus();
        if (receiver)
            done(answer);
    });
}

void EngineLink::sendUntil(const Command& command, const std::stop_source& stop,
                           std::function<void(const Answer&)> done) {
    if (command.verb == "restore" && kind() == Session::Kind::Hosted && !opening_ && !closing_)
        return sendBetweenEngines(command, stop.get_token(), std::move(done));
    start([this, command, source = stop, done = std::move(done), channel = session_.channel,
           end = sessionEnd_.get_token()]() mutable {
        const std::stop_callback onEnd(end, [&source] { source.request_stop(); });
        std::optional<Answer> answer;
        if (channel)
            answer = std::exchange(channel, nullptr)->send(inOwnFolder(command), source.get_token());
        if (!answer || end.stop_requested())
            answer = failedAnswer(std::runtime_error(
                tr("The window has lost its engine. Try again once the cards are back.").toStdString()));
        return [this, done, answer] {
            ++finishedCommands_;
            done(*answer);
        };
    });
}

void EngineLink::sendBetweenEngines(const Command& command, const std::stop_token& stop,
                                    std::function<void(const Answer&)> done) {
    std::shared_ptr<CommandChannel> engine = std::exchange(session_.channel, nullptr);
    dropSession();
    opening_ = true;
    Q_EMIT failed(tr("The engine is stopped while the backup is restored."));
    start([this, command, stop, done = std::move(done), folder = workspace(),
           last = std::make_shared<std::shared_ptr<CommandChannel>>(std::move(engine))] {
        // Commands under way hold the engine until they have noticed the session's end.
        while (last->use_count() > 1)
            QThread::msleep(10);
        last->reset();
        return [this, done, answer = openWithoutEngine(folder)->send(inOwnFolder(command), stop)] {
            opening_ = false;
            open();
            done(answer);
        };
    });
}

void EngineLink::start(Job job) {
    ++jobs_;
    workers_.start([this, job = std::move(job)] {
        QMetaObject::invokeMethod(this, [this, finish = job()] {
            finish();
            if (--jobs_ == 0 && closing_)
                Q_EMIT closed();
        });
    });
}

void EngineLink::ask(const Command& command, std::function<void(const Answer&)> done) {
    if (!session_.channel)
        return;
    start([command, done = std::move(done), channel = session_.channel, stop = sessionEnd_.get_token()]() mutable {
        return [done, stop, answer = std::exchange(channel, nullptr)->send(inOwnFolder(command), stop)] {
            if (!stop.stop_requested())
                done(answer);
        };
    });
}

void EngineLink::requestStatus() {
    if (std::exchange(awaitingStatus_, true))
        return;
    ask({"status"}, [this, finishedBefore = finishedCommands_](const Answer& answer) {
        awaitingStatus_ = false;
        if (finishedBefore != finishedCommands_ && ++droppedStatuses_ <= mostDroppedStatuses)
            return requestStatus();
        droppedStatuses_ = 0;
        if (answer.exitStatus != 0)
            return Q_EMIT failed(answer.text);
        processes_ = ProcessView::listOf(answer);
        Q_EMIT statusArrived(processes_);
    });
}

void EngineLink::dropSession() {
    statusTimer_.stop();
    awaitingStatus_ = false;
    std::exchange(sessionEnd_, std::stop_source()).request_stop();
    // An engine ends with its last reference, and takes a while to; this one must be let go on a worker.
    start([channel = std::make_shared<std::shared_ptr<CommandChannel>>(std::move(session_.channel))] {
        channel->reset();
        return [] {};
    });
}

} // namespace twintrail
