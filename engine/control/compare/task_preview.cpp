#include "engine/control/commands/row_display.h"
#include "engine/control/compare/handlers.h"
#include "engine/control/compare/participants.h"
#include "engine/control/compare/task_values.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"
#include "engine/rules/shape.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

std::string displayPreview(const TablePreview& table) {
    Definitions lines;
    if (table.columns.empty())
        lines = {{"  Columns", "none; the table is not compared"}};
    else
        lines = {{"  Key", table.key.empty() ? "none; whole rows are matched" : joined(table.key)},
                 {"  Columns", joined(table.columns)}};
    if (!table.notes.empty())
        lines.emplace_back("  Notes", joined(table.notes, " "));
    return fmt::format("\n  {}\n{}",
                       joinedIfBoth(table.table.text(), " -> ", table.target.table.empty() ? "" : table.target.text()),
                       definitionList(lines));
}

} // namespace

Reply listComparableTables(const Request& request) {
    const ComparedSource source = comparedSource(comparerOf(request)->capture());
    std::vector<TableSummary> tables = source.connector->openSource(source.connection, request.stop)->listTables();
    std::ranges::sort(tables, {}, &TableSummary::name);
    QJsonArray list;
    Cells cells{{"Table", "Key", "Rows"}};
    for (const TableSummary& table : tables) {
        if ((!source.dml.matches(table.name) && !source.load.matches(table.name)) || leavesOut(source.maps, table.name))
            continue;
        list.append(summaryAsJson(table));
        cells.push_back({table.name.text(), table.hasKey ? "yes" : "no", std::to_string(table.estimatedRows)});
    }
    return {.message = list.isEmpty() ? "The capture has no tables." : alignedTable(cells, 2),
            .fields = {{"Tables", list}}};
}

Reply previewTask(const Request& request, const Comparer& comparer, const TaskRecord& task) {
    Reply reply{.message = "Preview: nothing is saved."};
    const TaskSettings settings = taskSettingsOf(task);
    const ComparedSource source = comparedSource(comparer.capture());
    QJsonArray applies;
    for (const auto& apply : comparer.appliesOf(task)) {
        reply.message += "\n\n" + capitalised(apply->key().text());
        QJsonArray tables;
        for (const TablePreview& table : previewComparison(settings, source, comparedApply(*apply), request.stop)) {
            reply.message += displayPreview(table);
            tables.append(
                QJsonObject{{"Table", jsonText(table.table.text())},
                            {"Target", table.target.table.empty() ? QJsonValue() : jsonText(table.target.text())},
                            {"Key", jsonTexts(table.key)},
                            {"Columns", jsonTexts(table.columns)},
                            {"Notes", jsonText(joined(table.notes, " "))}});
        }
        if (tables.isEmpty())
            reply.message += "\n  No table matches.";
        applies.append(QJsonObject{{"ID", apply->key().id}, {"Tables", tables}});
    }
    if (applies.isEmpty())
        reply.warnings.emplace_back("The capture has no apply yet, so there is nothing to compare with.");
    reply.fields["Applies"] = applies;
    return reply;
}

} // namespace twintrail
