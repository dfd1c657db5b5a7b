#include "engine/control/commands/row_display.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/parameters/typed_time.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"
#include "engine/model/row.h"
#include "engine/trail/marks.h"
#include "engine/trail/trail_scan.h"
#include "engine/trail/trail_search.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

TrailRange rangeOf(const Values& values, const Process& process) {
    TrailRange range{.reader = process.key().role == Role::Apply ? process.record().instance : ""};
    const Values capture = process.capture().values();
    if (values.has("lsn"))
        range.first = range.last = transactionNamed(values, "lsn", capture);
    if (values.has("start_lsn"))
        range.first = transactionNamed(values, "start_lsn", capture);
    if (values.has("end_lsn"))
        range.last = transactionNamed(values, "end_lsn", capture);
    if (values.has("start_time"))
        range.since = parseTypedTime("start_time", values.text("start_time")).first;
    if (values.has("end_time"))
        range.until = parseTypedTime("end_time", values.text("end_time")).last;
    if ((range.first && range.last && *range.first > *range.last) ||
        (range.since && range.until && *range.since > *range.until))
        throw Error(ErrorKind::BadParameter, "The range ends before it begins.", "Swap from and until.");
    return range;
}

/// An empty report must not read as if nothing had happened where the trail has only been cleaned up.
Warnings warnOfCleanedTrail(const Trail& trail, const TrailRange& range, const LsnFormat& format) {
    if (trail.earliest().transaction == 0)
        return {};
    const std::optional<FoundTransaction> first = firstTransaction(trail);
    if (first &&
        ((range.first && *range.first >= first->header.name) || (range.since && *range.since >= first->header.time)))
        return {};
    return {fmt::format("Applied trail files have been deleted{}; cleanuptrail keeps them longer.",
                        first ? fmt::format(", so the trail begins with {} at {}", format.display(first->header.name),
                                            displayTime(first->header.time))
                              : "")};
}

Reply summaryOf(const TrailTally& tally, const LsnFormat& format) {
    QJsonArray stats;
    Definitions lines;
    for (const auto& [name, table] : tally.tables) {
        QJsonObject row = tallyAsJson(table);
        row["Table"] = jsonText(name.text());
        stats.append(row);
        lines.emplace_back(name.text(), table.text());
    }
    Reply reply{.message = "The trail holds no change in that range.",
                .fields = {{"Stats", stats}, {"Transactions", jsonCount(tally.transactions)}}};
    if (tally.transactions == 0)
        return reply;
    const auto place = [&](const TransactionHeader& header) {
        return format.display(header.name) + " at " + displayTime(header.time);
    };
    reply.message = (tally.transactions == 1 ? "The transaction " + place(tally.first)
                                             : fmt::format("{} transactions, from {} until {}", tally.transactions,
                                                           place(tally.first), place(tally.last))) +
                    ":\n" + definitionList(lines, false);
    reply.fields["FirstLSN"] = jsonText(format.display(tally.first.name));
    reply.fields["LastLSN"] = jsonText(format.display(tally.last.name));
    return reply;
}

Reply report(const Request& request) {
    const auto process = request.supervisor->get(request.key());
    const Trail& trail = process->hub().trail;
    const LsnFormat& format = connectorOf(process->capture().values()).lsnFormat;
    const TrailRange range = rangeOf(request.values, *process);
    const bool listsRows = request.values.flag("rows");

    TrailTally tally;
    Page page(request.values);
    QJsonArray rows;
    QJsonObject columns;
    Definitions lines;
    const auto list = [&](const TrailEntry& entry, const std::string& text, QJsonObject row) {
        lines.emplace_back(format.display(entry.transaction.name), text);
        row["LSN"] = jsonText(lines.back().first);
        row["Time"] = jsonText(displayTime(entry.transaction.time));
        row["Table"] = jsonText(entry.table->name.text());
        rows.append(row);
    };
    const auto visit = [&](const TrailEntry& entry) {
        tally.add(entry);
        if (listsRows && entry.kind == TrailEntry::Kind::Mark && entry.markKind == marks::ddl && page.takes(0)) {
            const std::string statement = displaySchemaChange(parseSchemaChange(entry.markContent));
            list(entry, statement, {{"Operation", "DDL"}, {"Statement", jsonText(statement)}});
        }
        const RowChange& change = entry.change;
        if (!listsRows || entry.kind != TrailEntry::Kind::Change ||
            !page.takes(change.before.size() + change.after.size()))
            return;
        columns[QString::fromStdString(entry.table->name.text())] = columnsAsJson(*entry.table);
        list(entry, displayChange(*entry.table, change),
             {{"Operation", jsonText(std::string(operationName(change.operation)))},
              {"Before", rowAsJson(*entry.table, change.before)},
              {"After", rowAsJson(*entry.table, change.after)}});
    };
    scanTrail(trail, range, visit, request.stop);

    Reply reply = summaryOf(tally, format);
    reply.warnings = warnOfCleanedTrail(trail, range, format);
    if (listsRows) {
        reply.message = joinedIfBoth(reply.message, "\n\n", definitionList(lines, false));
        reply.fields["Rows"] = rows;
        reply.fields["Columns"] = columns;
        page.annotate(reply);
    }
    return reply;
}

} // namespace

CommandSpecs reportCommands() {
    return {{.verb = "report",
             .form = "process=capture|apply",
             .required = {"id"},
             .optional = {"lsn", "start_lsn", "end_lsn", "start_time", "end_time", "rows", "limit", "offset"},
             .takesRange = true,
             .needs = Needs::Workspace,
             .handler = report,
             .help = "Counts the trail's changes by table: all, those of one lsn, or from lsn=A until lsn=B, or from "
                     "time=T until time=T."}};
}

} // namespace twintrail
