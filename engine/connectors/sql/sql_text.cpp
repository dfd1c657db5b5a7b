#include "engine/connectors/sql/sql_text.h"

#include "engine/model/error.h"

#include <algorithm>
#include <cctype>

namespace twintrail::sql {
namespace {

bool belongsToWord(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return byte >= 0x80 || std::isalnum(byte) != 0 || character == '_' || character == '$';
}

[[noreturn]] void refuseSql(std::string_view problem, std::string_view sql) {
    throw Error(ErrorKind::Database, std::string(problem).append(": ").append(sql));
}

/// 0 if it opens no quote.
char closingMark(const Traits& traits, char opening) {
    for (std::size_t at = 0; at + 1 < traits.nameQuotes.size(); at += 2) {
        if (traits.nameQuotes[at] == opening)
            return traits.nameQuotes[at + 1];
    }
    return opening == '\'' || opening == '"' ? opening : '\0';
}

std::size_t quotedLength(std::string_view sql, char closing, bool backslashEscapes) {
    for (std::size_t at = 1; at < sql.size(); ++at) {
        if (sql[at] == closing && (++at == sql.size() || sql[at] != closing))
            return at;
        if (sql[at] == '\\' && backslashEscapes)
            ++at;
    }
    refuseSql("This is not closed", sql);
}

/// Of the space or comment at its start.
std::size_t idleLength(std::string_view sql) {
    if (sql.starts_with("--"))
        return std::min(sql.find('\n'), sql.size());
    if (!sql.starts_with("/*"))
        return static_cast<unsigned char>(sql.front()) <= ' ' ? 1 : 0;
    const std::size_t end = sql.find("*/", 2);
    if (end == std::string_view::npos)
        refuseSql("This is not closed", sql);
    return end + 2;
}

} // namespace

std::string uppercase(std::string_view text) {
    std::string folded(text);
    for (char& next : folded)
        next = next >= 'a' && next <= 'z' ? static_cast<char>(next - 'a' + 'A') : next;
    return folded;
}

std::optional<std::string> textOfLiteral(std::string_view literal) {
    if (literal.size() < 2 || literal.front() != '\'' || literal.back() != '\'')
        return std::nullopt;
    std::string text;
    for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
        if (literal[at] == '\'' && literal[++at] != '\'')
            return std::nullopt;
        text += literal[at];
    }
    return text;
}

std::vector<std::string_view> tokensOf(const Traits& traits, std::string_view sql) {
    std::vector<std::string_view> tokens;
    while (!sql.empty()) {
        std::size_t length = idleLength(sql);
        if (length == 0) {
            const bool followsE = !tokens.empty() && tokens.back().data() + 1 == sql.data() &&
                                  (tokens.back() == "E" || tokens.back() == "e");
            const bool isName = traits.nameQuotes.starts_with(sql.front());
            const char closing = closingMark(traits, sql.front());
            const auto word = static_cast<std::size_t>(std::ranges::find_if_not(sql, belongsToWord) - sql.begin());
            length = closing != '\0' ? quotedLength(sql, closing, !isName && (traits.backslashEscapes || followsE))
                                     : std::max<std::size_t>(word, 1);
            tokens.push_back(sql.substr(0, length));
        }
        sql.remove_prefix(length);
    }
    return tokens;
}

std::string oneExpression(const Syntax& dialect, std::string_view sql) {
    std::string text = "(";
    const char* end = sql.data();
    int depth = 0;
    for (const std::string_view token : tokensOf(dialect.traits(), sql)) {
        depth += token == "(" ? 1 : token == ")" ? -1 : 0;
        if (depth < 0 || token == ";" || token == "?" || token.starts_with('$') || (token == "," && depth == 0))
            refuseSql("This is not one expression", sql);
        text += (token.data() == end ? "" : " ") + dialect.usersToken(token);
        end = token.data() + token.size();
    }
    if (depth != 0)
        refuseSql("A parenthesis is not closed", sql);
    return text + ')';
}

} // namespace twintrail::sql
