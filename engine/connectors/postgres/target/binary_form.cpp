#include "engine/connectors/postgres/target/binary_form.h"

#include "engine/connectors/postgres/common/catalogue_facts.h"
#include "engine/connectors/postgres/target/sql_words.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>

namespace twintrail::postgres {
namespace {

template <typename Integer>
void storeNetworkOrder(char* out, Integer number) {
    auto bits = static_cast<std::uint64_t>(number);
    for (std::size_t at = sizeof number; at-- > 0; bits >>= 8)
        out[at] = static_cast<char>(bits);
}

template <typename Integer>
void appendNetworkOrder(std::string& out, Integer number) {
    std::array<char, sizeof number> bytes{};
    storeNetworkOrder(bytes.data(), number);
    out.append(bytes.data(), bytes.size());
}

template <typename Integer>
bool readsAs(std::string_view text, Integer& number, int base = 10) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size();
}

bool packBytes(std::string& out, std::string_view bytes) {
    out.append(bytes);
    return true;
}

bool packJsonb(std::string& out, std::string_view text) {
    out.append(1, '\1').append(text);
    return true;
}

bool packBoolean(std::string& out, std::string_view text) {
    out.push_back(text == "t" ? '\1' : '\0');
    return text == "t" || text == "f";
}

template <typename Integer>
bool packInteger(std::string& out, std::string_view text) {
    Integer number = 0;
    const bool isRead = readsAs(text, number);
    appendNetworkOrder(out, number);
    return isRead;
}

bool packUuid(std::string& out, std::string_view text) {
    if (text.size() != 36 || text[8] != '-' || text[13] != '-' || text[18] != '-' || text[23] != '-')
        return false;
    return std::ranges::all_of(std::to_array<std::size_t>({0, 4, 9, 14, 19, 24, 28, 32}), [&](std::size_t at) {
        std::uint16_t group = 0;
        const bool isRead = readsAs(text.substr(at, 4), group, 16);
        appendNetworkOrder(out, group);
        return isRead;
    });
}

/// The count of digits in base 10000, the exponent of the first, the sign, the decimal places, then the digits.
bool packNumeric(std::string& out, std::string_view text) {
    constexpr std::size_t longest = 1000;
    constexpr std::uint16_t negative = 0x4000;
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative ? 1 : 0);
    const std::string_view whole = text.substr(0, text.find('.'));
    const std::string_view fraction = text.substr(std::min(whole.size() + 1, text.size()));
    if (whole.empty() || text.size() > longest || !std::ranges::all_of(whole, isDigit) ||
        !std::ranges::all_of(fraction, isDigit))
        return false;

    const std::size_t wholeGroups = (whole.size() + 3) / 4;
    appendNetworkOrder(out, static_cast<std::uint16_t>(wholeGroups + (fraction.size() + 3) / 4));
    appendNetworkOrder(out, static_cast<std::uint16_t>(wholeGroups - 1));
    appendNetworkOrder(out, isNegative ? negative : std::uint16_t{0});
    appendNetworkOrder(out, static_cast<std::uint16_t>(fraction.size()));
    std::size_t places = wholeGroups * 4 - whole.size();
    int group = 0;
    const auto add = [&](char digit) {
        group = group * 10 + (digit - '0');
        if (++places % 4 == 0) {
            appendNetworkOrder(out, static_cast<std::uint16_t>(group));
            group = 0;
        }
    };
    std::ranges::for_each(whole, add);
    std::ranges::for_each(fraction, add);
    while (places % 4 != 0)
        add('0');
    return true;
}

/// Since 2000, of `2030-01-31`.
std::optional<std::chrono::days> dayNumber(std::string_view text) {
    using namespace std::chrono;
    unsigned years = 0;
    unsigned months = 0;
    unsigned dayOfMonth = 0;
    if (text.size() != 10 || text[4] != '-' || text[7] != '-' || !readsAs(text.substr(0, 4), years) ||
        !readsAs(text.substr(5, 2), months) || !readsAs(text.substr(8), dayOfMonth))
        return std::nullopt;
    const year_month_day date(year(static_cast<int>(years)), month(months), day(dayOfMonth));
    if (years == 0 || !date.ok())
        return std::nullopt;
    return sys_days(date) - sys_days(year(2000) / 1 / 1);
}

/// Of `23:59:59`, with up to six decimal places.
std::optional<std::chrono::microseconds> timeOfDay(std::string_view text) {
    using namespace std::chrono;
    constexpr std::size_t longest = 15;
    unsigned hour = 0;
    unsigned minute = 0;
    unsigned second = 0;
    unsigned fraction = 0;
    if (text.size() < 8 || text.size() > longest || text[2] != ':' || text[5] != ':' ||
        !readsAs(text.substr(0, 2), hour) || !readsAs(text.substr(3, 2), minute) ||
        !readsAs(text.substr(6, 2), second) || hour > 23 || minute > 59 || second > 59 ||
        (text.size() > 8 && (text[8] != '.' || !readsAs(text.substr(9), fraction))))
        return std::nullopt;
    for (std::size_t size = text.size(); size < longest; ++size)
        fraction *= 10;
    return hours(hour) + minutes(minute) + seconds(second) + microseconds(fraction);
}

bool packDate(std::string& out, std::string_view text) {
    const auto date = dayNumber(text);
    if (date)
        appendNetworkOrder(out, static_cast<std::int32_t>(date->count()));
    return date.has_value();
}

bool packTimestamp(std::string& out, std::string_view text) {
    if (text.size() < 11 || text[10] != ' ')
        return false;
    const auto date = dayNumber(text.substr(0, 10));
    const auto time = timeOfDay(text.substr(11));
    if (date && time)
        appendNetworkOrder(out, std::int64_t{(*date + *time).count()});
    return date && time;
}

bool packUtcTimestamp(std::string& out, std::string_view text) {
    return text.ends_with("+00") && packTimestamp(out, text.substr(0, text.size() - 3));
}

constexpr auto binaryForms = std::to_array<BinaryForm>({
    {"boolean", 16, ValueTag::Text, packBoolean},
    {"bytea", 17, ValueTag::Blob, packBytes},
    {"bigint", 20, ValueTag::Text, packInteger<std::int64_t>},
    {"smallint", 21, ValueTag::Text, packInteger<std::int16_t>},
    {"integer", 23, ValueTag::Text, packInteger<std::int32_t>},
    {"text", 25, ValueTag::Text, packBytes},
    {"json", 114, ValueTag::Text, packBytes},
    {"character", 1042, ValueTag::Text, packBytes},
    {"character varying", 1043, ValueTag::Text, packBytes},
    {"date", 1082, ValueTag::Text, packDate},
    {"timestamp without time zone", 1114, ValueTag::Text, packTimestamp},
    {"timestamp with time zone", 1184, ValueTag::Text, packUtcTimestamp},
    {"numeric", 1700, ValueTag::Text, packNumeric},
    {"uuid", 2950, ValueTag::Text, packUuid},
    {"jsonb", 3802, ValueTag::Text, packJsonb},
});

} // namespace

const BinaryForm* BinaryForm::of(const TableMapping& mapping, const ColumnMapping& column) {
    std::string type = mapping.target->columns.at(column.target).type.native;
    if (mapping.source->dbtype != fact::dbtype || mapping.source->columns.at(column.source).type.native != type)
        return nullptr;
    if (const std::size_t open = type.find('('); open != std::string::npos)
        type.erase(open, type.find(')') + 1 - open);
    const auto* found = std::ranges::find(binaryForms, type, &BinaryForm::name);
    return found == binaryForms.end() ? nullptr : found;
}

void BinaryForm::beginRow(std::string& out, std::size_t fields) {
    appendNetworkOrder(out, static_cast<std::int16_t>(fields));
}

bool BinaryForm::appendField(std::string& out, Value value) const {
    appendNetworkOrder(out, std::int32_t{-1});
    if (value.isNull())
        return true;
    const std::size_t start = out.size();
    if (value.tag != tag || !appendBody(out, value.bytes))
        return false;
    storeNetworkOrder(out.data() + start - sizeof(std::int32_t), static_cast<std::int32_t>(out.size() - start));
    return true;
}

} // namespace twintrail::postgres
