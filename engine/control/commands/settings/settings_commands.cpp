#include "engine/control/command_table.h"
#include "engine/control/commands/settings/rest_settings.h"
#include "engine/control/supervisor/supervisor.h"

namespace twintrail {
namespace {

// An engine's host owns the listener, and answers `rest` itself. So what arrives at an engine has come through REST.
Reply refuseThroughRest(const Request& /*request*/) {
    throw Error(ErrorKind::Refused, "The REST API does not show or change its own settings.",
                "Give this command in the terminal, or open Settings in the window.");
}

Reply showStoredRest(const Request& request) {
    if (request.supervisor->isServing())
        return refuseThroughRest(request);
    return RestSettings::storedIn(request.workspaceFolder).describe();
}

Reply storeRestOff(const Request& request) {
    if (request.supervisor->isServing())
        return refuseThroughRest(request);
    RestSettings settings = RestSettings::storedIn(request.workspaceFolder);
    settings.enabled = false;
    settings.storeIn(request.workspaceFolder);
    return settings.describe();
}

} // namespace

CommandSpecs engineSettingsCommands() {
    return {
        {.verb = "rest",
         .form = "on",
         .optional = {"listen", "tlscert", "tlskey"},
         .needs = Needs::Engine,
         .handler = refuseThroughRest,
         .help =
             "Starts or moves the REST API at once, and with every later engine. What is left out stays as stored."},
        {.verb = "rest",
         .form = "off",
         .needs = Needs::Workspace,
         .handler = storeRestOff,
         .help = "Ends the REST API, and keeps its address for the next time."},
        {.verb = "rest",
         .form = "show",
         .needs = Needs::Workspace,
         .handler = showStoredRest,
         .help = "Shows whether and where the REST API listens."},
        {.verb = "rest",
         .form = "token",
         .needs = Needs::Engine,
         .handler = refuseThroughRest,
         .help = "Prints the token that every REST request must carry."},
    };
}

} // namespace twintrail
