#include "engine/connectors/mysql/target/sql_text.h"
#include "engine/connectors/mysql/target/table_definition.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace twintrail::mysql {
namespace {

void refuseOtherEngines(const std::string& statement) {
    std::vector<std::string_view> words = tokensOf(statement);
    std::erase(words, "=");
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
        const std::string engine = lowercase(words[at + 1]);
        const auto isIt = [&](const char* name) { return engine == name || engine.substr(1).starts_with(name); };
        if (equalIgnoringCase(words[at], "engine") &&
            std::ranges::any_of(std::array{"myisam", "aria", "memory", "heap", "csv", "archive", "blackhole"}, isIt))
            throw Error(ErrorKind::Unsupported,
                        fmt::format("The statement asks for the engine {}, which has no transactions.", words[at + 1]),
                        "With ddlprocessing=auto, the table is made with InnoDB.");
    }
}

} // namespace

void runStatement(Session& session, const std::string& statement) {
    refuseOtherEngines(statement);
    std::optional<ServerError> refusal;
    for (const std::string& part : statementsOf(statement)) {
        if (!refusal)
            refusal = session.tryToDefine(part);
    }
    session.restoreSettings();
    session.run("USE " + quoteName(session.defaultSchema()));
    if (refusal)
        throw ServerError(*refusal);
}

} // namespace twintrail::mysql
