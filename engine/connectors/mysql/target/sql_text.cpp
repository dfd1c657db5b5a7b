#include "engine/connectors/mysql/target/sql_text.h"

#include "engine/model/error.h"

#include <algorithm>
#include <cctype>

namespace twintrail::mysql {
namespace {

bool belongsToWord(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return byte >= 0x80 || std::isalnum(byte) != 0 || character == '_' || character == '$';
}

bool isBlank(char character) {
    return static_cast<unsigned char>(character) <= ' ';
}

[[noreturn]] void refuseSql(std::string_view problem, std::string_view sql) {
    throw Error(ErrorKind::Database, std::string(problem).append(": ").append(sql));
}

/// A doubled quote reads as two texts in a row, which comes to the same.
std::size_t quotedLength(std::string_view sql) {
    for (std::size_t at = 1; at < sql.size(); ++at) {
        if (sql[at] == sql.front())
            return at + 1;
        if (sql[at] == '\\' && sql.front() != '`')
            ++at;
    }
    refuseSql("This is not closed", sql);
}

/// Of the space or comment at its start.
std::size_t idleLength(std::string_view sql) {
    if (sql.starts_with('#') || sql == "--" || (sql.starts_with("--") && isBlank(sql[2])))
        return std::min(sql.find('\n'), sql.size());
    if (!sql.starts_with("/*") || sql.starts_with("/*!") || sql.starts_with("/*M!"))
        return isBlank(sql.front()) ? 1 : 0;
    const std::size_t end = sql.find("*/", 2);
    if (end == std::string_view::npos)
        refuseSql("This is not closed", sql);
    return end + 2;
}

} // namespace

std::vector<std::string_view> tokensOf(std::string_view sql) {
    std::vector<std::string_view> tokens;
    while (!sql.empty()) {
        std::size_t length = idleLength(sql);
        if (length == 0) {
            const bool isQuoted = sql.front() == '\'' || sql.front() == '"' || sql.front() == '`';
            const auto word = static_cast<std::size_t>(std::ranges::find_if_not(sql, belongsToWord) - sql.begin());
            length = isQuoted ? quotedLength(sql) : std::max<std::size_t>(word, 1);
            tokens.push_back(sql.substr(0, length));
        }
        sql.remove_prefix(length);
    }
    return tokens;
}

void requireOneExpression(std::string_view sql) {
    int depth = 0;
    for (const std::string_view token : tokensOf(sql)) {
        depth += token == "(" ? 1 : token == ")" ? -1 : 0;
        if (depth < 0 || token == ";" || token == "?" || (token == "," && depth == 0))
            refuseSql("This is not one expression", sql);
    }
    if (depth != 0)
        refuseSql("A parenthesis is not closed", sql);
}

std::vector<std::string> statementsOf(std::string_view script) {
    std::vector<std::string> statements;
    const char* start = nullptr;
    for (const std::string_view token : tokensOf(script)) {
        if (token == ";") {
            start = nullptr;
            continue;
        }
        if (start == nullptr) {
            start = token.data();
            statements.emplace_back();
        }
        std::string& statement = statements.back();
        statement.append(start + statement.size(), token.data() + token.size());
    }
    return statements;
}

} // namespace twintrail::mysql
