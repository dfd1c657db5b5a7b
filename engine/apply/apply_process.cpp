#include "engine/apply/apply_process.h"

#include "engine/apply/apply_link.h"
#include "engine/apply/apply_start.h"
#include "engine/apply/batch.h"
#include "engine/connectors/free_rollback.h"
#include "engine/connectors/idle_pace.h"
#include "engine/model/cancellation.h"
#include "engine/trail/alignment.h"

#include <fmt/format.h>

namespace twintrail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto idlePatience = 100ms;
constexpr auto tableRecheckInterval = 1s;
constexpr std::uint64_t transactionsOfBacklog = 500;
constexpr auto askInterval = 3s;
/// A smaller transaction is whole too soon for a head start to pay.
constexpr std::uint64_t bytesForHeadStart = 2ULL << 20;

/// One run of an apply. All that survives a crash is in the target's checkpoint and ledgers.
class ApplyRun {
public:
    ApplyRun(ApplySession& session, FigureBoard& board)
        : session_(session), settings_(session.settings()), context_(session.context()), state_(session.state()),
          board_(board), reader_(context_.trail, state_.position) {}

    [[noreturn]] void run(const std::function<void()>& started) {
        ApplyLink::Desk desk(context_.link);
        askCapture();
        report(context_.trail.end());
        board_.figures().start = board_.figures().checkpoint;
        started();
        publish(context_.trail.end());
        for (;;) {
            throwIfStopped(session_.stop());
            const TrailEnd end = context_.trail.end();
            matchTrail(state_, end);
            desk.serve(session_, [&] { report(end); });
            if (end.position.transaction > state_.position.transaction)
                applyBatch(end);
            else if (mayTakeHeadStart(end))
                takeHeadStart(end);
            else
                idle(end);
        }
    }

private:
    /// Once for each transaction, and only while all is plain.
    bool mayTakeHeadStart(const TrailEnd& end) {
        return end.unfinishedBytes >= bytesForHeadStart && lastHeadStart_ <= state_.position.transaction &&
               end.position.file == state_.position.file && state_.loads.empty() && state_.awaitedLoads.empty() &&
               steering_.order().method == BatchOrder::Method::Fast &&
               dynamic_cast<const FreeRollback*>(&session_.target()) != nullptr;
    }

    void takeHeadStart(const TrailEnd& end) {
        lastHeadStart_ = state_.position.transaction + 1;
        context_.monitor.log("A large transaction is begun while the capture still reads it.", 3);
        applyBatch(end, true);
    }

    void applyBatch(const TrailEnd& end, bool readsAhead = false) {
        if (Clock::now() >= nextTableRecheck_) {
            session_.tables().recheckOne();
            nextTableRecheck_ = Clock::now() + tableRecheckInterval;
        }
        session_.tables().recheckSigning();
        Batch batch(session_, reader_, board_, steering_.order());
        try {
            if (readsAhead)
                reader_.readAhead();
            batch.run(isInBacklog(end) ? Durability::Relaxed : Durability::Durable);
        } catch (const Error& error) {
            if (!recover(error, batch.extent()))
                throw;
            return;
        }
        if (context_.alignments && !batch.alignment().empty()) {
            context_.alignments->arrive(batch.alignment(), [&](const TableName& table) {
                const bool awaitsLoad = !state_.awaitedLoads.empty() || state_.loads.contains(table);
                return awaitsLoad ? std::nullopt : std::optional(session_.awaitedRows().keysOf(table));
            });
        }
        steering_.committed(state_.position.transaction, batch.metCollisions());
        board_.figures().counts += batch.counts();
        context_.monitor.log(fmt::format("Committed {} changes, up to {}.", batch.extent().changes,
                                         settings_.lsnFormat.display(state_.last)),
                             5);
        report(context_.trail.end());
    }

    /// Of a backlog's commits, only the last before a pause or a new file has to wait for the target's disk.
    bool isInBacklog(const TrailEnd& end) const {
        const std::uint64_t oneBatch = settings_.batchMode == BatchMode::Single ? 1 : transactionsOfBacklog;
        return !state_.loads.empty() || end.position.file > state_.position.file ||
               end.position.transaction > state_.position.transaction + oneBatch;
    }

    bool recover(const Error& error, const BatchExtent& extent) {
        const bool inTrail = error.kind() == ErrorKind::TrailDamaged || error.kind() == ErrorKind::TrailMissing;
        if (!inTrail && !blamesTransaction(error.kind()))
            return false;
        session_.rollback();
        // If the fault is real, it is met again once the transaction is whole.
        if (reader_.isAhead()) {
            context_.monitor.log("The large transaction is rolled back, and written once all of it is in the trail.",
                                 3);
            reader_.seek(state_.position);
            report(context_.trail.end());
            return true;
        }
        const bool wasCareful = steering_.order().method == BatchOrder::Method::Careful;
        if (!steering_.retryAfterFailure(extent, inTrail || (wasCareful && !extent.reachedCommit))) {
            if (!session_.isDurable())
                session_.saveState();
            return false;
        }
        context_.monitor.log("A batch failed, and is tried again in the source's order.", 3);
        reader_.seek(state_.position);
        return true;
    }

    void idle(const TrailEnd& end) {
        if (end.position.file > state_.position.file) {
            state_.position = end.position;
            session_.saveState();
            reader_.seek(state_.position);
            report(end);
        }
        if (idleCheckInterval_ && Clock::now() - lastIdleCheck_ >= *idleCheckInterval_) {
            session_.verifyCheckpoint();
            lastIdleCheck_ = Clock::now();
        }
        if (Clock::now() >= nextAsk_) {
            askCapture();
            report(end);
        }
        context_.trail.waitBeyond(end.version, idlePatience, session_.stop());
    }

    /// A capture forgets what it was asked when it fails, so this is repeated.
    void askCapture() {
        for (const LoadRequest& request : state_.awaitedLoads)
            context_.requestLoad(request);
        for (const RereadRequest& request : session_.awaitedRows().allRequests())
            context_.requestReread(request);
        nextAsk_ = Clock::now() + askInterval;
    }

    void report(const TrailEnd& end) {
        const bool caughtUp = state_.position.transaction >= end.position.transaction;
        const bool movedOn = state_.position.file != durableFile_;
        if (!session_.isDurable() && (movedOn || (caughtUp && state_.loads.empty())))
            session_.saveState();
        publish(end);
        context_.retention.reportApplied(settings_.instance, state_.position);
        if (movedOn) {
            durableFile_ = state_.position.file;
            context_.retention.reportDurable(settings_.instance, durableFile_);
            context_.retention.cleanUp();
        }
    }

    void publish(const TrailEnd& end) {
        const bool caughtUp = state_.position.transaction >= end.position.transaction;
        ProcessFigures& figures = board_.figures();
        session_.describe(figures);
        if (figures.start.lsn.empty())
            figures.start = figures.checkpoint;
        if (end.position.transaction > 0)
            figures.last = {settings_.lsnFormat.display(end.lastTransaction.name), end.lastTransaction.time};
        if (caughtUp)
            figures.behindSince.reset();

        if (!state_.awaitedLoads.empty())
            board_.show(Activity::Loading, "Waiting for the capture to begin the load");
        else if (!state_.loads.empty())
            board_.show(Activity::Loading, figures.load ? figures.details : "Waiting for the rows of the load");
        else if (!caughtUp)
            board_.show(Activity::Processing, "Processing");
        else if (end.trailId.empty())
            board_.show(Activity::Waiting, "Waiting for the trail files: the capture has not written the first yet");
        else
            board_.show(Activity::Waiting, "Waiting for transactions");
    }

    ApplySession& session_;
    const ApplySettings& settings_;
    const ApplyContext& context_;
    ApplyState& state_;
    FigureBoard& board_;
    TrailReader reader_;
    BatchSteering steering_;
    std::uint64_t durableFile_ = 0;
    std::uint64_t lastHeadStart_ = 0; ///< The number of its transaction.
    Clock::time_point nextTableRecheck_;
    Clock::time_point nextAsk_;
    IdlePace::Interval idleCheckInterval_ = IdlePace::of(session_.target());
    Clock::time_point lastIdleCheck_ = Clock::now();
};

} // namespace

void runApply(const ApplySettings& settings, const ApplyContext& context, const std::stop_token& stop,
              const std::function<void()>& started) {
    FigureBoard board(context.monitor);
    board.show(Activity::Waiting, "Connecting");
    ApplySession session(settings, context, stop);
    if (!session.gotWantedQuiet()) {
        context.monitor.raise({Severity::Warning, "repuser",
                               "This user may not keep the target's triggers and foreign keys quiet, so they fire.",
                               "Grant the right that validate database=target names, or set repuser=0 to accept it."});
    }
    ensureCheckpoint(session);
    matchTrail(session.state(), context.trail.end());
    requireSameHistory(session.state(), context.trail, stop);
    ApplyRun(session, board).run(started);
}

} // namespace twintrail
