#include "engine/connectors/sqlite/target/evaluation.h"

#include "engine/connectors/sqlite/common/one_expression.h"
#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/connectors/sqlite/common/table_text.h"
#include "engine/connectors/sqlite/target/column_binder.h"
#include "engine/connectors/sqlite/target/row_writer.h"
#include "engine/connectors/sqlite/target/scoped_option.h"
#include "engine/model/text.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>

namespace twintrail::sqlite {
namespace {

/// SQLite would take a misspelled "name" for a text.
Statement prepareStrictly(Connection& connection, const std::string& sql) {
    const ScopedOption strict(connection, SQLITE_DBCONFIG_DQS_DML, false);
    return {connection, sql};
}

/// SQLite has one code for bad SQL and for a value that a function rejects; only bad SQL also fails to prepare.
template <typename Action>
auto blamingValues(Connection& connection, const std::string& sql, const Action& action) {
    try {
        return action();
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Database)
            throw;
        prepareStrictly(connection, sql);
        throw Error(ErrorKind::ValueRefused, error.what());
    }
}

Value orNull(Value value) {
    return value.isSent() ? value : Value::null();
}

/// Onto columns that hold each number as a number, and convert nothing else.
TableMapping naturalMapping(const TableRef& source) {
    TableSchema natural{.name = source->name};
    for (const Column& column : source->columns) {
        const bool isDecimal = column.type.kind == TypeKind::Decimal && !column.type.loose;
        natural.columns.push_back({.name = column.name, .type = describeType(isDecimal ? "NUMERIC" : "", false)});
    }
    return {source, std::make_shared<const TableSchema>(std::move(natural))};
}

class SqlCalculator : public Calculator {
public:
    SqlCalculator(Connection& connection, const TableRef& source, std::span<const Formula> formulas)
        : connection_(connection), mapping_(naturalMapping(source)) {
        for (const Formula& formula : formulas) {
            requireOneExpression(joined(formula.texts, " NULL "));
            const std::string sql = fmt::format("SELECT ({}\n)", joined(formula.texts, " ? "));
            Query& query = queries_.emplace_back(Query{sql, prepareStrictly(connection, sql)});
            for (const std::size_t input : formula.inputs)
                query.inputs.emplace_back(mapping_, ColumnMapping{input, input});
        }
    }

    std::vector<std::string> calculate(std::span<const RowView> rows) override {
        std::vector<std::string> results(rows.size());
        for (std::size_t number = 0; number < rows.size(); ++number) {
            decodeRow(rows[number], values_);
            for (Query& query : queries_)
                appendResult(query, results[number]);
        }
        return results;
    }

private:
    struct Query {
        std::string sql;
        Statement statement;
        std::vector<ColumnBinder> inputs;
    };

    void appendResult(Query& query, std::string& row) {
        int number = 0;
        for (const ColumnBinder& input : query.inputs)
            input.bindOrKeepText(query.statement, ++number, orNull(values_.at(input.source())));
        blamingValues(connection_, query.sql, [&] { return query.statement.step(); });
        query.statement.appendColumn(row, 0);
        query.statement.reset();
    }

    Connection& connection_;
    TableMapping mapping_;
    std::vector<Query> queries_;
    std::vector<Value> values_;
};

/// Only a real column gives a value its affinity and collation, so each row passes through a temporary table.
class SqlCondition : public Condition {
public:
    SqlCondition(Connection& connection, TableMapping mapping, const std::string& sql,
                 std::span<const ColumnMapping> used)
        : connection_(connection), mapping_(std::move(mapping)) {
        requireOneExpression(sql);
        std::vector<std::string> names{"twintrail_slot"};
        std::string marks = "1";
        for (const ColumnMapping& column : used) {
            names.push_back(used_.emplace_back(mapping_, column).name());
            marks += ", ?";
        }
        const std::string definition = scratchColumns(sql).definition();
        const std::string scratch = fmt::format("temp.twintrail_row_{}", std::hash<std::string>()(definition));
        const std::string table = quoteName(mapping_.target->name.table);
        const std::string verdict = fmt::format("({}\n) IS TRUE", sql);
        createSql_ = fmt::format("CREATE TABLE IF NOT EXISTS {} {}", scratch, definition);
        storeSql_ = fmt::format("REPLACE INTO {} ({}) VALUES ({})", scratch, quoteNames(names), marks);
        testSql_ = fmt::format("SELECT 1 FROM {} AS {} WHERE {}", scratch, table, verdict);
        storedSql_ = fmt::format("SELECT 1 FROM {} WHERE {}", table, verdict);
        lookUp_ = makeRowLookup(connection, mapping_, verdict, {});
    }

    std::vector<bool> holdsFor(std::span<const RowView> rows) override {
        // A rollback takes the temporary table along.
        connection_.run(createSql_);
        if (!store_ || !test_) {
            store_.emplace(connection_, storeSql_);
            test_ = prepareStrictly(connection_, testSql_);
        }
        std::vector<bool> verdicts;
        verdicts.reserve(rows.size());
        for (const RowView row : rows)
            verdicts.push_back(holds(row, *store_, *test_));
        return verdicts;
    }

    std::optional<bool> holdsForStored(RowView identity) override {
        if (!storedSqlIsGood_)
            prepareStrictly(connection_, storedSql_);
        storedSqlIsGood_ = true;
        const std::string found = blamingValues(connection_, storedSql_, [&] { return lookUp_(identity); });
        RowView verdict = found;
        return found.empty() ? std::nullopt : std::optional(takeValue(verdict).bytes == "1");
    }

private:
    /// The columns that are given values, and those of the target's own that the condition names, with their defaults.
    TableText scratchColumns(const std::string& sql) const {
        const auto native = mapping_.target->native.find("sql");
        const TableText stored = parseTableText(native == mapping_.target->native.end() ? "" : native->second);
        TableText scratch{.columns = {{"twintrail_slot", "INTEGER PRIMARY KEY"}}};
        for (const Column& column : mapping_.target->columns) {
            const bool isUsed = std::ranges::count(used_, column.name, &ColumnBinder::name) != 0;
            if (!isUsed && (column.generation == Generation::Computed || !mentions(sql, column.name)))
                continue;
            const ColumnText* original = stored.find(column.name);
            ColumnText& text = scratch.columns.emplace_back(original ? *original : ColumnText{column.name});
            text.type = affinityOf(column.type) == Affinity::None ? "" : quoteName(column.type.native);
            std::erase_if(text.clauses, [](const Clause& clause) {
                return clause.kind != Clause::Kind::Collate && clause.kind != Clause::Kind::Default;
            });
        }
        return scratch;
    }

    bool holds(RowView row, Statement& store, Statement& test) {
        decodeRow(row, values_);
        int number = 0;
        for (const ColumnBinder& column : used_)
            column.bind(store, ++number, orNull(values_.at(column.source())));
        store.run();
        const bool found = blamingValues(connection_, testSql_, [&] { return test.step(); });
        test.reset();
        return found;
    }

    Connection& connection_;
    TableMapping mapping_;
    std::vector<ColumnBinder> used_;
    std::string createSql_;
    std::string storeSql_;
    std::string testSql_;
    std::string storedSql_;
    std::optional<Statement> store_;
    std::optional<Statement> test_;
    bool storedSqlIsGood_ = false;
    RowLookup lookUp_;
    std::vector<Value> values_;
};

} // namespace

std::unique_ptr<Calculator> makeCalculator(Connection& connection, const TableRef& source,
                                           std::span<const Formula> formulas) {
    return std::make_unique<SqlCalculator>(connection, source, formulas);
}

std::unique_ptr<Condition> makeCondition(Connection& connection, const TableMapping& mapping, const std::string& sql,
                                         std::span<const ColumnMapping> used) {
    return std::make_unique<SqlCondition>(connection, mapping, sql, used);
}

std::string readLatest(Connection& connection, const TableMapping& mapping, RowView identity, std::size_t order) {
    const auto nameOf = [&](std::size_t column) {
        return columnOf(quoteName(mapping.target->name.table), mapping.target->columns.at(column).name);
    };
    std::vector<std::string> names;
    names.reserve(mapping.columns.size());
    for (const ColumnMapping& column : mapping.columns)
        names.push_back(nameOf(column.target));
    const std::string found =
        makeRowLookup(connection, mapping, joined(names), fmt::format(" ORDER BY {} DESC", nameOf(order)))(identity);
    if (found.empty())
        return {};

    std::vector<Value> values(mapping.source->columns.size(), Value::notSent());
    RowView rest = found;
    for (const ColumnMapping& column : mapping.columns)
        values.at(column.source) = takeValue(rest);
    if (mapping.source->dbtype == dbtype)
        return encodeRow(values);
    std::string row;
    std::string buffer;
    for (std::size_t number = 0; number < values.size(); ++number)
        appendValue(row, asSourceValue(values[number], mapping.source->columns[number].type, buffer));
    return row;
}

} // namespace twintrail::sqlite
