#include "engine/connectors/sqlite/common/numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace twintrail::sqlite {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view spaces = " \t\n\v\f\r";

template <typename Number>
std::optional<Number> parse(std::string_view text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [rest, failure] = std::from_chars(text.data(), end, number);
    return failure == std::errc() && rest == end ? std::optional(number) : std::nullopt;
}

/// Drops up to `most` leading characters out of `set`, and counts them.
std::size_t skip(std::string_view& text, std::string_view set, std::size_t most = std::string_view::npos) {
    const std::size_t count = std::min({text.find_first_not_of(set), text.size(), most});
    text.remove_prefix(count);
    return count;
}

struct Magnitude {
    std::string_view digits; ///< From the first to the last that is not 0; the point may lie between them.
    std::int64_t exponent = 0;
};

Magnitude magnitudeOf(std::string_view text) {
    const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
    const std::size_t first = mantissa.find_first_of(digits.substr(1));
    if (first == std::string_view::npos)
        return {};
    text.remove_prefix(mantissa.size());
    skip(text, "eE+");
    const std::size_t point = std::min(mantissa.find('.'), mantissa.size());
    const auto shift = static_cast<std::int64_t>(point) - static_cast<std::int64_t>(first) + (first > point ? 1 : 0);
    return {mantissa.substr(first, mantissa.find_last_of(digits.substr(1)) + 1 - first),
            parseInteger(text).value_or(0) + shift};
}

} // namespace

std::string_view writeInteger(std::int64_t number, NumberText& buffer) {
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number).ptr};
}

std::string_view writeReal(double number, NumberText& buffer) {
    if (std::isinf(number))
        return number > 0 ? "Infinity" : "-Infinity";
    // Written plainly, a large whole number would show all of its exact digits instead of the fewest.
    constexpr double largestPlain = 1e15;
    constexpr double smallestPlain = 1e-4;
    const bool isPlain = number == 0 || (std::abs(number) >= smallestPlain && std::abs(number) < largestPlain);
    const auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number, format).ptr};
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    return parse<std::int64_t>(text);
}

std::optional<double> parseReal(std::string_view text) {
    const std::optional<double> number = parse<double>(text);
    return number && std::isnan(*number) ? std::nullopt : number;
}

bool looksNumeric(std::string_view text) {
    skip(text, spaces);
    skip(text, "+-", 1);
    std::size_t count = skip(text, digits);
    skip(text, ".", 1);
    count += skip(text, digits);
    if (skip(text, "eE", 1) != 0) {
        skip(text, "+-", 1);
        if (skip(text, digits) == 0)
            return false;
    }
    skip(text, spaces);
    return count != 0 && text.empty();
}

bool sameMagnitude(std::string_view left, std::string_view right) {
    auto [leftDigits, leftExponent] = magnitudeOf(left);
    auto [rightDigits, rightExponent] = magnitudeOf(right);
    while (!leftDigits.empty() && !rightDigits.empty() && leftDigits.front() == rightDigits.front()) {
        for (std::string_view* rest : {&leftDigits, &rightDigits}) {
            rest->remove_prefix(1);
            skip(*rest, ".");
        }
    }
    return leftDigits.empty() && rightDigits.empty() && leftExponent == rightExponent;
}

void padToScale(std::string& decimal, int scale) {
    if (scale <= 0 || decimal.find_first_not_of("-.0123456789") != std::string::npos)
        return;
    if (decimal.find('.') == std::string::npos)
        decimal += '.';
    decimal.resize(std::max(decimal.size(), decimal.find('.') + 1 + static_cast<std::size_t>(scale)), '0');
}

} // namespace twintrail::sqlite
