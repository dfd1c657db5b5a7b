#pragma once

#include "engine/apply/key_numbers.h"
#include "engine/apply/table_buffer.h"

namespace twintrail {

/// Merges a table's changes into one net change a row. Whatever would have collided with the target in order still
/// collides: each row's first change is always tried against it.
class NetChanges final : public TableBuffer {
public:
    using TableBuffer::TableBuffer;

    void add(const RowChange& change) override;
    void flush() override;

private:
    enum class Fate {
        Deleted,
        Inserted,
        Updated,
        Transient, ///< Inserted and deleted again. It is written and removed, to notice a row that the target has.
    };

    struct Row {
        Fate fate = Fate::Deleted;
        RowView removal; ///< If not empty, the target's row is deleted first.
        RowView before;
        RowView after;
    };

    Row* find(std::string_view key);
    void addFirst(std::string_view key, const RowChange& change);
    bool merge(Row& row, const RowChange& change);
    void move(const RowChange& change);
    void writeUpdates();

    std::vector<Row> rows_;
    KeyNumbers numbers_;
};

} // namespace twintrail
