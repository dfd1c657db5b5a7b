#include "engine/connectors/sqlserver/dialect/inventory.h"

#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/connectors/sqlserver/common/names.h"
#include "engine/connectors/sqlserver/common/server_facts.h"

#include <fmt/core.h>

namespace twintrail::sqlserver {
namespace {

constexpr const char* objectsQuery = R"(
    SELECT RTRIM(o.type), s.name, o.name, p.name, p.type
    FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
    LEFT JOIN sys.objects p ON p.object_id = o.parent_object_id
    WHERE o.is_ms_shipped = 0 AND o.type IN ('V', 'FN', 'IF', 'TF', 'FS', 'FT', 'AF', 'P', 'PC', 'TR', 'TA')
    ORDER BY s.name, o.name)";

/// On objects and their columns, and on schemas.
constexpr const char* grantsQuery = R"(
    SELECT s.name, o.name, RTRIM(o.type), g.permission_name, u.name, c.name, g.state
    FROM sys.database_permissions g JOIN sys.database_principals u ON u.principal_id = g.grantee_principal_id
    LEFT JOIN sys.objects o ON g.class = 1 AND o.object_id = g.major_id
    LEFT JOIN sys.columns c ON c.object_id = o.object_id AND c.column_id = g.minor_id
    JOIN sys.schemas s ON s.schema_id = CASE WHEN g.class = 3 THEN g.major_id ELSE o.schema_id END
    WHERE (g.class = 3 OR o.is_ms_shipped = 0) AND g.state <> 'R' ORDER BY s.name, o.name, u.name, g.permission_name)";

/// A transaction that has written holds an exclusive or intent-exclusive lock on the table.
constexpr const char* writersQuery = R"(
    SELECT DISTINCT l.request_session_id, e.login_name, s.name, t.name
    FROM sys.dm_tran_locks l JOIN sys.tables t ON t.object_id = l.resource_associated_entity_id
    JOIN sys.schemas s ON s.schema_id = t.schema_id LEFT JOIN sys.dm_exec_sessions e ON e.session_id = l.request_session_id
    WHERE l.resource_database_id = DB_ID() AND l.resource_type = 'OBJECT' AND t.is_ms_shipped = 0
      AND l.request_mode IN ('IX', 'SIX', 'UIX', 'X', 'BU', 'Sch-M') ORDER BY 1, 3, 4)";

constexpr const char* identitiesQuery = R"(
    SELECT s.name, t.name, i.name, CAST(i.increment_value AS varchar(41)), TYPE_NAME(i.system_type_id), i.[precision],
           HAS_PERMS_BY_NAME(QUOTENAME(s.name) + '.' + QUOTENAME(t.name), 'OBJECT', 'CONTROL') +
           COALESCE(IS_MEMBER('db_ddladmin'), 0)
    FROM sys.identity_columns i JOIN sys.tables t ON t.object_id = i.object_id
    JOIN sys.schemas s ON s.schema_id = t.schema_id WHERE t.is_ms_shipped = 0 ORDER BY s.name, t.name)";

constexpr const char* sequencesQuery = R"(
    SELECT s.name, q.name, CAST(q.increment AS varchar(41)), CAST(q.minimum_value AS varchar(41)),
           CAST(q.maximum_value AS varchar(41)), q.is_cycling,
           HAS_PERMS_BY_NAME(QUOTENAME(s.name) + '.' + QUOTENAME(q.name), 'OBJECT', 'ALTER')
    FROM sys.sequences q JOIN sys.schemas s ON s.schema_id = q.schema_id ORDER BY s.name, q.name)";

constexpr const char* drawingDefaultsQuery = R"(
    SELECT s.name, t.name, c.name, d.definition, TYPE_NAME(c.system_type_id)
    FROM sys.default_constraints d JOIN sys.tables t ON t.object_id = d.parent_object_id
    JOIN sys.schemas s ON s.schema_id = t.schema_id
    JOIN sys.columns c ON c.object_id = t.object_id AND c.column_id = d.parent_column_id
    WHERE d.definition LIKE '%NEXT VALUE FOR%' ORDER BY s.name, t.name, c.name)";

std::int64_t limitOf(const std::string& type, std::int64_t digits, bool ascends) {
    static const std::map<std::string, std::int64_t> highest{
        {"tinyint", 255}, {"smallint", INT16_MAX}, {"int", INT32_MAX}, {"bigint", INT64_MAX}};
    const auto found = highest.find(type);
    if (found == highest.end())
        return sql::clampedNumber((ascends ? "" : "-") + std::string(static_cast<std::size_t>(digits), '9'));
    return ascends ? found->second : type == "tinyint" ? 0 : -found->second - 1;
}

/// Tables and sequences share their names' space.
bool isIdentity(const Sequence& sequence) {
    return !sequence.uses.empty() && sequence.uses.front().table == sequence.name;
}

class SqlServerInventory final : public Inventory {
public:
    explicit SqlServerInventory(std::unique_ptr<sql::Link> link) : link_(std::move(link)), user_(userOf(*link_)) {}

    std::vector<DatabaseObject> objects() override {
        using Kind = DatabaseObject::Kind;
        std::vector<DatabaseObject> found;
        for (const sql::Record& row : link_->query(objectsQuery)) {
            const std::string type = row.text(0);
            const TableName name{row.text(1), row.text(2)};
            if (type == "TR" || type == "TA")
                found.push_back(
                    {Kind::Trigger, {name.schema, row.text(3)}, name.table, {}, row.text(4).starts_with('U')});
            else if (type == "V")
                found.push_back({Kind::View, name});
            else // Routines cannot be overloaded, so their names are enough.
                found.push_back({type.starts_with('P') ? Kind::Procedure : Kind::Function, name, "()"});
        }
        for (const sql::Record& row : link_->query(grantsQuery)) {
            found.push_back({.kind = Kind::Grant,
                             .name = {row.text(0), row.text(1)},
                             .detail = row.text(3) + (row.text(6) == "D" ? " denied to " : " to ") + row.text(4),
                             .column = row.text(5),
                             .isOnTable = row.text(2) == "U",
                             .isImplied = bracketed(row.text(4)) == user_});
        }
        std::erase_if(found, [](const DatabaseObject& object) { return !belongsToUser(object.name); });
        return found;
    }

    std::vector<OpenWriter> openWriters() override {
        std::vector<OpenWriter> writers;
        for (const sql::Record& row : link_->query(writersQuery)) {
            if (const TableName table{row.text(2), row.text(3)}; belongsToUser(table))
                writers.push_back({"session " + row.text(0) + (row.isNull(1) ? "" : " of user " + row.text(1)), table});
        }
        return writers;
    }

    std::vector<Sequence> sequences() override {
        std::vector<Sequence> found;
        for (const sql::Record& row : link_->query(identitiesQuery)) {
            const TableName table{row.text(0), row.text(1)};
            const std::int64_t step = sql::clampedNumber(row.text(3));
            found.push_back({.name = table,
                             .uses = {{table, row.text(2)}},
                             .increment = step,
                             .limit = limitOf(row.text(4), row.number(5), step > 0),
                             .mayMove = row.number(6) > 0});
        }
        const std::vector<sql::Record> defaults = link_->query(drawingDefaultsQuery);
        for (const sql::Record& row : link_->query(sequencesQuery)) {
            const std::int64_t step = sql::clampedNumber(row.text(2));
            found.push_back({.name = {row.text(0), row.text(1)},
                             .uses = usesOf({row.text(0), row.text(1)}, defaults),
                             .increment = step,
                             .limit = sql::clampedNumber(row.text(step > 0 ? 4 : 3)),
                             .cycles = row.number(5) == 1,
                             .mayMove = row.number(6) == 1});
        }
        std::erase_if(found, [](const Sequence& sequence) { return !belongsToUser(sequence.name); });
        return found;
    }

    std::optional<SequenceState> stateOf(const Sequence& sequence) override {
        const sql::Parameter name = sql::Parameter::text(bracketed(sequence.name));
        const std::vector<sql::Record> rows =
            isIdentity(sequence)
                ? link_->query("SELECT CAST(IDENT_CURRENT(?) AS varchar(41)), CAST(last_value AS varchar(41)) "
                               "FROM sys.identity_columns WHERE object_id = OBJECT_ID(?)",
                               {name, name})
                : link_->query("SELECT CAST(current_value AS varchar(41)), CAST(last_used_value AS varchar(41)) "
                               "FROM sys.sequences WHERE object_id = OBJECT_ID(?)",
                               {name});
        if (rows.empty() || rows[0].isNull(0))
            return std::nullopt;
        return SequenceState{.value = sql::clampedNumber(rows[0].text(0)), .isTaken = !rows[0].isNull(1)};
    }

    std::optional<std::int64_t> furthestValue(const Sequence& sequence, const SequenceUse& use) override {
        const std::string query = sequence.ascends()
                                      ? "SELECT CAST(FLOOR(MAX({0})) AS bigint) FROM {1} WHERE {0} <= ?"
                                      : "SELECT CAST(CEILING(MIN({0})) AS bigint) FROM {1} WHERE {0} >= ?";
        const sql::Record found =
            link_
                ->query(fmt::format(fmt::runtime(query), bracketed(use.column), bracketed(use.table)),
                        {sql::Parameter::integer(sequence.limit)})
                .at(0);
        return found.isNull(0) ? std::nullopt : std::optional(found.number(0));
    }

    void advance(const Sequence& sequence, std::int64_t value) override {
        const std::optional<SequenceState> state = stateOf(sequence);
        const bool isFurther = state && (sequence.ascends() ? state->value > value : state->value < value);
        if (!isFurther)
            link_->run(moveStatement(sequence, value));
    }

    std::string advanceScript(const Sequence& sequence, std::int64_t value) override {
        std::vector<std::string> statements;
        const std::string name = bracketed(sequence.name);
        if (!sequence.hasRoomAfter(value) && isIdentity(sequence))
            statements.push_back(fmt::format("ALTER TABLE {} ALTER COLUMN {} bigint NOT NULL", name,
                                             bracketed(sequence.uses.front().column)));
        else if (!sequence.hasRoomAfter(value))
            statements.push_back(fmt::format("ALTER SEQUENCE {} NO {}VALUE", name, sequence.ascends() ? "MAX" : "MIN"));
        statements.push_back(moveStatement(sequence, value));
        return batches(statements);
    }

    std::string grantScript(const Sequence& sequence, bool toMove) override {
        if (toMove && isIdentity(sequence))
            return "ALTER ROLE db_ddladmin ADD MEMBER " + user_ + ';';
        return fmt::format("GRANT {} ON {} TO {};", toMove ? "ALTER, UPDATE" : "VIEW DEFINITION",
                           bracketed(sequence.name), user_);
    }

private:
    static std::vector<SequenceUse> usesOf(const TableName& sequence, const std::vector<sql::Record>& defaults) {
        std::vector<SequenceUse> uses;
        for (const sql::Record& row : defaults) {
            const std::string type = row.text(4);
            for (const std::string& name : {bracketed(sequence), bracketed(sequence.table)}) {
                const std::string call = "NEXT VALUE FOR " + name;
                const std::string formula = row.text(3);
                const std::size_t at = formula.find(call);
                if (at != std::string::npos && formula[at + call.size()] != '.')
                    uses.push_back({{row.text(0), row.text(1)},
                                    row.text(2),
                                    formula == '(' + call + ')' &&
                                        (type.ends_with("int") || type == "decimal" || type == "numeric")});
            }
        }
        return uses;
    }

    static std::string moveStatement(const Sequence& sequence, std::int64_t value) {
        const std::string name = bracketed(sequence.name);
        if (!isIdentity(sequence))
            return fmt::format("ALTER SEQUENCE {0} RESTART WITH {1}; SELECT NEXT VALUE FOR {0}", name, value);
        // A table that has had no row since it was made or truncated gives the new seed itself.
        return fmt::format(
            "IF EXISTS (SELECT 1 FROM sys.identity_columns WHERE object_id = OBJECT_ID({0}) AND "
            "last_value IS NULL) DBCC CHECKIDENT ({0}, RESEED, {1}) ELSE DBCC CHECKIDENT ({0}, RESEED, {2})",
            unicodeLiteral(name), static_cast<__int128_t>(value) + sequence.increment, value);
    }

    std::unique_ptr<sql::Link> link_;
    std::string user_;
};

} // namespace

std::unique_ptr<Inventory> inventoryOver(std::unique_ptr<sql::Link> link) {
    return std::make_unique<SqlServerInventory>(std::move(link));
}

} // namespace twintrail::sqlserver
