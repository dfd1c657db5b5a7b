#include "engine/connectors/sqlite/common/sql_text.h"

#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace twintrail::sqlite {
namespace {

std::string balanced(std::span<const std::string> conditions, std::string_view word) {
    if (conditions.size() == 1)
        return conditions.front();
    const std::size_t half = conditions.size() / 2;
    return fmt::format("({} {} {})", balanced(conditions.first(half), word), word,
                       balanced(conditions.subspan(half), word));
}

bool isQuote(char character) {
    return character == '"' || character == '\'' || character == '`';
}

bool isWordCharacter(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return byte >= 0x80 || std::isalnum(byte) != 0 || character == '_' || character == '$';
}

std::size_t lengthThrough(std::string_view sql, std::string_view end, std::size_t from) {
    const std::size_t found = sql.find(end, from);
    return found == std::string_view::npos ? sql.size() : found + end.size();
}

std::size_t tokenLength(std::string_view sql) {
    if (sql.starts_with("--"))
        return lengthThrough(sql, "\n", 2);
    if (sql.starts_with("/*"))
        return lengthThrough(sql, "*/", 2);
    if (sql.front() == '[')
        return lengthThrough(sql, "]", 1);
    std::size_t length = 0;
    if (isQuote(sql.front())) {
        while (length < sql.size() && sql[length] == sql.front())
            length = lengthThrough(sql, sql.substr(0, 1), length + 1);
        return length;
    }
    while (length < sql.size() && isWordCharacter(sql[length]))
        ++length;
    return std::max<std::size_t>(length, 1);
}

} // namespace

std::string quoteName(std::string_view name) {
    return twintrail::quoted(name, '"');
}

std::string quoteNames(std::span<const std::string> names) {
    std::vector<std::string> parts(names.size());
    std::transform(names.begin(), names.end(), parts.begin(), quoteName);
    return joined(parts);
}

std::string quoteLiteral(std::string_view text) {
    return twintrail::quoted(text, '\'');
}

std::string columnOf(std::string_view row, std::string_view column) {
    return fmt::format("{}.{}", row, quoteName(column));
}

std::string allOf(std::span<const std::string> conditions) {
    return conditions.empty() ? "1" : balanced(conditions, "AND");
}

std::string anyOf(std::span<const std::string> conditions) {
    return conditions.empty() ? "0" : balanced(conditions, "OR");
}

std::vector<std::string_view> tokenize(std::string_view sql) {
    std::vector<std::string_view> tokens;
    while (!sql.empty()) {
        const std::string_view token = sql.substr(0, tokenLength(sql));
        sql.remove_prefix(token.size());
        const bool isSpace = std::isspace(static_cast<unsigned char>(token.front())) != 0;
        if (!isSpace && !token.starts_with("--") && !token.starts_with("/*"))
            tokens.push_back(token);
    }
    return tokens;
}

std::string_view spanning(std::string_view first, std::string_view last) {
    return {first.data(), last.data() + last.size()};
}

std::string unquote(std::string_view token) {
    if (token.size() < 2 || (!isQuote(token.front()) && token.front() != '['))
        return std::string(token);
    std::string text;
    for (std::size_t index = 1; index + 1 < token.size(); ++index) {
        text += token[index];
        if (token[index] == token.back())
            ++index;
    }
    return text;
}

bool mentions(std::string_view sql, std::string_view name) {
    return std::ranges::any_of(tokenize(sql), [&](std::string_view token) {
        return !token.starts_with('\'') && equalIgnoringCase(unquote(token), name);
    });
}

bool sameNames(std::span<const std::string> left, std::span<const std::string> right) {
    return std::ranges::equal(left, right, equalIgnoringCase);
}

bool sameSql(std::string_view left, std::string_view right) {
    return std::ranges::equal(tokenize(left), tokenize(right), [](std::string_view one, std::string_view other) {
        const bool isText = one.starts_with('\'') || other.starts_with('\'');
        return isText ? one == other : equalIgnoringCase(unquote(one), unquote(other));
    });
}

std::string_view definitionOf(std::string_view createSql) {
    for (const std::string_view token : tokenize(createSql)) {
        if (token == "(")
            return {token.data(), createSql.data() + createSql.size()};
    }
    return {};
}

bool hasConflictClause(std::string_view createSql) {
    const std::vector<std::string_view> tokens = tokenize(createSql);
    return std::adjacent_find(tokens.begin(), tokens.end(), [](std::string_view first, std::string_view second) {
               return equalIgnoringCase(first, "ON") && equalIgnoringCase(second, "CONFLICT");
           }) != tokens.end();
}

/// The word cannot be a name unless it is quoted.
bool hasAutoincrement(std::string_view createSql) {
    return std::ranges::any_of(tokenize(createSql),
                               [](std::string_view token) { return equalIgnoringCase(token, "autoincrement"); });
}

IndexText parseIndex(std::string_view createSql) {
    const std::vector<std::string_view> tokens = tokenize(definitionOf(createSql));
    IndexText index;
    std::size_t start = 1;
    std::size_t at = 1;
    for (int depth = 1; depth > 0 && at < tokens.size(); ++at) {
        depth += (tokens[at] == "(" ? 1 : 0) - (tokens[at] == ")" ? 1 : 0);
        if (depth == 0 || (depth == 1 && tokens[at] == ",")) {
            const bool hasOrder = at - start > 1 && (equalIgnoringCase(tokens[at - 1], "ASC") ||
                                                     equalIgnoringCase(tokens[at - 1], "DESC"));
            index.terms.emplace_back(spanning(tokens[start], tokens[at - (hasOrder ? 2 : 1)]));
            start = at + 1;
        }
    }
    if (at + 1 < tokens.size())
        index.predicate = spanning(tokens[at + 1], tokens.back());
    return index;
}

} // namespace twintrail::sqlite
