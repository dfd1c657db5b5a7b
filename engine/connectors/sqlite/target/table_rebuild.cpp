#include "engine/connectors/sqlite/target/table_rebuild.h"

#include "engine/connectors/sqlite/common/catalogue.h"
#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/connectors/sqlite/target/column_binder.h"
#include "engine/connectors/sqlite/target/scoped_option.h"
#include "engine/model/text.h"

#include <fmt/core.h>
#include <sqlite3.h>

namespace twintrail::sqlite {
namespace {

constexpr std::string_view draftName = "twintrail_rebuilt";

/// A retyped column's values take the way of the source's, so that they end up as the writer would have stored them.
class RowCopier {
public:
    RowCopier(const TableFacts& from, const TableFacts& to, const Conversions& conversions) {
        TableSchema source;
        TableSchema target = *to.schema;
        target.name = from.schema->name;
        for (std::size_t number = 0; number < target.columns.size(); ++number) {
            const Column& column = target.columns[number];
            if (column.generation == Generation::Computed || !from.schema->findColumn(column.name))
                continue;
            const auto conversion = conversions.find(lowercase(column.name));
            converts_.push_back(conversion != conversions.end());
            mapping_.columns.push_back({source.columns.size(), number});
            source.columns.push_back({.type = converts_.back() ? conversion->second : column.type});
            read_.push_back(columnOf(quoteName(target.name.table), column.name));
            written_.push_back(column.name);
        }
        if (!from.rowid.empty() && !to.rowid.empty() && !target.findColumn(to.rowid)) {
            read_.push_back(columnOf(quoteName(target.name.table), from.rowid));
            written_.push_back(to.rowid);
        }
        mapping_.source = std::make_shared<const TableSchema>(std::move(source));
        mapping_.target = std::make_shared<const TableSchema>(std::move(target));
        for (const ColumnMapping& column : mapping_.columns)
            binders_.emplace_back(mapping_, column);
    }

    void copy(Connection& connection) {
        Statement rows(connection,
                       fmt::format("SELECT {} FROM {}", joined(read_), quoteName(mapping_.target->name.table)));
        Statement insert(connection,
                         fmt::format("INSERT OR ABORT INTO {} ({}) VALUES ({})", draftName, quoteNames(written_),
                                     joined(std::vector<std::string>(written_.size(), "?"))));
        std::vector<std::string> buffers(written_.size());
        for (std::string row; rows.step(); row.clear()) {
            rows.appendRow(row);
            RowView rest = row;
            for (std::size_t number = 0; number < written_.size(); ++number)
                bind(insert, number, takeValue(rest), buffers[number]);
            insert.run();
        }
    }

private:
    void bind(Statement& insert, std::size_t number, Value value, std::string& buffer) const {
        const int parameter = static_cast<int>(number) + 1;
        const bool isColumn = number < binders_.size();
        if (isColumn)
            binders_[number].requireStorable(value);
        if (isColumn && converts_[number])
            binders_[number].bind(insert, parameter,
                                  asSourceValue(value, mapping_.source->columns[number].type, buffer));
        else
            insert.bindValue(parameter, value);
    }

    TableMapping mapping_;
    std::vector<ColumnBinder> binders_;
    std::vector<bool> converts_;
    std::vector<std::string> read_; ///< The columns, and then perhaps the rowid.
    std::vector<std::string> written_;
};

/// AUTOINCREMENT also remembers the numbers of deleted rows.
void carryCounter(Connection& connection, const std::string& table, const TableText& wanted) {
    if (!hasAutoincrement(wanted.definition()) || !connection.hasTable("sqlite_sequence"))
        return;
    const std::int64_t last =
        connection.integer("SELECT max(seq) FROM sqlite_sequence WHERE name IN (?, ?)", table, draftName);
    connection.run("DELETE FROM sqlite_sequence WHERE name = ?", draftName);
    connection.run("INSERT INTO sqlite_sequence VALUES (?, ?)", draftName, last);
}

/// The ordinary renaming fails on the views that name the table, which is missing at this moment.
void renameDraft(Connection& connection, const std::string& table) {
    const ScopedOption legacy(connection, SQLITE_DBCONFIG_LEGACY_ALTER_TABLE, true);
    connection.run(fmt::format("ALTER TABLE {} RENAME TO {}", draftName, quoteName(table)));
}

} // namespace

void rebuildTable(Connection& connection, const std::string& table, const TableText& wanted,
                  const Conversions& conversions) {
    connection.run(fmt::format("CREATE TABLE {} {}", draftName, wanted.definition()));
    const Catalogue catalogue(connection);
    const TableFacts old = catalogue.require(table);
    const std::string& name = old.schema->name.table;
    try {
        RowCopier(old, catalogue.require(draftName), conversions).copy(connection);
    } catch (const Error& error) {
        std::string cause = error.what();
        for (std::size_t at = 0; (at = cause.find(draftName, at)) != std::string::npos; at += name.size())
            cause.replace(at, draftName.size(), name);
        throw Error(error.kind(), cause, error.advice());
    }
    carryCounter(connection, name, wanted);
    connection.run("DROP TABLE " + quoteName(name));
    renameDraft(connection, name);
    for (const char* type : {"index", "trigger"}) {
        for (const SchemaObject& object : catalogue.objectsOf(name, type)) {
            if (!object.sql.empty())
                connection.run(object.sql);
        }
    }
}

} // namespace twintrail::sqlite
