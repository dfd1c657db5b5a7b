#include "engine/capture/schema_follower.h"

#include "engine/capture/due_loads.h"

#include <algorithm>

namespace twintrail {

void SchemaFollower::follow(SchemaChange change, const std::string& generation, bool precedesLoad, WriteRule rule) {
    const bool was = isCaptured(change.before);
    const bool is = isCaptured(change.after);
    if (!was && !is)
        return;
    const TableSelection& ddl = run_.settings.ddl;
    const bool carried =
        (change.before && ddl.matches(change.before->name)) || (change.after && ddl.matches(change.after->name));
    const bool skipped = rule == WriteRule::Skip;
    const bool renamed = change.before && change.after && change.before->name != change.after->name;
    run_.context.monitor.log(displaySchemaChange(change) + (skipped   ? ", which an apply made"
                                                            : carried ? ""
                                                                      : ", which ddlinclude leaves out"));
    // Also where it is not carried, as it may bring back a column that the rules left out.
    SchemaChange shaped = run_.output.shapes().changeOf(change);
    watch_.noteChanged();

    const bool isNewName = renamed && !run_.state.generations.contains(change.after->name);
    if (renamed && was && is)
        noteRenamed(change.before->name, change.after->name, carried);
    if (!change.after && carried)
        cancelOwnLoads(run_.state, change.before->name);
    if (was && (renamed || !change.after))
        run_.state.generations[change.before->name].clear();
    if (is)
        run_.state.generations[change.after->name] = generation;

    if (is && (skipped || rule == WriteRule::PassOnInLoop)) {
        const bool isNewToTargets = change.before ? !was || (renamed && !carried) : !carried;
        noteWithoutLoad(change, change.changesRows || (isNewToTargets && !skipped));
        change.changesRows = false;
    } else if (is && !change.before) {
        noteCreated(change, carried);
    } else if (is && (!was || (renamed && !carried))) {
        noteUncarriedName(change, carried, isNewName);
    } else if (is && change.changesRows) {
        change.changesRows = watch_.mend(change.after->name) == LoadOption::Mend;
    } else if (!is && !skipped && (renamed || !carried)) {
        watch_.reportGone(change.before->name);
    }

    // A table that comes into the masks is unknown to the targets; one that leaves them stays there as it is.
    if (skipped || !carried || (change.before && !was) || (change.after && !is))
        return;
    shaped.precedesLoad |= precedesLoad;
    shaped.changesRows = change.changesRows;
    // A rule that leaves out a table for the sake of a column does not drop it.
    if (shaped.after || (shaped.before && !change.after))
        run_.output.addSchemaChange(shaped);
}

void SchemaFollower::noteCreated(const SchemaChange& change, bool carried) {
    const TableName& name = change.after->name;
    const std::optional<LoadOption> option = watch_.loadOptionOf(name);
    const bool isBack = run_.state.loaded.contains(name);
    if (option)
        run_.state.loaded[name] = *option;
    if (carried && !change.changesRows)
        cancelAddingLoads(run_.state, name);
    else if (!carried && isBack)
        watch_.mend(name);
    else if (!carried && option)
        watch_.load(name, *option);
    else if (change.changesRows)
        watch_.load(name, LoadOption::Create);
}

void SchemaFollower::noteUncarriedName(const SchemaChange& change, bool carried, bool isNewName) {
    const TableName& name = change.after->name;
    if (!carried)
        cancelFirstLoad(run_.state, name);
    watch_.mend(name);
    if (isNewName && watch_.loadOptionOf(name) == LoadOption::Create)
        spareOtherRows(run_.state, name);
    // No load will take its rows out of the old table, should another come under that name.
    if (isCaptured(change.before) && !watch_.loadOptionOf(change.before->name))
        watch_.reportGone(change.before->name);
}

void SchemaFollower::noteWithoutLoad(const SchemaChange& change, bool lacksRows) {
    const TableName& name = change.after->name;
    if (const std::optional<LoadOption> option = watch_.loadOptionOf(name))
        run_.state.loaded[name] = *option;
    if (!lacksRows)
        return;
    run_.context.monitor.raise(
        {Severity::Warning, "not reloaded " + name.text(),
         "An apply created or altered " + name.text() +
             ", and some of its rows may have gone unrecorded. It is not loaded again, as that would overwrite the "
             "database from which the change came.",
         "Compare the table, and repair it where it differs."});
}

void SchemaFollower::noteRenamed(const TableName& before, const TableName& after, bool carried) {
    CaptureState& state = run_.state;
    const auto asked = state.loaded.find(before);
    const bool ownsTargetRows = asked != state.loaded.end() && asked->second != LoadOption::Append;
    // Otherwise its rows stay in the targets under the old name, and the next table of that name must replace them.
    if (carried || !ownsTargetRows || isFirstLoadDue(state, before))
        state.loaded.erase(before);
    // Its rows are in the targets, so a mask that matches the new name is no reason for a load.
    if (const std::optional<LoadOption> option = watch_.loadOptionOf(after))
        state.loaded[after] = *option;
    moveDueLoads(state, before, after, ownsTargetRows);
    if (carried && state.generations.contains(after))
        mergeFirstLoad(state, after);
}

std::optional<SchemaChange> SchemaFollower::deduce(const TableRef& table) {
    const auto known = run_.state.columns.find(table->name);
    if (watch_.announcesDdl() || known == run_.state.columns.end() || known->second == columnsOf(*table))
        return std::nullopt;
    TableSchema before = *table;
    before.columns.clear();
    for (const auto& [name, type] : known->second) {
        const auto same = std::ranges::find(table->columns, name, &Column::name);
        before.columns.push_back(same == table->columns.end() ? Column{.name = name} : *same);
        before.columns.back().type.native = type;
    }
    // A rename cannot be told from a drop and an addition, and a default may have filled the rows: the load mends both.
    SchemaChange change{.after = table, .changesRows = true, .precedesLoad = true};
    for (const Column& column : table->columns) {
        const auto same = std::ranges::find(before.columns, column.name, &Column::name);
        change.origins.push_back(same == before.columns.end()
                                     ? std::nullopt
                                     : std::optional(static_cast<std::size_t>(same - before.columns.begin())));
    }
    before.key.clear();
    for (const std::size_t column : table->key) {
        if (const std::optional<std::size_t> origin = change.origins[column])
            before.key.push_back(*origin);
    }
    change.before = std::make_shared<const TableSchema>(std::move(before));
    known->second = columnsOf(*table);
    return change;
}

} // namespace twintrail
