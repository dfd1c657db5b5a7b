#include "engine/control/command_parser.h"
#include "engine/control/commands/details/handlers.h"
#include "engine/control/commands/details/ways_out.h"
#include "engine/control/commands/row_display.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/text_layout.h"
#include "engine/model/row.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

/// None while it runs, or if its last run did not fail.
std::optional<Predicament> predicamentOf(const Request& request, Process& process) {
    const ProcessStatus status = process.status();
    if (status.message.empty() || status.phase == Phase::Running || status.phase == Phase::Starting)
        return std::nullopt;
    return Predicament{request, process, status.facts ? *status.facts : FailureFacts{.cause = status.message},
                       status.failedLsn};
}

QJsonObject failureAsJson(const Predicament& predicament) {
    const FailureFacts& facts = predicament.facts;
    QJsonObject json{{"Kind", nameOfKind(facts.kind)},   {"Error", jsonText(facts.cause)},
                     {"Advice", jsonText(facts.advice)}, {"LSN", jsonText(predicament.lsn)},
                     {"Table", jsonText(facts.table)},   {"Statement", jsonText(facts.statement)}};
    if (!facts.culprit || !facts.culprit->table)
        return json;
    const Culprit& culprit = *facts.culprit;
    json["SourceTable"] = jsonText(culprit.table->sourceName().text());
    if (culprit.step == Culprit::Step::Row)
        json["Row"] = QJsonObject{{"Operation", jsonText(std::string(operationName(culprit.operation)))},
                                  {"Columns", columnsAsJson(*culprit.table)},
                                  {"Before", rowAsJson(*culprit.table, culprit.before)},
                                  {"After", rowAsJson(*culprit.table, culprit.after)}};
    return json;
}

QJsonObject wayAsJson(const WayOut& way) {
    static constexpr std::array losses{"Nothing", "Delay", "TargetData", "Changes"};
    QJsonArray commands;
    for (const Command& command : way.commands)
        commands.append(command.toJson());
    return {{"Way", jsonText(way.name)},
            {"Title", jsonText(way.title)},
            {"Loses", losses.at(static_cast<std::size_t>(way.loss))},
            {"Consequence", jsonText(way.consequence)},
            {"Columns", jsonTexts(way.columns)},
            {"SQL", jsonText(way.sql)},
            {"Steps", jsonTexts(way.steps)},
            {"Rules", jsonTexts(way.rules)},
            {"Commands", commands},
            {"Manual", way.isManual}};
}

std::string wayAsText(const WayOut& way) {
    std::string text = fmt::format("{}. {}", way.title, way.consequence);
    text = joinedIfBoth(text, "\n", way.sql.empty() ? joined(way.steps, "\n") : way.sql);
    for (const std::string& rule : way.rules)
        text += "\nmap=" + rule;
    return way.isManual ? fmt::format("{}\nUse the command {}.", text, way.commands.front().verb.toStdString()) : text;
}

/// Under the lock that `fix run` holds. Adds the outcome to `reply`, and tells whether to go on.
bool perform(const Request& request, const Command& command, Reply& reply) {
    const CommandSpec& spec = commandFor(command);
    if (spec.needs == Needs::Engine && !request.supervisor->isServing()) {
        reply.message = joinedIfBoth(reply.message, "\n", "No engine is running; it goes on once it is run.");
        return true;
    }
    Request inner = parseRequest(spec, command);
    inner.stop = request.stop;
    inner.supervisor = request.supervisor;
    inner.workspaceFolder = request.workspaceFolder;
    Reply outcome;
    try {
        outcome = spec.handler(inner);
    } catch (const Error& error) {
        if (reply.message.empty() || error.kind() == ErrorKind::Cancelled)
            throw;
        // What is done so far stays done, and must be told.
        outcome = {.status = Reply::Status::Failed, .message = joinedIfBoth(error.what(), " ", error.advice())};
    }
    reply.message = joinedIfBoth(reply.message, "\n", outcome.message);
    reply.status = outcome.status;
    reply.fields = outcome.fields;

    std::ranges::move(outcome.warnings, std::back_inserter(reply.warnings));
    return outcome.status != Reply::Status::Failed;
}

void requireFailureAt(const Request& request, const Predicament& predicament) {
    const Values capture = predicament.process.capture().values();
    if (connectorOf(capture).lsnFormat.parse(predicament.lsn) != transactionNamed(request.values, "lsn", capture))
        throw Error(ErrorKind::Refused,
                    fmt::format("It no longer stands at the transaction {}.", request.values.text("lsn")),
                    "Look at its present failure first.");
}

} // namespace

Reply listWaysOut(const Request& request) {
    const auto process = request.supervisor->get(request.key());
    const std::optional<Predicament> predicament = predicamentOf(request, *process);
    if (!predicament)
        return {.message = capitalised(process->key().text()) + " has not failed.",
                .fields = {{"Failure", QJsonValue()}, {"Ways", QJsonArray()}}};

    Reply reply;
    QJsonArray ways;
    Definitions lines;
    for (const WayOut& way : waysOutOf(*predicament, reply.warnings)) {
        ways.append(wayAsJson(way));
        lines.emplace_back(way.name, wayAsText(way));
    }
    reply.message = fmt::format("{}\n\nWays out, least loss first. Take one with: fix run {} way=NAME\n{}",
                                joinedIfBoth(predicament->facts.cause, "\n", predicament->facts.statement),
                                process->key().words(), definitionList(lines, false));
    reply.fields = {{"Failure", failureAsJson(*predicament)}, {"Ways", ways}};
    return reply;
}

Reply takeWayOut(const Request& request) {
    const auto process = request.supervisor->get(request.key());
    const std::optional<Predicament> predicament = predicamentOf(request, *process);
    if (!predicament)
        throw Error(ErrorKind::Refused, capitalised(process->key().text()) + " has not failed.");
    if (request.values.has("lsn"))
        requireFailureAt(request, *predicament);

    Warnings obstacles;
    const WaysOut ways = waysOutOf(*predicament, obstacles);
    const auto way = std::ranges::find(ways, lowercase(request.values.text("way")), &WayOut::name);
    if (way == ways.end()) {
        std::vector<std::string> names;
        std::ranges::transform(ways, std::back_inserter(names), &WayOut::name);
        throw Error(ErrorKind::Refused, fmt::format("{} is no way out of this failure.", request.values.text("way")),
                    joinedIfBoth(fmt::format("The ways are: {}.", joined(names)), " ", joined(obstacles, " ")));
    }
    if (way->isManual)
        throw Error(ErrorKind::Refused, fmt::format("The way {} needs more from you.", way->name),
                    fmt::format("Use: {} {} ...", way->commands.front().verb.toStdString(), process->key().words()));

    Reply reply;
    const auto record = [&](const std::string& detail) {
        const std::string text = joinedIfBoth(fmt::format("Done: {}.", way->title), " ", detail);
        process->raise({Severity::Info, "fix " + randomId(), text, {}});
        return text;
    };
    if (way->act) {
        reply.warnings = way->act();
        reply.message = record(joined(way->steps, " "));
    }
    std::ptrdiff_t warningsOfGap = 0;
    for (const Command& command : way->commands) {
        if (!perform(request, command, reply))
            return reply;
        if (command.verb == "reset" && &command != &way->commands.back())
            warningsOfGap = std::ssize(reply.warnings);
        // The other commands leave a record of their own.
        if (command.verb == "alter")
            record(joined(way->rules, " "));
    }
    // The commands after a reset have done what its warnings ask for.
    reply.warnings.erase(reply.warnings.begin(), reply.warnings.begin() + warningsOfGap);
    if (way->runsAfterwards)
        perform(request, predicament->command("run"), reply);
    return reply;
}

} // namespace twintrail
