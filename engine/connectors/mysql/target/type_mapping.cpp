#include "engine/connectors/mysql/target/type_mapping.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/mysql/values/character_sets.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace twintrail::mysql {
namespace {

constexpr int mostDigits = 65;
constexpr int mostDecimals = 30;
constexpr int longestVarchar = 16'383;
constexpr std::size_t widestRow = 65'000;

std::string decimalHolding(const ColumnType& type) {
    if (type.loose || !type.size)
        return fmt::format("decimal({},{})", mostDigits, mostDecimals);
    const int scale = std::max(type.scale.value_or(0), 0);
    const int digits = std::max(*type.size - type.scale.value_or(0), 0) + scale;
    return digits <= mostDigits && scale <= mostDecimals ? fmt::format("decimal({},{})", digits, scale) : "longtext";
}

std::string typeHolding(const ColumnType& type) {
    const int size = type.loose ? 0 : type.size.value_or(0);
    const int decimals = type.loose ? 6 : std::min(type.scale.value_or(6), 6);
    switch (type.kind) {
    case TypeKind::Boolean:
        return "tinyint(1)";
    case TypeKind::Integer:
        return size > 64 ? "decimal(65,0)" : size == 0 || size > 32 ? "bigint" : size > 16 ? "int" : "smallint";
    case TypeKind::Decimal:
        return decimalHolding(type);
    case TypeKind::Float:
        return size == 32 ? "float" : "double";
    case TypeKind::Text:
        return size > 0 && size <= longestVarchar ? fmt::format("varchar({})", size) : "longtext";
    case TypeKind::Binary:
        return "longblob";
    case TypeKind::Date:
        return "date";
    case TypeKind::Time:
        return fmt::format("time({})", decimals);
    case TypeKind::Timestamp:
    case TypeKind::TimestampTz: // TIMESTAMP ends in 2038.
        return fmt::format("datetime({})", decimals);
    case TypeKind::Uuid:
        return "char(36)";
    case TypeKind::Json: // MySQL's JSON drops repeated keys and rounds numbers.
    case TypeKind::Any:
    case TypeKind::Other:
        break;
    }
    return "longtext";
}

std::string exactCollation(const Session& session) {
    return session.isMariaDb() ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
}

std::string counterpartOf(std::string collation) {
    for (const auto& [own, other] : {std::pair<std::string_view, std::string_view>("_0900_bin", "_nopad_bin"),
                                     {"_nopad_bin", "_0900_bin"},
                                     {"_0900_", "_uca1400_nopad_"},
                                     {"_uca1400_nopad_", "_0900_"},
                                     {"_uca1400_", "_0900_"}}) {
        if (const std::size_t at = collation.find(own); at != std::string::npos)
            return collation.replace(at, own.size(), other);
    }
    return collation;
}

/// Gives the columns of a key that have no limit, or too high a one, the longest with which all fit an index.
void fitIntoIndex(std::vector<Column>& columns, const std::vector<std::string>& names,
                  std::map<std::string, std::string>& notes) {
    std::vector<Column*> members;
    for (Column& column : columns) {
        if (std::ranges::count(names, column.name) > 0)
            members.push_back(&column);
    }
    const auto width = [](const Column* column) { return widthOf(column->type).value_or(SIZE_MAX); };
    std::ranges::stable_sort(members, {}, width);
    std::size_t room = longestIndexEntry;
    std::size_t left = members.size();
    for (Column* column : members) {
        const std::size_t share = room / left--;
        if (width(column) > share && column->ruleType.empty()) {
            column->type = describeType(column->type.kind == TypeKind::Binary ? fmt::format("varbinary({})", share)
                                                                              : fmt::format("varchar({})", share / 4));
            notes[column->name] =
                fmt::format("is created as {} to fit a key, and refuses longer values", column->type.native);
        }
        room -= std::min(width(column), share);
    }
}

void fitIntoRow(std::vector<Column>& columns, const std::set<std::string>& keyed) {
    constexpr std::size_t overhead = 12;
    const auto movable = [&](const Column& column) {
        return baseTypeOf(column.type) == "varchar" && !keyed.contains(column.name) ? *column.type.size : 0;
    };
    std::size_t width = 0;
    for (const Column& column : columns)
        width += widthOf(column.type).value_or(0) + overhead;
    while (width > widestRow) {
        Column& widest = *std::ranges::max_element(columns, {}, movable);
        if (movable(widest) == 0)
            return;
        width -= widthOf(widest.type).value_or(0);
        widest.type = describeType("longtext");
    }
}

} // namespace

std::optional<std::size_t> widthOf(const ColumnType& type) {
    constexpr std::size_t widestDecimal = 30;
    const std::string base = baseTypeOf(type);
    if (base.ends_with("text") || base.ends_with("blob") || base == "json" || isGeometry(type))
        return std::nullopt;
    if (const std::vector<int> length = argumentsOf(type); !length.empty() && base.ends_with("binary"))
        return length.front();
    if (type.size && type.kind == TypeKind::Text)
        return 4 * *type.size;
    return type.kind == TypeKind::Decimal || type.kind == TypeKind::Uuid || type.kind == TypeKind::Other ? widestDecimal
                                                                                                         : 8;
}

std::string collationClause(const std::string& collation) {
    if (collation.empty())
        return {};
    return fmt::format(" CHARACTER SET {} COLLATE {}", characterSetOf(collation), collation);
}

std::string nearestCollation(Session& session, const std::string& collation) {
    for (const std::string& candidate : {collation, counterpartOf(collation)}) {
        if (!candidate.empty() && session.hasCollation(candidate))
            return candidate;
    }
    return exactCollation(session);
}

Column nearestColumn(Session& session, const TableSchema& table, const Column& column) {
    Column nearest = column;
    const bool isAlike = table.dbtype == fact::dbtype && column.ruleType.empty();
    const bool onlyMariaDbHas = column.type.kind == TypeKind::Uuid || column.type.kind == TypeKind::Other;
    if (table.dbtype != fact::dbtype)
        nearest.native.clear();
    if (!isAlike || column.type.native.empty())
        nearest.type = describeType(typeHolding(column.type));
    else if (onlyMariaDbHas && !session.isMariaDb())
        nearest.type = describeType(column.type.kind == TypeKind::Uuid ? "char(36)" : "varchar(45)");
    if (nearest.type.kind == TypeKind::Text) {
        const std::string collation = nearestCollation(session, fact::get(nearest.native, fact::collation));
        nearest.native[fact::collation] = collation;
        nearest.native[fact::characterSet] = characterSetOf(collation);
    }
    return nearest;
}

std::vector<Column> nearestColumns(Session& session, const TableSchema& table,
                                   std::map<std::string, std::string>& notes) {
    std::vector<Column> columns;
    for (const Column& column : table.columns) {
        Column& nearest = columns.emplace_back(nearestColumn(session, table, column));
        const std::string wanted = table.dbtype == fact::dbtype ? fact::get(column.native, fact::collation) : "";
        const std::string got = fact::get(nearest.native, fact::collation);
        // A journal's time names a type of PostgreSQL.
        if (column.ruleType == "timestamptz") {
            nearest.ruleType.clear();
        } else if (!column.ruleType.empty()) {
            nearest.type = describeType(lowercase(column.ruleType));
        } else if (column.type.kind == TypeKind::Any) {
            notes[column.name] = "has no type at the source and is created as text; a number arrives as its digits, "
                                 "and binary data is refused";
        } else if (!wanted.empty() && got != wanted && got != counterpartOf(wanted)) {
            notes[column.name] = fmt::format("gets the collation {}, because the target has no {}", got, wanted);
        }
    }
    const std::optional<Index> primary = primaryKeyOf(table);
    if (table.dbtype == fact::dbtype && (!primary || primary->native.contains(fact::suffixes)))
        return columns;
    std::set<std::string> keyed;
    if (primary) {
        fitIntoIndex(columns, primary->columns, notes);
        keyed.insert(primary->columns.begin(), primary->columns.end());
    }
    if (table.dbtype == fact::dbtype)
        return columns;
    for (const ForeignKey& key : table.foreignKeys) {
        fitIntoIndex(columns, key.columns, notes);
        keyed.insert(key.columns.begin(), key.columns.end());
    }
    fitIntoRow(columns, keyed);
    return columns;
}

std::optional<Index> primaryKeyOf(const TableSchema& table) {
    std::vector<std::string> key;
    key.reserve(table.key.size());
    for (const std::size_t column : table.key)
        key.push_back(table.columns[column].name);
    for (const Index& index : table.indexes) {
        if (index.primary && !index.deferrable && !index.columns.empty())
            return index;
    }
    const auto isTheKey = [&](const Index& index) { return index.unique && index.columns == key; };
    if (key.empty() || (table.dbtype == fact::dbtype && std::ranges::any_of(table.indexes, isTheKey)))
        return std::nullopt;
    return Index{.columns = std::move(key), .primary = true, .unique = true};
}

} // namespace twintrail::mysql
