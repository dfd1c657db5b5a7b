#include "engine/capture/stream_pump.h"

#include "engine/capture/cascade_output.h"
#include "engine/connectors/cascade_reporter.h"
#include "engine/connectors/incident_reporter.h"
#include "engine/model/cancellation.h"
#include "engine/trail/marks.h"

namespace twintrail {
namespace {

using namespace std::chrono_literals;

/// A stream that stays silent this long has nothing more, so what it brought is synced.
constexpr auto patienceWhileUnsynced = 3ms;
/// A change ends the wait at once, but a request does not. Waking is most of what an idle capture costs.
constexpr auto patienceWhileInDemand = 25ms;
constexpr auto patienceWhileIdle = 100ms;
constexpr auto demandLasts = 3s;
constexpr auto choreInterval = 5ms;
constexpr auto retryAfterLockTimeout = 5s;
constexpr auto publishInterval = 100ms;
constexpr auto retainedCheckInterval = 3s;
constexpr std::uint64_t changesBetweenChecks = 4096;
constexpr std::size_t mostStreamTables = 50000;

} // namespace

StreamPump::StreamPump(const CaptureRun& run, TableWatch& watch, ChangeStream& stream)
    : run_(run), watch_(watch), stream_(stream), loader_(run, stream), rereader_(run, stream), aligner_(run, stream),
      follower_(run, watch), signatures_(run, stream) {}

void StreamPump::run() {
    run_.output.waitForRoom();
    betweenTransactions(false);
    const auto* reporter = dynamic_cast<const CascadeReporter*>(&stream_);
    const auto raiseIncidents = [this, doubts = dynamic_cast<IncidentReporter*>(&stream_)] {
        for (const Incident& incident : doubts ? doubts->takeIncidents() : std::vector<Incident>())
            run_.context.monitor.raise(incident);
    };
    for (;;) {
        const auto patience = isInDemand_ ? patienceWhileInDemand : patienceWhileIdle;
        const StreamEvent& event =
            stream_.next(run_.output.hasUnsyncedTransactions() ? patienceWhileUnsynced : patience);
        switch (event.kind) {
        case StreamEvent::Kind::Begin:
            begin(event.transaction);
            break;
        case StreamEvent::Kind::Change:
            carry(event.table, event.change);
            break;
        case StreamEvent::Kind::Ddl:
            carry(event.ddl, event.generation);
            break;
        case StreamEvent::Kind::Commit:
            raiseIncidents();
            signatures_.endTransaction();
            if (watch_.takeChanged())
                run_.output.setState(run_.state);
            run_.output.commit(event.position);
            inTransaction_ = false;
            betweenTransactions(false);
            break;
        case StreamEvent::Kind::Progress:
            raiseIncidents();
            run_.output.advance(event.position);
            betweenTransactions(false);
            break;
        case StreamEvent::Kind::Dry:
            throwIfStopped(run_.stop);
            if (const Cascade* cascade = reporter ? reporter->cascadeOf(event) : nullptr)
                carry(*cascade);
            else if (inTransaction_)
                run_.output.syncIfDue(true);
            else
                betweenTransactions(true);
            break;
        }
    }
}

void StreamPump::begin(const SourceTransaction& transaction) {
    latest_ = transaction;
    run_.board.figures().behindSince = transaction.time;
    loader_.arriveBefore(&transaction);
    rereader_.arriveAt(transaction.lsn);
    aligner_.arriveAt(transaction.lsn);
    run_.output.beginFromSource(transaction);
    inTransaction_ = true;
}

void StreamPump::carry(const TableRef& table, const RowChange& change) {
    if (++changes_ % changesBetweenChecks == 0) {
        throwIfStopped(run_.stop);
        run_.output.syncIfDue(false);
        publish(false);
    }
    StreamTable& known = streamTable(table);
    if (!known.captured)
        return;
    if (rereader_.isBusy())
        rereader_.observe(*latest_, *table, change);
    if (aligner_.isBusy())
        aligner_.observe(*latest_, *table, change);
    // Only now, as re-reads and comparisons must see a row as it is, whoever wrote it.
    const WriteRule rule = signatures_.rule();
    signatures_.markOverwrite(table, change);
    if (rule == WriteRule::Skip)
        return;
    if (!run_.state.jobs.empty()) {
        if (known.judgedIn != latest_->lsn) {
            known.judgedIn = latest_->lsn;
            known.dropped = hide(table);
        }
        if (known.dropped)
            return;
    }
    signatures_.mark();
    run_.output.add(table, change);
}

void StreamPump::carry(const SchemaChange& change, const std::string& generation) {
    const WriteRule rule = signatures_.rule();
    rereader_.startOver();
    aligner_.spoil("a table was altered at that moment");
    if (change.before)
        watch_.meet(change.before->name);
    if (change.after)
        loader_.noteExisting(change.after->name);
    bool precedesLoad = false;
    if (rule != WriteRule::Skip) {
        signatures_.mark();
        precedesLoad = hide(change.before ? change.before : change.after);
    }
    follower_.follow(change, generation, precedesLoad, rule);
    if (rule != WriteRule::Skip && rule != WriteRule::PassOnInLoop && isNamedAfterItsLoad(change))
        watch_.mend(change.after->name);
    // What was decided for each table may no longer hold.
    tables_.clear();
}

void StreamPump::carry(const Cascade& cascade) {
    addCascade(run_.output, watch_, cascade, [this](const TableRef& table) {
        if (!streamTable(table).captured)
            return false;
        rereader_.observeUnknownRows(*latest_, table->name);
        aligner_.observeUnknownRows(*latest_, table->name);
        if (signatures_.rule() == WriteRule::Skip || hide(table))
            return false;
        signatures_.mark();
        return true;
    });
    run_.output.syncIfDue(false);
}

/// Such a load has put its rows into the table that had the name before.
bool StreamPump::isNamedAfterItsLoad(const SchemaChange& change) const {
    if (!change.after || !watch_.captures(change.after->name) ||
        (change.before && change.before->name == change.after->name))
        return false;
    return loader_.hasOvertaken(change.after->name, *latest_) ||
           (change.before && loader_.hasOvertaken(change.before->name, *latest_));
}

bool StreamPump::hide(const TableRef& table) {
    const std::set<std::string> audiences = loader_.coveredAudiences(table->name, *latest_);
    if (audiences.contains({}))
        return true;
    for (const std::string& audience : audiences)
        run_.output.addMark(marks::hidden, table, audience);
    return false;
}

StreamPump::StreamTable& StreamPump::streamTable(const TableRef& table) {
    if (const auto found = tables_.find(table.get()); found != tables_.end())
        return found->second;
    if (tables_.size() > mostStreamTables)
        tables_.clear();
    const TableName& name = table->name;
    const bool captured = watch_.captures(name);
    watch_.meet(name);
    // Unannounced, a renamed table arrives under a name that the watch has not seen.
    if (!watch_.announcesDdl() && !run_.state.generations.contains(name)) {
        watch_.refresh();
        if (!run_.settings.dml.matches(name)) {
            run_.context.monitor.raise({Severity::Error, "stray " + name.text(),
                                        "A captured table was renamed to " + name.text() +
                                            ", which dmlinclude does not match, so its changes are left out.",
                                        "If it gets its name back, reload it."});
        }
    }
    if (const std::optional<SchemaChange> change = captured ? follower_.deduce(table) : std::nullopt)
        carry(*change, run_.state.generations[name]);
    return tables_[table.get()] = {.table = table, .captured = captured};
}

void StreamPump::betweenTransactions(bool dry) {
    loader_.arriveBefore(nullptr);
    rereader_.arriveAt(run_.output.position().lsn);
    aligner_.arriveAt(run_.output.position().lsn);
    if (watch_.takeChanged())
        run_.output.saveState(run_.state);
    if (Clock::now() >= nextChores_) {
        throwIfStopped(run_.stop);
        try {
            doChores();
            nextChores_ = Clock::now() + choreInterval;
        } catch (const Error& error) {
            // Whoever holds the lock must not hold up the changes of all other tables.
            if (error.kind() != ErrorKind::Busy)
                throw;
            run_.context.monitor.raise({Severity::Warning, "locked", error.what(), "It is tried again shortly."});
            watch_.postpone();
            nextChores_ = Clock::now() + retryAfterLockTimeout;
        }
        // Not a chore, because a load that has begun cannot simply be tried again.
        loader_.arriveBefore(nullptr);
    }
    answerCatchUp();
    if (run_.output.syncIfDue(dry))
        run_.output.waitForRoom();
    publish(dry);
}

void StreamPump::doChores() {
    CaptureLink& link = run_.context.link;
    const std::optional<std::uint64_t> ticket = catchUp_ ? std::nullopt : link.openTicket();
    const std::vector<LoadRequest> requests =
        run_.state.jobs.empty() ? link.loadRequests() : std::vector<LoadRequest>();
    if (ticket || !requests.empty() || watch_.isDue())
        watch_.refresh();
    if (ticket)
        catchUp_ = {*ticket, run_.source.markPresent(run_.settings.instance)};
    if (!requests.empty() && run_.state.jobs.empty())
        watch_.accept(requests.front());
    if (run_.state.jobs.empty()) {
        rereader_.tend();
        aligner_.tend();
    } else if (!rereader_.isBusy()) {
        loader_.tend();
    }
    if (ticket || !run_.state.jobs.empty() || rereader_.isBusy() || aligner_.isBusy())
        lastDemand_ = Clock::now();
    isInDemand_ = Clock::now() - lastDemand_ < demandLasts;
    if (Clock::now() >= nextRetainedCheck_) {
        signatures_.requireSignatures();
        run_.board.figures().sourceRetainedBytes = run_.source.retainedBytes(run_.settings.instance);
        nextRetainedCheck_ = Clock::now() + retainedCheckInterval;
    }
}

void StreamPump::answerCatchUp() {
    CaptureLink& link = run_.context.link;
    if (!catchUp_ || run_.output.position().lsn < catchUp_->present || !run_.state.jobs.empty() || rereader_.isBusy() ||
        link.hasRereads() || !link.loadRequests().empty())
        return;
    run_.output.sync();
    nextPublish_ = {};
    publish(true);
    link.answer(catchUp_->ticket, run_.context.trail.end().position.transaction);
    catchUp_.reset();
}

void StreamPump::publish(bool dry) {
    ProcessFigures& figures = run_.board.figures();
    if (dry)
        figures.behindSince.reset();
    if (Clock::now() < nextPublish_)
        return;
    nextPublish_ = Clock::now() + publishInterval;
    if (latest_)
        figures.last = {run_.settings.connector->lsnFormat.write(latest_->lsn), latest_->time};
    if (!run_.state.jobs.empty() && !run_.state.jobs.front().pending.empty())
        run_.board.show(Activity::Loading, "Catching up with the snapshot for the load");
    else if (figures.behindSince)
        run_.board.show(Activity::Processing, "Processing");
    else
        run_.board.show(Activity::Waiting, "Waiting for transactions");
}

} // namespace twintrail
