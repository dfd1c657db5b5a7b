#include "engine/connectors/mysql/reader/key_term.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/values/number_text.h"
#include "engine/connectors/mysql/values/spelling.h"
#include "engine/connectors/stored_form.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace twintrail::mysql {
namespace {

/// Begins the normal text of a stored form, and no UTF-8.
constexpr char storedKeyMark = '\xff';

bool consistsOf(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

std::string_view withoutEnding(std::string_view text, std::string_view ending) {
    return text.substr(0, text.size() - (text.ends_with(ending) ? ending.size() : 0));
}

std::optional<std::string> normalDecimal(std::string_view text) {
    constexpr std::size_t mostDigits = 65;
    text = withShortestFraction(text);
    std::string digits(text.substr(text.starts_with('-') ? 1 : 0));
    if (const std::size_t point = digits.find('.'); point != std::string::npos)
        digits.erase(point, 1);
    if (!consistsOf(digits, "0123456789") || digits.size() > mostDigits)
        return std::nullopt;
    return std::string(text == "-0" ? "0" : text);
}

/// As a double, which is how the server compares a FLOAT too.
template <typename Number>
std::optional<std::string> normalReal(std::string_view text) {
    const std::optional<Number> number = numberIn<Number>(text);
    if (!number || !std::isfinite(*number))
        return std::nullopt;
    std::array<char, longestSpelling> buffer;
    return std::string(buffer.data(), spellDouble(buffer.data(), *number));
}

} // namespace

std::vector<KeyTerm> KeyTerm::of(const TableSchema& table) {
    std::vector<KeyTerm> terms;
    terms.reserve(table.key.size());
    for (const std::size_t column : table.key)
        terms.emplace_back(table.columns.at(column));
    return terms;
}

KeyTerm::KeyTerm(const Column& column) : selected_(column), reference_(quoteName(column.name)), operand_(reference_) {
    const std::string native = lowercase(column.type.native);
    switch (column.type.kind) {
    case TypeKind::Binary:
        form_ = Form::Bytes;
        return;
    case TypeKind::Integer:
    case TypeKind::Decimal:
        form_ = Form::Number;
        return;
    case TypeKind::Float:
        form_ = column.type.size == 32 ? Form::Float : Form::Double;
        // A column with a fixed number of digits is compared by those alone.
        if (native.find('(') != std::string::npos)
            operand_ += " * 1e0";
        return;
    case TypeKind::Date:
    case TypeKind::Timestamp:
    case TypeKind::TimestampTz:
        form_ = Form::Moment;
        return;
    case TypeKind::Time:
        form_ = Form::Clock;
        return;
    case TypeKind::Uuid:
    case TypeKind::Other:
        return;
    case TypeKind::Json:
        operand_ = fmt::format("CONVERT({} USING utf8mb4) COLLATE utf8mb4_bin", reference_);
        return;
    default:
        form_ = native.starts_with("enum(") || native.starts_with("set(") ? Form::Label
                : native.starts_with("char(")                             ? Form::Char
                                                                          : Form::Text;
        characterSet_ = fact::get(column.native, fact::characterSet);
        collation_ = fact::get(column.native, fact::collation);
        holdsStoredForms_ = canHoldStoredForm(column);
    }
}

std::optional<std::string> KeyTerm::normalised(Value value) const {
    std::string_view text = value.bytes;
    if (value.tag == ValueTag::Blob && holdsStoredForms_)
        return storedKeyMark + std::string(text);
    if (!value.isSent() || (value.tag == ValueTag::Blob) != (form_ == Form::Bytes))
        return std::nullopt;
    switch (form_) {
    case Form::Bytes:
        return std::string(text);
    case Form::Number:
        return normalDecimal(text);
    case Form::Float:
        return normalReal<float>(text);
    case Form::Double:
        return normalReal<double>(text);
    case Form::Moment:
    case Form::Clock:
        text = withoutEnding(withShortestFraction(withoutEnding(text, "+00")), " 00:00:00");
        return consistsOf(text, "0123456789-:. ") ? std::optional(std::string(text)) : std::nullopt;
    default:
        if (form_ == Form::Char)
            text = text.substr(0, text.find_last_not_of(' ') + 1);
        return isUtf8(text) ? std::optional(std::string(text)) : std::nullopt;
    }
}

/// Conversions give NULL or `?` for what does not fit, where a bare comparison would fail.
std::string KeyTerm::literal(std::string_view normal) const {
    switch (form_) {
    case Form::Bytes:
        return hexLiteral(normal);
    case Form::Number:
        return std::string(normal);
    case Form::Float:
    case Form::Double:
        return fmt::format("{}{}", normal, normal.find('e') == std::string_view::npos ? "e0" : "");
    case Form::Moment:
    case Form::Clock:
        return fmt::format("CAST('{}' AS {}(6))", normal, form_ == Form::Clock ? "TIME" : "DATETIME");
    default:
        const bool isStored = normal.starts_with(storedKeyMark);
        if (isStored && isLabelNumber(normal.substr(1)))
            return normalDecimal(normal.substr(1)).value_or("NULL");
        const std::string text = isStored ? hexLiteral(normal.substr(1)) : "_utf8mb4 " + hexLiteral(normal);
        return characterSet_.empty() ? text
                                     : fmt::format("CONVERT({} USING {}) COLLATE {}", text, quoteName(characterSet_),
                                                   quoteName(collation_));
    }
}

/// Outside Unicode, several characters can have one spelling.
std::string KeyTerm::placeExpression() const {
    if (form_ == Form::Label)
        return fmt::format("CAST({} AS UNSIGNED)", reference_);
    return characterSet_.empty() || characterSet_ == "utf8mb4" ? "NULL" : fmt::format("CAST({} AS BINARY)", reference_);
}

std::string KeyTerm::placeLiteral(std::string_view selectedPlace) const {
    if (form_ == Form::Label)
        return normalDecimal(selectedPlace).value_or("NULL");
    return fmt::format("CONVERT({} USING {}) COLLATE {}", hexLiteral(selectedPlace), quoteName(characterSet_),
                       quoteName(collation_));
}

} // namespace twintrail::mysql
