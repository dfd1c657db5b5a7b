#include "engine/control/command_parser.h"
#include "engine/control/commands/process_setup.h"
#include "engine/control/commands/selection.h"
#include "engine/control/commands/setup/plan_report.h"
#include "engine/control/commands/setup/setup_handlers.h"
#include "engine/control/commands/table_route.h"
#include "engine/control/parameters/exact_mask.h"
#include "engine/control/parameters/parameter_error.h"
#include "engine/control/parameters/process_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/text_layout.h"
#include "engine/model/cancellation.h"
#include "engine/rules/destination.h"
#include "engine/rules/table_fit.h"

#include <QJsonDocument>
#include <fmt/core.h>

namespace twintrail {
namespace {

Values captureOfPlan(const Request& request) {
    if (request.values.has("capturename") == request.values.has("newcapture"))
        throw ParameterError("capturename", "Give either capturename or newcapture.");
    if (request.values.has("capturename")) {
        const std::string name = request.values.text("capturename");
        if (const auto capture = request.supervisor->findCapture(name))
            return capture->valuesWithSecrets();
        throw Error(ErrorKind::Refused, fmt::format("There is no capture named {}.", name), "status lists them.");
    }
    // No field of the target's is to blame for a mistake in there.
    return blaming("newcapture", [&] {
        const QJsonDocument json =
            QJsonDocument::fromJson(QByteArray::fromStdString(request.values.text("newcapture")));
        if (!json.isObject())
            throw Error(ErrorKind::BadParameter, "newcapture is not a JSON object.",
                        R"(Write for example newcapture={"url": "sqlite:shop.db", "dmlinclude": "%.%"}.)");
        const Command command = Command::fromJson({{"parameters", json.object()}}, "plan process=capture");
        const Request parsed = parseRequest(commandFor(command), command);
        return Values(withChanges({}, parsed.values.given(), request.workingFolder));
    });
}

/// What the target has in the place of one table, and what the load does to it.
struct PlannedTable {
    Destination destination;
    const TableMask* load = nullptr;
    std::optional<TargetTable> found;  ///< As the apply will find it.
    std::vector<std::string> triggers; ///< That fire unless they are kept quiet.
    bool holdsRows = false;
    bool merges = false;
    bool isInChangeLog = false;

    LoadOption option() const {
        return load->option.empty() || destination.isJournal ? LoadOption::Create : LoadOption(load->option.front());
    }

    const char* action() const {
        if (isInChangeLog)
            return load ? "Create" : "Follow";
        if (!found)
            return load && option() != LoadOption::Append ? "Create" : "Missing";
        if (!load)
            return "Follow";
        if (option() == LoadOption::Recreate)
            return "Recreate";
        if (!holdsRows)
            return "Fill";
        if (emptiesTable(option()))
            return "Empty";
        return merges ? "Merge" : "Add";
    }
};

class TargetSurvey {
public:
    TargetSurvey(PlanReport& plan, const Values& capture, std::stop_token stop)
        : plan_(plan), capture_(captureSettings({}, capture)),
          apply_(applySettings({}, plan.values, connectorOf(capture))), stop_(std::move(stop)) {
        target_ = openTarget(plan.values, stop_);
        plan.inspect(*target_);
        const std::unique_ptr<Source> source = blaming("capturename", [&] { return openSource(capture, stop_); });
        for (const TableSummary& table : source->listTables())
            summaries_.emplace(table.name, table);
        for (const TableRoute& route : routeTables(source->describe(capturedTables(*source, capture)), capture_.maps,
                                                   apply_.rules, target_.get())) {
            if (route.arrives())
                tables_.push_back(
                    {destinationOf(route.inTrail.table, apply_.rules, *target_),
                     apply_.start.kind == ApplyStart::Kind::Load ? capture_.load.find(route.source->name) : nullptr});
        }
    }

    void run() {
        const bool exists = !connectorOf(plan_.values).isFile || std::filesystem::exists(plan_.values.text("dbname"));
        plan_.fields["CanQuietTriggers"] = !exists || findTables();
        QJsonArray list;
        Cells rows{{"Table", "In the target", "Action", "Rows"}};
        for (const PlannedTable& table : tables_) {
            judge(table);
            list.append(jsonOf(table));
            const TableName& name = table.destination.trail->sourceName();
            rows.push_back({name.text(), table.destination.place.text(), table.action(),
                            table.load ? std::to_string(summaries_[name].estimatedRows) : ""});
        }
        plan_.fields["Tables"] = list;
        plan_.summary = alignedTable(rows, 3);
    }

private:
    /// Whether the triggers can be kept quiet.
    bool findTables() {
        target_->setTriggersQuiet(false);
        for (PlannedTable& table : tables_) {
            throwIfStopped(stop_);
            table.isInChangeLog = connectorOf(plan_.values).isChangeLog;
            table.found = target_->describe(table.destination.place);
            if (!table.found)
                continue;
            table.triggers = table.found->liveTriggers;
            table.merges = table.destination.findIn(apply_.mergeTables) != nullptr;
            // A transaction for each, as each keeps a lock until its end.
            target_->begin(Durability::Relaxed);
            table.holdsRows = target_->countRows(table.found->schema->name, 1) > 0;
            target_->rollback();
        }
        if (!target_->setTriggersQuiet(true))
            return false;
        for (PlannedTable& table : tables_) {
            if (table.found && apply_.repUser != RepUser::Fire)
                table.found = target_->describe(table.destination.place);
        }
        return true;
    }

    void judge(const PlannedTable& table) {
        const std::string action = table.action();
        const std::string place = table.destination.place.text();
        if (action == "Missing")
            plan_.tableChecks.push_back({Check::Result::Failed,
                                         fmt::format("The target has no table {}, and no load creates it.", place),
                                         "Create it, or have its rows loaded."});
        if (!table.found || action == "Recreate")
            return;
        std::ranges::move(judgeFit(table.destination.wantedTable(table.found->schema->name), *table.found),
                          std::back_inserter(plan_.tableChecks));
    }

    QJsonObject jsonOf(const PlannedTable& table) {
        const TableName& name = table.destination.trail->sourceName();
        const TableSummary& summary = summaries_[name];
        return {{"Table", jsonText(name.text())},
                {"Mask", jsonText(exactMaskOf(name).text())},
                {"TargetTable", jsonText((table.found ? table.found->schema->name : table.destination.place).text())},
                {"TargetMask", jsonText(exactMaskOf(table.destination.place).text())},
                {"Action", table.action()},
                {"HasKey", !table.destination.shape.table->key.empty()},
                {"HoldsRows", table.holdsRows},
                {"Triggers", jsonTexts(table.triggers)},
                {"LoadRows", static_cast<qint64>(table.load ? summary.estimatedRows : 0)},
                {"LoadBytes", static_cast<qint64>(table.load ? summary.estimatedBytes : 0)}};
    }

    PlanReport& plan_;
    const CaptureSettings capture_;
    const ApplySettings apply_;
    std::stop_token stop_;
    std::unique_ptr<Target> target_;
    std::map<TableName, TableSummary> summaries_;
    std::vector<PlannedTable> tables_;
};

} // namespace

Reply planApply(const Request& request) {
    const Values capture = captureOfPlan(request);
    PlanReport plan{plannedKey(request), Values(withChanges({}, request.values.given(), request.workingFolder))};
    requireFit(capture, plan.values);
    TargetSurvey(plan, capture, request.stop).run();
    return plan.reply();
}

} // namespace twintrail
