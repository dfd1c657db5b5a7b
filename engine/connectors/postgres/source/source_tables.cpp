#include "engine/connectors/postgres/source/source_tables.h"

#include <fmt/core.h>

namespace twintrail::postgres {
namespace {

constexpr std::string_view userTables = R"(
    SELECT r.oid FROM pg_class r JOIN pg_namespace n ON n.oid = r.relnamespace
    WHERE r.relkind IN ('r', 'p') AND NOT r.relispartition AND r.relpersistence <> 't'
      AND n.nspname !~ '^(pg_|information_schema$|twintrail$)')";

constexpr std::string_view namedTables = R"(ARRAY(
    SELECT c.oid FROM unnest($1::text[], $2::text[]) wanted(nspname, relname)
    JOIN pg_namespace n ON n.nspname = wanted.nspname
    JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = wanted.relname AND c.relkind IN ('r', 'p')))";

/// Whether the table `r` has a key that the stream sends.
constexpr std::string_view hasKey = R"(EXISTS (
    SELECT FROM pg_index i
    WHERE i.indrelid = r.oid AND i.indisvalid AND i.indimmediate AND (i.indisprimary OR i.indisreplident)
      AND NOT EXISTS (SELECT FROM pg_attribute a
                      WHERE a.attrelid = r.oid AND a.attnum = ANY ((i.indkey::int2[])[0:i.indnkeyatts - 1])
                        AND a.attgenerated <> '')))";

constexpr std::string_view hasColumns =
    "EXISTS (SELECT FROM pg_attribute WHERE attrelid = r.oid AND attnum > 0 AND NOT attisdropped)";
/// Of the table or partition `c`.
constexpr std::string_view isUnlogged = "c.relpersistence <> 'p' OR c.relkind = 'f'";

std::string hasVirtualIdentity() {
    return fmt::format(R"((EXISTS (SELECT FROM pg_attribute WHERE attrelid = r.oid AND attgenerated = 'v')
    AND (r.relreplident IN ('f', 'n') OR NOT {})))",
                       hasKey);
}

/// The bytes of the table `c`. pg_relation_size() would wait for a table that is being rewritten.
constexpr std::string_view fileBytes = R"(
    CASE WHEN c.oid NOT IN (SELECT relation FROM pg_locks WHERE mode = 'AccessExclusiveLock' AND relation IS NOT NULL)
         THEN pg_relation_size(c.oid) END)";

/// The catalogue has no figures until a table is analysed, and autovacuum never analyses a small one. The server's
/// running count serves then. That is late and does not outlive a crash, so the last resort is a guess from the size.
constexpr std::string_view rowEstimate = R"(
    CASE WHEN c.reltuples > 0 THEN c.reltuples::float8
         WHEN c.relpages > 0 OR pg_stat_get_live_tuples(c.oid) + pg_stat_get_dead_tuples(c.oid) > 0
         THEN pg_stat_get_live_tuples(c.oid)
         WHEN file.bytes > 0
         THEN ceil((file.bytes - current_setting('block_size')::float8 / 2) -- The last page is half full.
                   / (SELECT 28 + sum(CASE WHEN attlen > 0 THEN attlen ELSE 32 END) -- Row header, and values.
                      FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped)) END)";

/// `unanalysedBytes` is SQL for the size of a table `c` of which the catalogue has none.
Result summariesOfUserTables(Connection& connection, std::string_view unanalysedBytes) {
    return connection.run(fmt::format(R"({}
        SELECT n.nspname, r.relname, {}, size.tuples::bigint, size.bytes
        FROM (SELECT m.root, sum({}) FILTER (WHERE c.relkind = 'r') AS tuples, sum(file.bytes) AS bytes
              FROM member m JOIN pg_class c ON c.oid = m.oid, LATERAL (
                  SELECT CASE WHEN c.relpages > 0 THEN c.relpages * current_setting('block_size')::bigint
                              WHEN c.relkind = 'r' THEN {} END OFFSET 0) file(bytes)
              GROUP BY m.root) size
        JOIN pg_class r ON r.oid = size.root JOIN pg_namespace n ON n.oid = r.relnamespace ORDER BY 1, 2)",
                                      withMembers(fmt::format("ARRAY({})", userTables)), hasKey, rowEstimate,
                                      unanalysedBytes));
}

Check failure(std::string text, std::string fix, std::string fixSql = {}) {
    return {Check::Result::Failed, std::move(text), std::move(fix), std::move(fixSql)};
}

Check missingSelect(const TableFacts& table, const std::string& user) {
    return failure(fmt::format("User {} may not read table {}{}.", user, table.name.text(),
                               table.partitioned ? " or one of its partitions" : ""),
                   "Grant USAGE on the schema and SELECT on the table, and on each partition that it has.",
                   fmt::format("GRANT USAGE ON SCHEMA {0} TO {2}; GRANT SELECT ON {1} TO {2};",
                               quoteName(table.name.schema), quoteName(table.name), quoteName(user)));
}

Check hiddenRows(const TableFacts& table, const std::string& user) {
    return failure(fmt::format("Row security can hide rows of table {} from user {}.", table.name.text(), user),
                   "Give the user the BYPASSRLS attribute.", fmt::format("ALTER ROLE {} BYPASSRLS;", quoteName(user)));
}

} // namespace

std::string withMembers(std::string_view roots) {
    // pg_partition_tree() would lock every partition, and would look past the transaction's snapshot.
    return fmt::format(R"(WITH RECURSIVE member(root, oid) AS (
    SELECT DISTINCT root, root FROM unnest({}) root
    UNION ALL
    SELECT m.root, c.oid FROM member m JOIN pg_inherits h ON h.inhparent = m.oid
    JOIN pg_class c ON c.oid = h.inhrelid AND c.relispartition))",
                       roots);
}

std::string canBePublished(std::string_view table) {
    return fmt::format(R"(EXISTS ({} AND r.oid = {} AND {} AND NOT {}
    AND NOT EXISTS ({} SELECT FROM member m JOIN pg_class c ON c.oid = m.oid WHERE {})))",
                       userTables, table, hasColumns, hasVirtualIdentity(), withMembers("ARRAY[r.oid]"), isUnlogged);
}

std::string oidArray(std::span<const TableFacts> tables) {
    std::vector<std::string> oids;
    for (const TableFacts& table : tables)
        oids.push_back(table.oid);
    return arrayLiteral(oids);
}

std::vector<TableSummary> listUserTables(Connection& connection) {
    Result rows;
    try {
        rows = summariesOfUserTables(connection, fileBytes);
    } catch (const ServerError& error) {
        // A table was locked after the look at the locks.
        if (error.kind() != ErrorKind::Busy)
            throw;
        rows = summariesOfUserTables(connection, "NULL");
    }
    std::vector<TableSummary> tables;
    tables.reserve(static_cast<std::size_t>(rows.rowCount()));
    for (int row = 0; row < rows.rowCount(); ++row)
        tables.push_back({.name = {rows.text(row, 0), rows.text(row, 1)},
                          .hasKey = rows.flag(row, 2),
                          .estimatedRows = static_cast<std::uint64_t>(rows.number(row, 3)),
                          .estimatedBytes = static_cast<std::uint64_t>(rows.number(row, 4))});
    return tables;
}

std::vector<TableFacts> inspectTables(Connection& connection, std::span<const TableName> tables) {
    std::vector<std::string> schemas;
    std::vector<std::string> names;
    for (const TableName& table : tables) {
        schemas.push_back(table.schema);
        names.push_back(table.table);
    }
    const std::string sql = withMembers(namedTables) + fmt::format(R"(
        SELECT n.nspname, r.relname, r.oid, r.relkind = 'p', tree.owned, tree.readable, tree.hidden, tree.unlogged,
               {}, {}
        FROM (SELECT m.root, bool_and(pg_has_role(c.relowner, 'USAGE')) AS owned,
                     bool_and(has_schema_privilege(c.relnamespace, 'USAGE')
                              AND has_table_privilege(c.oid, 'SELECT')) AS readable,
                     bool_or(row_security_active(c.oid)) AS hidden,
                     bool_or({}) AS unlogged
              FROM member m JOIN pg_class c ON c.oid = m.oid GROUP BY m.root) tree
        JOIN pg_class r ON r.oid = tree.root JOIN pg_namespace n ON n.oid = r.relnamespace)",
                                                                   hasColumns, hasVirtualIdentity(), isUnlogged);
    const Result rows = connection.query(sql, {arrayLiteral(schemas), arrayLiteral(names)});

    std::map<TableName, int> rowOf;
    for (int row = 0; row < rows.rowCount(); ++row)
        rowOf[{rows.text(row, 0), rows.text(row, 1)}] = row;
    std::vector<TableFacts> facts;
    for (const TableName& table : tables) {
        const auto found = rowOf.extract(table);
        if (!found)
            continue;
        const int row = found.mapped();
        facts.push_back({.name = table,
                         .oid = rows.text(row, 2),
                         .partitioned = rows.flag(row, 3),
                         .owned = rows.flag(row, 4),
                         .readable = rows.flag(row, 5),
                         .hiddenByPolicy = rows.flag(row, 6),
                         .unlogged = rows.flag(row, 7),
                         .hasColumns = rows.flag(row, 8),
                         .virtualIdentity = rows.flag(row, 9)});
    }
    return facts;
}

std::optional<Check> obstacleTo(const TableFacts& table) {
    const std::string name = table.name.text();
    if (table.unlogged && table.partitioned)
        return failure(fmt::format("Table {} has an unlogged or foreign partition, whose changes are in no log.", name),
                       "Make every partition an ordinary logged table, or leave the table out with dmlexclude.");
    if (table.unlogged)
        return failure(fmt::format("Table {} is unlogged, so its changes are in no log.", name),
                       "Make it logged, or leave it out with dmlexclude.",
                       fmt::format("ALTER TABLE {} SET LOGGED;", quoteName(table.name)));
    if (!table.hasColumns)
        return failure(fmt::format("Table {} has no columns.", name), "Leave it out with dmlexclude.");
    if (table.virtualIdentity)
        return failure(fmt::format("Table {} has a virtual generated column and no key as its replica identity; "
                                   "publishing it would make UPDATE and DELETE fail.",
                                   name),
                       "Give it a primary key and REPLICA IDENTITY DEFAULT, or leave it out with dmlexclude.");
    return std::nullopt;
}

Check missingOwnership(const TableFacts& table, const std::string& user) {
    return failure(fmt::format("User {} does not own table {}{}, and only an owner can publish it.", user,
                               table.name.text(), table.partitioned ? " and all its partitions" : ""),
                   "Make the user a member of the role that owns the table (GRANT role TO user), or its owner.",
                   fmt::format("ALTER TABLE {} OWNER TO {};", quoteName(table.name), quoteName(user)));
}

Check partitionLimits(const TableFacts& table) {
    return {Check::Result::Warning,
            fmt::format("Table {} is partitioned: PostgreSQL sends no changes when a single "
                        "partition is truncated. Attaching, detaching or dropping one is noticed only with Twintrail's "
                        "event trigger.",
                        table.name.text()),
            "Do the same on the target, or load the table again afterwards."};
}

std::vector<Check> findTableFaults(Connection& connection, std::span<const TableName> tables) {
    const std::string user = PQuser(connection.get());
    std::vector<Check> faults;
    for (const TableFacts& table : inspectTables(connection, tables)) {
        if (const auto obstacle = obstacleTo(table))
            faults.push_back(*obstacle);
        if (!table.owned)
            faults.push_back(missingOwnership(table, user));
        if (!table.readable)
            faults.push_back(missingSelect(table, user));
        if (table.hiddenByPolicy)
            faults.push_back(hiddenRows(table, user));
        if (table.partitioned)
            faults.push_back(partitionLimits(table));
    }
    return faults;
}

} // namespace twintrail::postgres
