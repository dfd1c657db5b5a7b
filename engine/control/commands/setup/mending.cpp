#include "engine/control/commands/checks.h"
#include "engine/control/commands/setup/setup_handlers.h"
#include "engine/control/parameters/parameter_error.h"
#include "engine/control/parameters/process_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/parameters/suggestion.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <set>

namespace twintrail {
namespace {

/// The checks that have SQL, each SQL once.
std::vector<Check> proposedFixes(Database& database) {
    std::vector<Check> checks = prerequisitesWithFixes(database);
    if (auto* source = dynamic_cast<Source*>(&database)) {
        std::vector<TableName> tables;
        std::ranges::transform(source->listTables(), std::back_inserter(tables), &TableSummary::name);
        std::ranges::move(source->checkTables(tables), std::back_inserter(checks));
    }
    std::set<std::string> seen{""};
    std::erase_if(checks, [&](const Check& check) { return !seen.insert(fixIdOf(check)).second; });
    return checks;
}

Reply listFixes(const std::vector<Check>& fixes) {
    Definitions entries;
    for (const Check& fix : fixes)
        entries.emplace_back(fixIdOf(fix), fmt::format("{}\n{}", fix.text, trimmed(fix.fixSql)));
    return {.message = fixes.empty() ? "No check proposes any SQL."
                                     : "Run any of these with fixes=ID,...\n" + definitionList(entries, false),
            .fields = {{"Checks", checksAsJson(fixes)}}};
}

std::vector<Check> fixesNamed(const std::string& ids, const std::vector<Check>& proposed) {
    std::map<std::string, const Check*> byId;
    for (const Check& fix : proposed)
        byId[fixIdOf(fix)] = &fix;
    QStringList words = QString::fromStdString(ids).remove(' ').split(',', Qt::SkipEmptyParts);
    words.removeDuplicates();
    std::vector<Check> fixes;
    for (const QString& word : std::as_const(words)) {
        const auto found = byId.find(word.toStdString());
        if (found == byId.end())
            throw Error(ErrorKind::Refused, fmt::format("No check proposes the fix {} now.", echo(word.toStdString())),
                        "Nothing was run. It may be mended already; check again.");
        fixes.push_back(*found->second);
    }
    return fixes;
}

ConnectionSettings loginForFixes(const Values& values, const Values& request) {
    ConnectionSettings connection = connectionOf(values);
    if (!request.has("adminuser")) {
        if (request.has("adminpassword"))
            throw ParameterError("adminuser", "adminuser is missing.");
        return connection;
    }
    if (!parameterNamed("user").appliesTo(values.text("dbtype")))
        throw ParameterError("adminuser", fmt::format("{} has no users.", connectorOf(values).title));
    // No secret of the one user is ever offered as the other's.
    std::erase_if(connection.values, [](const auto& entry) {
        return entry.first.starts_with("password") || parameterNamed(entry.first).type == ParameterType::Secret;
    });
    connection.values["user"] = request.text("adminuser");
    if (request.has("adminpassword"))
        connection.values["password"] = request.text("adminpassword");
    return connection;
}

[[noreturn]] void refuseFix(const Error& error, std::size_t done, std::size_t all) {
    const std::string advice = error.kind() == ErrorKind::Permission
                                   ? "Run it as an administrator, or give the SQL to whoever has the right."
                                   : error.advice();
    throw Error(error.kind(),
                joinedIfBoth(error.what(), "\n",
                             done == 0 ? "" : fmt::format("{} of the {} fixes ran before this one.", done, all)),
                advice);
}

} // namespace

std::vector<Check> prerequisitesWithFixes(Database& database) {
    std::vector<Check> checks = database.checkPrerequisites();
    for (Check& check : checks) {
        if (check.fixSql.empty() && lowercase(check.fix).find("prepare") != std::string::npos)
            check.fixSql = database.prepareScript();
    }
    return checks;
}

Reply mendDatabase(const Request& request) {
    ParameterValues given = request.values.given();
    given.erase("fixes");
    const Values values(withChanges({}, given, request.workingFolder));
    const ConnectionSettings login = loginForFixes(values, request.values);
    const std::unique_ptr<Database> database = openDatabaseOf(request.databaseRole(), values, request.stop);
    if (!request.values.has("fixes"))
        return listFixes(proposedFixes(*database));

    const Connector& connector = connectorOf(values);
    if (!connector.runFix)
        throw Error(ErrorKind::Unsupported, fmt::format("Twintrail runs no fixes in {}.", connector.title),
                    "Copy the SQL, and run it yourself.");
    const std::vector<Check> fixes = fixesNamed(request.values.text("fixes"), proposedFixes(*database));
    const std::string preparation = database->prepareScript();
    for (std::size_t done = 0; done < fixes.size(); ++done) {
        try {
            if (fixes[done].fixSql == preparation && !request.values.has("adminuser"))
                database->prepare();
            else
                connector.runFix(login, fixes[done].fixSql, request.stop);
        } catch (const Error& error) {
            refuseFix(error, done, fixes.size());
        }
    }
    const bool awaitsRestart = std::ranges::any_of(fixes, needsRestart);
    return {.message = fmt::format("Fixes run in {}: {}.{}", displayDatabase(values), fixes.size(),
                                   awaitsRestart ? " Restart the server for them to take effect." : ""),
            .fields = {{"NeedsRestart", awaitsRestart}}};
}

} // namespace twintrail
