#include "engine/connectors/sqlite/source/tracking.h"

#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/connectors/sqlite/common/types.h"
#include "engine/connectors/sqlite/source/log_signer.h"
#include "engine/connectors/sqlite/source/table_checks.h"
#include "engine/connectors/sqlite/source/table_history.h"
#include "engine/connectors/sqlite/source/triggers.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace twintrail::sqlite {
namespace {

class Planner {
public:
    Planner(Connection& connection, const ChangeLog& log, std::span<const TableName> listed,
            const TableSelection* watched, bool isChoiceOutdated)
        : connection_(connection), log_(log), catalogue_(connection), listed_(listed),
          wanted_(listed.begin(), listed.end()), watched_(watched), isChoiceOutdated_(isChoiceOutdated) {}

    TrackingPlan plan() {
        if (!std::ranges::all_of(log_.tables(), [&](const std::string& name) { return hasTable(name); }))
            plan_.statements.push_back(log_.createScript());
        const std::vector<Succession> successions = followVersions(connection_, catalogue_, log_, readVersions());
        const bool isFirstUse = lastVersion_ == 0;
        findNewTables(successions);
        takeSignedDdl();

        // A new table can take the name that a drop or a rename frees, and be the parent of one that is altered.
        const auto staying = std::ranges::find_if(
            successions, [](const Succession& one) { return one.name == one.version.table->name.table; });
        std::for_each(successions.begin(), staying, [&](const Succession& one) { follow(one); });
        addTables(successions);
        std::for_each(staying, successions.end(), [&](const Succession& one) { follow(one); });

        dropTriggersThatAreNotKept();
        if (lastVersion_ != 0 && isFirstUse)
            warnAtSetUp();
        plan_.result.announcesDdl = watched_ != nullptr;
        std::ranges::sort(plan_.result.tables, {}, &TrackedTable::name);
        return std::move(plan_);
    }

private:
    bool hasTable(const std::string& name) const { return !catalogue_.objectsOf(name, "table").empty(); }

    std::vector<Version> readVersions() {
        std::vector<Version> versions;
        if (!hasTable(log_.versions))
            return versions;
        Statement rows = connection_.query(fmt::format(
            "SELECT version, generation, description, announced FROM {} WHERE retired IS NULL", log_.versions));
        while (rows.step())
            versions.push_back({rows.integer(0), rows.text(1),
                                std::make_shared<const TableSchema>(parseTable(rows.bytes(2))), rows.integer(3) != 0});
        lastVersion_ = connection_.integer("SELECT seq FROM sqlite_sequence WHERE name = ?", log_.versions);
        return versions;
    }

    /// Before the capture's start the log is empty, and nothing is announced.
    void findNewTables(const std::vector<Succession>& successions) {
        announces_ = watched_ && hasTable(log_.entries) && hasTable(log_.seen) && log_.end(connection_) > 1;
        if (!announces_)
            return;
        const std::vector<std::string> present = catalogue_.ordinaryTables();
        const std::vector<std::string> seen =
            connection_.texts(fmt::format("SELECT name FROM {} ORDER BY 1", log_.seen));
        if (seen != present)
            plan_.statements.push_back(log_.seenScript(present));
        std::set<std::string> old(seen.begin(), seen.end());
        for (const Succession& one : successions)
            old.erase(one.version.table->name.table);
        for (const std::string& name : present) {
            if (!old.contains(name) && watched_->matches({std::string(mainSchema), name}))
                newNames_.insert(name);
        }
    }

    void takeSignedDdl() {
        if (!hasTable(log_.signedDdl) || connection_.integer("SELECT 1 FROM " + log_.signedDdl) == 0)
            return;
        signatures_ = readSignedDdl(connection_, log_);
        plan_.statements.push_back(fmt::format("DELETE FROM {};\n", log_.signedDdl));
    }

    /// The caller's list can be older than a table or its name.
    bool isToBeRecorded(const TableFacts& table, bool mayBeTooNew) {
        if (!wanted_.contains(table.schema->name))
            return mayBeTooNew && watched_ && watched_->matches(table.schema->name) && !checkTable(connection_, table);
        if (const std::optional<Check> obstacle = obstacleToCapture(table))
            throw Error(ErrorKind::Unsupported, obstacle->text, obstacle->fix);
        return true;
    }

    void follow(const Succession& succession) {
        const Version& version = succession.version;
        if (succession.name.empty()) {
            announce({.before = version.table}, {});
            return retire(version);
        }
        const TableFacts table = catalogue_.require(succession.name);
        const bool isRenamed = table.schema->name != version.table->name;
        SchemaChange change = changeSince(connection_, catalogue_, log_, version, table);
        if (isToBeRecorded(table, isRenamed || version.announced || isChoiceOutdated_))
            return renew(version, table, change);
        // Nothing would load the table again.
        change.changesRows = false;
        if (isRenamed)
            announce(change, {});
        retire(version);
    }

    void renew(const Version& version, const TableFacts& table, const SchemaChange& change) {
        const TableName& name = table.schema->name;
        if (!change.changesRows && *version.table == *table.schema) {
            keptPrefixes_.insert(log_.triggerPrefix(version.number));
            plan_.result.tables.push_back({name, version.generation, version.announced});
            return;
        }
        const bool hasGap = change.changesRows || (!announces_ && version.table->columns != table.schema->columns);
        if (hasGap)
            plan_.result.warnings.push_back(fmt::format(
                "{} or its triggers were altered, so its capture triggers were made anew. Changes in between may "
                "not have been recorded in full.",
                name.text()));
        const std::string generation = hasGap ? randomId() : version.generation;
        const bool keepsIdentity = !hasGap && name == version.table->name;
        announce(change, generation);
        retire(version);
        addVersion(table, generation, keepsIdentity ? version.announced : announces_);
    }

    void addTables(const std::vector<Succession>& successions) {
        std::set<std::string> done;
        for (const Succession& one : successions)
            done.insert(one.name);
        std::vector<TableName> names(listed_.begin(), listed_.end());
        for (const std::string& name : newNames_)
            names.push_back({std::string(mainSchema), name});
        for (const TableName& name : names) {
            const std::optional<TableFacts> table =
                done.contains(name.table) ? std::nullopt : catalogue_.findExact(name);
            if (!table || !isToBeRecorded(*table, true))
                continue;
            done.insert(name.table);
            const std::string generation = randomId();
            const bool isNew = newNames_.contains(name.table);
            if (isNew)
                announce({.after = table->schema,
                          .changesRows = connection_.integer("SELECT 1 FROM " + quoteName(name.table)) != 0},
                         generation);
            addVersion(*table, generation, isNew);
        }
    }

    void announce(const SchemaChange& change, const std::string& generation) {
        if (!announces_)
            return;
        const auto signature = signatures_.find(change.table().name.table);
        if (signature != signatures_.end())
            plan_.statements.push_back(signatureScript(log_, signature->second));
        plan_.statements.push_back(fmt::format(
            "INSERT INTO {} (at, kind, part, c0, c1) VALUES (julianday('now'), {}, 0, {}, {});\n", log_.entries,
            static_cast<int>(LogEntry::Ddl), quoteLiteral(serializeSchemaChange(change)), quoteLiteral(generation)));
        if (signature != signatures_.end())
            plan_.statements.push_back(signatureScript(log_, {}));
    }

    void addVersion(const TableFacts& table, const std::string& generation, bool announced) {
        plan_.result.tables.push_back({table.schema->name, generation, announced});
        plan_.statements.push_back(fmt::format(
            "INSERT INTO {} (version, name, generation, description, announced) VALUES ({}, {}, {}, {}, {:d});\n",
            log_.versions, ++lastVersion_, quoteLiteral(table.schema->name.table), quoteLiteral(generation),
            quoteLiteral(serializeTable(*table.schema)), announced));
        for (const SchemaObject& trigger : captureTriggers(log_, table, lastVersion_))
            plan_.statements.push_back(trigger.sql + ";\n");
    }

    /// A retired version stays until the entries that name it are pruned.
    void retire(const Version& version) {
        plan_.statements.push_back(
            fmt::format("UPDATE {} SET retired = (SELECT coalesce(max(seq), 0) FROM {}) WHERE version = {};\n",
                        log_.versions, log_.entries, version.number));
    }

    void dropTriggersThatAreNotKept() {
        std::vector<std::string> drops;
        for (const std::string& trigger : connection_.texts(
                 "SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB ?", log_.prefix + '*')) {
            if (!keptPrefixes_.contains(log_.triggerPrefixIn(trigger)))
                drops.push_back(fmt::format("DROP TRIGGER {};\n", quoteName(trigger)));
        }
        plan_.statements.insert(plan_.statements.begin(), drops.begin(), drops.end());
    }

    void warnAtSetUp() {
        plan_.result.warnings.push_back(fmt::format(
            "While a table is captured, SQLite refuses ALTER TABLE ... DROP COLUMN on it. To drop a column, first drop "
            "the table's triggers named {}*, in the same transaction; Twintrail makes them anew and loads the table "
            "again.",
            log_.prefix));
        plan_.result.warnings.emplace_back(
            "Under PRAGMA recursive_triggers=ON, SQLite can fail an UPDATE OR REPLACE that changes the rowid of a "
            "table with triggers, and so of a captured one. Leave the pragma off for such statements.");
        if (const std::optional<Check> virtualTables = checkVirtualTables(catalogue_))
            plan_.result.warnings.push_back(virtualTables->text);
    }

    Connection& connection_;
    const ChangeLog& log_;
    Catalogue catalogue_;
    std::span<const TableName> listed_;
    std::set<TableName> wanted_;
    const TableSelection* watched_;
    bool isChoiceOutdated_;
    bool announces_ = false;
    std::set<std::string> newNames_; ///< Watched, and of no table that was there unrecorded at the last look.
    std::set<std::string> keptPrefixes_;
    std::map<std::string, std::string> signatures_; ///< Of the tables that an apply has changed.
    std::int64_t lastVersion_ = 0;
    TrackingPlan plan_;
};

} // namespace

TrackingPlan planTracking(Connection& connection, const ChangeLog& log, std::span<const TableName> tables,
                          const TableSelection* watched, bool isChoiceOutdated) {
    return Planner(connection, log, tables, watched, isChoiceOutdated).plan();
}

} // namespace twintrail::sqlite
