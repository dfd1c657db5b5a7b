#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace twintrail::mysql {

/// None unless the whole text is a number of that type.
template <typename Number>
std::optional<Number> numberIn(std::string_view text) {
    Number number{};
    const auto [rest, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    return failure == std::errc() && rest == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// A plain decimal or a time, without the zeros that end its fraction, and without a point that is then idle.
inline std::string_view withShortestFraction(std::string_view text) {
    if (text.find('.') == std::string_view::npos)
        return text;
    text = text.substr(0, text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

} // namespace twintrail::mysql
