#include "engine/apply/schema_steps.h"

#include "engine/apply/ddl_guard.h"
#include "engine/connectors/table_caveat.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace twintrail {
namespace {

/// A journal's own columns carry on, and it keeps the history of a column that the source drops.
void adaptToJournal(TableSchema& before, SchemaChange& change) {
    for (std::size_t own = before.columns.size() - journalColumns().size(); own < before.columns.size(); ++own)
        change.origins.emplace_back(own);
    std::vector<Column> kept;
    for (std::optional<std::size_t>& origin : change.origins) {
        if (origin) {
            kept.push_back(before.columns[*origin]);
            origin = kept.size() - 1;
        }
    }
    before.columns = std::move(kept);
}

/// Whether the rows that the target has would need values which only a load can give them.
bool rulesGiveNewValues(const SchemaChange& shaped, const TableSchema& trail, const Shape& shape) {
    for (std::size_t number = 0; number < shape.origins.size(); ++number) {
        const Column& column = shaped.after->columns[number];
        if (const std::optional<std::size_t> earlier = shaped.origins[number]) {
            if (column.ruleData != shaped.before->columns[*earlier].ruleData)
                return true;
            continue;
        }
        const std::optional<std::size_t> origin = shape.origins[number];
        const bool hadDefault = !origin || trail.reshaped || !trail.columns[*origin].expression.empty();
        if (!column.ruleData.empty() || (!column.ruleType.empty() && hadDefault))
            return true;
    }
    return false;
}

bool changesKey(const SchemaChange& change) {
    return !std::ranges::equal(change.after->key, change.before->key, [&](std::size_t after, std::size_t before) {
        return change.origins.at(after) == before;
    });
}

} // namespace

bool holdsOtherRows(ApplySession& session, const Destination& destination) {
    const ApplySettings& settings = session.settings();
    const auto filters = [&](const RowRule& rule) {
        return rule.table.matches(destination.place) || rule.table.matches(destination.shape.table->name);
    };
    return destination.isJournal || session.state().shared.contains(destination.trail->sourceName()) ||
           destination.findIn(settings.mergeTables) || std::ranges::any_of(settings.rules.filters, filters);
}

std::string maskToMend(const TableName& source) {
    return TableMask{{source.schema, true}, {source.table, true}, {static_cast<char>(LoadOption::Mend)}}.text();
}

void awaitMend(ApplySession& session, const TableName& source) {
    session.awaitLoad({randomId(), session.settings().instance, maskToMend(source)});
}

TableSchema tableForTarget(ApplySession& session, const Destination& destination, const TableName& name) {
    TableSchema table = destination.wantedTable(name);
    const TableSchema& shaped = *destination.shape.table;
    for (ForeignKey& key : table.foreignKeys) {
        const bool inDefaultSchema = key.parent.schema == shaped.name.schema
                                         ? shaped.inDefaultSchema
                                         : key.parent.schema == session.state().defaultSchema;
        key.parent = session.target().place(key.parent, inDefaultSchema);
        if (const std::optional<TargetTable> parent = session.target().describe(key.parent))
            key.parent = parent->schema->name;
    }
    return table;
}

void createInTarget(ApplySession& session, const TableSchema& table) {
    Warnings warnings = session.target().createTable(table);
    for (const Column& column : table.columns) {
        if (const auto caveat = column.native.find(caveatFact); caveat != column.native.end())
            warnings.push_back(fmt::format("{}: column {} {}.", table.name.text(), column.name, caveat->second));
    }
    session.warnOnCommit(warnings);
}

SchemaSteps::SchemaSteps(ApplySession& session, const SchemaChange& change, bool maySkip)
    : session_(session), target_(session.target()), settings_(session.settings().ddl), change_(change),
      maySkip_(maySkip) {
    const RuleSet& rules = session.settings().rules;
    const bool followsMaps = settings_.processing == DdlProcessing::Auto || settings_.processing == DdlProcessing::Map;
    bool staysInPlace = true;
    for (const auto& [table, destination] : {std::pair(change.before, &before_), std::pair(change.after, &after_)}) {
        if (!table)
            continue;
        RuleSet fitting = rules;
        if (table == change.before)
            fitting.maps = rulesForEarlierForm(table, rules.maps);
        *destination = destinationOf(table, fitting, target_, followsMaps);
        staysInPlace &= destination->place == table->name && !destination->isJournal;
    }
    const bool canReplay = !change.statement.empty() && change.table().dbtype == session.settings().connector->dbtype;
    replays_ = canReplay && (settings_.processing == DdlProcessing::Native ||
                             (settings_.processing == DdlProcessing::Auto && rules.maps.empty() && staysInPlace));
}

bool SchemaSteps::run() {
    session_.tables().forgetAll();
    std::vector<TableName> places;
    for (const Destination* destination : {&before_, &after_}) {
        if (!destination->isLeftOut())
            places.push_back(destination->place);
    }
    DdlGuard guard(session_, std::move(places));
    wasBegun_ = guard.wasBegun();
    try {
        carry();
    } catch (const Error& error) {
        if (blamesTransaction(error.kind()) || error.kind() == ErrorKind::Busy)
            guard.giveUp();
        throw;
    }
    if (!skipped_ && !after_.isLeftOut() && settings_.disablesTriggers) {
        if (const std::optional<TargetTable> found = target_.describe(after_.place))
            session_.warnOnCommit(target_.disableTriggers(found->schema->name));
    }
    if (!after_.isLeftOut() && guard.isInDoubt(change_))
        awaitMend(session_, change_.after->sourceName());
    followInState();
    return !skipped_;
}

void SchemaSteps::carry() {
    if (session_.changeLog()) {
        recordInLog();
    } else if (!before_.isLeftOut() && !after_.isLeftOut()) {
        alter();
    } else if (!change_.after && !before_.isLeftOut()) {
        drop();
    } else if (!change_.before && !after_.isLeftOut()) {
        create();
    } else if (!after_.isLeftOut()) {
        // A rule left it out until now, so the target has none of its rows.
        awaitMend(session_, change_.after->sourceName());
    }
}

void SchemaSteps::create() {
    if (change_.precedesLoad)
        return;
    const std::optional<TargetTable> found = session_.tables().locate(after_);
    const std::string option = ddlOptionFor(after_, settings_.onCreate);
    const bool isMade = found && wasBegun_;
    // A journal outlives its source table, and goes on if that comes back.
    if (found && !isMade && (option == "skip" || after_.isJournal)) {
        if (target_.countRows(found->schema->name, 1) > 0)
            session_.state().shared.insert(change_.after->sourceName());
        return;
    }
    replacesTarget_ = true;
    if (!found && replayStatement())
        return;
    perform([&] {
        if (found && !isMade && option != "recreate") {
            throw Error(
                ErrorKind::Database,
                fmt::format("The table {} already exists in the target.", found->schema->name.text()),
                "Drop it there, or have it replaced with ddlcreate=<mask>:recreate; or keep it, with all its rows, by "
                "ddlcreate=<mask>:skip. Then run the apply.");
        }
        if (found && !isMade)
            session_.warnOnCommit(target_.dropTables(std::span(&found->schema->name, 1)));
        const TableSchema table = tableForTarget(session_, after_, after_.place);
        if (!isMade)
            createInTarget(session_, table);
        session_.warnOnCommit(target_.completeTable(table));
        session_.warnOnCommit(target_.addForeignKeys(table));
    });
}

void SchemaSteps::drop() {
    const std::string option = ddlOptionFor(before_, settings_.onDrop);
    if (option == "keep" && change_.precedesLoad) {
        session_.raiseOnCommit({Severity::Warning,
                                "kept " + before_.place.text(),
                                before_.place.text() +
                                    " is kept, but the source dropped it while a load was due. It may lack "
                                    "rows and changes.",
                                {}});
    }
    if (option == "keep" || before_.isJournal)
        return;
    const std::optional<TargetTable> found = session_.tables().locate(before_);
    if (!found && (option == "skip" || change_.precedesLoad || wasBegun_))
        return;
    replacesTarget_ = true;
    // Never by the source's text, whose CASCADE would take along what only the target has.
    perform([&] {
        if (!found) {
            throw Error(ErrorKind::MissingTable,
                        fmt::format("The table {} does not exist in the target.", before_.place.text()),
                        "Let the drop pass with ddldrop=<mask>:skip, and run the apply.");
        }
        session_.warnOnCommit(target_.dropTables(std::span(&found->schema->name, 1)));
    });
}

void SchemaSteps::alter() {
    const std::optional<TargetTable> found = session_.tables().locate(before_);
    if (!found && change_.precedesLoad && !wasBegun_)
        return;
    replacesTarget_ = true;
    std::set<TableName>& stale = session_.state().stale;
    const TableName& source = change_.before->sourceName();
    if (change_.changesRows)
        stale.insert(source);
    if (found && !wasBegun_ && replayStatement())
        return;
    if (!found && !wasBegun_) {
        perform([&] { throw missingTableError(before_.place); });
        return;
    }
    const TableName name = found ? found->schema->name : before_.place;
    SchemaChange change = underTargetNames(name, after_.place == before_.place ? name : after_.place);
    bool isLoadedNext = change_.changesRows || change_.precedesLoad;
    if (!isLoadedNext && !before_.isJournal && rulesGiveNewValues(change, *change_.after, after_.shape)) {
        isLoadedNext = true;
        awaitMend(session_, change_.after->sourceName());
        stale.insert(source);
    }
    if (wasBegun_) {
        perform([&] { session_.warnOnCommit(target_.finishAlteration(change)); });
        return;
    }
    const bool mayEmpty = isLoadedNext && stale.contains(source) && !holdsOtherRows(session_, before_);
    change.changesRows = false;
    // Readers keep the outdated rows until the reload, unless those could keep an index or the change itself out.
    const bool addsIndex = change.after->indexes.size() > change.before->indexes.size();
    // The reload may never come, if the source drops the table first.
    const bool isKept = ddlOptionFor(before_, settings_.onDrop) == "keep";
    if (mayEmpty && (!addsIndex || isKept) &&
        !session_.attempt([&] { session_.warnOnCommit(target_.alterTable(change)); }))
        return;
    perform([&] {
        change.changesRows = mayEmpty;
        if (mayEmpty)
            target_.deleteAll(name);
        session_.warnOnCommit(target_.alterTable(change));
    });
}

/// False if it is left to the description, which also knows how to create a type that the statement only names.
bool SchemaSteps::replayStatement() {
    if (!replays_)
        return false;
    const auto replay = [&] { target_.runStatement(change_.statement); };
    if (settings_.processing == DdlProcessing::Auto)
        return !session_.attempt(replay);
    perform(replay);
    return true;
}

SchemaChange SchemaSteps::underTargetNames(const TableName& before, const TableName& after) const {
    SchemaChange change = shapeChange(change_, before_.shape, after_.shape);
    TableSchema earlier = tableForTarget(session_, before_, before);
    if (before_.isJournal != after_.isJournal)
        throw Error(ErrorKind::Unsupported, "The table would become a journal table, or cease to be one.",
                    "Make journaltables match both of its names, or neither.");
    if (before_.isJournal)
        adaptToJournal(earlier, change);
    change.before = std::make_shared<const TableSchema>(std::move(earlier));
    change.after = std::make_shared<const TableSchema>(tableForTarget(session_, after_, after));
    return change;
}

void SchemaSteps::followInState() {
    if (!change_.after)
        forgetInState(change_.before->sourceName());
    else if (!change_.before || change_.before->sourceName() != change_.after->sourceName())
        forgetInState(change_.after->sourceName());
    if (!change_.before)
        return;
    const TableName& before = change_.before->sourceName();
    session_.tables().release(before);
    const bool hasHeldRows = session_.awaitedRows().hasTable(before) || session_.quarantine().holdsRowsOf(before);
    // Rows that are held under one key cannot be found under another, so a load takes their place.
    const bool losesHeldRows = hasHeldRows && change_.after && changesKey(change_);
    if (losesHeldRows || !change_.after)
        session_.voidHeldRows(before);
    else
        session_.moveHeldRows(change_);
    if (losesHeldRows)
        awaitMend(session_, change_.after->sourceName());
    const bool staysShared = session_.state().shared.contains(before) && (!replacesTarget_ || skipped_);
    for (std::set<TableName>* tables :
         {&session_.state().unlinked, &session_.state().shared, &session_.state().stale, &session_.state().resyncing}) {
        if (change_.after && tables->erase(before) > 0)
            tables->insert(change_.after->sourceName());
    }
    if (staysShared)
        session_.state().shared.insert(before);
}

/// What is known of an earlier table must not pass to the next one of its name.
void SchemaSteps::forgetInState(const TableName& source) {
    ApplyState& state = session_.state();
    state.stale.erase(source);
    state.resyncing.erase(source);
    // These speak of the target's table.
    if (replacesTarget_ && !skipped_) {
        state.shared.erase(source);
        state.unlinked.erase(source);
    }
}

void SchemaSteps::perform(const std::function<void()>& step) {
    const std::optional<Error> refusal = session_.attempt(step);
    if (!refusal)
        return;
    if (!maySkip_ && !change_.precedesLoad) {
        const std::string advice =
            refusal->advice().empty() ? "Mend the target's table and run the apply." : refusal->advice();
        throw Error(refusal->kind(), refusal->what(),
                    advice + " resolve action=skipstatement passes over this one statement.");
    }
    skipped_ = true;
    const std::string what = displaySchemaChange(change_);
    session_.raiseOnCommit({Severity::Warning, "skipped " + what,
                            "The target refused this, so it was left out: " + what,
                            "validate process=apply shows whether the table still fits."});
}

} // namespace twintrail
