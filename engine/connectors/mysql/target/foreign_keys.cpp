#include "engine/connectors/key_actions.h"
#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/target/table_definition.h"
#include "engine/connectors/mysql/target/table_draft.h"
#include "engine/connectors/mysql/target/target_catalogue.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql {
namespace {

/// The reason if it cannot be made.
std::optional<std::string> addForeignKey(Session& session, const TableSchema& table, const TableSchema& present,
                                         const ForeignKey& key) {
    // While foreign keys are quiet, the server would take one to a table that does not exist.
    const TableRef parent = findTable(session, key.parent);
    if (!parent)
        return fmt::format("the target has no table {}.", key.parent.text());
    if (std::ranges::any_of(present.foreignKeys, [&](const ForeignKey& made) {
            return made.parent == parent->name && std::ranges::equal(made.columns, key.columns, equalIgnoringCase);
        }))
        return std::nullopt;
    std::vector<std::string> parentColumns = key.parentColumns;
    if (parentColumns.empty() || parentColumns.front().empty()) {
        parentColumns.clear();
        for (const std::size_t column : parent->key)
            parentColumns.push_back(parent->columns[column].name);
    }
    const auto attempt = [&](const std::string& name) {
        return session.tryToDefine(fmt::format(
            "ALTER TABLE {} ADD {}FOREIGN KEY ({}) REFERENCES {} ({}){}", quoteName(present.name), name,
            quoteNames(key.columns), quoteName(parent->name), quoteNames(parentColumns), actionsOf(table, key)));
    };
    // A name may be used only once in a schema here.
    if (!key.name.empty() && !attempt("CONSTRAINT " + quoteName(shortenedName(key.name)) + ' '))
        return std::nullopt;
    const std::optional<ServerError> refusal = attempt("");
    return refusal ? std::optional<std::string>(refusal->what()) : std::nullopt;
}

} // namespace

std::string actionsOf(const TableSchema& table, const ForeignKey& key) {
    if (table.dbtype != fact::dbtype)
        return KeyActions(key).carried;
    std::string actions;
    for (const auto& [rule, event] : {std::pair(fact::deleteRule, "DELETE"), {fact::updateRule, "UPDATE"}}) {
        if (const std::string action = fact::get(key.native, rule); !action.empty() && action != "RESTRICT")
            actions += fmt::format(" ON {} {}", event, action);
    }
    return actions;
}

Warnings addForeignKeys(Session& session, const TableSchema& table) {
    if (table.foreignKeys.empty())
        return {};
    const TableRef present = requireTable(session, table.name);
    Warnings warnings;
    for (const ForeignKey& key : table.foreignKeys) {
        if (const std::optional<std::string> reason = addForeignKey(session, table, *present, key))
            warnings.push_back(fmt::format("{}: the foreign key on ({}) is left out: {}", table.name.text(),
                                           joined(key.columns), *reason));
        else if (const KeyActions actions(key); table.dbtype != fact::dbtype && !actions.lost.empty())
            warnings.push_back(fmt::format("{}: {}.", table.name.text(), actions.loss(key)));
    }
    return warnings;
}

} // namespace twintrail::mysql
