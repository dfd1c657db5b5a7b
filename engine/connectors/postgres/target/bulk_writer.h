#pragma once

#include "engine/connectors/postgres/target/binary_form.h"
#include "engine/connectors/postgres/target/column_encoder.h"
#include "engine/connectors/postgres/target/session.h"
#include "engine/model/change.h"

namespace twintrail::postgres {

/// Writes many like changes at once: inserts by COPY, updates and deletes by COPY into a temporary table and a join.
class BulkWriter {
public:
    BulkWriter(Session& session, const TableMapping& mapping);
    ~BulkWriter();
    BulkWriter(const BulkWriter&) = delete;
    BulkWriter& operator=(const BulkWriter&) = delete;

    /// False, with nothing written, where one statement a row is faster or is the only way.
    bool write(std::span<const RowChange> changes);

private:
    struct Field {
        std::size_t source;
        const Column* column;
        ColumnEncoder encoder;
        const BinaryForm* binary; ///< Null if it has none.
        bool isKey;
    };
    using Fields = std::vector<const Field*>;
    struct JoinPlan {
        std::vector<std::string_view> forbidden; ///< The planner's methods.
        std::string range;                       ///< A condition that all staged keys meet, or empty.
        bool sortsKeys = false;
    };

    Fields sentFields(const RowChange& change);
    bool insert(std::span<const RowChange> changes);
    bool changeByKey(std::span<const RowChange> changes);
    JoinPlan planJoin(std::span<const RowChange> changes);
    std::string denseRangeSql(std::span<const RowChange> changes);
    bool mayStage();
    std::string stagingSql(const Fields& fields) const;
    std::string joinSql(const Fields& fields, Operation operation, const JoinPlan& plan) const;
    bool mayCopyBinary(const Fields& fields) const;
    std::string typeProofSql(const Fields& fields) const;
    /// Gives the changes that it left, which begin at the first with a value that has no binary form.
    std::span<const RowChange> copy(const CopyOrder& order, const Fields& fields, std::span<const RowChange> changes);
    bool appendRow(std::string& out, const Fields& fields, bool isBinary);

    Session& session_;
    const TableMapping& mapping_;
    std::vector<Field> fields_; ///< The key's first.
    bool keyIsIndexed_ = false;
    bool keyIsUnique_ = false;
    bool hasMetOddValue_ = false; ///< One without a binary form; where there is one, there are more.
    std::string stagingTable_;
    std::optional<bool> mayStage_;
    std::vector<Value> values_;
};

} // namespace twintrail::postgres
