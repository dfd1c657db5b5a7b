#pragma once

#include "engine/model/table_mapping.h"
#include "engine/model/value.h"

namespace twintrail::postgres {

/// A built-in type's form in a binary COPY, which the server reads faster than text. It takes only the spellings that
/// PostgreSQL itself writes for ordinary values; all others are for the server to judge, as text.
struct BinaryForm {
    std::string_view name; ///< Without modifiers.
    unsigned oid = 0;
    ValueTag tag = ValueTag::Text;
    bool (*appendBody)(std::string& out, std::string_view bytes) = nullptr;

    /// Null unless the column comes from PostgreSQL, with the very same type.
    static const BinaryForm* of(const TableMapping& mapping, const ColumnMapping& column);

    static void beginRow(std::string& out, std::size_t fields);
    /// After false, `out` ends in rubbish.
    bool appendField(std::string& out, Value value) const;
};

} // namespace twintrail::postgres
