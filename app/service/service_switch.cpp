#include "app/service/service_switch.h"

#include "app/service/hand_over.h"
#include "app/service/service_engine.h"
#include "app/service/service_environment.h"
#include "app/service/systemd.h"
#include "app/service/unit_file.h"
#include "engine/api/answers.h"
#include "engine/api/engine_host.h"
#include "engine/control/command_parser.h"
#include "engine/model/cancellation.h"
#include "engine/model/error.h"
#include "engine/model/text.h"
#include "engine/workspace/unattended_secrets.h"
#include "engine/workspace/workspace.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <fmt/core.h>

#include <thread>

namespace twintrail {
namespace {

constexpr std::chrono::seconds timeToTakeOver{120};

bool isServedBy(const QString& workspace, qint64 processId) {
    const auto engine = attachToEngine(workspace);
    return engine && processId != 0 && engine->send({"ping"}, {}).json["PID"].toInteger() == processId;
}

void startAndAwait(const ServiceUnit& unit, const QString& workspace) {
    unit.restart();
    const std::string advice = fmt::format("`journalctl --user-unit '{}'` says why.", unit.name().toStdString());
    for (const QDeadlineTimer deadline(timeToTakeOver); !deadline.hasExpired();) {
        const qint64 processId = unit.state().processId;
        if (processId == 0)
            throw Error(ErrorKind::Refused, "The service ended as soon as it had started.", advice);
        if (isServedBy(workspace, processId))
            return;
        std::this_thread::sleep_for(claimInterval);
    }
    throw Error(ErrorKind::Refused, "The workspace's engine has not given way to the service.",
                "Close the window or end the `serve` that runs it, and try again.");
}

std::vector<std::string> processesWithoutAutostart(const QString& folder) {
    std::vector<std::string> names;
    Workspace workspace(folder.toStdString());
    for (const ProcessRecord& process : workspace.processes().all()) {
        if (!Values(process.parameters).flag("autostart"))
            names.push_back(process.key.text());
    }
    return names;
}

Reply describeService(const QString& workspace) {
    const ServiceUnit unit(workspace);
    const bool isRunning = isClaimedByService(workspace);
    Reply reply{.message = isRunning ? "The service runs, but systemd does not start it." : "The service is off.",
                .fields = {{"Unit", unit.name()},
                           {"Enabled", false},
                           {"Running", isRunning},
                           {"Lingering", false},
                           {"WithoutAutostart", QJsonArray()},
                           {"Problem", ""}}};
    try {
        reply.fields["Enabled"] = unit.state().isEnabled;
    } catch (const Error& error) {
        reply.fields["Problem"] = failedAnswer(error).text;
        reply.message += '\n' + failedAnswer(error).text.toStdString();
        return reply;
    }
    const bool lingers = userLingers();
    reply.fields["Lingering"] = lingers;
    if (!reply.fields["Enabled"].toBool())
        return reply;

    const std::string name = unit.name().toStdString();
    reply.message = fmt::format("The service is on: {}.", name);
    if (!isRunning)
        reply.warnings.push_back(
            fmt::format("It does not run. `journalctl --user-unit '{}'` says why, and `service on` starts it.", name));
    if (lingers)
        reply.message += "\nIt starts with this machine, and outlasts a logout.";
    else
        reply.warnings.push_back(lingeringAdvice());
    if (const auto manual = isRunning ? processesWithoutAutostart(workspace) : Warnings(); !manual.empty()) {
        reply.message += fmt::format(
            "\nAfter a reboot these wait for `run`, unless `alter` gives them autostart=1: {}.", joined(manual));
        reply.fields["WithoutAutostart"] = jsonTexts(manual);
    }
    return reply;
}

Reply switchServiceOn(const ServiceSwitch& place, const std::stop_token& stop) {
    const ServiceUnit unit(place.workspace);
    const ServiceUnit::State before = unit.state();
    const QString unitText = unitTextOf(place.workspace, place.program);
    Workspace workspace(place.workspace.toStdString());
    const bool hadEnvironment = QFile::exists(ServiceEnvironment::fileIn(place.workspace));
    ServiceEnvironment environment(place.workspace);
    const QStringList variables = environment.takeNeededBy(workspace);
    keepSecretsInFile(workspace, stop);

    Warnings warnings;
    try {
        throwIfStopped(stop);
        const bool hasNewEnvironment = environment.store();
        const bool hasNewUnit = unit.install(unitText);
        if (hasNewEnvironment || hasNewUnit || !isServedBy(place.workspace, before.processId))
            warnings = handOver(
                place.workspace, [&] { startAndAwait(unit, place.workspace); }, stop);
    } catch (const std::exception&) {
        if (before.isEnabled)
            throw;
        unit.uninstall();
        if (!hadEnvironment)
            QFile::remove(ServiceEnvironment::fileIn(place.workspace));
        returnSecretsToKeychain(workspace, {});
        throw;
    }

    const std::string refusal = askForLingering();
    Reply reply = describeService(place.workspace);
    if (!refusal.empty())
        std::ranges::replace(reply.warnings, lingeringAdvice(), refusal);
    reply.message += "\nPasswords are kept in the workspace's secrets.json, as no keychain is unlocked after a reboot.";
    if (!variables.isEmpty())
        reply.message += fmt::format("\nCopied to its service.env: {}.", variables.join(", ").toStdString());
    if (QDir(place.workspace).canonicalPath().startsWith("/tmp/"))
        warnings.emplace_back("The workspace is in /tmp, which a reboot may empty.");
    reply.warnings.insert(reply.warnings.end(), warnings.begin(), warnings.end());
    return reply;
}

Warnings removeUnit(const ServiceSwitch& place, const std::stop_token& stop) {
    const ServiceUnit unit(place.workspace);
    bool servesIt = false;
    try {
        servesIt = unit.state().processId != 0 && isClaimedByService(place.workspace);
    } catch (const Error&) {
        if (unit.hasFile())
            throw;
        return {}; // Another init system ran it, if any.
    }
    if (servesIt && place.takeBack) {
        const auto replaceEngine = [&] {
            unit.uninstall();
            place.takeBack();
        };
        return handOver(place.workspace, replaceEngine, stop);
    }
    unit.uninstall();
    if (!servesIt)
        return {};
    return {"Replication has stopped, and each source holds its log until its capture runs again. Open the window, or "
            "give `serve`."};
}

Reply switchServiceOff(const ServiceSwitch& place, const std::stop_token& stop) {
    const bool hadUnit = ServiceUnit(place.workspace).hasFile();
    Warnings warnings = removeUnit(place, stop);
    // One that systemd did not start still needs its secrets.
    if (isWorkspace(place.workspace) && !isClaimedByService(place.workspace)) {
        QFile::remove(ServiceEnvironment::fileIn(place.workspace));
        try {
            Workspace workspace(place.workspace.toStdString());
            returnSecretsToKeychain(workspace, {});
        } catch (const Error& error) {
            warnings.push_back(fmt::format("The passwords stay in secrets.json. {}", error.what()));
        }
    }
    Reply reply = describeService(place.workspace);
    if (hadUnit && reply.fields["Lingering"].toBool())
        reply.message += "\nLingering stays on, as other services may need it; `loginctl disable-linger` ends it.";
    reply.warnings = std::move(warnings);
    return reply;
}

} // namespace

QString ServiceSwitch::terminalProgram() {
    return QCoreApplication::applicationDirPath() + "/twintrail-cli";
}

Answer ServiceSwitch::answer(const Command& command, const std::stop_token& stop) const {
    try {
        const CommandSpec& spec = commandFor(command);
        parseRequest(spec, command);
        if (spec.form == "on")
            return answerOf(switchServiceOn(*this, stop));
        if (spec.form == "off")
            return answerOf(switchServiceOff(*this, stop));
        if (spec.form == "show")
            return answerOf(describeService(workspace));
        throw Error(ErrorKind::Refused, "Give this command to the terminal program.");
    } catch (const std::exception& failure) {
        return failedAnswer(failure);
    }
}

} // namespace twintrail
