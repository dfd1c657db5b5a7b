#include "engine/connectors/mysql/source/ddl/written_type.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/mysql/values/character_sets.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace twintrail::mysql {
namespace {

/// Longer phrases come before their beginnings.
constexpr std::array<std::pair<std::string_view, std::string_view>, 28> typeSynonyms{{
    // clang-format off
    {"integer", "int"}, {"int1", "tinyint"}, {"int2", "smallint"}, {"int3", "mediumint"}, {"int4", "int"},
    {"int8", "bigint"}, {"middleint", "mediumint"}, {"dec", "decimal"}, {"numeric", "decimal"}, {"fixed", "decimal"},
    {"float4", "float"}, {"float8", "double"}, {"double precision", "double"}, {"character varying", "varchar"},
    {"char varying", "varchar"}, {"character", "char"}, {"varcharacter", "varchar"}, {"nchar varchar", "varchar"},
    {"nchar varying", "varchar"}, {"nvarchar", "varchar"}, {"nchar", "char"}, {"long varbinary", "mediumblob"},
    {"long varchar", "mediumtext"}, {"long char varying", "mediumtext"}, {"long", "mediumtext"},
    {"boolean", "bool"}, {"geomcollection", "geometrycollection"}, {"sql_tsi_year", "year"},
    // clang-format on
}};
constexpr std::array<std::string_view, 4> lobSizes{"tiny", "", "medium", "long"};

std::uint64_t lobBytes(std::size_t size) {
    return (std::uint64_t{1} << (8 * (size + 1))) - 1;
}

std::size_t lobSizeOf(std::string_view base) {
    return static_cast<std::size_t>(std::ranges::find(lobSizes, base.substr(0, base.size() - 4)) - lobSizes.begin());
}

bool isLob(std::string_view base) {
    return base.ends_with("text") || base.ends_with("blob");
}

std::string lobFor(std::uint64_t bytes, std::string_view base) {
    std::size_t size = 0;
    while (size + 1 < lobSizes.size() && lobBytes(size) < bytes)
        ++size;
    return fmt::format("{}{}", lobSizes.at(size), base.substr(base.size() - 4));
}

std::string labelText(std::string label) {
    label.erase(label.find_last_not_of(' ') + 1);
    std::string text;
    for (const char byte : quoteLiteral(label))
        text += byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : std::string(1, byte);
    return text;
}

/// Fills in and drops arguments as the server does.
void settleArguments(WrittenType& type, std::uint64_t longestCharacter) {
    static const std::map<std::string, std::uint64_t> zerofillWidths{
        {"tinyint", 3}, {"smallint", 5}, {"mediumint", 8}, {"int", 10}, {"bigint", 20}};
    std::vector<std::uint64_t>& arguments = type.arguments;
    const std::string base = type.base;
    if (base == "decimal") {
        arguments = {arguments.empty() || arguments[0] == 0 ? 10 : arguments[0],
                     arguments.size() < 2 ? 0 : arguments[1]};
    } else if (base == "float" && arguments.size() == 1) {
        type.base = arguments[0] > 24 ? "double" : "float";
        arguments.clear();
    } else if (isLob(base) && !arguments.empty()) {
        type.base = arguments[0] == 0 ? base : lobFor(arguments[0] * longestCharacter, base);
        arguments.clear();
    } else if (arguments.empty() && (base == "char" || base == "binary" || base == "bit")) {
        arguments = {1};
    } else if (arguments.empty() && type.zerofill && zerofillWidths.contains(base)) {
        arguments = {zerofillWidths.at(base)};
    } else if (base.find("time") != std::string::npos && arguments == std::vector<std::uint64_t>{0}) {
        arguments.clear();
    }
}

/// The bits that an integer type has for its largest value.
int magnitudeBits(const ColumnType& type) {
    static const std::map<std::string, int> bits{
        {"tinyint", 8}, {"smallint", 16}, {"mediumint", 24}, {"int", 32}, {"bigint", 64}};
    const auto found = bits.find(baseTypeOf(type));
    return found == bits.end() ? 0 : found->second - (isUnsigned(type) ? 0 : 1);
}

bool widens(const ColumnType& from, const ColumnType& to) {
    const std::string base = baseTypeOf(from);
    const std::string newBase = baseTypeOf(to);
    const bool keepsSign = isUnsigned(from) || !isUnsigned(to);
    if (magnitudeBits(from) > 0)
        return keepsSign && magnitudeBits(to) >= magnitudeBits(from);
    if (base == "varchar" && newBase.ends_with("text"))
        return lobBytes(lobSizeOf(newBase)) >= 4 * static_cast<std::uint64_t>(from.size.value_or(0));
    if (isLob(base) && isLob(newBase))
        return from.kind == to.kind && lobSizeOf(newBase) >= lobSizeOf(base);
    if (base != newBase)
        return false;
    if (base == "enum" || base == "set") {
        const std::vector<std::string> labels = labelsOf(from);
        std::vector<std::string> kept = labelsOf(to);
        std::erase_if(kept, [&](const std::string& label) { return std::ranges::count(labels, label) == 0; });
        return base == "set" ? kept == labels : kept.size() == labels.size();
    }
    if (base == "decimal")
        return keepsSign && to.scale == from.scale && to.size >= from.size;
    const bool growsByLength = base.ends_with("char") || base == "varbinary" || base == "bit";
    return (growsByLength || base.find("time") != std::string::npos) && argumentsOf(to) >= argumentsOf(from);
}

} // namespace

bool WrittenType::hasCharacters() const {
    return base.ends_with("char") || base.ends_with("text") || base == "enum" || base == "set";
}

WrittenType readWrittenType(SqlTokens& tokens, const DdlContext& context) {
    if (context.hasForeignTypes() || tokens.peek(1).is("."))
        tokens.fail();
    WrittenType type;
    if (tokens.accept("national") || tokens.seesAny({"nchar", "nvarchar"}))
        type.characterSet = "utf8mb3";
    const auto synonym = std::ranges::find_if(typeSynonyms, [&](const auto& one) { return tokens.accept(one.first); });
    type.base = synonym == typeSynonyms.end() ? lowercase(tokens.name()) : std::string(synonym->second);
    for (bool more = tokens.accept("("); more; more = !tokens.accept(")")) {
        tokens.accept(",");
        if (tokens.peek().kind == SqlToken::Kind::Number)
            type.arguments.push_back(std::strtoull(tokens.take().text.c_str(), nullptr, 10));
        else
            type.labels.push_back(tokens.string());
    }
    if (type.base == "bool")
        type = {.base = "tinyint", .arguments = {1}};
    else if (type.base == "serial")
        type = {.base = "bigint", .isUnsigned = true, .isSerial = true};
    else if (type.base == "real")
        type.base = context.realIsFloat() ? "float" : "double";
    else if (type.base == "geometrycollection" && !context.isMariaDb())
        type.base = "geomcollection";
    else if (type.base == "json" && context.isMariaDb())
        type = {.base = "longtext", .characterSet = "utf8mb4", .collation = "bin", .isJsonText = true};
    return type;
}

bool acceptTypeAttribute(SqlTokens& tokens, WrittenType& type) {
    if (tokens.accept("unsigned")) {
        type.isUnsigned = true;
    } else if (tokens.accept("zerofill")) {
        type.isUnsigned = type.zerofill = true;
    } else if (tokens.acceptAny({"character set", "char set", "charset"})) {
        type.characterSet = tokens.setting();
    } else if (tokens.accept("collate")) {
        type.collation = tokens.setting();
    } else if (tokens.accept("binary")) {
        type.collation = "bin";
    } else if (tokens.seesAny({"ascii", "unicode", "byte"})) {
        type.characterSet = tokens.sees("ascii") ? "latin1" : tokens.sees("unicode") ? "ucs2" : "binary";
        tokens.take();
    } else if (tokens.accept("compressed")) {
        if (tokens.sees("="))
            tokens.setting();
    } else {
        return tokens.accept("signed");
    }
    return true;
}

void setType(Column& column, const WrittenType& written, const std::string& tableCollation, DdlContext& context) {
    WrittenType type = written;
    const std::string collation =
        type.hasCharacters() ? context.collation(type.characterSet, type.collation, tableCollation) : "binary";
    const std::string set = characterSetOf(collation);
    settleArguments(type, static_cast<std::uint64_t>(context.characterSet(set).longestCharacter));
    std::ranges::transform(type.labels, type.labels.begin(), labelText);

    std::string text = type.base;
    if (!type.arguments.empty() || !type.labels.empty())
        text += fmt::format("({}{})", fmt::join(type.arguments, ","), fmt::join(type.labels, ","));
    text += type.zerofill ? " unsigned zerofill" : type.isUnsigned ? " unsigned" : "";
    column.type = describeType(text, type.hasCharacters() ? set : "");
    if (column.type.kind == TypeKind::Other && type.base != "inet4" && type.base != "inet6")
        throw NotUnderstood("the type " + type.base + " is unknown");
    if (column.type.kind == TypeKind::Text) {
        column.native[fact::characterSet] = set;
        column.native[fact::collation] = collation;
    }
}

void convertColumn(Column& column, const std::string& collation, DdlContext& context) {
    const std::string before = fact::get(column.native, fact::characterSet);
    const std::string after = characterSetOf(collation);
    if (after == "binary")
        throw NotUnderstood("it converts text to bytes");
    if (before.empty() || before == "binary")
        return;
    if (const std::string base = baseTypeOf(column.type); isLob(base)) {
        const auto longest = [&](const std::string& set) {
            return static_cast<std::uint64_t>(context.characterSet(set).longestCharacter);
        };
        column.type = describeType(lobFor(lobBytes(lobSizeOf(base)) / longest(before) * longest(after), base));
    }
    column.native[fact::characterSet] = after;
    column.native[fact::collation] = collation;
}

bool keepsValues(const Column& before, const Column& after) {
    const std::string set = fact::get(before.native, fact::characterSet);
    const std::string newSet = fact::get(after.native, fact::characterSet);
    if (set == newSet)
        return before.type == after.type || widens(before.type, after.type);
    // A TEXT is limited in bytes, of which a character may now need more.
    const bool mayOverflow = isLob(baseTypeOf(before.type)) && before.type == after.type && set != "utf8mb3";
    return newSet == "utf8mb4" && !set.empty() && !mayOverflow &&
           (before.type == after.type || widens(before.type, after.type));
}

} // namespace twintrail::mysql
