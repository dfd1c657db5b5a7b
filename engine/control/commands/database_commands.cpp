#include "engine/control/command_table.h"
#include "engine/control/commands/checks.h"
#include "engine/control/parameters/process_values.h"
#include "engine/control/parameters/settings.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

struct OpenDatabase {
    std::string name;
    std::string part; ///< `source` or `target`
    std::unique_ptr<Database> connection;
};

OpenDatabase open(const Request& request) {
    const Values values(withChanges({}, request.values.given(), request.workingFolder));
    return {.name = displayDatabase(values),
            .part = request.values.text("database"),
            .connection = openDatabaseOf(request.databaseRole(), values, request.stop)};
}

Reply prepare(const Request& request) {
    const OpenDatabase database = open(request);
    if (request.values.flag("generatesql")) {
        const std::string script = database.connection->prepareScript();
        return {.message = script, .fields = {{"SQL", jsonText(script)}}};
    }
    database.connection->prepare();
    std::vector<Check> checks = database.connection->checkPrerequisites();
    // It is prepared now, so whatever is still amiss is no refusal.
    for (Check& check : checks)
        check.result = std::min(check.result, Check::Result::Warning);
    return {.message = fmt::format("{} is prepared as a {}.", database.name, database.part),
            .warnings = requirePassed(std::move(checks), database.name)};
}

Reply validate(const Request& request) {
    const OpenDatabase database = open(request);
    const std::vector<Check> checks = database.connection->checkPrerequisites();
    const bool valid = allPassed(checks);
    return {.status = valid ? Reply::Status::Valid : Reply::Status::Invalid,
            .message = fmt::format("{} is {} as a {}.\n{}", database.name, valid ? "valid" : "not valid", database.part,
                                   displayChecks(checks)),
            .fields = {{"Checks", checksAsJson(checks)}}};
}

Reply remove(const Request& request) {
    const OpenDatabase database = open(request);
    database.connection->unprepare();
    return {.message = fmt::format("Twintrail's objects for a {} are removed from {}.", database.part, database.name)};
}

} // namespace

CommandSpecs databaseCommands() {
    const std::string form = "database=source|target";
    const std::vector groups{ParameterGroup::Connection};
    return {
        {.verb = "prepare",
         .form = form,
         .optional = {"generatesql"},
         .groups = groups,
         .handler = prepare,
         .help = "Installs Twintrail's objects in a database. Repeatable."},
        {.verb = "validate",
         .form = form,
         .groups = groups,
         .handler = validate,
         .help = "Lists every prerequisite as passed or failed, each failure with its fix."},
        {.verb = "remove",
         .form = form,
         .groups = groups,
         .handler = remove,
         .help = "Removes what prepare installed."},
    };
}

} // namespace twintrail
