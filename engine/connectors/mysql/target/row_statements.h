#pragma once

#include "engine/connectors/mysql/target/column_encoder.h"
#include "engine/model/change.h"
#include "engine/model/table_mapping.h"

namespace twintrail::mysql {

struct MappedColumn {
    std::size_t source = 0;
    const Column* target = nullptr;
    std::string name; ///< Quoted.
    ColumnEncoder encoder;
};

/// The statements that change and find single rows of a mapping's target.
class RowStatements {
public:
    explicit RowStatements(const TableMapping& mapping);

    const TableSchema& target() const { return *target_; }
    /// Quoted.
    const std::string& table() const { return table_; }
    const std::vector<MappedColumn>& key() const { return key_; }
    bool isInKey(const MappedColumn& column) const;
    /// The columns for which this row has a value.
    std::vector<const MappedColumn*> sentIn(std::span<const Value> row) const;
    /// Assignments that keep ON UPDATE CURRENT_TIMESTAMP from touching what an update leaves as it is, each after a
    /// comma. That is what this row does not send, and the key unless the update `assignsKey`.
    std::string keptStamps(std::span<const Value> row, bool assignsKey) const;

    /// Adds its values to `binding`. The SQL is good until the next call.
    const std::string& statementFor(const RowChange& change, Binding& binding);
    /// Likewise the condition that finds the row.
    std::string conditionFor(RowView identity, Binding& binding);

private:
    void appendInsert(Binding& binding);
    void appendAssignments(Binding& binding);
    void appendCondition(RowView identity, Binding& binding);

    TableRef target_;
    std::string table_;
    std::vector<MappedColumn> columns_;
    std::vector<MappedColumn> key_;
    std::vector<Value> values_;
    std::string sql_;
};

/// The statement with its values in place, for people to read.
std::string displayChange(const TableMapping& mapping, const RowChange& change);

} // namespace twintrail::mysql
