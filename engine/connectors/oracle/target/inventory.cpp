#include "engine/connectors/oracle/target/inventory.h"

#include "engine/connectors/oracle/common/catalogue.h"
#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/connectors/sql/types.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::oracle {
namespace {

// `{}` stands for `dba`, or for `all` if the user may not read that.

constexpr const char* routinesQuery =
    "SELECT o.owner, o.object_name, o.object_type FROM {}_objects o JOIN all_users u ON u.username = o.owner"
    " WHERE u.oracle_maintained = 'N'"
    " AND o.object_type IN ('VIEW', 'MATERIALIZED VIEW', 'FUNCTION', 'PROCEDURE', 'PACKAGE') ORDER BY 1, 2";
constexpr const char* triggersQuery =
    "SELECT t.table_owner, t.table_name, t.trigger_name, t.base_object_type FROM {}_triggers t"
    " JOIN all_users u ON u.username = t.owner WHERE u.oracle_maintained = 'N' AND t.table_name IS NOT NULL"
    " ORDER BY 1, 2, 3";
/// The views of `all` call the owner `table_schema`, for which `@` stands.
constexpr const char* grantsQuery =
    "SELECT p.@, p.table_name, p.privilege, p.grantee, p.type, NULL FROM {}_tab_privs p"
    " JOIN all_users u ON u.username = p.@ WHERE u.oracle_maintained = 'N' UNION ALL"
    " SELECT p.@, p.table_name, p.privilege, p.grantee, 'TABLE', p.column_name FROM {}_col_privs p"
    " JOIN all_users u ON u.username = p.@ WHERE u.oracle_maintained = 'N' ORDER BY 1, 2, 4, 3";
constexpr const char* writersQuery =
    "SELECT TO_CHAR(s.sid), s.username, o.owner, o.object_name FROM gv$transaction t"
    " LEFT JOIN gv$session s ON s.inst_id = t.inst_id AND s.saddr = t.ses_addr"
    " LEFT JOIN gv$locked_object l ON l.inst_id = t.inst_id AND l.xidusn = t.xidusn AND l.xidslot = t.xidslot"
    " AND l.xidsqn = t.xidsqn LEFT JOIN dba_objects o ON o.object_id = l.object_id ORDER BY 1, 3, 4";
constexpr const char* sequencesQuery =
    "SELECT s.sequence_owner, s.sequence_name, TO_CHAR(s.increment_by), TO_CHAR(s.min_value), TO_CHAR(s.max_value),"
    " s.cycle_flag, TO_CHAR(s.last_number), TO_CHAR(s.cache_size), i.table_name, i.column_name, i.generation_type,"
    " c.default_on_null FROM {}_sequences s JOIN all_users u ON u.username = s.sequence_owner"
    " LEFT JOIN {}_tab_identity_cols i ON i.owner = s.sequence_owner AND i.sequence_name = s.sequence_name"
    " LEFT JOIN {}_tab_cols c ON c.owner = i.owner AND c.table_name = i.table_name AND c.column_name = i.column_name"
    " WHERE u.oracle_maintained = 'N'";
constexpr const char* defaultsQuery =
    "SELECT c.owner, c.table_name, c.column_name, c.data_default FROM {}_tab_cols c"
    " JOIN all_users u ON u.username = c.owner WHERE u.oracle_maintained = 'N' AND c.default_length > 0"
    " AND c.identity_column = 'NO' ORDER BY 1, 2, 3";

bool isUsersTable(const std::string& name) {
    return !isOwnTable(name) && !name.starts_with("BIN$");
}

class OracleInventory final : public Inventory {
public:
    explicit OracleInventory(std::unique_ptr<sql::Link> link)
        : link_(std::move(link)), user_(sessionFact(*link_, "SESSION_USER")),
          views_(queryIfPermitted(*link_, "SELECT 1 FROM dba_objects WHERE 1 = 0") ? "dba" : "all") {}

    std::vector<DatabaseObject> objects() override {
        using Kind = DatabaseObject::Kind;
        static const std::map<std::string, Kind> kinds{{"VIEW", Kind::View},
                                                       {"MATERIALIZED VIEW", Kind::MaterializedView},
                                                       {"FUNCTION", Kind::Function},
                                                       {"PROCEDURE", Kind::Procedure},
                                                       {"PACKAGE", Kind::Procedure}};
        std::vector<DatabaseObject> found;
        for (const sql::Record& object : ask(routinesQuery)) {
            const Kind kind = kinds.at(object.text(2));
            found.push_back({kind,
                             {object.text(0), object.text(1)},
                             kind == Kind::Function || kind == Kind::Procedure ? "()" : ""});
        }
        for (const sql::Record& trigger : ask(triggersQuery))
            found.push_back({Kind::Trigger,
                             {trigger.text(0), trigger.text(1)},
                             trigger.text(2),
                             {},
                             trimmed(trigger.text(3)) == "TABLE"});
        std::string grants = grantsQuery;
        for (std::size_t at = 0; (at = grants.find('@', at)) != std::string::npos;)
            grants.replace(at, 1, views_ == "dba" ? "owner" : "table_schema");
        for (const sql::Record& grant : ask(grants)) {
            found.push_back({Kind::Grant,
                             {grant.text(0), grant.text(1)},
                             grant.text(2) + " to " + grant.text(3),
                             grant.text(5),
                             grant.text(4) == "TABLE"});
        }
        std::erase_if(found, [](const DatabaseObject& object) { return !isUsersTable(object.name.table); });
        return found;
    }

    std::vector<OpenWriter> openWriters() override {
        const auto writers = queryIfPermitted(*link_, writersQuery);
        if (!writers)
            return {{"any session, for all that can be seen without GRANT SELECT_CATALOG_ROLE TO " + quoteName(user_)}};
        std::vector<OpenWriter> found;
        for (const sql::Record& writer : *writers) {
            if (isOwnTable(writer.text(3)))
                continue;
            found.push_back(
                {writer.isNull(0) ? "a prepared transaction"
                                  : fmt::format("session {} of user {}", writer.text(0), writer.text(1)),
                 writer.isNull(3) ? std::nullopt : std::optional(TableName{writer.text(2), writer.text(3)})});
        }
        return found;
    }

    std::vector<Sequence> sequences() override {
        std::set<std::string> privileges;
        for (const sql::Record& privilege : link_->query("SELECT privilege FROM session_privs"))
            privileges.insert(privilege.text(0));
        std::set<TableName> alterable;
        for (const sql::Record& grant :
             link_->query("SELECT table_schema, table_name FROM all_tab_privs WHERE privilege = 'ALTER'"))
            alterable.insert({grant.text(0), grant.text(1)});
        const std::vector<sql::Record> defaults = ask(defaultsQuery);
        std::vector<Sequence> found;
        for (const sql::Record& record : ask(std::string(sequencesQuery) + " ORDER BY 1, 2")) {
            const bool isIdentity = !record.isNull(8);
            // An identity's own name is made up anew in each database, so it goes by its table's.
            Sequence sequence{.name = {record.text(0), record.text(isIdentity ? 8 : 1)},
                              .increment = sql::clampedNumber(record.text(2)),
                              .cycles = record.text(5) == "Y"};
            if (!isUsersTable(sequence.name.table) || sequence.name.table.starts_with("ISEQ$$"))
                continue;
            sequence.limit = sql::clampedNumber(record.text(sequence.ascends() ? 4 : 3));
            sequence.mayMove = sequence.name.schema == user_ || alterable.contains(sequence.name) ||
                               privileges.contains(isIdentity ? "ALTER ANY TABLE" : "ALTER ANY SEQUENCE");
            if (isIdentity)
                sequence.uses.push_back({sequence.name, record.text(9)});
            const std::string call = quoteName(sequence.name) + ".\"NEXTVAL\"";
            for (const sql::Record& column : defaults) {
                if (const std::string preset = column.text(3); preset.find(call) != std::string::npos)
                    sequence.uses.push_back(
                        {{column.text(0), column.text(1)}, column.text(2), trimmed(preset) == call});
            }
            found.push_back(std::move(sequence));
        }
        return found;
    }

    /// LAST_NUMBER is the first number beyond the server's cache.
    std::optional<SequenceState> stateOf(const Sequence& sequence) override {
        const std::optional<sql::Record> record = recordOf(sequence);
        if (!record)
            return std::nullopt;
        const std::int64_t next = sql::clampedNumber(record->text(6));
        const auto moved = restarts_.find(sequence.name);
        return SequenceState{next, false,
                             record->text(7) != "0" && (moved == restarts_.end() || moved->second != next)};
    }

    std::optional<std::int64_t> furthestValue(const Sequence& sequence, const SequenceUse& use) override {
        const sql::Record found =
            link_
                ->query(fmt::format(fmt::runtime(sequence.ascends()
                                                     ? "SELECT TO_CHAR(FLOOR(MAX({0}))) FROM {1} WHERE {0} <= ?"
                                                     : "SELECT TO_CHAR(CEIL(MIN({0}))) FROM {1} WHERE {0} >= ?"),
                                    quoteName(use.column), quoteName(use.table)),
                        {numberParameter(sequence.limit)})
                .at(0);
        return found.isNull(0) ? std::nullopt : std::optional(sql::clampedNumber(found.text(0)));
    }

    void advance(const Sequence& sequence, std::int64_t value) override {
        const std::optional<SequenceState> state = stateOf(sequence);
        std::int64_t next = value + sequence.increment;
        if (state)
            next = sequence.ascends() ? std::max(next, state->value) : std::min(next, state->value);
        link_->run(restart(sequence, next, {}));
        restarts_[sequence.name] = next;
    }

    std::string advanceScript(const Sequence& sequence, std::int64_t value) override {
        const char* lifted = sequence.hasRoomAfter(value) ? "" : sequence.ascends() ? " NOMAXVALUE" : " NOMINVALUE";
        std::int64_t next = 0;
        return restart(sequence, __builtin_add_overflow(value, sequence.increment, &next) ? value : next, lifted) + ';';
    }

    std::string grantScript(const Sequence& sequence, bool toMove) override {
        return fmt::format("GRANT SELECT{} ON {} TO {};", toMove ? ", ALTER" : "", quoteName(sequence.name),
                           quoteName(user_));
    }

private:
    std::vector<sql::Record> ask(const std::string& query, const sql::Parameters& parameters = {}) {
        return link_->query(sql::filled(query, views_), parameters);
    }

    std::optional<sql::Record> recordOf(const Sequence& sequence) {
        const std::vector<sql::Record> found =
            ask(std::string(sequencesQuery) +
                    " AND s.sequence_owner = TO_CHAR(?) AND COALESCE(i.table_name, s.sequence_name) = TO_CHAR(?)",
                {sql::Parameter::text(sequence.name.schema), sql::Parameter::text(sequence.name.table)});
        return found.empty() ? std::nullopt : std::optional(found.front());
    }

    std::string restart(const Sequence& sequence, std::int64_t next, std::string_view more) {
        const std::optional<sql::Record> record = recordOf(sequence);
        if (!record || record->isNull(8))
            return fmt::format("ALTER SEQUENCE {} RESTART START WITH {}{}", quoteName(sequence.name), next, more);
        return fmt::format("ALTER TABLE {} MODIFY ({} GENERATED {}{} AS IDENTITY (START WITH {}{}))",
                           quoteName(sequence.name), quoteName(record->text(9)), record->text(10),
                           record->text(11) == "YES" ? " ON NULL" : "", next, more);
    }

    std::unique_ptr<sql::Link> link_;
    std::string user_;
    std::string views_;
    std::map<TableName, std::int64_t> restarts_; ///< A restart empties the cache.
};

} // namespace

std::unique_ptr<Inventory> openInventory(std::unique_ptr<sql::Link> link) {
    return std::make_unique<OracleInventory>(std::move(link));
}

} // namespace twintrail::oracle
