#include "engine/connectors/mysql/binlog/table_layout.h"

#include "engine/connectors/mysql/binlog/byte_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql {
namespace {

/// Those that matter here; any other is passed over.
enum class MetadataField : std::uint8_t {
    Signedness = 1,
    DefaultCollation = 2,
    ColumnCollations = 3,
    Names = 4,
    SetLabels = 5,
    EnumLabels = 6,
    GeometryTypes = 7,
    DefaultLabelCollation = 10,
    LabelCollations = 11,
    Dimensions = 13,
};

using LoggedColumns = std::vector<LoggedColumn*>;

void requireInLayout(bool holds) {
    if (!holds)
        failDamagedLog("a table map describes an impossible column");
}

/// CHAR, ENUM and SET share a type. The real one is in the first byte, which lends two bits to a long CHAR's size.
void readStringDetails(ByteReader& details, LoggedColumn& column) {
    const unsigned first = details.u8();
    column.size = details.u8() | (~first & 0x30) << 4;
    column.type = static_cast<FieldType>(first | 0x30);
    const bool hasLabels = column.type == FieldType::Enum || column.type == FieldType::Set;
    requireInLayout(hasLabels ? column.size >= 1 && column.size <= 8 : column.type == FieldType::Char);
}

/// The hidden column of a multi-valued index, which some versions of MySQL 8.0 log, holds JSON.
void readArrayDetails(ByteReader& details, LoggedColumn& column) {
    using enum FieldType;
    const auto element = static_cast<FieldType>(details.u8());
    details.take(element == VarChar ? 3 : element == Decimal ? 2 : element == Time || element == DateTime ? 1 : 0);
    column.type = Json;
    column.size = 4;
}

/// False if the type is unknown.
bool readTypeDetails(ByteReader& details, LoggedColumn& column) {
    using enum FieldType;
    switch (column.type) {
    case Tiny:
    case Short:
    case Int24:
    case Long:
    case LongLong:
    case Year:
    case Date:
    case OldTime:
    case OldDateTime:
    case OldTimestamp:
        return true;
    case Float:
    case Double:
        details.take(1);
        return true;
    case Time:
    case DateTime:
    case Timestamp:
        column.scale = details.u8();
        requireInLayout(column.scale <= 6);
        return true;
    case VarChar:
    case CompressedVarChar:
        column.size = details.u16();
        return true;
    case Bit:
        column.size = details.u8();
        column.size += 8U * details.u8();
        requireInLayout(column.size >= 1 && column.size <= 64);
        return true;
    case Decimal:
        column.size = details.u8();
        column.scale = details.u8();
        requireInLayout(column.size >= 1 && column.size <= 65 && column.scale <= column.size);
        return true;
    case Blob:
    case CompressedBlob:
    case Geometry:
    case Json:
    case Vector:
        column.size = details.u8();
        requireInLayout(column.size >= 1 && column.size <= 4);
        return true;
    case Char:
    case Enum:
    case Set:
        readStringDetails(details, column);
        return true;
    }
    constexpr unsigned typedArray = 20;
    if (static_cast<unsigned>(column.type) != typedArray)
        return false;
    readArrayDetails(details, column);
    return true;
}

LoggedColumns columnsOfTypes(TableLayout& layout, const std::vector<FieldType>& types) {
    LoggedColumns columns;
    for (LoggedColumn& column : layout.columns) {
        if (std::ranges::find(types, column.type) != types.end())
            columns.push_back(&column);
    }
    return columns;
}

std::uint32_t takeSmallNumber(ByteReader& in) {
    const std::uint64_t number = in.packed();
    requireInLayout(number <= UINT32_MAX);
    return static_cast<std::uint32_t>(number);
}

void readSignedness(ByteReader in, TableLayout& layout) {
    using enum FieldType;
    const LoggedColumns columns =
        columnsOfTypes(layout, {Tiny, Short, Int24, Long, LongLong, Year, Float, Double, Decimal});
    const std::string_view bitmap = in.bitmap(columns.size());
    for (std::size_t at = 0; at < columns.size(); ++at)
        columns[at]->isUnsigned = bitAt(bitmap, at ^ 7); // This bitmap starts at the highest bit.
}

LoggedColumns characterColumns(TableLayout& layout, bool ofMariaDb) {
    using enum FieldType;
    return columnsOfTypes(layout,
                          {Char, VarChar, Blob, CompressedVarChar, CompressedBlob, ofMariaDb ? Geometry : Vector});
}

void readDefaultCollation(ByteReader in, const LoggedColumns& columns) {
    const std::uint32_t usual = takeSmallNumber(in);
    for (LoggedColumn* column : columns)
        column->collation = usual;
    while (!in.atEnd()) {
        const std::uint64_t place = in.packed();
        const std::uint32_t collation = takeSmallNumber(in);
        if (place < columns.size())
            columns[place]->collation = collation;
    }
}

void readNumberOfEach(ByteReader in, const LoggedColumns& columns, std::uint32_t LoggedColumn::*field) {
    for (LoggedColumn* column : columns)
        column->*field = takeSmallNumber(in);
}

void readLabels(ByteReader in, const LoggedColumns& columns) {
    for (LoggedColumn* column : columns) {
        for (std::uint64_t count = in.packed(); count > 0; --count)
            column->labels.emplace_back(in.packedText());
    }
}

void readMetadataField(MetadataField field, ByteReader in, TableLayout& layout, bool ofMariaDb) {
    using enum FieldType;
    switch (field) {
    case MetadataField::Signedness:
        return readSignedness(in, layout);
    case MetadataField::DefaultCollation:
        return readDefaultCollation(in, characterColumns(layout, ofMariaDb));
    case MetadataField::ColumnCollations:
        return readNumberOfEach(in, characterColumns(layout, ofMariaDb), &LoggedColumn::collation);
    case MetadataField::DefaultLabelCollation:
        return readDefaultCollation(in, columnsOfTypes(layout, {Enum, Set}));
    case MetadataField::LabelCollations:
        return readNumberOfEach(in, columnsOfTypes(layout, {Enum, Set}), &LoggedColumn::collation);
    case MetadataField::SetLabels:
        return readLabels(in, columnsOfTypes(layout, {Set}));
    case MetadataField::EnumLabels:
        return readLabels(in, columnsOfTypes(layout, {Enum}));
    case MetadataField::GeometryTypes:
        return readNumberOfEach(in, columnsOfTypes(layout, {Geometry}), &LoggedColumn::geometryType);
    case MetadataField::Dimensions:
        return readNumberOfEach(in, columnsOfTypes(layout, {Vector}), &LoggedColumn::dimensions);
    case MetadataField::Names:
        for (LoggedColumn& column : layout.columns)
            column.name = in.packedText();
        layout.hasNames = true;
    }
}

} // namespace

TableLayout readLayout(const TableMap& table) {
    ByteReader in(table.description);
    const std::string_view types = in.packedText();
    ByteReader details(in.packedText());
    const std::string_view nullable = in.bitmap(types.size());

    TableLayout layout;
    for (std::size_t at = 0; at < types.size(); ++at) {
        LoggedColumn& column = layout.columns.emplace_back();
        column.type = static_cast<FieldType>(types[at]);
        column.nullable = bitAt(nullable, at);
        if (!readTypeDetails(details, column))
            throw Error(
                ErrorKind::Unsupported,
                fmt::format("Column {} of {} has type number {} in the binary log, which Twintrail does not know.",
                            at + 1, table.name.text(), static_cast<unsigned>(column.type)),
                "Give the column another type and load the table again, or leave the table out.");
    }
    while (!in.atEnd()) {
        const auto field = static_cast<MetadataField>(in.u8());
        readMetadataField(field, ByteReader(in.packedText()), layout, table.fromMariaDb);
    }
    return layout;
}

} // namespace twintrail::mysql
