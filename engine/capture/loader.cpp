#include "engine/capture/loader.h"

#include "engine/capture/due_loads.h"
#include "engine/capture/load_order.h"
#include "engine/capture/load_round.h"
#include "engine/trail/marks.h"

#include <algorithm>
#include <utility>

namespace twintrail {
namespace {

/// A snapshot locks its tables, and an apply creates them in one transaction; servers have room for only so many locks.
constexpr std::size_t mostTablesInRound = 300;

bool awaitsParent(const CaptureState& state, const TableSchema& table) {
    return std::ranges::any_of(table.foreignKeys, [&](const ForeignKey& key) {
        return std::ranges::any_of(state.jobs, [&](const LoadJob& job) { return job.pending.contains(key.parent); });
    });
}

} // namespace

void Loader::tend() {
    if (snapshot_ || run_.state.jobs.empty())
        return;
    LoadJob& job = run_.state.jobs.front();
    std::erase_if(job.covered, [&](const Coverage& covered) { return covered.horizon <= run_.output.position().lsn; });
    if (!absent_.empty() && run_.output.position().lsn < horizon_)
        return;
    for (const TableName& table : std::exchange(absent_, {}))
        job.pending.erase(table);
    if (!job.pending.empty())
        takeSnapshot(job);
    else if (job.covered.empty())
        finishJob();
}

void Loader::takeSnapshot(const LoadJob& job) {
    const std::vector<TableName> asked = nextRound(job);
    run_.board.show(Activity::Loading, "Taking a snapshot for the load");
    snapshot_ = stream_.takeSnapshot(asked);
    horizon_ = snapshot_->horizon();
    absent_ = {asked.begin(), asked.end()};
    for (const TableRef& table : snapshot_->tables())
        absent_.erase(table->name);
}

std::vector<TableName> Loader::nextRound(const LoadJob& job) const {
    std::vector<TableName> pending;
    pending.reserve(job.pending.size());
    for (const auto& [name, load] : job.pending)
        pending.push_back(name);
    if (pending.size() <= mostTablesInRound)
        return pending;

    std::vector<TableName> round;
    for (const TableRef& table : parentsFirst(run_.source.describe(pending)))
        round.push_back(table->name);
    if (round.empty())
        round = std::move(pending);
    round.resize(std::min(round.size(), mostTablesInRound));
    return round;
}

void Loader::arriveBefore(const SourceTransaction* next) {
    if (!snapshot_)
        return;
    const Lsn reached = next ? next->lsn : run_.output.position().lsn;
    if (reached < horizon_ && (!next || run_.source.snapshotSaw(snapshot_->token(), *next)))
        return;
    const std::unique_ptr<Snapshot> snapshot = std::move(snapshot_);
    resolveRepeatedLoads(run_.state);
    LoadRound(run_, stream_, *snapshot, absent_).run();
}

void Loader::finishJob() {
    const LoadJob& job = run_.state.jobs.front();
    const std::vector<TableName> unlinked(job.unlinked.begin(), job.unlinked.end());
    const std::vector<TableRef> tables = run_.source.describe(unlinked);
    LoadJob later{.audience = job.audience};
    run_.output.beginOwn(job.audience);
    for (std::size_t number = 1; const TableRef& table : tables) {
        if (awaitsParent(run_.state, *table)) {
            later.unlinked.insert(table->name);
            continue;
        }
        run_.output.addMark(marks::loadLink, table);
        if (number++ % mostTablesInRound == 0) {
            run_.output.commitOwn();
            run_.output.beginOwn(job.audience);
        }
    }
    run_.state.jobs.erase(run_.state.jobs.begin());
    if (!later.unlinked.empty())
        run_.state.jobs.push_back(std::move(later));
    run_.output.setState(run_.state);
    run_.output.commitOwn();
}

bool Loader::isCovered(const LoadJob& job, const TableName& table, const SourceTransaction& transaction) const {
    return std::ranges::any_of(job.covered, [&](const Coverage& covered) {
        return transaction.lsn < covered.horizon && covered.tables.contains(table) &&
               run_.source.snapshotSaw(covered.token, transaction);
    });
}

bool Loader::hasOvertaken(const TableName& table, const SourceTransaction& transaction) const {
    return std::ranges::any_of(run_.state.jobs, [&](const LoadJob& job) { return isCovered(job, table, transaction); });
}

std::set<std::string> Loader::coveredAudiences(const TableName& table, const SourceTransaction& transaction) const {
    std::set<std::string> audiences;
    for (const LoadJob& job : run_.state.jobs) {
        const auto pending = job.pending.find(table);
        if ((pending != job.pending.end() && pending->second.hidden) || isCovered(job, table, transaction))
            audiences.insert(job.audience);
    }
    return audiences;
}

void abandonCutLoads(const CaptureRun& run) {
    if (run.state.jobs.empty())
        return;
    LoadJob& job = run.state.jobs.front();
    if (std::ranges::none_of(job.pending, [](const auto& entry) { return entry.second.begun; }))
        return;
    run.output.beginOwn(job.audience);
    for (auto& [name, load] : job.pending) {
        if (!load.begun)
            continue;
        load.begun = false;
        run.output.addShapedMark(marks::loadAbandoned, nameOnly(name));
        run.context.monitor.log("The load of " + name.text() + " was cut short, and begins again.");
    }
    run.output.setState(run.state);
    run.output.commitOwn();
}

} // namespace twintrail
