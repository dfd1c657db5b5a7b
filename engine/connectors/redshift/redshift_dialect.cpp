#include "engine/connectors/redshift/redshift_dialect.h"

#include "engine/connectors/sql/open_transaction.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::redshift {
namespace {

constexpr const char* sessionTable = "twintrail_session";

} // namespace

RedshiftDialect::RedshiftDialect() {
    // The server takes 32,767, and long binary values need more than one each.
    traits_.mostParameters = 30000;
    traits_.longestName = 127;
    traits_.rowsPerInsert = 2000;
    traits_.truncateCommits = true;
    traits_.staging = sql::Staging::Typed;
}

std::string RedshiftDialect::foldName(const std::string& name) const {
    return lowercase(name);
}

sql::Statements RedshiftDialect::renameTable(const TableName& from, const TableName& to) const {
    if (from.schema != to.schema)
        throw Error(ErrorKind::Unsupported,
                    fmt::format("Redshift cannot move the table {} to the schema {}.", from.text(), to.schema),
                    "Make the table anew there with its rows, then use resolve action=skipstatement.");
    return {alter(from, "RENAME TO " + quote(to.table))};
}

/// Inside a transaction Redshift alters nothing of a column but its name, so the column is replaced.
sql::Statements RedshiftDialect::changeColumn(const TableName& table, const ColumnChange& change) const {
    Column draft = change.draft;
    if (sql::isAtLeast(change.present.type, draft.type))
        draft.type = change.present.type;
    if (draft.type == change.present.type && (change.present.nullable || !draft.nullable))
        return {};
    return replaceColumn(table, change.present, draft);
}

std::vector<TableSchema> RedshiftDialect::moreOwnTables() const {
    return {{.name = {.table = sessionTable},
             .columns = {{.name = "apply_id", .type = {.kind = TypeKind::Text, .size = 64}, .nullable = false},
                         {.name = "process_id", .type = {.kind = TypeKind::Integer, .size = 32}, .nullable = false}}}};
}

/// There is no limit for locks alone.
void RedshiftDialect::limitLockWaits(sql::Link& link, std::optional<std::chrono::milliseconds> limit) const {
    link.run(fmt::format("SET statement_timeout TO {}", limit ? limit->count() : 0));
}

/// A connection that was cut in a transaction would keep its locks for hours, so each apply notes its session's process
/// and ends that of its predecessor. Numbers are used again, so only one that has locked Twintrail's tables counts.
void RedshiftDialect::shutOutOthers(sql::Link& link, const std::string& apply) const {
    using sql::Parameter;
    const std::string schema = defaultSchema(link);
    const std::string sessions = quoteTable({schema, sessionTable});
    const Parameter own = Parameter::integer(link.query("SELECT pg_backend_pid()").at(0).number(0));
    const Parameter name = Parameter::text(apply);
    sql::OpenTransaction transaction(link);
    link.run("LOCK " + sessions);
    for (const sql::Record& earlier :
         link.query("SELECT process_id FROM " + sessions + " WHERE apply_id = ? AND process_id <> ?", {name, own})) {
        const Parameter process = Parameter::integer(earlier.number(0));
        if (!link.query("SELECT 1 FROM pg_locks l JOIN pg_class c ON c.oid = l.relation WHERE l.pid = ? "
                        "AND l.mode = 'AccessExclusiveLock' AND c.relname = 'twintrail_checkpoint'",
                        {process})
                 .empty())
            link.query(fmt::format("SELECT pg_terminate_backend({})", earlier.number(0)));
    }
    link.execute("DELETE FROM " + sessions + " WHERE apply_id = ?", {name});
    link.execute("INSERT INTO " + sessions + " (apply_id, process_id) VALUES (?, ?)", {name, own});
    transaction.commit();
}

/// Two transactions that both read and write the checkpoints' table are not serializable, whichever its rows.
sql::Statements RedshiftDialect::afterBegin(const TableName& checkpoints, Durability) const {
    return {"LOCK " + quoteTable(checkpoints)};
}

std::string RedshiftDialect::freeze(sql::Link& link, const TableName& table) const {
    // The first read of a table takes the transaction's snapshot.
    link.query(selectFirst("1", "FROM " + quoteTable(table), 1));
    return {};
}

} // namespace twintrail::redshift
