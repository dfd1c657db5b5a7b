#include "engine/connectors/odbc/dialects/driver_trial.h"
#include "engine/connectors/odbc/dialects/driver_types.h"
#include "engine/connectors/odbc/dialects/flavour.h"
#include "engine/connectors/sql/catalogue_rows.h"
#include "engine/connectors/sql/sql_text.h"
#include "engine/connectors/sql/target/session.h"
#include "engine/model/text.h"
#include "engine/rules/value_guard.h"

#include <fmt/core.h>
#include <sqlext.h>

#include <algorithm>

namespace twintrail::odbc {
namespace {

using Listing = DriverLink::Listing;

/// None if the database refuses it.
std::optional<std::vector<sql::Record>> tryQuery(sql::Link& link, const std::string& query) {
    try {
        return link.query(query);
    } catch (const sql::LinkError& error) {
        if (!sql::isRefusal(error))
            throw;
        return std::nullopt;
    }
}

/// The first with which `query` gives SQL that the database takes.
std::optional<std::string> firstTaken(sql::Link& link, std::initializer_list<const char*> forms,
                                      const std::function<std::string(const char*)>& query) {
    const auto* found =
        std::ranges::find_if(forms, [&](const char* form) { return tryQuery(link, query(form)).has_value(); });
    return found == forms.end() ? std::nullopt : std::optional<std::string>(*found);
}

/// Those that are of this very table; `at` is the column of its schema, before that of its name.
std::vector<sql::Record> listedFor(sql::Link& link, Listing listing, const TableName& table, std::size_t at = 1) {
    std::vector<sql::Record> records = dynamic_cast<DriverLink&>(link.bare()).list(listing, table);
    std::erase_if(records, [&](const sql::Record& record) {
        return record.text(at + 1) != table.table || (!table.schema.empty() && record.text(at) != table.schema);
    });
    return records;
}

/// A database of which only its driver tells, and a few statements that were tried on it.
class UnknownDialect final : public OdbcDialect {
public:
    UnknownDialect(DriverLink& link, const DriverFacts& facts)
        : OdbcDialect(facts), types_(link.list(Listing::Types, {})) {
        traits_.longestName = facts.longestName > 0 ? facts.longestName : traits_.longestName;
        traits_.ddlCommits = !facts.ddlIsTransactional;
        traits_.hasForeignKeys = false;
        traits_.nameQuotes = facts.nameQuote == "[" ? "[]" : facts.nameQuote + facts.nameQuote;
        trySelects(link);
        link.begin();
        traits_.hasSavepoints = tryQuery(link, savepoint()) && tryQuery(link, rollbackToSavepoint());
        releasesSavepoints_ = traits_.hasSavepoints && tryQuery(link, Dialect::releaseSavepoint());
        link.rollback();
    }

    std::string quote(std::string_view name) const override {
        const auto isPlain = [](char next) {
            return std::isalnum(static_cast<unsigned char>(next)) != 0 || next == '_';
        };
        if (traits_.nameQuotes.empty() && !std::ranges::all_of(name, isPlain))
            throw Error(ErrorKind::Unsupported,
                        fmt::format("The name {} needs quotes, and this database has none.", name),
                        "Give it another with a MAP rule.");
        return Dialect::quote(name);
    }
    std::string foldName(const std::string& name) const override {
        return facts_.foldsToCapitals ? sql::uppercase(name) : name;
    }
    std::string fromNothing() const override { return fromNothing_; }
    std::string selectFirst(const std::string& list, const std::string& rest, std::uint64_t count) const override {
        return fmt::format(fmt::runtime(selectFirst_), list, rest, count);
    }
    std::string releaseSavepoint() const override { return releasesSavepoints_ ? Dialect::releaseSavepoint() : ""; }
    /// It may commit.
    std::string truncate(const TableName&) const override { return {}; }

    ColumnType nearestType(const TableSchema& table, const Column& column, bool isKeyed) const override {
        return keepsType(table, column) ? column.type : types_.nearest(column.type, isKeyed);
    }
    sql::WriteForm writeForm(const Column& column) const override {
        sql::WriteForm form = Dialect::writeForm(column);
        ColumnType claimed{.kind = TypeKind::Text};
        if (const auto size = column.native.find(claimedSizeFact); size != column.native.end())
            claimed.size = std::stoi(size->second);
        if (form.wire == sql::Wire::Text)
            form.convert = [claimed](std::string& value) {
                const std::string_view change = silentChange(Value::text(value), claimed);
                return change.empty() ? refusalOfNul(value) : "it " + std::string(change);
            };
        if (column.type.kind == TypeKind::Binary && column.native.contains(padsFact))
            form.convert = [size = column.type.size.value_or(0)](std::string& value) {
                return value.size() < static_cast<std::size_t>(size) ? "it would be padded with zeros" : "";
            };
        return form;
    }

    std::string defaultSchema(sql::Link&) const override { return defaultSchema_; }
    TableName place(const TableName& source, bool inDefaultSchema, const std::string& defaultSchema) const override {
        return defaultSchema.empty() ? placeInOneSchema(source, inDefaultSchema, defaultSchema)
                                     : Dialect::place(source, inDefaultSchema, defaultSchema);
    }
    std::vector<TableName> tablesLike(sql::Link& link, const TableName& name) const override {
        std::vector<TableName> names;
        for (const sql::Record& record : dynamic_cast<DriverLink&>(link.bare()).list(Listing::Tables, {})) {
            const TableName found{defaultSchema_.empty() ? "" : record.text(1), record.text(2)};
            if (record.text(3) != "VIEW" && equalIgnoringCase(found.text(), name.text()) &&
                std::ranges::count(names, found) == 0)
                names.push_back(found);
        }
        return names;
    }
    bool hasSchema(sql::Link& link, const std::string& schema) const override {
        return std::ranges::any_of(dynamic_cast<DriverLink&>(link.bare()).list(Listing::Schemas, {}),
                                   [&](const sql::Record& record) { return record.text(1) == schema; });
    }
    std::vector<sql::Reference> referencesTo(sql::Link& link, const TableName& table) const override {
        std::vector<sql::Record> records;
        for (const sql::Record& record : listedFor(link, Listing::ForeignKeysTo, table))
            records.push_back(
                {{table.schema.empty() ? "" : record.text(5), record.text(6), record.text(11), record.text(7)}});
        std::ranges::stable_sort(
            records, {}, [](const sql::Record& one) { return std::tuple(one.text(0), one.text(1), one.text(2)); });
        return sql::referencesIn(records);
    }
    TargetTable describe(sql::Link& link, const TableName& name, bool) const override {
        TableSchema table{.name = name};
        std::ranges::transform(listedFor(link, Listing::Columns, name), std::back_inserter(table.columns),
                               &describeDriversColumn);
        addIndexes(link, table);
        for (const sql::Record& record : listedFor(link, Listing::ForeignKeysFrom, name, 5)) {
            ForeignKey& key = sql::lastNamed(table.foreignKeys, record.text(11));
            key.parent = {name.schema.empty() ? "" : record.text(1), record.text(2)};
            key.columns.push_back(record.text(7));
            key.parentColumns.push_back(record.text(3));
            key.cascadesDelete = !record.isNull(10) && record.number(10) == SQL_CASCADE;
        }
        // No driver tells a column's collation.
        TargetTable described{
            .liveForeignKeys = sql::namesOfForeignKeys(table, referencesTo(link, name)),
            .keyIsExact = !anyUniqueColumn(table, [](const Column& one) { return one.type.kind == TypeKind::Text; })};
        described.schema = std::make_shared<const TableSchema>(std::move(table));
        return described;
    }

    std::vector<Check> checkPrerequisites(sql::Link& link) const override {
        std::vector<Check> checks = OdbcDialect::checkPrerequisites(link);
        checks.push_back(
            {Check::Result::Warning, "Twintrail knows this database only from what its driver says.",
             "Try your tables on it and compare them. It cannot see triggers here: use batchmode=1 if there are any."});
        const TableName checkpoints{defaultSchema_, foldName("twintrail_checkpoint")};
        if (!facts_.isReadOnly && !tablesLike(link, checkpoints).empty())
            std::ranges::copy(tryOutDriver(link, *this, checkpoints), std::back_inserter(checks));
        return checks;
    }

private:
    void trySelects(sql::Link& link) {
        const auto from = firstTaken(
            link,
            {"", " FROM DUAL", " FROM SYSIBM.SYSDUMMY1", " FROM RDB$DATABASE", " FROM DUMMY", " FROM (VALUES (0)) t"},
            [](const char* form) { return std::string("SELECT 1") + form; });
        fromNothing_ = from.value_or("");
        const auto first = firstTaken(
            link, {"SELECT {0} {1} FETCH FIRST {2} ROWS ONLY", "SELECT {0} {1} LIMIT {2}", "SELECT TOP {2} {0} {1}"},
            [&](const char* form) { return fmt::format(fmt::runtime(form), "1", fromNothing_, 1); });
        if (!from || !first)
            throw Error(
                ErrorKind::Unsupported,
                fmt::format("{} takes none of FETCH FIRST, LIMIT and TOP in a SELECT of a constant.", facts_.dbms));
        selectFirst_ = *first;
        if (!facts_.hasSchemas)
            return;
        const auto query = [&](const char* form) { return std::string("SELECT ") + form + fromNothing_; };
        const auto schema = firstTaken(
            link, {"CURRENT_SCHEMA", "CURRENT_SCHEMA()", "SCHEMA_NAME()", "SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA')"},
            query);
        defaultSchema_ = schema ? link.query(query(schema->c_str())).at(0).text(0) : foldName(facts_.user);
        defaultSchema_ = std::string(trimmed(defaultSchema_));
    }

    static void addIndexes(sql::Link& link, TableSchema& table) {
        std::vector<sql::Record> parts = listedFor(link, Listing::PrimaryKey, table.name);
        std::ranges::sort(parts, {}, [](const sql::Record& part) { return part.number(4); });
        Index primary{.name = parts.empty() ? "" : parts.front().text(5), .primary = true, .unique = true};
        for (const sql::Record& part : parts)
            primary.columns.push_back(part.text(3));
        for (const sql::Record& record : listedFor(link, Listing::Indexes, table.name)) {
            if (record.number(6) == SQL_TABLE_STAT)
                continue;
            Index& index = sql::lastNamed(table.indexes, record.text(5));
            index.unique = record.number(3) == 0;
            index.columns.push_back(record.text(12).empty() ? record.text(8) : std::string());
        }
        for (Index& index : table.indexes) {
            if (std::ranges::any_of(index.columns, [&](const std::string& name) { return !table.findColumn(name); }))
                index.columns.clear();
        }
        if (primary.columns.empty())
            return;
        std::erase_if(table.indexes,
                      [&](const Index& index) { return index.unique && index.columns == primary.columns; });
        table.indexes.insert(table.indexes.begin(), std::move(primary));
    }

    DriverTypes types_;
    std::string fromNothing_;
    std::string selectFirst_;
    std::string defaultSchema_;
    bool releasesSavepoints_ = false;
};

} // namespace

Flavour unknownFlavour(DriverLink& link, const DriverFacts& facts) {
    if (!facts.hasTransactions)
        throw Error(
            ErrorKind::Unsupported,
            fmt::format("{} has no transactions, without which changes cannot arrive exactly once.", facts.dbms));
    // A driver can claim to take arrays, and store other values than they hold.
    return {.dialect = std::make_shared<const UnknownDialect>(link, facts), .dial = {.mostArrayRows = 1}};
}

} // namespace twintrail::odbc
