#include "engine/connectors/oracle/common/catalogue.h"

#include "engine/connectors/oracle/common/spelling.h"
#include "engine/connectors/sql/spelling.h"
#include "engine/connectors/sql/sql_text.h"
#include "engine/connectors/sql/types.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace twintrail::oracle {
namespace {

using Described = std::map<TableName, TableSchema>;

// `@` stands for `all` or `dba`. DATA_DEFAULT is a LONG, which drivers want last.
constexpr const char* columnsQuery =
    "SELECT c.table_name, c.column_name, c.data_type, TO_CHAR(c.data_precision), TO_CHAR(c.data_scale),"
    " TO_CHAR(c.data_length), TO_CHAR(c.char_length), c.char_used, c.nullable, c.virtual_column, c.hidden_column,"
    " c.user_generated, TO_CHAR(c.segment_column_id), i.generation_type, c.data_default FROM @_tab_cols c"
    " JOIN @_tables t ON t.owner = c.owner AND t.table_name = c.table_name"
    " LEFT JOIN @_tab_identity_cols i ON i.owner = c.owner AND i.table_name = c.table_name"
    " AND i.column_name = c.column_name"
    " WHERE c.owner = TO_CHAR(?) AND c.table_name IN ({}) ORDER BY c.table_name, c.internal_column_id";
constexpr const char* constraintsQuery =
    "SELECT c.table_name, c.constraint_name, c.constraint_type, c.deferrable, c.validated, c.index_name, c.delete_rule,"
    " k.column_name, p.owner, p.table_name, p.column_name FROM @_constraints c"
    " JOIN @_cons_columns k ON k.owner = c.owner AND k.constraint_name = c.constraint_name"
    " LEFT JOIN @_cons_columns p ON p.owner = c.r_owner AND p.constraint_name = c.r_constraint_name"
    " AND p.position = k.position WHERE c.status = 'ENABLED' AND c.constraint_type IN ('P', 'U', 'R')"
    " AND c.owner = TO_CHAR(?) AND c.table_name IN ({}) ORDER BY c.table_name, c.constraint_name, k.position";
constexpr const char* indexesQuery =
    "SELECT i.table_name, i.index_name, i.uniqueness, i.index_type, c.column_name FROM @_indexes i"
    " JOIN @_ind_columns c ON c.index_owner = i.owner AND c.index_name = i.index_name"
    " WHERE i.table_owner = TO_CHAR(?) AND i.table_name IN ({})"
    " ORDER BY i.table_name, i.index_name, c.column_position";
/// Of an index: set if old rows may break its constraint.
constexpr const char* unvalidatedFact = "not validated";
/// Of an index that stands for a constraint: the name of the index itself.
constexpr const char* indexFact = "index";

std::string inViews(std::string query, Views views) {
    for (std::size_t at = 0; (at = query.find('@', at)) != std::string::npos;)
        query.replace(at, 1, views == Views::All ? "all" : "dba");
    return query;
}

std::string nativeTypeOf(const sql::Record& column) {
    std::string name = column.text(2);
    if (name == "NUMBER" && !column.isNull(4)) {
        const std::string digits = column.isNull(3) ? "38" : column.text(3);
        return column.text(4) == "0" ? fmt::format("NUMBER({})", digits)
                                     : fmt::format("NUMBER({},{})", digits, column.text(4));
    }
    if (name == "FLOAT")
        return fmt::format("FLOAT({})", column.text(3));
    if (name == "RAW")
        return fmt::format("RAW({})", column.text(5));
    if (name == "CHAR" || name == "VARCHAR2")
        return fmt::format("{}({} {})", name, column.text(6), column.text(7) == "C" ? "CHAR" : "BYTE");
    if (name == "NCHAR" || name == "NVARCHAR2")
        return fmt::format("{}({})", name, column.text(6));
    return name;
}

std::optional<std::string> constantOf(const Column& column) {
    const std::string& text = column.expression;
    const Family family = familyOf(column.type);
    if (family == Family::Number) {
        const std::optional<std::string> number = sql::plainNumber(text);
        return number ? std::optional(spellPrinted(column.type, *number)) : std::nullopt;
    }
    std::optional<std::string> value = sql::textOfLiteral(text);
    // An empty text is NULL.
    if (column.type.kind != TypeKind::Text || !value || value->empty())
        return std::nullopt;
    // The padding of a CHAR depends on the database's character set.
    const bool needsPadding = isPadded(column.type) && std::cmp_not_equal(value->size(), column.type.size.value_or(0));
    return needsPadding ? std::nullopt : value;
}

void addColumn(TableSchema& table, const sql::Record& found, bool isUtf8Database) {
    if (unsignedOf(found.text(12)) > unsignedOf(table.native[segmentsFact]))
        table.native[segmentsFact] = found.text(12);
    // An invisible column is hidden too, but the user's own.
    if (found.text(10) == "YES" && (found.text(11) != "YES" || found.text(1).starts_with("SYS_")))
        return;
    Column column{.name = found.text(1), .type = typeNamed(nativeTypeOf(found)), .nullable = found.text(8) == "Y"};
    if (!found.isNull(12))
        column.native[segmentFact] = found.text(12);
    if (isUtf8Database && familyOf(column.type) == Family::Text)
        column.native[utf8BytesFact] = found.text(5);
    if (!found.isNull(13))
        column.generation = found.text(13) == "ALWAYS" ? Generation::IdentityAlways : Generation::IdentityByDefault;
    else if (const std::string preset = found.text(14); !equalIgnoringCase(trimmed(preset), "NULL"))
        column.expression = trimmed(preset);
    if (found.text(9) == "YES")
        column.generation = Generation::Computed;
    else
        column.constantDefault = constantOf(column);
    table.columns.push_back(std::move(column));
}

void addConstraintColumn(TableSchema& table, const sql::Record& found) {
    const std::string name = found.text(1);
    if (found.text(2) == "R") {
        if (table.foreignKeys.empty() || table.foreignKeys.back().name != name) {
            table.foreignKeys.push_back(
                {.name = name, .parent = {found.text(8), found.text(9)}, .cascadesDelete = found.text(6) == "CASCADE"});
        }
        table.foreignKeys.back().columns.push_back(found.text(7));
        table.foreignKeys.back().parentColumns.push_back(found.text(10));
        return;
    }
    if (table.indexes.empty() || table.indexes.back().name != name) {
        table.indexes.push_back({.name = name,
                                 .primary = found.text(2) == "P",
                                 .unique = true,
                                 .deferrable = found.text(3) == "DEFERRABLE",
                                 .native = {{constraintFact, name}, {indexFact, found.text(5)}}});
        if (found.text(4) != "VALIDATED")
            table.indexes.back().native[unvalidatedFact] = "yes";
    }
    table.indexes.back().columns.push_back(found.text(7));
}

void addIndexColumn(TableSchema& table, const sql::Record& found) {
    const std::string name = found.text(1);
    const auto standsForIt = [&](const Index& index) {
        return index.native.contains(indexFact) && index.native.at(indexFact) == name;
    };
    if (std::ranges::any_of(table.indexes, standsForIt))
        return;
    if (table.indexes.empty() || table.indexes.back().name != name || !table.indexes.back().native.empty())
        table.indexes.push_back({.name = name, .unique = found.text(2) == "UNIQUE"});
    if (found.text(3).starts_with("NORMAL") || found.text(3) == "BITMAP")
        table.indexes.back().columns.push_back(found.text(4));
}

/// The primary key, else the first unique one that will do.
void chooseKey(TableSchema& table) {
    for (const Index& index : table.indexes) {
        std::vector<std::size_t> key;
        for (const std::string& name : index.columns) {
            const auto column = std::ranges::find(table.columns, name, &Column::name);
            if (column != table.columns.end() && (index.primary || !column->nullable) &&
                column->generation != Generation::Computed)
                key.push_back(static_cast<std::size_t>(column - table.columns.begin()));
        }
        if (index.unique && !index.deferrable && !index.native.contains(unvalidatedFact) && !key.empty() &&
            key.size() == index.columns.size() && (index.primary || table.key.empty()))
            table.key = std::move(key);
    }
}

} // namespace

void queryTables(sql::Link& link, const std::string& query, std::span<const TableName> tables,
                 const std::function<void(const TableName&, const sql::Record&)>& take) {
    constexpr std::size_t namesAtOnce = 200;
    const std::set<TableName> sorted(tables.begin(), tables.end());
    for (auto next = sorted.begin(); next != sorted.end();) {
        const std::string& owner = next->schema;
        sql::Parameters parameters{sql::Parameter::text(owner)};
        std::vector<std::string> marks;
        for (; next != sorted.end() && next->schema == owner && marks.size() < namesAtOnce; ++next) {
            parameters.push_back(sql::Parameter::text(next->table));
            marks.emplace_back("TO_CHAR(?)");
        }
        for (const sql::Record& record : link.query(sql::filled(query, joined(marks)), parameters))
            take({owner, record.text(0)}, record);
    }
}

Described describeTables(sql::Link& link, Views views, std::span<const TableName> tables) {
    Described described;
    if (tables.empty())
        return described;
    const sql::Record session = link.query("SELECT SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA'), value"
                                           " FROM nls_database_parameters WHERE parameter = 'NLS_CHARACTERSET'")
                                    .at(0);
    queryTables(link, inViews(columnsQuery, views), tables, [&](const TableName& name, const sql::Record& found) {
        addColumn(described[name], found, session.text(1) == "AL32UTF8");
    });
    const auto add = [&](const char* query, void (*addPart)(TableSchema&, const sql::Record&)) {
        queryTables(link, inViews(query, views), tables, [&](const TableName& name, const sql::Record& found) {
            if (const auto table = described.find(name); table != described.end())
                addPart(table->second, found);
        });
    };
    add(constraintsQuery, &addConstraintColumn);
    add(indexesQuery, &addIndexColumn);
    for (auto& [name, table] : described) {
        table.name = name;
        table.dbtype = "oracle";
        table.inDefaultSchema = name.schema == session.text(0);
        chooseKey(table);
    }
    return described;
}

bool isOwnTable(const std::string& table) {
    return table.starts_with("TWINTRAIL_");
}

} // namespace twintrail::oracle
