#include "engine/capture/capture_process.h"

#include "engine/capture/stream_pump.h"
#include "engine/trail/store.h"

namespace twintrail {
namespace {

/// Before the trail's writer is opened, which would cut off a torn tail that a newer Twintrail left.
void requireReadableState(const Trail& trail) {
    trailfile::Store& store = trail.store();
    const trailfile::Store::End end = store.end();
    parseCaptureState(trailfile::findTail(store.folder(), end.place, end.visible.trailId).resume.state);
}

/// The tables are tracked first, so that every change after the start position is recorded.
void startAtPresent(const CaptureRun& run, TableWatch& watch) {
    const CaptureState untracked = run.state;
    watch.refresh();
    run.output.advance(run.source.startAtPresent(run.settings.instance));
    if (!watch.announcesDdl())
        return;
    // The stream will not tell of tables that were created, renamed or dropped in between.
    run.state = untracked;
    watch.refresh();
}

void fixStartPosition(const CaptureRun& run, TableWatch& watch) {
    const CaptureSettings& settings = run.settings;
    const bool isNew = run.output.storedState().empty();
    const bool isReset = settings.reset && rememberRequest(run.state, settings.reset->id);
    if (isNew && settings.hasRunBefore && !isReset) {
        throw Error(ErrorKind::TrailMissing, "The capture has run before, but its trail folder is empty.",
                    "Put the trail files back. Or reset the capture to now, which begins a new trail with a new load; "
                    "its applies must then be created again.");
    }
    abandonCutLoads(run);
    run.source.watchSchema(settings.instance, settings.dml);
    if (isReset && !isNew && settings.reset->lsn) {
        watch.refresh();
        run.output.advance({*settings.reset->lsn, {}});
    } else if (isNew || isReset) {
        startAtPresent(run, watch);
    } else {
        watch.refresh();
    }
    if (const TrailEnd end = run.context.trail.end(); isReset && run.output.position().lsn < end.source.lsn) {
        throw Error(ErrorKind::SourceGap,
                    "The source's log now ends before the trail does, so the source was restored or replaced, and its "
                    "LSNs would repeat.",
                    "Remove the capture and its applies, and prepare them again with loadinclude=<masks>:T.");
    }
    if (watch.takeChanged() || isNew || isReset)
        run.output.saveState(run.state);
    run.output.sync();
}

} // namespace

void runCapture(const CaptureSettings& settings, const CaptureContext& context, const std::stop_token& stop,
                const std::function<void()>& started) {
    FigureBoard board(context.monitor);
    board.show(Activity::Waiting, "Connecting");
    const std::unique_ptr<Source> source = settings.connector->openSource(settings.connection, stop);
    requireReadableState(context.trail);
    TrailOutput output(settings, context, board, stop);
    CaptureState state = parseCaptureState(output.storedState());
    const CaptureRun run{settings, context, stop, board, *source, output, state};

    TableWatch watch(run);
    board.show(Activity::Waiting, "Fixing the start position, which waits for the source's open transactions");
    fixStartPosition(run, watch);
    const std::unique_ptr<ChangeStream> stream = source->openStream(settings.instance, output.position());
    output.attach(*stream);
    StreamPump pump(run, watch, *stream);

    board.figures().start = board.figures().checkpoint;
    board.show(Activity::Waiting, "Waiting for transactions");
    context.monitor.log("Capturing from " + board.figures().start.lsn + '.');
    started();
    pump.run();
}

} // namespace twintrail
