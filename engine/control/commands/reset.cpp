#include "engine/control/commands/reset.h"

#include "engine/apply/apply_start.h"
#include "engine/apply/recovery.h"
#include "engine/control/commands/row_display.h"
#include "engine/control/commands/selection.h"
#include "engine/control/compare/comparer.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

/// Gives the connection that it asked.
std::unique_ptr<Source> requireInSourceLog(const Process& capture, Lsn lsn, const std::stop_token& stop) {
    const Values values = capture.valuesWithSecrets();
    const LsnFormat& format = connectorOf(values).lsnFormat;
    const std::string instance = capture.record().instance;
    const TrailEnd end = capture.hub().trail.end();
    if (end.trailId.empty())
        throw Error(ErrorKind::Refused, "The capture has no trail yet, so the source keeps no log for it.",
                    "Use lsn=now.");
    if (lsn < end.source.lsn) {
        throw Error(ErrorKind::Refused,
                    fmt::format("{} is not beyond the trail's end, which is {}.", format.write(lsn),
                                format.write(end.source.lsn)),
                    "To apply transactions again, reset the apply.");
    }
    std::unique_ptr<Source> source = openSource(values, stop);
    if (const Lsn present = source->markPresent(instance); lsn > present) {
        throw Error(
            ErrorKind::Refused,
            fmt::format("{} is not in the source's log, which ends at {}.", format.write(lsn), format.write(present)),
            "Use an earlier LSN, or lsn=now.");
    }
    return source;
}

std::string consequenceOf(const ResetOutcome& outcome) {
    constexpr std::size_t mostTables = 20;
    if (!outcome.between)
        return "The trail cannot tell what lies between the old position and the new.";
    std::vector<std::string> tables;
    for (const auto& [name, tally] : outcome.between->tables) {
        if (tables.size() == mostTables) {
            tables.push_back(fmt::format("and {} more tables", outcome.between->tables.size() - mostTables));
            break;
        }
        tables.push_back(fmt::format("{} ({})", name.text(), tally.text()));
    }
    if (tables.empty())
        return "No change is left out or repeated.";
    return fmt::format("{}: {}.", outcome.goesBack ? "It applies again" : "It leaves out", joined(tables));
}

/// The source's log is not read, so all that is known is which tables could lose changes.
Reply previewCaptureReset(const Request& request, const Process& capture, std::optional<Lsn> lsn) {
    const Values values = capture.valuesWithSecrets();
    const TrailEnd end = capture.hub().trail.end();
    const std::string from = end.trailId.empty() ? "" : connectorOf(values).lsnFormat.write(end.source.lsn);
    const std::unique_ptr<Source> source =
        lsn ? requireInSourceLog(capture, *lsn, request.stop) : openSource(values, request.stop);
    QJsonArray stats;
    for (const TableName& table : capturedTables(*source, values))
        stats.append(QJsonObject{{"Table", jsonText(table.text())}, {"SourceTable", jsonText(table.text())}});
    return {.message = fmt::format(
                "Preview: its targets would lack all changes{} until {}. Captured tables: {}. Nothing was changed.",
                from.empty() ? "" : " from " + from, lsn ? request.values.text("lsn") : "its next run", stats.size()),
            .fields = {{"Effect", "Gap"}, {"From", jsonText(from)}, {"Stats", stats}}};
}

/// Only looks at the checkpoint, so it also serves while the apply runs.
Reply previewApplyReset(const Request& request, const Process& apply, const FoundTransaction& transaction) {
    const Trail& trail = apply.hub().trail;
    const std::string instance = apply.record().instance;
    const std::string stored =
        openTarget(apply.valuesWithSecrets(), request.stop)->readCheckpoint(instance).value_or(Checkpoint()).state;
    const ApplyState state = parseApplyState(stored);
    const TrailPosition wanted{transaction.before.file,
                               transaction.before.transaction + (request.values.flag("skip") ? 1 : 0)};

    ResetOutcome outcome{.goesBack = wanted.transaction < state.position.transaction};
    TrailTally tally;
    std::map<TableName, TableName> sourceNames;
    const auto visit = [&](const TrailEntry& entry) {
        if (entry.table && (entry.transaction.audience.empty() || entry.transaction.audience == instance)) {
            tally.add(entry);
            sourceNames.try_emplace(entry.table->name, entry.table->sourceName());
        }
        return true;
    };
    try {
        if (!stored.empty() && (state.trailId.empty() || state.trailId == trail.end().trailId)) {
            scanTrail(trail, outcome.goesBack ? wanted : state.position,
                      std::max(wanted.transaction, state.position.transaction), visit, request.stop);
            outcome.between = tally;
        }
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::TrailDamaged && error.kind() != ErrorKind::TrailMissing)
            throw;
        tally = {};
    }

    QJsonArray stats;
    for (const auto& [name, table] : tally.tables) {
        QJsonObject row = tallyAsJson(table);
        row["Table"] = jsonText(name.text());
        row["SourceTable"] = jsonText(sourceNames[name].text());
        stats.append(row);
    }
    const char* effect = outcome.goesBack ? "Repeats" : "Loses";
    if (stats.isEmpty())
        effect = outcome.between ? "None" : "Unknown";
    return {
        .message = fmt::format("Preview: {} Nothing was changed.", consequenceOf(outcome)),
        .fields = {{"Effect", effect}, {"Transactions", static_cast<qint64>(tally.transactions)}, {"Stats", stats}}};
}

} // namespace

Reply resetCaptureProcess(const Request& request) {
    const auto capture = request.supervisor->get(request.key());
    const bool toPresent = equalIgnoringCase(request.values.text("lsn"), "now");
    CaptureReset reset{.id = randomId()};
    if (!toPresent)
        reset.lsn = transactionNamed(request.values, "lsn", capture->values()).lsn;
    if (request.values.flag("preview"))
        return previewCaptureReset(request, *capture, reset.lsn);
    const auto order = [&] {
        if (reset.lsn)
            requireInSourceLog(*capture, *reset.lsn, request.stop)
                ->openStream(capture->record().instance, {*reset.lsn, {}});
        capture->orderReset(reset);
    };
    capture->reset(order, request.stop);
    request.supervisor->comparerOf(*capture)->forgetChanges();
    Reply reply{.message = fmt::format("{} continues from {} when it is run.", capitalised(capture->key().text()),
                                       toPresent ? "wherever the source is" : request.values.text("lsn")),
                .warnings = {fmt::format("Its targets will lack the changes before that. To load them again: reload "
                                         "capture={} tables=%.%",
                                         capture->key().id)}};
    capture->raise({Severity::Warning, "reset " + reset.id, "Reset. " + reply.message, reply.warnings.front()});
    return reply;
}

Reply resetApplyProcess(const Request& request) {
    const auto apply = request.supervisor->get(request.key());
    const Values capture = apply->capture().values();
    const LsnFormat& format = connectorOf(capture).lsnFormat;
    const TransactionName name = transactionNamed(request.values, "lsn", capture);
    const bool skip = request.values.flag("skip");
    const Trail& trail = apply->hub().trail;

    if (request.values.flag("preview"))
        return previewApplyReset(request, *apply, requireTransaction(trail, format, name, request.stop));

    ResetOutcome outcome;
    const auto moveCheckpoint = [&] {
        const FoundTransaction found = requireTransaction(trail, format, name, request.stop);
        apply->holdTrailFrom(found.before.file);
        // A clean-up may have come between the search and the hold.
        requireTransaction(trail, format, name, request.stop);
        apply->withOwnSession([&](ApplySession& session) { outcome = resetApply(session, found, skip); }, request.stop);
    };
    apply->reset(moveCheckpoint, request.stop);
    const bool losesChanges = !outcome.between || (!outcome.goesBack && outcome.between->transactions > 0);
    const std::string advice =
        losesChanges
            ? fmt::format(
                  "The target lacks those changes. To load a table again: reload capture={} apply={} tables=<masks>",
                  apply->capture().key().id, apply->key().id)
            : "";
    Reply reply{.message = fmt::format("{} continues {} {} when it is run. {}", capitalised(apply->key().text()),
                                       skip ? "after" : "with", format.display(name), consequenceOf(outcome)),
                .warnings = std::move(outcome.warnings)};
    if (losesChanges)
        reply.warnings.push_back(advice);
    apply->raise({losesChanges ? Severity::Warning : Severity::Info, "reset " + randomId(),
                  (skip ? "Reset, to skip a transaction. " : "Reset. ") + reply.message, advice});
    return reply;
}

} // namespace twintrail
