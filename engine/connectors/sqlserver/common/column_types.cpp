#include "engine/connectors/sqlserver/common/column_types.h"

#include "engine/connectors/sql/spelling.h"
#include "engine/connectors/sql/sql_text.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::sqlserver {
namespace {

ColumnType sizedType(TypeKind kind, const std::string& name, int size) {
    if (size < 0)
        return {kind, name + "(max)"};
    return {kind, fmt::format("{}({})", name, size), size};
}

} // namespace

std::string factOf(const NativeFacts& facts, const char* name) {
    const auto found = facts.find(name);
    return found == facts.end() ? std::string() : found->second;
}

ColumnType typeOf(const std::string& name, int bytes, int precision, int scale) {
    using enum TypeKind;
    static const std::map<std::string, ColumnType> fixed{
        {"bit", {Boolean, "bit"}},
        {"tinyint", {Integer, "tinyint", 16}},
        {"smallint", {Integer, "smallint", 16}},
        {"int", {Integer, "int", 32}},
        {"bigint", {Integer, "bigint", 64}},
        {"smallmoney", {Decimal, "smallmoney", 10, 4}},
        {"money", {Decimal, "money", 19, 4}},
        {"real", {Float, "real", 32}},
        {"float", {Float, "float", 64}},
        {"text", {Text, "text"}},
        {"ntext", {Text, "ntext"}},
        {"sysname", {Text, "nvarchar(128)", 128}},
        {"image", {Binary, "image"}},
        {"timestamp", {Binary, "rowversion", 8}},
        {"rowversion", {Binary, "rowversion", 8}},
        {"geometry", {Binary, "geometry"}},
        {"geography", {Binary, "geography"}},
        {"hierarchyid", {Binary, "hierarchyid"}},
        {"date", {Date, "date"}},
        {"smalldatetime", {TypeKind::Timestamp, "smalldatetime", std::nullopt, 0}},
        {"datetime", {TypeKind::Timestamp, "datetime", std::nullopt, 3}},
        {"uniqueidentifier", {Uuid, "uniqueidentifier"}},
        {"json", {Json, "json"}}};
    if (const auto found = fixed.find(name); found != fixed.end())
        return found->second;
    if (name == "decimal" || name == "numeric")
        return {Decimal, fmt::format("{}({},{})", name, precision, scale), precision, scale};
    if (name == "char" || name == "varchar")
        return sizedType(Text, name, bytes);
    if (name == "nchar" || name == "nvarchar")
        return sizedType(Text, name, bytes < 0 ? bytes : bytes / 2);
    if (name == "binary" || name == "varbinary")
        return sizedType(Binary, name, bytes);
    const TypeKind moment = name == "time"             ? Time
                            : name == "datetime2"      ? TypeKind::Timestamp
                            : name == "datetimeoffset" ? TimestampTz
                                                       : Other;
    if (moment != Other)
        return {moment, fmt::format("{}({})", name, scale), std::nullopt, scale};
    return {Other, name};
}

std::string baseOf(const ColumnType& type) {
    return lowercase(std::string_view(type.native).substr(0, type.native.find_first_of("( ")));
}

bool isLegacyLarge(const ColumnType& type) {
    const std::string base = baseOf(type);
    return base == "text" || base == "ntext" || base == "image";
}

bool isLarge(const ColumnType& type) {
    return type.kind == TypeKind::Other || type.kind == TypeKind::Json ||
           ((type.kind == TypeKind::Text || type.kind == TypeKind::Binary) && !type.size);
}

bool isNarrowText(const ColumnType& type) {
    const std::string base = baseOf(type);
    return base == "char" || base == "varchar" || base == "text";
}

std::optional<std::string> constantOf(std::string_view definition, const ColumnType& type) {
    // What is left of `(1)+(2)` is neither a number nor a text.
    while (definition.size() > 2 && definition.front() == '(' && definition.back() == ')')
        definition = definition.substr(1, definition.size() - 2);
    std::optional<std::string> text = sql::textOfLiteral(definition.substr(definition.starts_with('N') ? 1 : 0));
    std::optional<std::string> number = sql::plainNumber(text ? *text : definition);
    switch (type.kind) {
    case TypeKind::Boolean:
        return number == "0" ? "f" : number == "1" ? "t" : std::optional<std::string>();
    case TypeKind::Integer:
        return number && number->find('.') == std::string::npos ? number : std::nullopt;
    case TypeKind::Decimal:
    case TypeKind::Float:
        return number;
    case TypeKind::Text:
        return text;
    case TypeKind::Date:
    case TypeKind::Time:
    case TypeKind::Timestamp:
    case TypeKind::TimestampTz:
        return text ? sql::plainMoment(type.kind, *text) : std::nullopt;
    default:
        return std::nullopt;
    }
}

} // namespace twintrail::sqlserver
