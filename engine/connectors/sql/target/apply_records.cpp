#include "engine/connectors/sql/target/apply_records.h"

#include "engine/connectors/sql/table_rows.h"
#include "engine/connectors/sql/target/installation.h"
#include "engine/connectors/sql/target/table_draft.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::sql {
namespace {

constexpr std::size_t applyColumn = 0;
constexpr std::size_t revisionColumn = 1;
constexpr std::size_t ledgerColumn = 1;
constexpr std::size_t numberColumn = 2;
constexpr std::chrono::seconds checkpointPatience{30};
constexpr std::uint64_t signBit = 1ULL << 63U;

/// In order, although a signed column holds it.
std::string storedNumber(std::uint64_t number) {
    return std::to_string(static_cast<std::int64_t>(number ^ signBit));
}

} // namespace

std::vector<TableSchema> recordTables(const Session& session) {
    const ColumnType name{.kind = TypeKind::Text, .size = 64};
    const ColumnType number{.kind = TypeKind::Integer, .size = 64};
    const ColumnType bytes{.kind = TypeKind::Binary};
    // What can be empty can be NULL, which some databases make of it.
    return {{.name = session.ownTable("checkpoint"),
             .columns = {{.name = "apply", .type = name, .nullable = false},
                         {.name = "revision", .type = number, .nullable = false},
                         {.name = "lsn", .type = {.kind = TypeKind::Text, .size = 250}},
                         {.name = "state", .type = bytes}},
             .key = {0}},
            {.name = session.ownTable("ledger"),
             .columns = {{.name = "apply", .type = name, .nullable = false},
                         {.name = "ledger", .type = name, .nullable = false},
                         {.name = "entry", .type = number, .nullable = false},
                         {.name = "content", .type = bytes}},
             .key = {0, 1, 2}}};
}

ApplyRecords::Table::Table(const Dialect& dialect, const TableSchema& wanted)
    : schema{.name = wanted.name, .columns = TableDraft(dialect, wanted).columns},
      name(dialect.quoteTable(wanted.name)) {
    for (const Column& column : schema.columns)
        encoders.emplace_back(dialect, column, column, schema.name.text());
}

std::string ApplyRecords::Table::term(std::size_t column, std::string_view sign, std::string_view value,
                                      Parameters& parameters) const {
    const ColumnEncoder& encoder = encoders.at(column);
    encoder.append(encoder.encode(Value::text(value)), parameters);
    return fmt::format("{} {} {}", encoder.name(), sign, encoder.marker());
}

ApplyRecords::ApplyRecords(Session& session)
    : session_(session), checkpoints_(session.dialect(), recordTables(session)[0]),
      ledgers_(session.dialect(), recordTables(session)[1]) {
    // What DDL commits on the way must not come from a connection that another has replaced.
    session.guardInterruptions([this] {
        if (!apply_.empty())
            store(apply_, revision_, std::array{std::to_string(revision_)});
    });
}

void ApplyRecords::insert(const Table& table, std::span<const std::string> values) {
    std::vector<std::string> names;
    std::vector<std::string> markers;
    Parameters parameters;
    for (const ColumnEncoder& encoder : table.encoders) {
        encoder.append(encoder.encode(Value::text(values[names.size()])), parameters);
        names.push_back(encoder.name());
        markers.push_back(encoder.marker());
    }
    session_.link().execute(session_.dialect().insert(table.schema, joined(names), std::array{joined(markers)}),
                            parameters);
}

std::vector<std::vector<std::string>> ApplyRecords::select(const Table& table, const std::string& rest,
                                                           const Parameters& parameters, std::size_t limit) {
    RowSelection selection(session_.dialect(), table.schema.columns);
    const std::string sql = session_.dialect().selectFirst(selection.list(), "FROM " + table.name + rest,
                                                           std::min<std::size_t>(limit, INT32_MAX));
    std::vector<std::vector<std::string>> rows;
    for (const std::unique_ptr<Cursor> cursor = session_.link().open(sql, parameters); cursor->next();) {
        rows.emplace_back();
        for (RowView row = selection.rowOf(cursor->row()); !row.empty();)
            rows.back().emplace_back(takeValue(row).bytes);
    }
    return rows;
}

/// `values` begin with the revision.
void ApplyRecords::store(const std::string& apply, std::uint64_t expected, std::span<const std::string> values) {
    Parameters parameters;
    std::vector<std::string> assignments;
    for (const std::string& value : values)
        assignments.push_back(checkpoints_.term(revisionColumn + assignments.size(), "=", value, parameters));
    std::string sql = "UPDATE " + checkpoints_.name + " SET " + joined(assignments);
    sql += " WHERE " + checkpoints_.term(applyColumn, "=", apply, parameters);
    sql += " AND " + checkpoints_.term(revisionColumn, "=", std::to_string(expected), parameters);
    if (session_.link().execute(sql, parameters) != 1)
        throw Error(ErrorKind::SecondWriter, "The checkpoint in the target is not the one that this apply last wrote.");
}

Checkpoint ApplyRecords::claim(const std::string& apply) {
    installation::require(session_);
    session_.dialect().shutOutOthers(session_.link(), apply);
    Checkpoint claimed;
    session_.transact([&] {
        for (const std::string& sql : session_.dialect().afterBegin(checkpoints_.schema.name, Durability::Durable))
            session_.link().run(sql);
        // This waits for a commit that an earlier connection has under way, and refuses its later ones.
        Parameters parameters;
        const std::string sql = fmt::format("UPDATE {0} SET {1} = {1} + 1 WHERE {2}", checkpoints_.name,
                                            checkpoints_.encoders[revisionColumn].name(),
                                            checkpoints_.term(applyColumn, "=", apply, parameters));
        if (session_.link().execute(sql, parameters) == 0)
            insert(checkpoints_, std::array<std::string, 4>{apply, "0", "", ""});
        const std::optional<Checkpoint> stored = checkpointOf(apply);
        if (!stored)
            throw Error(ErrorKind::Database, "The target did not keep the checkpoint that was written to it.");
        claimed = *stored;
    });
    apply_ = apply;
    revision_ = claimed.revision;
    return claimed;
}

std::optional<Checkpoint> ApplyRecords::read(const std::string& apply) {
    if (!apply_.empty())
        return checkpointOf(apply);
    if (!installation::isInstalled(session_))
        return std::nullopt;
    // A connection whose line was cut may hold a lock on it, and only the claim that follows this read ends that.
    const Dialect& dialect = session_.dialect();
    dialect.limitLockWaits(session_.link(), checkpointPatience);
    std::optional<Checkpoint> stored;
    try {
        stored = checkpointOf(apply);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Connection && error.kind() != ErrorKind::Cancelled)
            dialect.limitLockWaits(session_.link(), std::nullopt);
        throw;
    }
    dialect.limitLockWaits(session_.link(), std::nullopt);
    return stored;
}

std::optional<Checkpoint> ApplyRecords::checkpointOf(const std::string& apply) {
    Parameters parameters;
    const std::string rest = " WHERE " + checkpoints_.term(applyColumn, "=", apply, parameters);
    const auto rows = select(checkpoints_, rest, parameters, 2);
    if (rows.size() > 1)
        throw Error(ErrorKind::SecondWriter, "The target holds two checkpoints of this apply.",
                    "Delete the one with the lower revision from " + checkpoints_.schema.name.text() + '.');
    if (rows.empty())
        return std::nullopt;
    return Checkpoint{std::stoull(rows[0][revisionColumn]), rows[0][2], rows[0][3]};
}

void ApplyRecords::release(const std::string& apply) {
    if (!installation::isInstalled(session_))
        return;
    session_.transact([&] {
        for (const Table* table : {&ledgers_, &checkpoints_}) {
            Parameters parameters;
            const std::string sql =
                "DELETE FROM " + table->name + " WHERE " + table->term(applyColumn, "=", apply, parameters);
            session_.link().execute(sql, parameters);
        }
    });
    if (apply == apply_)
        apply_.clear();
}

void ApplyRecords::commit(const std::string& apply, const Checkpoint& next) {
    store(apply, next.revision - 1, std::array{std::to_string(next.revision), next.lsn, next.state});
    session_.commit();
    if (apply == apply_)
        revision_ = next.revision;
}

std::vector<std::string> ApplyRecords::applies() {
    std::vector<std::string> names;
    for (const std::vector<std::string>& row : select(checkpoints_, {}, {}, SIZE_MAX))
        names.push_back(row[applyColumn]);
    return names;
}

void ApplyRecords::putEntry(const std::string& apply, const std::string& ledger, const LedgerEntry& entry) {
    eraseEntries(apply, ledger, entry.number, entry.number);
    insert(ledgers_, std::array{apply, ledger, storedNumber(entry.number), entry.content});
}

void ApplyRecords::eraseEntries(const std::string& apply, const std::string& ledger, std::uint64_t first,
                                std::uint64_t last) {
    Parameters parameters;
    std::string sql = "DELETE FROM " + ledgers_.name + " WHERE " + ledgers_.term(applyColumn, "=", apply, parameters);
    sql += " AND " + ledgers_.term(ledgerColumn, "=", ledger, parameters);
    sql += " AND " + ledgers_.term(numberColumn, ">=", storedNumber(first), parameters);
    sql += " AND " + ledgers_.term(numberColumn, "<=", storedNumber(last), parameters);
    session_.link().execute(sql, parameters);
}

std::vector<LedgerEntry> ApplyRecords::readEntries(const std::string& apply, const std::string& ledger,
                                                   std::uint64_t first, std::size_t limit) {
    Parameters parameters;
    std::string rest = " WHERE " + ledgers_.term(applyColumn, "=", apply, parameters);
    rest += " AND " + ledgers_.term(ledgerColumn, "=", ledger, parameters);
    rest += " AND " + ledgers_.term(numberColumn, ">=", storedNumber(first), parameters);
    rest += " ORDER BY " + ledgers_.name + '.' + ledgers_.encoders[numberColumn].name();
    std::vector<LedgerEntry> entries;
    for (std::vector<std::string>& row : select(ledgers_, rest, parameters, limit))
        entries.push_back({static_cast<std::uint64_t>(std::stoll(row[numberColumn])) ^ signBit, std::move(row[3])});
    return entries;
}

} // namespace twintrail::sql
