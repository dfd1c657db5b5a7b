#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twintrail::sqlite {

std::string quoteName(std::string_view name);
std::string quoteNames(std::span<const std::string> names);
/// For scripts. Elsewhere, bind.
std::string quoteLiteral(std::string_view text);
/// `row."column"`. Without the row, SQLite takes the quoted name of a missing column for a text.
std::string columnOf(std::string_view row, std::string_view column);

/// Conditions joined by AND, or by OR, in a balanced tree: SQLite refuses a chain of more than 1000.
std::string allOf(std::span<const std::string> conditions);
std::string anyOf(std::span<const std::string> conditions);

/// Words, quoted names, literals and single signs, pointing into `sql`; no comments.
std::vector<std::string_view> tokenize(std::string_view sql);
/// From the start of one token to the end of a later one.
std::string_view spanning(std::string_view first, std::string_view last);
/// A name or a text literal without its quotes.
std::string unquote(std::string_view token);
/// Whether a word or quoted name in `sql` is this name.
bool mentions(std::string_view sql, std::string_view name);
/// Whatever the letter case, as in SQLite.
bool sameNames(std::span<const std::string> left, std::span<const std::string> right);
/// Whatever the spacing, the comments, and the quotes and letter case of names.
bool sameSql(std::string_view left, std::string_view right);

/// A CREATE TABLE or CREATE INDEX from its first parenthesis on, which is all but its names.
std::string_view definitionOf(std::string_view createSql);
/// Whether a constraint of this CREATE TABLE says how to resolve a conflict.
bool hasConflictClause(std::string_view createSql);
bool hasAutoincrement(std::string_view createSql);

/// What SQLite's pragmas do not tell about an index.
struct IndexText {
    std::vector<std::string> terms; ///< Without ASC and DESC.
    std::string predicate;          ///< Empty unless it is a partial index.
};

IndexText parseIndex(std::string_view createSql);

} // namespace twintrail::sqlite
