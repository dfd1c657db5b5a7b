#pragma once

#include "engine/connectors/mysql/binlog/events.h"
#include "engine/connectors/mysql/values/character_sets.h"

namespace twintrail::mysql {

/// The numbers are the log's.
enum class FieldType : std::uint8_t {
    Tiny = 1,
    Short = 2,
    Long = 3,
    Float = 4,
    Double = 5,
    OldTimestamp = 7,
    LongLong = 8,
    Int24 = 9,
    Date = 10,
    OldTime = 11,
    OldDateTime = 12,
    Year = 13,
    VarChar = 15,
    Bit = 16,
    Timestamp = 17,
    DateTime = 18,
    Time = 19,
    CompressedBlob = 140,
    CompressedVarChar = 141,
    Vector = 242,
    Json = 245,
    Decimal = 246,
    Enum = 247,
    Set = 248,
    Blob = 252,
    Char = 254,
    Geometry = 255,
};

struct LoggedColumn {
    std::string name;
    FieldType type = FieldType::Long;
    /// Char, VarChar: the most bytes. Bit: bits. Decimal: digits. Enum, Set: the bytes of a value. Blob and its like:
    /// the bytes of a value's length.
    std::uint32_t size = 0;
    std::uint32_t scale = 0; ///< Digits after the point.
    bool nullable = true;
    bool isUnsigned = false;
    std::uint32_t collation = 0;     ///< Zero if it has none.
    std::vector<std::string> labels; ///< In the column's character set.
    std::uint32_t geometryType = 0;
    std::uint32_t dimensions = 0; ///< Of a vector.

    bool operator==(const LoggedColumn&) const = default;
};

/// It has the server's hidden columns too, such as MariaDB's DB_ROW_HASH_1, row_start and row_end.
struct TableLayout {
    std::vector<LoggedColumn> columns;
    bool hasNames = false; ///< False unless binlog_row_metadata was FULL; labels are then missing too.

    bool operator==(const TableLayout&) const = default;
};

/// Throws Error(Unsupported) for a column type that it does not know.
TableLayout readLayout(const TableMap& table);

/// As COLUMN_TYPE of information_schema, less what the log omits: display widths, ZEROFILL, the digits of a FLOAT and
/// of MariaDB's old temporal types. MariaDB logs UUID and INET6 as `binary(16)`, INET4 as `binary(4)` and JSON as
/// `longtext`. The character set is that of CharacterSets::collation().
std::string typeText(const LoggedColumn& column, CharacterSets& characterSets);

} // namespace twintrail::mysql
