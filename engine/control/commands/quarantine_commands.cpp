#include "engine/apply/recovery.h"
#include "engine/control/commands/row_display.h"
#include "engine/control/parameters/exact_mask.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <deque>

namespace twintrail {
namespace {

std::shared_ptr<Process> applyOf(const Request& request) {
    if (request.values.has("process") && request.key().role != Role::Apply)
        throw Error(ErrorKind::BadParameter, "Only an apply has a quarantine and collisions.", "Write process=apply.");
    return request.supervisor->get({Role::Apply, request.key().id});
}

MaskList tablesOf(const Request& request) {
    return request.values.has("tables") ? request.values.masks("tables") : MaskList("%.%");
}

std::string changes(std::uint64_t count) {
    return fmt::format("{} change{}", count, count == 1 ? "" : "s");
}

// The lists only look, on a connection of their own, so they never wait for the apply.
Reply listQuarantine(const Request& request) {
    const auto apply = applyOf(request);
    const MaskList tables = tablesOf(request);
    const std::unique_ptr<Target> target = openTarget(apply->valuesWithSecrets(), request.stop);
    Page page(request.values);
    RowTools tools;
    QJsonObject columns;
    QJsonObject masks;
    QJsonArray rows;
    Definitions lines;
    Quarantine(*target, apply->record().instance).forEach([&](const QuarantinedChange& held) {
        const TableSchema& table = *held.table;
        if (!tables.matches(table.name) || !page.takes(held.before.size() + held.after.size()))
            return true;
        const QString name = QString::fromStdString(table.name.text());
        columns[name] = columnsAsJson(table);
        masks[name] = jsonText(exactMaskOf(table.name).text());
        rows.append(QJsonObject{{"Table", name},
                                {"Key", keyAsJson(table, tools.oldKey(table, held.change()))},
                                {"LSN", jsonText(held.lsn)},
                                {"Error", jsonText(held.error)},
                                {"Operation", jsonText(std::string(operationName(held.operation)))},
                                {"Before", rowAsJson(table, held.before)},
                                {"After", rowAsJson(table, held.after)}});
        lines.emplace_back(held.lsn, displayChange(table, held.change()) + '\n' + held.error);
        return true;
    });
    Reply reply{.message = page.total() == 0 ? "Nothing is in quarantine."
                                             : fmt::format("In quarantine: {}.\n{}", changes(page.total()),
                                                           definitionList(lines, false)),
                .fields = {{"Rows", rows}, {"Columns", columns}, {"Masks", masks}}};
    page.annotate(reply);
    return reply;
}

Reply retry(const Request& request) {
    std::uint64_t applied = 0;
    std::uint64_t left = 0;
    const MaskList tables = tablesOf(request);
    const auto errand = [&](ApplySession& session) {
        applied = retryQuarantine(session, tables);
        left = session.quarantine().size();
    };
    applyOf(request)->withSession(errand, request.stop);
    Reply reply{.message = fmt::format("Applied {} from the quarantine.", changes(applied)),
                .fields = {{"Applied", static_cast<qint64>(applied)}, {"Remaining", static_cast<qint64>(left)}}};
    if (left > 0)
        reply.warnings.push_back(fmt::format("Still in quarantine: {}. quarantine list says why.", changes(left)));
    return reply;
}

Reply discard(const Request& request) {
    const auto apply = applyOf(request);
    const MaskList tables = tablesOf(request);
    std::uint64_t discarded = 0;
    apply->withSession([&](ApplySession& session) { discarded = discardQuarantine(session, tables); }, request.stop);
    Reply reply{.message = fmt::format("Discarded {} from the quarantine.", changes(discarded)),
                .fields = {{"Discarded", static_cast<qint64>(discarded)}}};
    if (discarded > 0) {
        reply.warnings.emplace_back("The target lacks them for good. reload makes their tables equal again.");
        apply->raise({Severity::Warning, "quarantine discarded", reply.message, reply.warnings.back()});
    }
    return reply;
}

Reply listCollisions(const Request& request) {
    const auto apply = applyOf(request);
    const std::unique_ptr<Target> target = openTarget(apply->valuesWithSecrets(), request.stop);
    std::deque<ResolvedCollision> newestFirst;
    CollisionLog(*target, apply->record().instance).forEach([&](const ResolvedCollision& collision) {
        newestFirst.push_front(collision);
    });
    Page page(request.values);
    QJsonArray rows;
    Definitions lines;
    for (const ResolvedCollision& each : newestFirst) {
        if (!page.takes(each.key.size()))
            continue;
        rows.append(QJsonObject{{"Time", jsonText(each.time)},
                                {"LSN", jsonText(each.lsn)},
                                {"Table", jsonText(each.table)},
                                {"Key", jsonText(each.key)},
                                {"Collision", jsonText(each.collision)},
                                {"Resolution", jsonText(each.resolution)}});
        lines.emplace_back(each.time, fmt::format("{} {} ({}): {}; {}", each.lsn, each.table, each.key, each.collision,
                                                  each.resolution));
    }
    Reply reply{.message = newestFirst.empty() ? "No collision has been resolved." : definitionList(lines, false),
                .fields = {{"Rows", rows}}};
    page.annotate(reply);
    return reply;
}

CommandSpec applyCommand(std::string verb, std::string form, std::vector<std::string> optional,
                         Reply (*handler)(const Request&), std::string help) {
    optional.insert(optional.begin(), "process");
    return {.verb = std::move(verb),
            .form = std::move(form),
            .required = {"id"},
            .optional = std::move(optional),
            .needs = Needs::Workspace,
            .handler = handler,
            .help = std::move(help)};
}

} // namespace

CommandSpecs quarantineCommands() {
    return {
        applyCommand("quarantine", "list", {"tables", "limit", "offset"}, listQuarantine,
                     "Lists the changes that an apply has set aside, each with the target's error."),
        applyCommand("quarantine", "retry", {"tables"}, retry, "Applies them in order; those still refused stay."),
        applyCommand("quarantine", "discard", {"tables"}, discard, "Drops them for good."),
        applyCommand("collision", "list", {"limit", "offset"}, listCollisions,
                     "Lists the collisions that an apply's modes resolved, newest first."),
    };
}

} // namespace twintrail
