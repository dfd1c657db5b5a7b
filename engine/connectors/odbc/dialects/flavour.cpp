#include "engine/connectors/odbc/dialects/flavour.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::odbc {

std::string OdbcDialect::selectFirst(const std::string& list, const std::string& rest, std::uint64_t count) const {
    return fmt::format("SELECT {} {} LIMIT {}", list, rest, count);
}

std::vector<Check> OdbcDialect::checkPrerequisites(sql::Link&) const {
    std::vector<Check> checks{{.text = fmt::format("The database is {} {}, through {} {}.", facts_.dbms,
                                                   facts_.dbmsVersion, facts_.driver, facts_.driverVersion)}};
    if (facts_.isReadOnly)
        checks.push_back({Check::Result::Failed, "The data source is read-only.",
                          "Turn ReadOnly off in the data source or the connection string."});
    return checks;
}

bool OdbcDialect::keepsType(const TableSchema& table, const Column& column) const {
    return table.dbtype == dbtype() && !column.type.native.empty();
}

TableName OdbcDialect::placeInOneSchema(const TableName& source, bool inDefaultSchema,
                                        const std::string& schema) const {
    const bool keepsName = inDefaultSchema || source.schema == schema || source.schema == "public";
    return {schema, foldName(keepsName ? source.table : source.schema + '_' + source.table)};
}

bool anyUniqueColumn(const TableSchema& table, const std::function<bool(const Column&)>& test) {
    return std::ranges::any_of(table.columns, [&](const Column& column) {
        return test(column) && std::ranges::any_of(table.indexes, [&](const Index& index) {
                   return index.unique && std::ranges::count(index.columns, column.name) > 0;
               });
    });
}

std::string refusalOfNul(std::string& value) {
    return value.find('\0') == std::string::npos ? "" : "it has a NUL character";
}

} // namespace twintrail::odbc
