#include "engine/connectors/sqlite/target/side_effects.h"

#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/connectors/sqlite/target/scoped_option.h"
#include "engine/model/text.h"

#include <fmt/core.h>
#include <sqlite3.h>

namespace twintrail::sqlite {

SideEffects::SideEffects(Connection& connection)
    : connection_(connection), schemaVersion_(connection, "PRAGMA main.schema_version") {
    setQuiet(false);
}

void SideEffects::setQuiet(bool quiet) {
    connection_.setOption(SQLITE_DBCONFIG_ENABLE_TRIGGER, !quiet);
    connection_.setOption(SQLITE_DBCONFIG_ENABLE_FKEY, !quiet);
    quiet_ = quiet;
    forget();
}

void SideEffects::refresh() {
    schemaVersion_.step();
    const std::int64_t version = schemaVersion_.integer(0);
    schemaVersion_.reset();
    if (copiedAtVersion_ == version)
        return;

    // Asking the main schema first makes SQLite notice that it has changed.
    const std::vector<std::string> originals =
        connection_.texts("SELECT sql FROM main.sqlite_master WHERE type = 'trigger' AND name GLOB 'twintrail_*'");
    dropCopies();
    if (quiet_) {
        for (const std::string& sql : originals)
            connection_.run("CREATE TEMP" + sql.substr(std::string_view("CREATE").size()));
    }
    copiedAtVersion_ = version;
}

void SideEffects::dropCopies() {
    forget();
    for (const std::string& name : connection_.texts("SELECT name FROM temp.sqlite_master WHERE type = 'trigger'"))
        connection_.run("DROP TRIGGER IF EXISTS temp." + quoteName(name));
}

std::vector<std::string> SideEffects::childrenOf(const std::string& parent) {
    return connection_.texts(R"(SELECT DISTINCT t.name FROM sqlite_master t, pragma_foreign_key_list(t.name) k
                                WHERE t.type = 'table' AND k."table" = ?1 COLLATE NOCASE AND t.name <> ?1 COLLATE NOCASE)",
                             parent);
}

TargetTable SideEffects::describe(const Catalogue& catalogue, const TableFacts& table) {
    TargetTable described{.schema = table.schema, .keyIsExact = table.keyIsExact};
    if (quiet_)
        return described;
    const std::string& name = table.schema->name.table;
    for (const SchemaObject& trigger : catalogue.objectsOf(name, "trigger")) {
        if (!isOwnName(trigger.name))
            described.liveTriggers.push_back(trigger.name);
    }
    for (const ForeignKey& key : table.schema->foreignKeys)
        described.liveForeignKeys.push_back(key.name);
    for (const std::string& childName : childrenOf(name)) {
        const TableRef child = catalogue.find(childName).value().schema;
        for (const ForeignKey& key : child->foreignKeys) {
            if (equalIgnoringCase(key.parent.table, name))
                described.liveForeignKeys.push_back(key.name);
        }
    }
    return described;
}

void SideEffects::withoutForeignKeys(const std::function<void()>& action) {
    const ScopedOption unchecked(connection_, SQLITE_DBCONFIG_ENABLE_FKEY, false);
    action();
}

void SideEffects::whileAltering(const std::function<void()>& action) {
    const bool wasQuiet = quiet_;
    dropCopies();
    setQuiet(true);
    try {
        action();
    } catch (...) {
        setQuiet(wasQuiet);
        throw;
    }
    setQuiet(wasQuiet);
    refresh();
}

void SideEffects::requireNoOrphans(const std::string& parent) {
    if (quiet_)
        return;
    for (const std::string& child : childrenOf(parent)) {
        if (connection_.integer("SELECT 1 FROM pragma_foreign_key_check(?) WHERE parent = ? COLLATE NOCASE", child,
                                parent) != 0)
            throw Error(ErrorKind::ForeignKey,
                        fmt::format("{} cannot be emptied: rows of {} refer to it.", parent, child));
    }
}

} // namespace twintrail::sqlite
