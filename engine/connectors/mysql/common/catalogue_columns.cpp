#include "engine/connectors/mysql/common/catalogue_columns.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/mysql/values/character_sets.h"
#include "engine/connectors/mysql/values/number_text.h"
#include "engine/model/text.h"

#include <cstdlib>

namespace twintrail::mysql {
namespace {

enum Field { Name = 1, Type, Nullable, Default, Extra, Formula, CharacterSetName, CollationName, Comment, Srid };

/// In the trail's spelling.
std::string spelledDefault(const ColumnType& type, std::string text) {
    const bool hasFraction =
        type.kind == TypeKind::Time || type.kind == TypeKind::Timestamp || type.kind == TypeKind::TimestampTz;
    if (hasFraction)
        text.resize(withShortestFraction(text).size());
    while (type.kind == TypeKind::Integer && text.size() > 1 && text.front() == '0')
        text.erase(0, 1);
    return type.kind == TypeKind::TimestampTz ? text + "+00" : text;
}

/// MySQL takes each byte of an expression for a character of ISO 8859-1.
std::string encodedOnce(const std::string& text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto first = static_cast<unsigned char>(text[at]);
        if (first > 0xc3)
            return text;
        bytes += first < 0x80 ? text[at] : static_cast<char>(first << 6 | (text[++at] & 0x3f));
    }
    return isUtf8(bytes) ? bytes : text;
}

void readDefault(const Connection& connection, Column& column, const std::string& text, bool isGenerated) {
    const std::string lower = lowercase(text);
    const bool isTemporal = column.type.kind == TypeKind::Timestamp || column.type.kind == TypeKind::TimestampTz;
    const bool isBinary = column.type.kind == TypeKind::Binary;
    std::string_view rest = text;
    std::optional<std::string> constant;
    if (isTemporal && lower.starts_with("current_timestamp") && text.find(' ') == std::string::npos) {
        column.expression = lower.ends_with(')') ? lower : lower + "()";
    } else if (baseTypeOf(column.type) == "bit" && text.starts_with("b'")) {
        column.expression = text;
        column.constantDefault = std::to_string(std::strtoull(text.c_str() + 2, nullptr, 2));
    } else if (isBinary && !isGenerated && (text.starts_with("0x") || text.starts_with("x'"))) {
        column.expression = text;
    } else if (!connection.isMariaDb() ? !isGenerated : text.find_first_not_of("0123456789.+-e") == std::string::npos) {
        constant = text;
    } else if (std::string literal = text.starts_with('\'') ? takeLiteral(rest) : ""; rest.empty()) {
        constant = std::move(literal);
    } else {
        column.expression = '(' + catalogueExpression(connection, text) + ')';
    }
    if (!constant)
        return;
    column.expression = quoteLiteral(*constant);
    if (!isBinary)
        column.constantDefault = spelledDefault(column.type, *constant);
}

} // namespace

std::string columnFields(const Connection& connection) {
    return std::string("TABLE_NAME, COLUMN_NAME, COLUMN_TYPE, IS_NULLABLE, COLUMN_DEFAULT, EXTRA, "
                       "GENERATION_EXPRESSION, CHARACTER_SET_NAME, COLLATION_NAME, COLUMN_COMMENT, ") +
           (connection.isMariaDb() ? "NULL" : "SRS_ID");
}

Column columnOf(const Connection& connection, const Result& rows, int row) {
    Column column{.name = rows.text(row, Name),
                  .type = describeType(rows.text(row, Type), rows.text(row, CharacterSetName)),
                  .nullable = rows.flag(row, Nullable)};
    const std::string extra = lowercase(rows.text(row, Extra));
    const auto says = [&](std::string_view word) { return extra.find(word) != std::string::npos; };
    for (const auto& [name, field] : {std::pair(fact::characterSet, CharacterSetName),
                                      {fact::collation, CollationName},
                                      {fact::comment, Comment},
                                      {fact::srid, Srid}}) {
        if (const std::string value = rows.text(row, field); !value.empty())
            column.native[name] = field == Comment ? value : withModernUtf8Name(value);
    }
    if (says("on update"))
        column.native[fact::onUpdate] = "current_timestamp(" + std::to_string(column.type.scale.value_or(0)) + ')';
    if (says("invisible"))
        column.native[fact::invisible] = "";
    if (says("virtual generated"))
        column.native[fact::isVirtual] = "";

    if (says("auto_increment")) {
        column.generation = Generation::IdentityByDefault;
    } else if (!rows.text(row, Formula).empty()) {
        column.generation = Generation::Computed;
        column.expression = catalogueExpression(connection, rows.text(row, Formula));
    } else if (!rows.isNull(row, Default) && !(connection.isMariaDb() && rows.text(row, Default) == "NULL")) {
        readDefault(connection, column, rows.text(row, Default), says("default_generated"));
    }
    return column;
}

std::string catalogueExpression(const Connection& connection, std::string_view text) {
    std::string sql;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!connection.isMariaDb() && text[at] == '\\' && at + 1 < text.size())
            ++at;
        sql += text[at];
    }
    return connection.isMariaDb() ? sql : encodedOnce(sql);
}

} // namespace twintrail::mysql
