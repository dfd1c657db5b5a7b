#include "engine/control/commands/browse/catalogue_cache.h"
#include "engine/control/commands/preview.h"
#include "engine/control/commands/process_setup.h"
#include "engine/control/commands/row_display.h"
#include "engine/control/commands/rule_review.h"
#include "engine/control/commands/selection.h"
#include "engine/control/parameters/process_values.h"
#include "engine/control/parameters/rule_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail {
namespace {

const std::vector<Parameter>& browseParameters() {
    static const std::vector<Parameter> all{
        {.name = "cached",
         .type = ParameterType::Flag,
         .help = "Use what the last list or preview of a process read of its source, if the engine still has that."},
        {.name = "brief",
         .type = ParameterType::Flag,
         .help = "Of more than 100 tables, list the columns of only the first 100 that rules change."},
        {.name = "columnsof",
         .type = ParameterType::Masks,
         .help = "With brief=1, tables whose columns are listed too."},
        {.name = "tables", .type = ParameterType::Masks, .help = "Only these tables."},
    };
    return all;
}

/// Takes one of this family's own parameters out of the values.
std::string takeOwn(ParameterValues& values, const std::string& name) {
    auto node = values.extract(name);
    return node ? std::move(node.mapped()) : std::string();
}

Reading takeReading(ParameterValues& values) {
    return takeOwn(values, "cached") == "1" ? Reading::Cached : Reading::Refresh;
}

/// The tables that a process's own masks and rules see, or those of a connection.
SourceCatalogue browsedCatalogue(const Request& request, bool needsColumns) {
    ParameterValues given = request.values.given();
    const Reading reading = takeReading(given);
    const MaskList wanted(takeOwn(given, "tables"));
    const auto isWanted = [&](const TableName& name) { return wanted.masks().empty() || wanted.matches(name); };
    SourceCatalogue result;
    if (request.values.has("process") != request.values.has("id"))
        throw Error(ErrorKind::BadParameter, "process and id go together.", "Give both, or only a connection.");
    if (!request.values.has("id")) {
        const auto source = openSource(Values(withChanges({}, given, request.workingFolder)), request.stop);
        result.tables = source->listTables();
        std::erase_if(result.tables, [&](const TableSummary& table) { return !isWanted(table.name); });
        std::vector<TableName> names;
        std::ranges::transform(result.tables, std::back_inserter(names), &TableSummary::name);
        if (needsColumns)
            result.described = source->describe(names);
        return result;
    }
    const auto process = request.supervisor->get(request.key());
    const bool isApply = process->key().role == Role::Apply;
    const Values stored = isApply ? process->capture().valuesWithSecrets() : process->valuesWithSecrets();
    const Values capture(withChanges(stored.given(), given, request.workingFolder));
    const CaptureSettings settings = captureSettings({}, capture);
    const auto catalogue = sourceCatalogue(capture, reading, request.stop);
    std::map<TableName, const TableSummary*> summaries;
    for (const TableSummary& table : catalogue->tables)
        summaries[table.name] = &table;
    for (const TableRef& source : catalogue->described) {
        if (isApply && !settings.dml.matches(source->name) && !settings.load.matches(source->name))
            continue;
        const TableRef table = isApply ? shapeForTrail(source, settings.maps).table : source;
        if (!table || !isWanted(table->name))
            continue;
        TableSummary& summary = result.tables.emplace_back(*summaries.at(source->name));
        summary.name = table->name;
        summary.hasKey = isApply ? !table->key.empty() : summary.hasKey;
        result.described.push_back(table);
    }
    return result;
}

Reply listSourceTables(const Request& request) {
    QJsonArray list;
    Cells rows{{"Table", "Key", "Rows", "Size"}};
    for (const TableSummary& table : browsedCatalogue(request, false).tables) {
        list.append(summaryAsJson(table));
        rows.push_back({table.name.text(), table.hasKey ? "yes" : "no", std::to_string(table.estimatedRows),
                        displayBytes(table.estimatedBytes)});
    }
    return {.message = list.empty() ? "There are no such tables." : alignedTable(rows, 2), .list = list};
}

Reply listSourceColumns(const Request& request) {
    QJsonArray list;
    Cells rows{{"Table", "Column", "Type", "Key"}};
    for (const TableRef& table : browsedCatalogue(request, true).described) {
        for (std::size_t number = 0; number < table->columns.size(); ++number) {
            const Column& column = table->columns[number];
            const std::string& type = column.ruleType.empty() ? column.type.native : column.ruleType;
            const bool isKey = std::ranges::count(table->key, number) > 0;
            list.append(QJsonObject{{"Schema", jsonText(table->name.schema)},
                                    {"Table", jsonText(table->name.table)},
                                    {"Column", jsonText(column.name)},
                                    {"Type", jsonText(type)},
                                    {"Nullable", column.nullable},
                                    {"Key", isKey}});
            rows.push_back({table->name.text(), column.name, type, isKey ? "key" : ""});
        }
    }
    return {.message = list.empty() ? "There are no such tables." : alignedTable(rows, 4), .list = list};
}

Reply countCapturedTables(const Request& request) {
    const auto capture = request.supervisor->get({Role::Capture, static_cast<int>(request.values.number("id"))});
    const Values values = capture->valuesWithSecrets();
    const std::size_t count = capturedTables(*openSource(values, request.stop), values).size();
    return {.message = fmt::format("Tables of {}: {}.", capture->key().text(), count),
            .fields = {{"Tables", static_cast<qint64>(count)}}};
}

Reply previewProcess(const Request& request) {
    ParameterValues given = request.values.given();
    const Reading reading = takeReading(given);
    const PreviewDetail detail{takeOwn(given, "brief") == "1", MaskList(takeOwn(given, "columnsof"))};
    given["preview"] = "1";
    Request altering = request;
    altering.values = Values(std::move(given));
    Proposal proposal = proposalOfAlter(altering);
    proposal.reading = reading;
    return previewRules(altering, proposal, detail);
}

CommandSpec listingCommand(const char* form, Reply (*handler)(const Request&), const std::string& what) {
    return {.verb = "list",
            .form = form,
            .optional = {"process", "id", "tables", "cached"},
            .groups = {ParameterGroup::Connection},
            .needs = Needs::Workspace,
            .handler = handler,
            .help = fmt::format("Lists the {} of a source, given by a connection or a capture; for an apply, those "
                                "that its capture delivers.",
                                what),
            .ownParameters = browseParameters()};
}

CommandSpec previewingCommand(Role role) {
    return {.verb = "preview",
            .form = "process=" + roleName(role),
            .required = {"id"},
            .optional = {"cached", "brief", "columnsof"},
            .groups = groupsOf(role),
            .needs = Needs::Workspace,
            .handler = previewProcess,
            .help = fmt::format("Shows what the {}'s masks and rules make of the source's tables, with any parameters "
                                "given laid over them. Saves nothing.",
                                roleName(role)),
            .ownParameters = browseParameters()};
}

} // namespace

CommandSpecs browseCommands() {
    return {
        listingCommand("tables", listSourceTables, "tables"),
        listingCommand("columns", listSourceColumns, "columns"),
        {.verb = "count",
         .form = "tables",
         .required = {"id"},
         .needs = Needs::Workspace,
         .handler = countCapturedTables,
         .help = "Asks the source how many tables the capture with this id captures or loads."},
        previewingCommand(Role::Capture),
        previewingCommand(Role::Apply),
    };
}

} // namespace twintrail
