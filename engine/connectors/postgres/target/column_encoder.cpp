#include "engine/connectors/postgres/target/column_encoder.h"

#include "engine/connectors/postgres/common/catalogue_facts.h"
#include "engine/connectors/postgres/target/sql_words.h"
#include "engine/connectors/postgres/target/type_mapping.h"
#include "engine/connectors/zero_dates.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace twintrail::postgres {
namespace {

/// Removes a prefix that fits the pattern, in which `9` is any digit and `5` one up to five.
bool take(std::string_view& text, std::string_view pattern) {
    const auto fits = [](char wanted, char found) {
        return wanted == '9' || wanted == '5' ? isDigit(found) && found <= wanted : found == wanted;
    };
    if (!std::ranges::equal(pattern, text.substr(0, pattern.size()), fits))
        return false;
    text.remove_prefix(pattern.size());
    return true;
}

bool takeDigits(std::string_view& text) {
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
    text.remove_prefix(count);
    return count > 0;
}

bool isNumber(std::string_view text) {
    take(text, "-");
    if (text == "NaN" || text == "Infinity")
        return true;
    if (take(text, "09") || !takeDigits(text) || (take(text, ".") && !takeDigits(text)))
        return false;
    if (!take(text, "e") && !take(text, "E"))
        return text.empty();
    if (!take(text, "+"))
        take(text, "-");
    return takeDigits(text) && text.empty();
}

std::string_view withoutZeroFraction(std::string_view text) {
    const std::size_t last = text.find_last_not_of('0');
    return last != std::string_view::npos && text[last] == '.' && isNumber(text) ? text.substr(0, last) : text;
}

bool isBoolean(std::string_view text) {
    constexpr auto spellings = std::to_array<std::string_view>({"0", "1", "f", "t", "false", "true"});
    return std::ranges::any_of(spellings, [&](std::string_view known) { return equalIgnoringCase(text, known); });
}

bool takeClock(std::string_view& text) {
    if (!take(text, "99:59"))
        return false;
    return !take(text, ":59") || !take(text, ".") || takeDigits(text);
}

bool isTime(std::string_view text) {
    return takeClock(text) && text.empty();
}

/// Of a time in the trail's spelling, which for some sources is a duration.
bool isBeyondADay(std::string_view text) {
    return text.find(':') != 2 || text > "24:00:00";
}

/// A column without a zone takes UTC only, since PostgreSQL drops an offset unread.
bool isZone(std::string_view text, TypeKind kind) {
    if (text.empty() || text == "Z" || text == "+00" || text == "+00:00")
        return true;
    return kind == TypeKind::TimestampTz && (take(text, "+99") || take(text, "-99")) &&
           (text.empty() || (take(text, ":59") && text.empty()));
}

bool isMoment(std::string_view text, TypeKind kind) {
    if (text == "infinity" || text == "-infinity")
        return true;
    if (text.ends_with(" BC"))
        text.remove_suffix(3);
    if (!take(text, "999") || !takeDigits(text) || !take(text, "-99-99"))
        return false;
    if (text.empty())
        return true;
    if (!take(text, " ") && !take(text, "T"))
        return false;
    const std::string_view rest = text;
    if (text.starts_with("24") || !takeClock(text))
        return false;
    const bool isMidnight = rest.substr(0, rest.size() - text.size()).find_first_not_of("0:.") == std::string::npos;
    return (kind != TypeKind::Date || isMidnight) && isZone(text, kind);
}

/// For each byte, the letter that follows a backslash in its place, or 0.
constexpr auto copyEscapes = [] {
    std::array<char, 256> escapes{};
    escapes['\\'] = '\\';
    escapes['\n'] = 'n';
    escapes['\r'] = 'r';
    escapes['\t'] = 't';
    return escapes;
}();

/// Eight bytes at a time. It is also true for other control characters.
bool mayNeedEscapes(std::string_view text) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    // Sets a byte's top bit in the result if, and only if, some byte is below the limit.
    const auto below = [](std::uint64_t word, std::uint64_t limit) { return (word - ones * limit) & ~word; };
    std::uint64_t found = 0;
    for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        found |= below(word, '\r' + 1) | below(word ^ (ones * '\\'), 1);
    }
    return (found & (ones << 7)) != 0 ||
           std::ranges::any_of(text, [](char byte) { return copyEscapes[static_cast<unsigned char>(byte)] != 0; });
}

void appendEscaped(std::string& out, std::string_view text) {
    if (!mayNeedEscapes(text)) {
        out.append(text);
        return;
    }
    const char* plain = text.data();
    const char* const end = plain + text.size();
    const char* const escapes = copyEscapes.data();
    for (const char* at = plain; at != end; ++at) {
        if (const char letter = escapes[static_cast<unsigned char>(*at)]) {
            out.append(plain, static_cast<std::size_t>(at - plain)).append(1, '\\').append(1, letter);
            plain = at + 1;
        }
    }
    out.append(plain, static_cast<std::size_t>(end - plain));
}

} // namespace

ColumnEncoder::ColumnEncoder(TypeKind source, TypeKind target, bool fromPostgres, std::string description)
    : sourceKind_(source), kind_(target), alike_(fromPostgres && source == target),
      description_(std::move(description)) {}

ColumnEncoder::ColumnEncoder(const TableMapping& mapping, const ColumnMapping& column)
    : ColumnEncoder(mapping.source->columns.at(column.source).type.kind,
                    mapping.target->columns.at(column.target).type.kind, mapping.source->dbtype == fact::dbtype,
                    fmt::format("Column {} ({}) of {}", mapping.target->columns.at(column.target).name,
                                mapping.target->columns.at(column.target).type.native, mapping.target->name.text())) {
    if (canBeZeroDate(mapping.target->columns.at(column.target).type))
        dateColumn_.emplace(mapping.target->name, mapping.target->columns.at(column.target).name);
    narrow_ = NarrowType::between(*mapping.source, mapping.source->columns.at(column.source),
                                  mapping.target->columns.at(column.target));
}

/// The bytes of a binary column become text as by a cast, which can be undone.
bool ColumnEncoder::writesHex(Value value) const {
    return kind_ == TypeKind::Binary ||
           (value.tag == ValueTag::Blob && sourceKind_ == TypeKind::Binary && kind_ == TypeKind::Text);
}

std::string_view ColumnEncoder::objection(Value value) const {
    if (kind_ == TypeKind::Binary)
        return value.tag == ValueTag::Blob || value.tag == ValueTag::Text ? "" : "it is a number, not bytes";
    if (value.tag == ValueTag::Blob)
        return writesHex(value) ? "" : "it is binary data";
    switch (kind_) {
    case TypeKind::Boolean:
        return isBoolean(value.bytes) ? "" : "it is neither true nor false";
    case TypeKind::Integer:
    case TypeKind::Decimal:
    case TypeKind::Float:
        return isNumber(value.bytes) ? "" : "it is not a plain number";
    case TypeKind::Time:
        return isTime(value.bytes) ? "" : "it is not a time of day like 23:59:59";
    case TypeKind::Date:
        return isMoment(value.bytes, kind_) ? "" : "it is not a date like 2030-01-31";
    case TypeKind::Timestamp:
    case TypeKind::TimestampTz:
        return isMoment(value.bytes, kind_) ? "" : "it is not a time like 2030-01-31 23:59:59";
    default:
        if (value.bytes.find('\0') != std::string_view::npos)
            return "it holds a NUL character";
        return isUtf8(value.bytes) ? "" : "it is not valid UTF-8";
    }
}

Value ColumnEncoder::converted(Value value) const {
    if (narrow_)
        narrow_->check(value.bytes, description_);
    if (alike_ && value.tag == ValueTag::Text)
        return value;
    if (dateColumn_ && isZeroDate(value.bytes))
        throw zeroDateError(dateColumn_->first, dateColumn_->second, value.bytes);
    if (kind_ == TypeKind::Time && sourceKind_ == TypeKind::Time && isBeyondADay(value.bytes)) {
        throw Error(ErrorKind::ValueRefused,
                    fmt::format("{} cannot hold {}, which is no time of day.", description_, value.bytes),
                    "Give the target's column the type interval.");
    }
    if (sourceKind_ == TypeKind::Boolean && isNumberKind(kind_) && isBoolean(value.bytes) &&
        value.tag != ValueTag::Blob)
        return Value::text(value.bytes.find_first_of("1tT") == 0 ? "1" : "0");
    if (kind_ == TypeKind::Integer || kind_ == TypeKind::Boolean)
        value.bytes = withoutZeroFraction(value.bytes);
    if (const std::string_view reason = objection(value); !reason.empty()) {
        throw Error(ErrorKind::ValueRefused, fmt::format("{} cannot hold a value exactly: {}.", description_, reason),
                    "Give the target's column a type that holds the value, such as text or bytea.");
    }
    return value;
}

void ColumnEncoder::appendParameter(std::string& out, Value value) const {
    value = converted(value);
    if (writesHex(value))
        appendHex(out.append("\\x"), value.bytes);
    else
        out.append(value.bytes);
}

void ColumnEncoder::appendCopyField(std::string& out, Value value) const {
    if (value.isNull()) {
        out.append("\\N");
        return;
    }
    if (narrow_ || !alike_ || value.tag != ValueTag::Text)
        value = converted(value);
    if (writesHex(value))
        appendHex(out.append("\\\\x"), value.bytes);
    else
        appendEscaped(out, value.bytes);
}

} // namespace twintrail::postgres
