#pragma once

#include "engine/connectors/sql/column_encoder.h"
#include "engine/connectors/sql/target/session.h"

namespace twintrail::sql {

/// The checkpoint and the ledger, as tables of no database.
std::vector<TableSchema> recordTables(const Session& session);

/// The checkpoints and ledgers of applies. The functions are those of Target.
class ApplyRecords {
public:
    explicit ApplyRecords(Session& session);
    ApplyRecords(const ApplyRecords&) = delete;
    ApplyRecords& operator=(const ApplyRecords&) = delete;

    /// The one whose checkpoint this connection has claimed, if any.
    const std::string& apply() const { return apply_; }

    Checkpoint claim(const std::string& apply);
    std::optional<Checkpoint> read(const std::string& apply);
    void release(const std::string& apply);
    void commit(const std::string& apply, const Checkpoint& next);
    /// Those that have a checkpoint.
    std::vector<std::string> applies();

    void putEntry(const std::string& apply, const std::string& ledger, const LedgerEntry& entry);
    void eraseEntries(const std::string& apply, const std::string& ledger, std::uint64_t first, std::uint64_t last);
    std::vector<LedgerEntry> readEntries(const std::string& apply, const std::string& ledger, std::uint64_t first,
                                         std::size_t limit);

private:
    /// One of the two tables in this database's types.
    struct Table {
        Table(const Dialect& dialect, const TableSchema& wanted);

        /// `column sign ?`
        std::string term(std::size_t column, std::string_view sign, std::string_view value,
                         Parameters& parameters) const;

        TableSchema schema;
        std::string name; ///< Quoted.
        std::vector<ColumnEncoder> encoders;
    };

    std::optional<Checkpoint> checkpointOf(const std::string& apply);
    void insert(const Table& table, std::span<const std::string> values);
    std::vector<std::vector<std::string>> select(const Table& table, const std::string& rest,
                                                 const Parameters& parameters, std::size_t limit);
    void store(const std::string& apply, std::uint64_t expected, std::span<const std::string> values);

    Session& session_;
    Table checkpoints_;
    Table ledgers_;
    std::string apply_;
    std::uint64_t revision_ = 0;
};

} // namespace twintrail::sql
