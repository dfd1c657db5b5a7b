#include "engine/connectors/mysql/reader/inventory.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/connection.h"
#include "engine/connectors/mysql/reader/inventory_queries.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace twintrail::mysql {
namespace {

constexpr std::int64_t highestNumber = std::numeric_limits<std::int64_t>::max();

std::int64_t highestOfType(std::string_view type, bool isUnsigned) {
    static const std::map<std::string_view, int> bits{{"tinyint", 8}, {"smallint", 16}, {"mediumint", 24}, {"int", 32}};
    const auto found = bits.find(type);
    return found == bits.end() ? highestNumber : (std::int64_t{1} << (found->second - (isUnsigned ? 0 : 1))) - 1;
}

/// A table's AUTO_INCREMENT has the name of its table, which a sequence of MariaDB cannot have.
bool isAutoIncrement(const Sequence& sequence) {
    return !sequence.uses.empty() && sequence.uses.front().table == sequence.name;
}

const char* privilegeToMove(const Sequence& sequence) {
    return isAutoIncrement(sequence) ? "ALTER" : "INSERT";
}

class MysqlInventory final : public Inventory {
public:
    MysqlInventory(const ConnectionSettings& settings, std::stop_token stop)
        : connection_(settings, std::move(stop), "twintrail cutover") {
        connection_.run("SET SESSION lock_wait_timeout = 10");
        // By default MySQL shows an AUTO_INCREMENT that may be a day old.
        if (!connection_.isMariaDb())
            connection_.run("SET SESSION information_schema_stats_expiry = 0");
        const Result account = connection_.run(inventorysql::ownAccount);
        account_ = account.text(0, 0);
        hasRole_ = account.flag(0, 1);
    }

    std::vector<DatabaseObject> objects() override {
        using Kind = DatabaseObject::Kind;
        std::vector<DatabaseObject> found;
        addObjects(found, Kind::View, connection_.run(inventorysql::views));
        std::set<TableName> views;
        for (const DatabaseObject& view : found)
            views.insert(view.name);
        addObjects(found, Kind::Function, connection_.run(inventorysql::functions));
        addObjects(found, Kind::Procedure, connection_.run(inventorysql::procedures));
        addObjects(found, Kind::Trigger, connection_.run(inventorysql::triggers));
        for (const char* sql : {inventorysql::schemaGrants, inventorysql::tableGrants, inventorysql::columnGrants,
                                inventorysql::routineGrants})
            addObjects(found, Kind::Grant, ifPermitted(sql).value_or(Result()));
        for (DatabaseObject& object : found)
            object.isOnTable = object.isOnTable && !views.contains(object.name);
        return found;
    }

    std::vector<OpenWriter> openWriters() override {
        // InnoDB renews its list only when nobody has read it for a tenth of a second.
        connection_.run("DO SLEEP(0.11)");
        const std::optional<Result> writers = ifPermitted(inventorysql::writers);
        if (!writers)
            return {
                {fmt::format("any session, for all that can be seen without GRANT PROCESS ON *.* TO {}", account_)}};
        const Result tables =
            connection_.isMariaDb() ? Result() : ifPermitted(inventorysql::writtenTables).value_or(Result());
        std::vector<OpenWriter> found;
        for (int row = 0; row < writers->rowCount(); ++row) {
            const std::string who = writers->isNull(row, 1) ? "a prepared transaction"
                                                            : fmt::format("session {} of user {}",
                                                                          writers->text(row, 0), writers->text(row, 1));
            const std::size_t before = found.size();
            for (int table = 0; table < tables.rowCount(); ++table) {
                if (tables.text(table, 0) == writers->text(row, 2))
                    found.push_back({who, TableName{tables.text(table, 1), tables.text(table, 2)}});
            }
            if (found.size() == before)
                found.push_back({who});
        }
        return found;
    }

    std::vector<Sequence> sequences() override {
        const Result columns = connection_.run(inventorysql::numberedColumns);
        std::vector<Sequence> found;
        for (int row = 0; row < columns.rowCount(); ++row) {
            const TableName table{columns.text(row, 0), columns.text(row, 1)};
            if (isUserTable(table) && columns.flag(row, 5))
                found.push_back({.name = table,
                                 .uses = {{table, columns.text(row, 2)}},
                                 .limit = highestOfType(columns.text(row, 3), columns.flag(row, 4))});
        }
        const Result names = connection_.run(inventorysql::sequences);
        for (int row = 0; row < names.rowCount(); ++row) {
            if (const TableName name{names.text(row, 0), names.text(row, 1)}; isUserTable(name))
                found.push_back(describeSequence(name, columns));
        }
        // What a role grants does not show, so the move itself has to tell.
        const bool mayMoveAll = hasRole_ || (hasEverywhere("ALTER") && hasEverywhere("INSERT"));
        for (Sequence& sequence : found)
            sequence.mayMove = mayMoveAll || has(privilegeToMove(sequence), sequence.name);
        return found;
    }

    std::optional<SequenceState> stateOf(const Sequence& sequence) override {
        if (isAutoIncrement(sequence)) {
            const Result last =
                connection_.query(fmt::format("SELECT LEAST(GREATEST(COALESCE(AUTO_INCREMENT, 1), 1) - 1, {}) FROM "
                                              "information_schema.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
                                              highestNumber),
                                  {Parameter::text(sequence.name.schema), Parameter::text(sequence.name.table)});
            return last.rowCount() == 0 ? std::nullopt : std::optional(SequenceState{last.number(0, 0)});
        }
        const std::optional<Result> state =
            ifPermitted("SELECT next_not_cached_value, cache_size > 1 AND next_not_cached_value <> start_value FROM " +
                        quoteName(sequence.name));
        if (!state)
            return std::nullopt;
        return SequenceState{.value = state->number(0, 0), .isTaken = false, .mayGiveEarlier = state->flag(0, 1)};
    }

    std::optional<std::int64_t> furthestValue(const Sequence& sequence, const SequenceUse& use) override {
        constexpr const char* highest = "SELECT CAST(FLOOR(MAX({0})) AS SIGNED) FROM {1} WHERE {0} <= ?";
        constexpr const char* lowest = "SELECT CAST(CEIL(MIN({0})) AS SIGNED) FROM {1} WHERE {0} >= ?";
        const Result found = connection_.query(fmt::format(fmt::runtime(sequence.ascends() ? highest : lowest),
                                                           quoteName(use.column), quoteName(use.table)),
                                               {Parameter::integer(sequence.limit)});
        return found.isNull(0, 0) ? std::nullopt : std::optional(found.number(0, 0));
    }

    void advance(const Sequence& sequence, std::int64_t value) override {
        // SETVAL never goes back, but ALTER TABLE does, as far as the highest row.
        if (!isAutoIncrement(sequence) || stateOf(sequence).value_or(SequenceState()).value < value)
            connection_.run(moveStatement(sequence, value));
    }

    std::string advanceScript(const Sequence& sequence, std::int64_t value) override {
        std::string script = moveStatement(sequence, value) + ';';
        if (sequence.hasRoomAfter(value))
            return script;
        if (isAutoIncrement(sequence))
            return fmt::format("ALTER TABLE {} MODIFY {} BIGINT NOT NULL AUTO_INCREMENT; {}", quoteName(sequence.name),
                               quoteName(sequence.uses.front().column), script);
        return fmt::format("ALTER SEQUENCE {} {} {}; {}", quoteName(sequence.name),
                           sequence.ascends() ? "MAXVALUE" : "MINVALUE",
                           sequence.ascends() ? highestNumber - 1 : -highestNumber, script);
    }

    std::string grantScript(const Sequence& sequence, bool toMove) override {
        return fmt::format("GRANT SELECT{}{} ON {} TO {};", toMove ? ", " : "", toMove ? privilegeToMove(sequence) : "",
                           quoteName(sequence.name), account_);
    }

private:
    std::optional<Result> ifPermitted(const std::string& sql) {
        try {
            return connection_.run(sql);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Permission)
                throw;
            return std::nullopt;
        }
    }

    void addObjects(std::vector<DatabaseObject>& found, DatabaseObject::Kind kind, const Result& rows) const {
        for (int row = 0; row < rows.rowCount(); ++row) {
            const TableName name{rows.text(row, 0), rows.text(row, 1)};
            const std::string grantee = rows.text(row, 5);
            if (isUserTable(name) && !rows.text(row, 2).starts_with("twintrail_"))
                found.push_back({.kind = kind,
                                 .name = name,
                                 .detail = rows.text(row, 2) + (grantee.empty() ? "" : " to " + grantee),
                                 .column = rows.text(row, 3),
                                 .isOnTable = rows.flag(row, 4),
                                 .isImplied = grantee == account_});
        }
    }

    Sequence describeSequence(const TableName& name, const Result& columns) {
        Sequence sequence{.name = name};
        if (const std::optional<Result> facts =
                ifPermitted("SELECT IF(increment = 0, @@auto_increment_increment, increment), "
                            "IF(increment < 0, minimum_value, maximum_value), cycle_option FROM " +
                            quoteName(name))) {
            sequence.increment = facts->number(0, 0);
            sequence.limit = facts->number(0, 1);
            sequence.cycles = facts->flag(0, 2);
        }
        const std::string call = fmt::format("nextval({})", quoteName(name));
        for (int row = 0; row < columns.rowCount(); ++row) {
            const std::string type = columns.text(row, 3);
            if (const std::string formula = columns.text(row, 6); formula.find(call) != std::string::npos)
                sequence.uses.push_back({{columns.text(row, 0), columns.text(row, 1)},
                                         columns.text(row, 2),
                                         formula == call && (type.ends_with("int") || type == "decimal")});
        }
        return sequence;
    }

    bool hasEverywhere(std::string_view privilege) {
        return connection_
                   .query(inventorysql::grantedEverywhere, {Parameter::text(account_), Parameter::text(privilege)})
                   .rowCount() > 0;
    }

    bool has(std::string_view privilege, const TableName& table) {
        Parameters parameters{Parameter::text(account_), Parameter::text(privilege), Parameter::text(table.schema)};
        if (connection_.query(inventorysql::grantedOnSchema, parameters).rowCount() > 0)
            return true;
        parameters.push_back(Parameter::text(table.table));
        return connection_.query(inventorysql::grantedOnTable, parameters).rowCount() > 0 || hasEverywhere(privilege);
    }

    std::string moveStatement(const Sequence& sequence, std::int64_t value) {
        const std::string name = quoteName(sequence.name);
        if (isAutoIncrement(sequence))
            return fmt::format("ALTER TABLE {} AUTO_INCREMENT = {}", name, static_cast<std::uint64_t>(value) + 1);
        // A value of an earlier round counts as behind.
        const std::int64_t round =
            sequence.cycles ? connection_.run("SELECT cycle_count FROM " + name).number(0, 0) : 0;
        return fmt::format("SELECT SETVAL({}, {}, 1, {})", name, value, round);
    }

    Connection connection_;
    std::string account_;
    bool hasRole_ = false;
};

} // namespace

std::unique_ptr<Inventory> openInventory(const ConnectionSettings& settings, std::stop_token stop) {
    return std::make_unique<MysqlInventory>(settings, std::move(stop));
}

} // namespace twintrail::mysql
