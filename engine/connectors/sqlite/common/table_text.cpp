#include "engine/connectors/sqlite/common/table_text.h"

#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace twintrail::sqlite {
namespace {

using Kind = Clause::Kind;
/// Tokens, of which a whole pair of parentheses is one.
using Words = std::vector<std::string_view>;

Words wordsOf(std::string_view sql) {
    Words words;
    int depth = 0;
    for (const std::string_view token : tokenize(sql)) {
        if (depth == 0)
            words.push_back(token);
        else
            words.back() = spanning(words.back(), token);
        depth += (token == "(" ? 1 : 0) - (token == ")" ? 1 : 0);
    }
    return words;
}

std::vector<Words> itemsOf(std::string_view parentheses) {
    std::vector<Words> items(1);
    for (const std::string_view word : wordsOf(parentheses.substr(1, parentheses.size() - 2))) {
        if (word == ",")
            items.emplace_back();
        else
            items.back().push_back(word);
    }
    return items;
}

std::vector<std::string> namesIn(std::string_view parentheses) {
    std::vector<std::string> names;
    for (const Words& item : itemsOf(parentheses))
        names.push_back(unquote(item.at(0)));
    return names;
}

std::optional<Kind> kindNamed(std::string_view word) {
    static const std::map<std::string, Kind> kinds{
        {"constraint", Kind::Other},      {"null", Kind::Other},          {"primary", Kind::PrimaryKey},
        {"unique", Kind::Unique},         {"not", Kind::NotNull},         {"check", Kind::Check},
        {"default", Kind::Default},       {"collate", Kind::Collate},     {"foreign", Kind::ForeignKey},
        {"references", Kind::ForeignKey}, {"generated", Kind::Generated}, {"as", Kind::Generated}};
    const auto found = kinds.find(lowercase(word));
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

/// Most of the words that can begin a clause can also stand within one.
bool beginsClause(const Words& words, std::size_t at) {
    const auto isAt = [&](std::size_t place, std::string_view word) {
        return place < words.size() && equalIgnoringCase(words[place], word);
    };
    if (!kindNamed(words[at]) || isAt(at - 1, "constraint") || isAt(at - 2, "constraint") || isAt(at - 1, "set"))
        return false;
    if (isAt(at, "null"))
        return !isAt(at - 1, "not") && !isAt(at - 1, "default");
    if (isAt(at, "generated"))
        return isAt(at + 1, "always");
    return !(isAt(at, "not") && isAt(at + 1, "deferrable")) && !isAt(at - 1, "always") && !isAt(at - 3, "foreign");
}

Clause clauseOf(std::span<const std::string_view> words, std::vector<std::string> ownColumn) {
    const std::size_t first = equalIgnoringCase(words.front(), "constraint") && words.size() > 2 ? 2 : 0;
    Clause clause{kindNamed(words[first]).value_or(Kind::Other), std::string(spanning(words.front(), words.back()))};
    if (clause.kind != Kind::PrimaryKey && clause.kind != Kind::Unique && clause.kind != Kind::ForeignKey)
        return clause;
    clause.columns = std::move(ownColumn);
    for (std::size_t at = first + 1; at < words.size(); ++at) {
        if (equalIgnoringCase(words[at - 1], "references"))
            clause.parent = unquote(words[at]);
        else if (words[at].starts_with('('))
            (clause.parent.empty() ? clause.columns : clause.parentColumns) = namesIn(words[at]);
    }
    return clause;
}

std::size_t nextClause(const Words& words, std::size_t at) {
    while (at < words.size() && !beginsClause(words, at))
        ++at;
    return at;
}

void addClauses(std::vector<Clause>& clauses, const Words& words, std::size_t start,
                const std::vector<std::string>& ownColumn) {
    while (start < words.size()) {
        const std::size_t end = nextClause(words, start + 1);
        clauses.push_back(clauseOf(std::span(words).subspan(start, end - start), ownColumn));
        start = end;
    }
}

ColumnText columnTextOf(const Words& words) {
    ColumnText column{unquote(words.front())};
    const Words rest(words.begin() + 1, words.end());
    const std::size_t typeLength = nextClause(rest, 0);
    if (typeLength != 0)
        column.type = spanning(rest.front(), rest[typeLength - 1]);
    addClauses(column.clauses, rest, typeLength, {column.name});
    return column;
}

} // namespace

const Clause* ColumnText::find(Kind kind) const {
    const auto found = std::ranges::find(clauses, kind, &Clause::kind);
    return found == clauses.end() ? nullptr : &*found;
}

void ColumnText::set(Kind kind, const std::string& sql) {
    std::erase_if(clauses, [&](const Clause& clause) { return clause.kind == kind; });
    if (!sql.empty())
        clauses.push_back({kind, sql});
}

std::string ColumnText::definition() const {
    std::string sql = quoteName(name) + (type.empty() ? "" : ' ' + type);
    for (const Clause& clause : clauses)
        sql += ' ' + clause.sql;
    return sql;
}

const ColumnText* TableText::find(std::string_view column) const {
    const auto found =
        std::ranges::find_if(columns, [&](const ColumnText& other) { return equalIgnoringCase(other.name, column); });
    return found == columns.end() ? nullptr : &*found;
}

ColumnText* TableText::find(std::string_view column) {
    return const_cast<ColumnText*>(std::as_const(*this).find(column));
}

std::vector<Clause> TableText::allClauses() const {
    std::vector<Clause> clauses;
    for (const ColumnText& column : columns)
        clauses.insert(clauses.end(), column.clauses.begin(), column.clauses.end());
    clauses.insert(clauses.end(), constraints.begin(), constraints.end());
    return clauses;
}

std::string TableText::definition() const {
    std::vector<std::string> parts;
    parts.reserve(columns.size() + constraints.size());
    for (const ColumnText& column : columns)
        parts.push_back(column.definition());
    for (const Clause& constraint : constraints)
        parts.push_back(constraint.sql);
    return fmt::format("(\n  {}\n){}{}{}", joined(parts, ",\n  "), withoutRowid ? " WITHOUT ROWID" : "",
                       withoutRowid && strict ? "," : "", strict ? " STRICT" : "");
}

TableText parseTableText(std::string_view createSql) {
    TableText table;
    const Words words = wordsOf(definitionOf(createSql));
    if (words.empty())
        return table;
    for (const Words& item : itemsOf(words.front())) {
        if (beginsClause(item, 0))
            addClauses(table.constraints, item, 0, {});
        else
            table.columns.push_back(columnTextOf(item));
    }
    for (const std::string_view word : words) {
        table.withoutRowid |= equalIgnoringCase(word, "without");
        table.strict |= equalIgnoringCase(word, "strict");
    }
    return table;
}

} // namespace twintrail::sqlite
