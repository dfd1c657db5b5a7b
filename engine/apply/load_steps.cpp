#include "engine/apply/load_steps.h"

#include "engine/apply/log_steps.h"
#include "engine/apply/schema_steps.h"
#include "engine/model/cancellation.h"
#include "engine/trail/marks.h"
#include "engine/trail/trail_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace twintrail {
namespace {

using namespace std::chrono_literals;

/// While it lives, the capture does not pause for this apply.
class Starvation {
public:
    Starvation(Retention& retention, const std::string& apply) : retention_(retention), apply_(apply) {
        retention_.reportStarved(apply_, true);
    }
    ~Starvation() { retention_.reportStarved(apply_, false); }
    Starvation(const Starvation&) = delete;
    Starvation& operator=(const Starvation&) = delete;

private:
    Retention& retention_;
    const std::string& apply_;
};

} // namespace

void LoadSteps::begin(const std::vector<BeginningLoad>& loads, TrailPosition after) {
    std::vector<Step> steps;
    std::set<TableName> undecided;
    for (const BeginningLoad& load : loads) {
        const Step& step = steps.emplace_back(inspect(load));
        const bool canBeUndone = step.progress.created || step.progress.wasEmpty || emptiesTable(step.load.option);
        if (!step.progress.discarded && (!canBeUndone || step.progress.atomic || session_.changeLog()))
            undecided.insert(load.table->sourceName());
    }
    if (!undecided.empty()) {
        session_.rollback();
        const std::set<TableName> abandoned = awaitAbandoned(std::move(undecided), after);
        session_.begin(Durability::Relaxed);
        for (Step& step : steps)
            step.progress.discarded |= abandoned.contains(step.load.table->sourceName());
    }

    recordCreations(steps);
    for (const Step& step : steps) {
        session_.state().loads[step.load.table->sourceName()] = step.progress;
        if (step.load.table->inDefaultSchema)
            session_.state().defaultSchema = step.load.table->name.schema;
    }
    std::erase_if(steps, [](const Step& step) { return step.progress.discarded; });
    session_.tables().forgetAll();
    clearTables(steps);
    // DDL at a load's end would commit the part of an atomic load that has arrived by then.
    const bool completesAtOnce = session_.target().ddlCommits() &&
                                 std::ranges::any_of(steps, [](const Step& step) { return step.progress.atomic; });
    for (const Step& step : steps) {
        const TableName& name = step.progress.target;
        if (step.progress.merges) {
            session_.raiseOnCommit({Severity::Warning, "merged " + name.text(),
                                    fmt::format("{} is loaded again by merging, as it cannot be emptied unasked. Rows "
                                                "that the source deleted unrecorded stay in it.",
                                                name.text()),
                                    "If it may be emptied, reload it."});
        }
        if (step.exists && !step.progress.wasEmpty && session_.tables().destination(step.load.table).isJournal) {
            session_.raiseOnCommit(
                {Severity::Warning,
                 "journal gap " + name.text(),
                 fmt::format("The journal {} gets a new load. It may lack the changes made since that load fell due.",
                             name.text()),
                 {}});
        }
        if (step.progress.created)
            create(step, completesAtOnce);
        else if (session_.changeLog())
            beginLoadInLog(session_, step.load.table, step.load.option);
    }
    // After all DDL, which would commit it.
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (step->exists && step->load.option == LoadOption::Delete) {
            announce("DELETE FROM", step->progress.target);
            session_.target().deleteAll(step->progress.target);
        }
    }
}

void LoadSteps::recordCreations(const std::vector<Step>& steps) {
    if (!session_.target().ddlCommits())
        return;
    for (const Step& step : steps) {
        if (step.progress.created && !step.progress.discarded)
            session_.state().creating.insert(step.load.table->sourceName());
    }
    session_.commitAndGoOn();
}

void LoadSteps::create(const Step& step, bool completes) {
    const TableName& source = step.load.table->sourceName();
    announce("CREATE TABLE", step.progress.target);
    const TableSchema table =
        tableForTarget(session_, session_.tables().destination(step.load.table), step.progress.target);
    if (!step.isMade)
        createInTarget(session_, table);
    if (completes)
        session_.warnOnCommit(session_.target().completeTable(table));
    session_.state().loads.at(source).completed = completes;
    session_.state().creating.erase(source);
}

LoadSteps::Step LoadSteps::inspect(const BeginningLoad& load) {
    ApplyTables& tables = session_.tables();
    announce("LOAD", load.table->name);
    if (load.isSuperseded || tables.leavesOut(load.table))
        return {load, {.discarded = true}};
    const Destination& destination = tables.destination(load.table);
    announce("LOAD", destination.place);
    const std::optional<TargetTable> found = tables.locate(destination);
    if (session_.changeLog())
        return {load, {.target = destination.place}};
    if (!found && load.option == LoadOption::Append)
        throw missingTableError(destination.place);

    Step step{load, {.target = found ? found->schema->name : destination.place}, found.has_value()};
    step.progress.atomic = session_.settings().loadRowsPerCommit == 0;
    LoadOption& option = step.load.option;
    step.isMade = found && option != LoadOption::Recreate &&
                  session_.state().creating.contains(load.table->sourceName()) &&
                  session_.target().countRows(step.progress.target, 1) == 0;
    if (step.isMade) {
        option = LoadOption::Create;
        step.exists = false;
        step.progress.created = true;
        return step;
    }
    if (destination.isJournal || !found)
        option = LoadOption::Create;
    else if (option == LoadOption::Mend || option == LoadOption::Merge)
        chooseHowToMend(step);
    // A table is not emptied for rows that it could not take.
    if (option == LoadOption::Truncate || option == LoadOption::Delete)
        tables.get(load.table);
    step.progress.created = !found || option == LoadOption::Recreate;
    // A table that is only appended to may be getting rows from elsewhere, however empty it is now.
    step.progress.wasEmpty =
        found && option == LoadOption::Create && session_.target().countRows(step.progress.target, 1) == 0;
    return step;
}

/// Nobody asked for this load, so readers never see the table empty, and rows from elsewhere stay.
void LoadSteps::chooseHowToMend(Step& step) {
    // Under a live foreign key the rows cannot be deleted, even for a moment.
    const TablePlan& plan = session_.tables().get(step.load.table).plan;
    if (step.load.option == LoadOption::Mend && !(plan.hasLiveForeignKeys && plan.hasKey()) &&
        !holdsOtherRows(session_, session_.tables().destination(step.load.table))) {
        step.load.option = LoadOption::Delete;
        step.progress.atomic = true;
        return;
    }
    step.isMend = true;
    step.load.option = LoadOption::Create;
    step.progress.merges = session_.target().countRows(step.progress.target, 1) > 0;
    if (step.progress.merges && !plan.hasKey()) {
        throw Error(
            ErrorKind::Refused,
            fmt::format("{} must be loaded again, but it may hold rows from elsewhere, and has no key to merge by.",
                        step.progress.target.text()),
            "Save those rows if there are any; then reload the table, which empties it.");
    }
}

std::set<TableName> LoadSteps::awaitAbandoned(std::set<TableName> undecided, TrailPosition after) {
    const ApplyContext& context = session_.context();
    const Starvation starvation(context.retention, session_.settings().instance);
    TrailReader reader(context.trail, after);
    std::set<TableName> abandoned;
    while (!undecided.empty()) {
        throwIfStopped(session_.stop());
        const std::uint64_t version = context.trail.end().version;
        board_.show(Activity::Loading, "Waiting until the capture has read all of " + undecided.begin()->text());
        const TrailEntry* entry = reader.next();
        while (entry && entry->kind != TrailEntry::Kind::Mark)
            entry = reader.next();
        if (!entry)
            context.trail.waitBeyond(version, 500ms, session_.stop());
        else if (entry->markKind == marks::loadEnd)
            undecided.erase(entry->table->sourceName());
        else if (entry->markKind == marks::loadAbandoned)
            abandoned.insert(undecided.extract(entry->table->sourceName()));
    }
    return abandoned;
}

void LoadSteps::clearTables(const std::vector<Step>& steps) {
    std::map<LoadOption, std::vector<TableName>> childrenFirst;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (step->exists)
            childrenFirst[step->load.option].push_back(step->progress.target);
        isEmptying_ |= step->exists && emptiesTable(step->load.option);
        const TableName& source = step->load.table->sourceName();
        session_.state().stale.erase(source);
        if (emptiesTable(step->load.option) || !step->exists || step->isMend)
            session_.voidHeldRows(source);
        if (emptiesTable(step->load.option) || !step->exists || step->progress.wasEmpty)
            session_.state().shared.erase(source);
        else if (!step->isMend || (step->load.isFirst && step->progress.merges))
            session_.state().shared.insert(source);
    }
    Target& target = session_.target();
    if (const std::vector<TableName>& tables = childrenFirst[LoadOption::Recreate]; !tables.empty()) {
        announce("DROP TABLE", tables.front());
        session_.warnOnCommit(target.dropTables(tables));
    }
    if (const std::vector<TableName>& tables = childrenFirst[LoadOption::Truncate]; !tables.empty()) {
        announce("TRUNCATE", tables.front());
        target.truncate(tables);
    }
}

bool LoadSteps::end(const TableRef& table, Lsn copiedUntil) {
    ApplyState& state = session_.state();
    const TableName& source = table->sourceName();
    if (const auto open = state.loads.find(source);
        open != state.loads.end() && open->second.created && !open->second.completed)
        session_.commitAndGoOn();
    const auto entry = state.loads.extract(source);
    if (!entry || entry.mapped().discarded || session_.tables().leavesOut(table))
        return false;
    const TableLoad& load = entry.mapped();
    state.copiedUntil[source] = copiedUntil;
    if (load.created && !load.completed) {
        announce("CREATE INDEX ON", load.target);
        const std::optional<LoadProgress>& progress = board_.figures().load;
        board_.showLoad(table->name.text(), progress ? progress->percent : 0, "Indexing");
        session_.warnOnCommit(session_.target().completeTable(
            tableForTarget(session_, session_.tables().destination(table), load.target)));
        session_.tables().forget(source);
    }
    if (load.created && !table->foreignKeys.empty())
        state.unlinked.insert(source);
    session_.context().monitor.log(fmt::format("Loaded {} rows into {}.", load.rows, load.target.text()));
    return true;
}

void LoadSteps::abandon(const TableName& table) {
    if (const auto open = session_.state().loads.find(table);
        open != session_.state().loads.end() && !open->second.discarded)
        session_.commitAndGoOn();
    const auto entry = session_.state().loads.extract(table);
    if (!entry || entry.mapped().discarded)
        return;
    const TableLoad& load = entry.mapped();
    session_.voidHeldRows(table);
    // A table that its option emptied is emptied again by the next attempt.
    if ((!load.created && !load.wasEmpty) || !session_.target().describe(load.target))
        return;
    announce("TRUNCATE", load.target);
    if (session_.target().countRows(load.target, load.rows + 1) > load.rows) {
        throw Error(ErrorKind::Refused,
                    fmt::format("The load of {} was cut short and must begin again, but the table now holds rows that "
                                "the load did not write.",
                                load.target.text()),
                    "Save those rows, empty the table, and run the apply again.");
    }
    session_.tables().forgetAll();
    if (load.created)
        session_.warnOnCommit(session_.target().dropTables(std::span(&load.target, 1)));
    else if (load.rows > 0)
        session_.target().truncate(std::span(&load.target, 1));
}

void LoadSteps::link(const TableRef& table) {
    if (session_.state().unlinked.contains(table->sourceName()))
        session_.commitAndGoOn();
    if (session_.state().unlinked.erase(table->sourceName()) == 0 || session_.tables().leavesOut(table))
        return;
    const Destination& destination = session_.tables().destination(table);
    announce("ADD FOREIGN KEY TO", destination.place);
    if (const std::optional<TargetTable> found = session_.tables().locate(destination))
        session_.warnOnCommit(
            session_.target().addForeignKeys(tableForTarget(session_, destination, found->schema->name)));
    session_.tables().forgetAll();
}

void LoadSteps::announce(std::string_view statement, const TableName& table) {
    place_ = {.table = table.text(), .statement = fmt::format("{} {}", statement, table.text())};
}

} // namespace twintrail
