#include "engine/apply/batch.h"

#include "engine/model/cancellation.h"
#include "engine/trail/marks.h"

#include <fmt/format.h>

#include <algorithm>

namespace twintrail {
namespace {

using namespace std::chrono_literals;
using Method = BatchOrder::Method;

// A longer batch saves nothing more, and keeps its rows locked and unseen for longer.
constexpr std::uint64_t mostChanges = 100000;
constexpr std::uint64_t mostCarefulChanges = 2000;
constexpr auto longestBatch = 1s;
constexpr auto gatheringPatience = 100ms;
constexpr std::uint64_t changesBetweenStopChecks = 1024;

/// The others speak of the rest of their transaction, and so are read again when that goes on.
bool isCoveredByCheckpoint(const TrailEntry& entry) {
    return entry.kind != TrailEntry::Kind::Mark ||
           (entry.markKind != marks::hidden && entry.markKind != marks::align && entry.markKind != marks::loadBegin);
}

} // namespace

Batch::Batch(ApplySession& session, TrailReader& reader, FigureBoard& board, const BatchOrder& order)
    : session_(session), settings_(session.settings()), state_(session.state()), reader_(reader), board_(board),
      order_(order),
      router_(session, order.method,
              [this](const TableSchema& table, Operation operation) { return treatmentOf(table, operation); }),
      headStart_(session.context().trail, reader, session.stop(), [this] { router_.flush(); }),
      loadSteps_(session, board), cascades_(
                                      session, [this](const TableRef& table) { return !passesOver(table); },
                                      [this](const LoadRequest& request) { awaitLoad(request); }),
      awaitedMasks_(masksOf(state_.awaitedLoads)) {
    extent_.firstTransaction = state_.position.transaction + 1;
}

void Batch::run(Durability durability) {
    const std::uint64_t quarantinedBefore = session_.quarantine().size();
    session_.begin(durability);
    try {
        while (takeTransaction() && !isFull() && awaitMore()) {
        }
        extent_.reachedCommit = true;
        extent_.lastTransaction = state_.position.transaction + (state_.rowsDone > 0 ? 1 : 0);
        router_.flush();
        blaming({.statement = "COMMIT"}, [&] { session_.commit(); });
    } catch (const Error&) {
        board_.figures().counts += committedCounts_;
        throw;
    }
    metCollisions_ = order_.method == Method::Careful &&
                     (router_.metCollisions() || session_.quarantine().size() > quarantinedBefore);
}

bool Batch::takeTransaction() {
    extent_.lastTransaction = state_.position.transaction + 1;
    while (const TrailEntry* entry = headStart_.next()) {
        if (entry->kind != TrailEntry::Kind::Change || entry->change.operation != Operation::Truncate)
            writeTruncates(entry->kind == TrailEntry::Kind::Commit);
        bool goesOn = true;
        if (entry->kind == TrailEntry::Kind::Begin) {
            beginTransaction(entry->transaction);
        } else if (entry->kind == TrailEntry::Kind::Commit) {
            const bool beginsLoads = !beginningLoads_.empty();
            finishTransaction();
            return !beginsLoads || isInAtomicLoad();
        } else if (isForOthers_) {
            continue;
        } else if (++entriesRead_ <= state_.entriesDone && isCoveredByCheckpoint(*entry)) {
            if (entry->kind == TrailEntry::Kind::Change && entry->change.operation == Operation::Load)
                ++rowsInTransaction_;
        } else if (entry->kind == TrailEntry::Kind::Change) {
            goesOn = takeChange(entry->table, entry->change);
        } else if (entry->markKind == marks::loadBegin && extent_.lastTransaction > extent_.firstTransaction) {
            goesOn = false; // Loads begin in a batch of their own.
        } else {
            takeMark(*entry);
        }
        // A name may now be another table's, so the capture says again which are hidden.
        if (entry->kind == TrailEntry::Kind::Mark && entry->markKind == marks::ddl)
            hidden_.clear();
        if (!goesOn) {
            reader_.seek(state_.position);
            break;
        }
    }
    return false;
}

void Batch::beginTransaction(const TransactionHeader& header) {
    throwIfStopped(session_.stop());
    header_ = header;
    isForOthers_ = !header.audience.empty() && header.audience != settings_.instance;
    entriesRead_ = 0;
    rowsInTransaction_ = 0;
    skippedStatements_ = 0;
    hidden_.clear();
    if (ChangeLog* log = session_.changeLog())
        log->stamp({settings_.lsnFormat.display(header.name), header.time});
    if (extent_.lastTransaction == extent_.firstTransaction) {
        board_.figures().behindSince = header.time;
        if (board_.figures().activity != Activity::Loading)
            board_.show(Activity::Processing, "Processing");
    }
    if (header.name.subSequence == 0 && !state_.copiedUntil.empty())
        std::erase_if(state_.copiedUntil, [&](const auto& copied) { return copied.second <= header.name.lsn; });
}

bool Batch::takeChange(const TableRef& table, const RowChange& change) {
    if (++extent_.changes % changesBetweenStopChecks == 0)
        throwIfStopped(session_.stop());
    if (change.operation == Operation::Load)
        return takeLoadedRow(table, change);
    const bool isDone = cascades_.tookAlong(table, change);
    if (passesOver(table))
        return true;
    counts_.count(change.operation);
    if (change.operation == Operation::Truncate)
        truncates_.push_back(table);
    else if (!isDone)
        write(table, change);
    return true;
}

bool Batch::takeLoadedRow(const TableRef& table, const RowChange& change) {
    const auto load = state_.loads.find(table->sourceName());
    const bool isKnown = load != state_.loads.end();
    if (++rowsInTransaction_ <= state_.rowsDone || (isKnown && load->second.discarded) || passesOver(table))
        return true;
    const ChangeLog* log = session_.changeLog();
    if (log ? log->isFull()
            : settings_.loadRowsPerCommit > 0 && counts_.loadedRows == settings_.loadRowsPerCommit &&
                  !isInAtomicLoad()) {
        state_.rowsDone = rowsInTransaction_ - 1;
        return false;
    }
    write(table, change);
    ++counts_.loadedRows;
    if (isKnown)
        ++load->second.rows;
    return true;
}

void Batch::write(const TableRef& table, const RowChange& change) {
    try {
        router_.write(table, change);
    } catch (const Error& error) {
        // A ChangeLog queues nothing, so it is this very change that it refuses.
        if (!session_.changeLog() || !blamesTransaction(error.kind()))
            throw;
        const std::string name = session_.tables().destination(table).place.text();
        throw TransactionError(error, {settings_.lsnFormat.display(header_.name), name,
                                       fmt::format("{} {} ({})", operationName(change.operation), name,
                                                   displayRow(*table, change.identity()))});
    }
}

void Batch::finishTransaction() {
    if (!beginningLoads_.empty()) {
        blaming(loadSteps_.place(), [&] { loadSteps_.begin(beginningLoads_, reader_.position()); });
        beginningLoads_.clear();
    }
    // The target takes in one chunk while the next is being read.
    if (rowsInTransaction_ > 0)
        router_.flush();
    router_.endTransaction();
    state_.position = reader_.position();
    state_.rowsDone = state_.entriesDone = 0;
    state_.tablesBeforeDdl.clear();
    state_.last = header_.name;
    state_.lastTime = header_.time.time_since_epoch().count();
    if (state_.resolution && state_.resolution->transaction <= state_.position.transaction)
        state_.resolution.reset();
}

bool Batch::isFull() const {
    if (state_.position.transaction >= order_.lastTransaction || !alignment_.empty())
        return true;
    if (const ChangeLog* log = session_.changeLog())
        return log->isFull() || Clock::now() - began_ > std::max<Clock::duration>(log->patience(), longestBatch);
    // DDL holds strong locks, and some of it, such as a new enum label, can be used only after its commit.
    if (counts_.ddl > 0)
        return true;
    if (isInAtomicLoad())
        return false;
    if (order_.method == Method::Careful && extent_.changes >= mostCarefulChanges)
        return true;
    if (counts_.loadedRows > 0 && !state_.loads.empty())
        return counts_.loadedRows >= settings_.loadRowsPerCommit;
    return settings_.batchMode == BatchMode::Single || extent_.changes >= mostChanges ||
           Clock::now() - began_ > longestBatch;
}

bool Batch::awaitMore() {
    const ChangeLog* log = session_.changeLog();
    if (!log)
        return true;
    const ApplyContext& context = session_.context();
    // The capture hears of a load that is wanted, and status of one that has ended, only after the commit.
    const bool concernsLoad = tookRequest_ || !state_.awaitedLoads.empty() || counts_.loadedRows > 0 ||
                              board_.figures().activity == Activity::Loading;
    for (;;) {
        const TrailEnd end = context.trail.end();
        const std::uint64_t awaited = context.retention.awaited(settings_.instance);
        if (awaited >= extent_.firstTransaction && awaited <= state_.position.transaction)
            return false;
        if (end.position.transaction > state_.position.transaction)
            return true;
        const auto left = std::chrono::ceil<std::chrono::seconds>(began_ + log->patience() - Clock::now());
        // Files that are held for this batch could make the capture pause.
        if (left <= 0s || concernsLoad || end.position.file > firstFile_ || (context.link && context.link->hasOrders()))
            return false;
        board_.figures().last = {settings_.lsnFormat.display(end.lastTransaction.name), end.lastTransaction.time};
        board_.show(Activity::Processing,
                    fmt::format("Gathering changes, which are written within {} s", left.count()));
        context.trail.waitBeyond(end.version, gatheringPatience, session_.stop());
        throwIfStopped(session_.stop());
    }
}

bool Batch::isInAtomicLoad() const {
    return std::ranges::any_of(state_.loads,
                               [](const auto& load) { return load.second.atomic && !load.second.discarded; });
}

bool Batch::awaitsLoadOf(const TableSchema& table) const {
    return std::ranges::any_of(awaitedMasks_, [&](const MaskList& masks) {
        return masks.text().empty() || masks.matches(table.sourceName());
    });
}

bool Batch::passesOver(const TableRef& table) const {
    return hidden_.contains(table->sourceName()) || awaitsLoadOf(*table) || session_.tables().leavesOut(table);
}

void Batch::writeTruncates(bool endsTransaction) {
    if (truncates_.empty())
        return;
    const std::string first = session_.tables().destination(truncates_.front()).place.text();
    const TransactionError::Place place{.table = first, .statement = "TRUNCATE " + first};
    // By itself it shows readers no state that the source never had, and may be repeated.
    if (endsTransaction && entriesRead_ == 1 && !isInAtomicLoad()) {
        mayCommit([&] {
            router_.flush();
            session_.commitAndGoOn();
            blaming(place, [&] { router_.truncate(truncates_, true); });
        });
    } else {
        blaming(place, [&] { router_.truncate(truncates_, false); });
    }
    truncates_.clear();
}

const Resolution* Batch::resolution() const {
    return state_.resolution && state_.resolution->transaction == extent_.lastTransaction ? &*state_.resolution
                                                                                          : nullptr;
}

Treatment Batch::treatmentOf(const TableSchema& table, Operation operation) const {
    const bool duringCopy = operation != Operation::Load && state_.copiedUntil.contains(table.sourceName());
    Treatment treatment{settings_.lsnFormat.display(header_.name), header_.time,
                        duringCopy ? settings_.copyModes : settings_.modes, settings_.quarantine};
    if (const auto load = state_.loads.find(table.sourceName()); load != state_.loads.end() && load->second.merges) {
        treatment.modes.onInsert = CollisionMode::SourceCorrect;
        treatment.expectsCollisions = true;
    }
    if (state_.resyncing.contains(table.sourceName()))
        treatment.modes = CollisionModes::all(CollisionMode::SourceCorrect);
    if (const Resolution* chosen = resolution()) {
        if (chosen->action == Resolution::Action::Merge)
            treatment.modes = CollisionModes::all(CollisionMode::SourceCorrect);
        treatment.quarantine |= chosen->action == Resolution::Action::Quarantine;
    }
    return treatment;
}

void Batch::blaming(const TransactionError::Place& place, const std::function<void()>& step) const {
    try {
        step();
    } catch (const Error& error) {
        if (!blamesTransaction(error.kind()))
            throw;
        const bool isOfKey = error.kind() == ErrorKind::ForeignKey;
        throw TransactionError({error.kind(), error.what(), isOfKey ? adviceOnForeignKey(error) : error.advice()},
                               {settings_.lsnFormat.display(header_.name), place.table, place.statement});
    }
}

/// The general advice is to set the row aside, but these steps have none. A deferred key objects only at the commit.
std::string Batch::adviceOnForeignKey(const Error& error) const {
    if (loadSteps_.isEmptying() && extent_.changes == 0) {
        return "Run reload again, and name the child tables too: all whose foreign keys lead to the reloaded ones. If "
               "a child is not replicated, drop its foreign key, or keep it quiet with repuser=1, and run the apply.";
    }
    if (!error.advice().empty())
        return error.advice();
    return "Mend the related rows in the target, or keep its foreign keys quiet with repuser=1, and run the apply.";
}

} // namespace twintrail
