#include "engine/control/commands/setup/setup_handlers.h"
#include "engine/control/parameters/process_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

Reply tryConnection(const Request& request, const ParameterValues& stored, Role role) {
    const Values values(withChanges(stored, request.values.given(), request.workingFolder));
    openDatabaseOf(role, values, request.stop);
    const std::string name = displayDatabase(values);
    const bool exists = !connectorOf(values).isFile || std::filesystem::exists(values.text("dbname"));
    return {.message = exists ? fmt::format("Connected to {}.", name) : name + " does not exist yet.",
            .fields = {{"Database", jsonText(name)}, {"Exists", exists}}};
}

Reply testDatabase(const Request& request) {
    return tryConnection(request, {}, request.databaseRole());
}

Reply testProcess(const Request& request) {
    const auto process = request.supervisor->get(request.key());
    return tryConnection(request, process->valuesWithSecrets().given(), process->key().role);
}

const std::vector<Parameter>& mendingParameters() {
    static const std::vector<Parameter> own{
        {.name = "fixes", .help = "The fixes to run, comma-separated, by the ids that mend lists without it."},
    };
    return own;
}

} // namespace

CommandSpecs setupCommands() {
    const std::vector connection{ParameterGroup::Connection};
    return {
        {.verb = "test",
         .form = "database=source|target",
         .groups = connection,
         .handler = testDatabase,
         .help = "Connects to a database, and changes nothing."},
        {.verb = "test",
         .form = "process=capture|apply",
         .required = {"id"},
         .groups = connection,
         .needs = Needs::Workspace,
         .handler = testProcess,
         .help = "Connects as the process would, with any parameters given laid over its own."},
        {.verb = "mend",
         .form = "database=source|target",
         .optional = {"fixes", "adminuser", "adminpassword"},
         .groups = connection,
         .handler = mendDatabase,
         .help = "Lists the SQL that the database's checks propose, or runs the fixes named. It runs no other SQL.",
         .ownParameters = mendingParameters()},
        {.verb = "plan",
         .form = "process=capture",
         .optional = {"id"},
         .groups = groupsOf(Role::Capture),
         .needs = Needs::Workspace,
         .handler = planCapture,
         .help = "Shows a new capture's checks, the SQL that setting it up runs, and how much its load reads."},
        {.verb = "plan",
         .form = "process=apply",
         .optional = {"id", "newcapture"},
         .groups = groupsOf(Role::Apply),
         .needs = Needs::Workspace,
         .handler = planApply,
         .help = "Shows a new apply's checks, and what its load does to each table of the target."},
    };
}

} // namespace twintrail
