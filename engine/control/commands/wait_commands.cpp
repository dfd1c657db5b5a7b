#include "engine/control/commands/cutover/cutover.h"
#include "engine/control/commands/waiter.h"
#include "engine/control/compare/comparer.h"
#include "engine/control/compare/task_values.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"

namespace twintrail {
namespace {

Reply wait(const Request& request) {
    const auto apply = request.supervisor->get(request.key());
    const Waiter waiter(request, *apply);
    waiter.awaitResync();
    while (!waiter.catchUp())
        waiter.pause();
    Reply reply{.message = capitalised(apply->key().text()) + " has applied all that the source had committed."};
    const auto resync = request.supervisor->comparerOf(*apply)->tasks().resyncOf(apply->record().instance);
    if (resync && !resync->resyncTables.empty())
        reply.warnings.push_back("Its resync has not found these equal, and they stay in sourcecorrect: " +
                                 displayTables(tablesOfExactMasks(resync->resyncTables)) + '.');
    return reply;
}

} // namespace

CommandSpecs waitCommands() {
    return {
        {.verb = "wait",
         .form = "process=apply",
         .required = {"id"},
         .optional = {"timeout"},
         .needs = Needs::Engine,
         .handler = wait,
         .help =
             "Returns once the load and all that the source has committed by now are applied, and a resync has ended."},
        {.verb = "cutover",
         .form = "process=apply",
         .required = {"id"},
         .optional = {"preview", "force", "timeout"},
         .needs = Needs::Engine,
         .handler = cutover,
         .help = "Waits, moves the target's sequences past the source's, takes away the apply's autostart, and lists "
                 "the objects that the target lacks. Refused while the source is being written."}};
}

} // namespace twintrail
