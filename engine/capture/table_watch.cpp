#include "engine/capture/table_watch.h"

#include "engine/trail/marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace twintrail {
namespace {

using namespace std::chrono_literals;

constexpr auto refreshInterval = 5s;
/// A catalogue of thousands of tables is slow to read; looking at it takes at most this share of the time.
constexpr int refreshShare = 50;

LoadOption optionOf(const TableMask& mask) {
    return mask.option.empty() ? LoadOption::Create : static_cast<LoadOption>(mask.option.front());
}

std::optional<Check> firstFailure(const std::vector<Check>& checks) {
    const auto failed = std::ranges::find(checks, Check::Result::Failed, &Check::result);
    return failed == checks.end() ? std::nullopt : std::optional(*failed);
}

std::string fixOf(const Check& check) {
    return check.fixSql.empty() ? check.fix : check.fix + '\n' + check.fixSql;
}

} // namespace

void TableWatch::refresh() {
    const Clock::time_point began = Clock::now();
    const CaptureSettings& settings = run_.settings;
    CaptureState& state = run_.state;
    listUsableTables();

    std::vector<TableName> captured;
    for (const auto& [name, summary] : tables_) {
        if (captures(name))
            captured.push_back(name);
    }
    const Tracking tracking = run_.source.track(settings.instance, captured);
    for (const std::string& warning : tracking.warnings)
        run_.context.monitor.raise({Severity::Info, warning, warning, {}});

    const TableSelection earlier{MaskList(state.dmlInclude), MaskList(state.dmlExclude)};
    LoadJob job;
    announcesDdl_ = tracking.announcesDdl;
    unheard_.clear();
    noteColumns(captured);
    cancelUnwantedLoads();
    for (const TrackedTable& table : tracking.tables)
        noteTracked(table, earlier, job);
    noteUntracked(tracking);
    followLoadMasks(job);
    if (!job.pending.empty())
        state.jobs.push_back(std::move(job));

    changed_ |= state.dmlInclude != settings.dml.include.text() || state.dmlExclude != settings.dml.exclude.text();
    state.dmlInclude = settings.dml.include.text();
    state.dmlExclude = settings.dml.exclude.text();
    nextRefresh_ = Clock::now() + std::max<Clock::duration>(refreshInterval, (Clock::now() - began) * refreshShare);
}

void TableWatch::postpone() {
    nextRefresh_ = Clock::now() + refreshInterval;
}

bool TableWatch::takeChanged() {
    return std::exchange(changed_, false);
}

void TableWatch::listUsableTables() {
    const CaptureState& state = run_.state;
    std::map<TableName, TableSummary> tables;
    std::vector<TableName> newcomers;
    for (const TableSummary& table : run_.source.listTables()) {
        const bool captured = run_.settings.dml.matches(table.name);
        if ((!captured && !run_.settings.load.matches(table.name)) || leavesOut(run_.settings.maps, table.name))
            continue;
        const auto known = state.generations.find(table.name);
        if (captured ? known == state.generations.end() || known->second.empty() : !state.loaded.contains(table.name))
            newcomers.push_back(table.name);
        tables.emplace(table.name, table);
    }
    tables_ = std::move(tables);
    if (!newcomers.empty())
        leaveOutUnusable(newcomers);
}

/// At the first start such a table is an error. Later, one that somebody else created must not stop all others.
void TableWatch::leaveOutUnusable(const std::vector<TableName>& newcomers) {
    const std::optional<Check> any = firstFailure(run_.source.checkTables(newcomers));
    if (!any)
        return;
    if (run_.output.storedState().empty())
        throw Error(ErrorKind::NotPrepared, any->text, fixOf(*any));
    for (const TableName& name : newcomers) {
        const std::optional<Check> failure = firstFailure(run_.source.checkTables(std::span(&name, 1)));
        if (!failure)
            continue;
        tables_.erase(name);
        if (reportedUnusable_.insert(name).second) {
            run_.context.monitor.raise({Severity::Error, "unusable " + name.text(),
                                        fmt::format("{} is not replicated. {}", name.text(), failure->text),
                                        fixOf(*failure)});
        }
    }
}

void TableWatch::noteTracked(const TrackedTable& table, const TableSelection& earlier, LoadJob& job) {
    CaptureState& state = run_.state;
    const auto known = state.generations.find(table.name);
    const bool isNew = known == state.generations.end();
    if (!isNew && known->second == table.generation)
        return;
    if (table.announced) {
        unheard_.insert(table.name);
        return;
    }
    const bool isRenamed =
        isNew && !earlier.include.masks().empty() && std::ranges::any_of(state.generations, [&](const auto& other) {
            return other.second == table.generation && !tables_.contains(other.first);
        });
    changed_ = true;
    state.generations[table.name] = table.generation;
    if (!isNew || isRenamed || state.loaded.contains(table.name)) {
        PendingLoad& load = mendGap(table.name, job);
        if (isRenamed && loadOptionOf(table.name) == LoadOption::Create)
            load.mergeAsFirst();
    } else if (const std::optional<LoadOption> option = loadOptionOf(table.name)) {
        state.loaded[table.name] = *option;
        schedule(job, table.name, {.option = *option, .hidden = true, .byMask = true});
    } else if (earlier.matches(table.name)) {
        // Created since the last look, so its first rows went unrecorded.
        schedule(job, table.name, {.hidden = true});
    }
}

PendingLoad& TableWatch::mendGap(const TableName& table, LoadJob& job) {
    const std::optional<LoadOption> asked = loadOptionOf(table);
    // A table that is not loaded, or only appended to, has its target's rows from elsewhere.
    LoadOption option = asked && asked != LoadOption::Append ? LoadOption::Mend : LoadOption::Merge;
    if (asked == LoadOption::Recreate)
        option = LoadOption::Recreate;
    if (asked)
        run_.state.loaded[table] = *asked;
    schedule(job, table, {.option = option, .hidden = true});
    run_.context.monitor.raise(
        {Severity::Info,
         "gap " + table.text(),
         fmt::format("Rows of {} may have changed without being recorded, as by a schema change, so "
                     "it is loaded again.",
                     table.text()),
         {}});
    return job.pending.at(table);
}

void TableWatch::noteUntracked(const Tracking& tracking) {
    std::set<TableName> tracked;
    for (const TrackedTable& table : tracking.tables)
        tracked.insert(table.name);
    // Renamed or dropped since it was listed. Whether the name needs a load is decided if it comes back.
    for (const auto& [name, summary] : tables_) {
        if (captures(name) && !tracked.contains(name))
            unheard_.insert(name);
    }
    for (auto& [name, generation] : run_.state.generations) {
        if (generation.empty() || tracked.contains(name) || (announcesDdl_ && captures(name)))
            continue;
        generation.clear();
        changed_ = true;
        if (captures(name))
            reportGone(name);
    }
}

void TableWatch::noteColumns(const std::vector<TableName>& captured) {
    std::map<TableName, ColumnList>& columns = run_.state.columns;
    const auto isFollowed = [&](const TableName& name) {
        return !announcesDdl_ && run_.settings.ddl.matches(name) && tables_.contains(name);
    };
    changed_ |= std::erase_if(columns, [&](const auto& known) { return !isFollowed(known.first); }) > 0;
    std::vector<TableName> unknown;
    std::ranges::copy_if(captured, std::back_inserter(unknown),
                         [&](const TableName& name) { return isFollowed(name) && !columns.contains(name); });
    if (unknown.empty())
        return;
    for (const TableRef& table : run_.source.describe(unknown))
        columns[table->name] = columnsOf(*table);
    changed_ = true;
}

bool TableWatch::captures(const TableName& table) const {
    return run_.settings.dml.matches(table) && !leavesOut(run_.settings.maps, table);
}

std::optional<LoadOption> TableWatch::loadOptionOf(const TableName& table) const {
    const TableMask* mask = run_.settings.load.find(table);
    return mask ? std::optional(optionOf(*mask)) : std::nullopt;
}

void TableWatch::load(const TableName& table, LoadOption option) {
    schedule(run_.state.jobs.emplace_back(), table, {.option = option, .hidden = true, .byDdl = true});
}

LoadOption TableWatch::mend(const TableName& table) {
    // The first job may have its snapshot already; any other will read the table as it is by then.
    for (std::size_t number = 1; number < run_.state.jobs.size(); ++number) {
        const LoadJob& job = run_.state.jobs[number];
        if (const auto due = job.pending.find(table);
            job.audience.empty() && due != job.pending.end() && due->second.hidden)
            return due->second.option;
    }
    PendingLoad& load = mendGap(table, run_.state.jobs.emplace_back());
    load.byDdl = true;
    return load.option;
}

void TableWatch::meet(const TableName& table) {
    CaptureState& state = run_.state;
    if (!announcesDdl_ || state.generations.contains(table) || !captures(table))
        return;
    const std::optional<LoadOption> option = loadOptionOf(table);
    if (!option || !state.loaded.try_emplace(table, *option).second)
        return;
    changed_ = true;
    schedule(state.jobs.emplace_back(), table, {.option = *option, .hidden = true, .byMask = true});
}

void TableWatch::reportGone(const TableName& table) const {
    run_.context.monitor.raise({Severity::Warning, "gone " + table.text(),
                                table.text() + " was dropped or renamed in the source.",
                                "Its target tables stay as they are."});
}

void TableWatch::followLoadMasks(LoadJob& job) {
    for (const auto& [name, summary] : tables_) {
        const TableMask* mask = run_.settings.load.find(name);
        if (!mask || unheard_.contains(name))
            continue;
        const LoadOption option = optionOf(*mask);
        const auto [known, isNew] = run_.state.loaded.try_emplace(name, option);
        if (!isNew && known->second == option)
            continue;
        known->second = option;
        changed_ = true;
        PendingLoad load{.option = option, .hidden = emptiesTable(option), .byMask = true};
        for (LoadJob& earlier : run_.state.jobs) {
            if (const auto due = earlier.pending.find(name); due != earlier.pending.end() && due->second.byMask) {
                load.hidden |= due->second.hidden;
                earlier.pending.erase(due);
            }
        }
        schedule(job, name, load);
    }
}

/// A table that no longer exists stays due, so that its changes stay hidden until the next snapshot.
void TableWatch::cancelUnwantedLoads() {
    for (LoadJob& job : run_.state.jobs) {
        std::erase_if(job.pending, [&](const auto& entry) {
            const auto& [name, load] = entry;
            if (run_.settings.load.matches(name) || (!load.byMask && run_.settings.dml.matches(name)))
                return false;
            run_.state.loaded.erase(name);
            changed_ = true;
            if (run_.settings.dml.matches(name)) {
                run_.context.monitor.raise({Severity::Warning, "not loaded " + name.text(),
                                            name.text() + " left loadinclude before it was loaded.",
                                            "Only its changes from now on are replicated."});
            }
            return true;
        });
    }
}

void TableWatch::schedule(LoadJob& job, const TableName& table, PendingLoad load) const {
    const auto summary = tables_.find(table);
    if (summary != tables_.end()) {
        load.estimatedBytes = summary->second.estimatedBytes;
        load.estimatedRows = summary->second.estimatedRows;
    }
    load.estimatedBytes = std::max<std::uint64_t>(load.estimatedBytes, 1);
    job.totalBytes += load.estimatedBytes;
    job.pending[table] = load;
}

/// Under a backlog, the stream has yet to rename or drop tables that the catalogue no longer has.
std::set<TableName> TableWatch::presentAndStreamNames() const {
    std::set<TableName> names;
    for (const auto& [name, summary] : tables_)
        names.insert(name);
    for (const auto& [name, generation] : run_.state.generations) {
        if (announcesDdl_ && !generation.empty() && captures(name))
            names.insert(name);
    }
    return names;
}

void TableWatch::accept(const LoadRequest& request) {
    const MaskList masks(request.tables, requestOptionWords());
    if (rememberRequest(run_.state, request.id)) {
        LoadJob job{.audience = request.audience};
        for (const TableName& name : presentAndStreamNames()) {
            if (const TableMask* mask = request.tables.empty() ? run_.settings.load.find(name) : masks.find(name)) {
                const LoadOption option = optionOf(*mask);
                schedule(job, name,
                         {.option = option,
                          .hidden = request.tables.empty() || emptiesTable(option) || option == LoadOption::Mend});
            }
        }
        run_.state.jobs.push_back(std::move(job));
        run_.output.beginOwn(request.audience);
        run_.output.addShapedMark(marks::request, nullptr, request.id);
        run_.output.setState(run_.state);
        run_.output.commitOwn();
        run_.output.sync();
    }
    run_.context.link.acceptLoad(request.id);
}

} // namespace twintrail
