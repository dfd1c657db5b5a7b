#include "engine/connectors/mysql/target/evaluation.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/mysql/target/row_statements.h"
#include "engine/connectors/mysql/target/sql_text.h"
#include "engine/connectors/mysql/target/type_mapping.h"
#include "engine/connectors/mysql/target/value_shapes.h"
#include "engine/connectors/mysql/values/character_sets.h"
#include "engine/connectors/mysql/values/number_text.h"
#include "engine/connectors/mysql/values/selected_column.h"
#include "engine/connectors/stored_form.h"
#include "engine/model/text.h"
#include "engine/rules/sql_scan.h"

#include <fmt/core.h>

namespace twintrail::mysql {
namespace {

/// A bound value that acts as one of a column.
struct Input {
    std::size_t source = 0;
    Column column;
    ColumnEncoder encoder;

    std::string bind(std::span<const Value> row, Binding& binding) const {
        encoder.appendSought(row[source], binding);
        const ColumnType& type = column.type;
        switch (type.kind) {
        case TypeKind::Integer:
            return "CAST(? AS SIGNED)";
        case TypeKind::Decimal:
            return fmt::format("CAST(? AS DECIMAL({},{}))", type.size.value_or(65), type.scale.value_or(0));
        case TypeKind::Float:
            return "CAST(? AS DOUBLE)";
        case TypeKind::Binary:
            return fmt::format("CAST(? AS BINARY{})", lengthIfLong(binding));
        case TypeKind::Date:
            return "CAST(? AS DATE)";
        case TypeKind::Time:
            return fmt::format("CAST(? AS TIME({}))", type.scale.value_or(0));
        case TypeKind::Timestamp:
        case TypeKind::TimestampTz:
            return fmt::format("CAST(? AS DATETIME({}))", type.scale.value_or(0));
        default:
            break;
        }
        const std::string own = fact::get(column.native, fact::collation);
        const std::string collation = own.empty() ? "utf8mb4_bin" : own;
        if (Parameter& bound = binding.parameters.back(); bound.type >= Parameter::Type::Signed)
            bound =
                Parameter::text(encoder.isStoredForm(row[source]) ? labelText(bound.bits, binding) : row[source].bytes);
        else if (encoder.isStoredForm(row[source]))
            return fmt::format("(CONVERT(CAST(? AS BINARY{}) USING {}) COLLATE {})", lengthIfLong(binding),
                               characterSetOf(collation), collation);
        return fmt::format("(CAST(? AS CHAR{} CHARACTER SET {}) COLLATE {})", lengthIfLong(binding),
                           characterSetOf(collation), collation);
    }

    /// As a SELECT shows the number of an ENUM's error value, or of a SET.
    std::string_view labelText(std::uint64_t number, Binding& binding) const {
        std::string& text = binding.texts.emplace_back();
        for (const std::string& label : labelsOf(column.type)) {
            if ((number & 1) != 0)
                text += (text.empty() ? "" : ",") + label;
            number >>= 1;
        }
        return text;
    }

    /// MySQL gives a `?` the length of its longest VARCHAR.
    static std::string lengthIfLong(const Binding& binding) {
        const std::size_t length = binding.parameters.back().bytes.size();
        return length > 16'000 ? fmt::format("({})", length) : "";
    }
};

/// Runs a SELECT with a user's SQL in it. There, a value that makes no sense gives only a warning.
Result evaluate(Session& session, const std::string& sql, const Parameters& parameters) {
    Connection& connection = session.connection();
    Result result;
    try {
        result = connection.query(sql, parameters);
    } catch (const ServerError& error) {
        if (error.kind() == ErrorKind::MissingColumn || error.kind() == ErrorKind::MissingTable)
            throw Error(ErrorKind::Database, error.what());
        throw;
    }
    if (mysql_warning_count(connection.get()) == 0)
        return result;
    constexpr unsigned resultTooLong = 1301;
    const Result warnings = connection.run("SHOW WARNINGS");
    for (int row = 0; row < warnings.rowCount(); ++row) {
        const auto code = static_cast<unsigned>(warnings.number(row, 1));
        if (warnings.text(row, 0) != "Note" && (kindOfCode(code) == ErrorKind::ValueRefused || code == resultTooLong))
            throw Error(ErrorKind::ValueRefused, warnings.text(row, 2));
    }
    return result;
}

/// Asks for the results of many rows side by side, in one row: a table in between would give them its own types.
void evaluateEach(Session& session, std::span<const RowView> rows, std::size_t resultsPerRow,
                  const std::function<std::string(std::span<const Value>, Binding&)>& expressionsFor,
                  const std::function<void(const Result&, int firstColumn)>& take) {
    constexpr std::size_t mostResults = 200;
    constexpr std::size_t mostBytes = 1U << 18;
    std::vector<Value> values;
    while (!rows.empty()) {
        Binding binding;
        std::vector<std::string> expressions;
        for (std::size_t bytes = 0;
             !rows.empty() && expressions.size() * resultsPerRow < mostResults && bytes < mostBytes;
             rows = rows.subspan(1)) {
            decodeRow(rows.front(), values);
            expressions.push_back(expressionsFor(values, binding));
            bytes += rows.front().size();
        }
        std::size_t bound = 0;
        for (const Parameter& parameter : binding.parameters)
            bound += parameter.bytes.size() + 16;
        if (bound > session.connection().largestPacket())
            throw Error(ErrorKind::ValueRefused, "The values of a rule exceed the target's max_allowed_packet.",
                        "Raise it with SET GLOBAL max_allowed_packet, and run the apply again.");
        const Result result = evaluate(session, "SELECT " + joined(expressions), binding.parameters);
        for (std::size_t row = 0; row < expressions.size(); ++row)
            take(result, static_cast<int>(row * resultsPerRow));
    }
}

void appendResult(std::string& row, const ColumnType& type, std::string text) {
    const bool isMoment = (type.kind == TypeKind::Timestamp || type.kind == TypeKind::TimestampTz) &&
                          withoutUtcMark(text) == text && text.find(':') != std::string::npos;
    if (isMoment || (type.kind == TypeKind::Time && isDuration(text)))
        text.resize(withShortestFraction(text).size());
    if (isMoment && type.kind == TypeKind::TimestampTz)
        text += "+00";
    appendValue(row, type.kind == TypeKind::Binary ? Value::blob(text) : Value::text(text));
}

/// A result comes back in UTF-8, which a stored form must not pass through by accident.
bool asksForConversion(const Formula& formula) {
    const std::string sql = joined(formula.texts, " ");
    return mentionsName(sql, "convert") || mentionsName(sql, "hex");
}

class MysqlCalculator final : public Calculator {
public:
    MysqlCalculator(Session& session, const TableSchema& source, std::span<const Formula> formulas)
        : session_(session), formulas_(formulas.begin(), formulas.end()) {
        for (const Formula& formula : formulas) {
            requireOneExpression(joined(formula.texts, " NULL "));
            for (const std::size_t number : formula.inputs) {
                const Column& from = source.columns.at(number);
                const Column nearest = nearestColumn(session, source, from);
                inputs_.try_emplace(number, Input{number, nearest, {source, from, nearest, "a rule's input"}});
            }
        }
    }

    std::vector<std::string> calculate(std::span<const RowView> rows) override {
        if (formulas_.empty())
            return std::vector<std::string>(rows.size());
        std::vector<std::string> results;
        evaluateEach(
            session_, rows, formulas_.size(),
            [&](std::span<const Value> row, Binding& binding) { return expressionsFor(row, binding); },
            [&](const Result& result, int column) {
                std::string& row = results.emplace_back();
                for (const Formula& formula : formulas_) {
                    if (result.isNull(0, column))
                        appendValue(row, Value::null());
                    else
                        appendResult(row, formula.result, result.text(0, column));
                    ++column;
                }
            });
        return results;
    }

private:
    std::string expressionsFor(std::span<const Value> row, Binding& binding) const {
        std::string sql;
        for (const Formula& formula : formulas_) {
            sql += (sql.empty() ? "(" : ", (") + formula.texts.front();
            for (std::size_t number = 0; number < formula.inputs.size(); ++number) {
                const Input& input = inputs_.at(formula.inputs[number]);
                if (input.encoder.isStoredForm(row[input.source]) && !asksForConversion(formula))
                    input.encoder.refuseStoredForm(row[input.source]);
                sql += input.bind(row, binding) + formula.texts[number + 1];
            }
            sql += "\n) AS r";
        }
        return sql;
    }

    Session& session_;
    std::vector<Formula> formulas_;
    std::map<std::size_t, Input> inputs_;
};

class MysqlCondition final : public Condition {
public:
    MysqlCondition(Session& session, const TableMapping& mapping, const std::string& sql,
                   std::span<const ColumnMapping> used)
        : session_(session), rows_(mapping), test_('(' + sql + "\n) IS TRUE") {
        requireOneExpression(sql);
        for (const ColumnMapping& column : used) {
            const Column& target = mapping.target->columns.at(column.target);
            inputs_.push_back(
                {column.source,
                 target,
                 {*mapping.source, mapping.source->columns.at(column.source), target, mapping.target->name.text()}});
        }
    }

    std::vector<bool> holdsFor(std::span<const RowView> rows) override {
        std::vector<bool> results;
        evaluateEach(
            session_, rows, 1,
            [&](std::span<const Value> row, Binding& binding) {
                std::string columns = "1 AS twintrail";
                for (const Input& input : inputs_)
                    columns += ", " + input.bind(row, binding) + " AS " + quoteName(input.column.name);
                return fmt::format("(SELECT {} FROM (SELECT {}) AS {}) AS r", test_, columns,
                                   quoteName(rows_.target().name.table));
            },
            [&](const Result& result, int column) { results.push_back(result.flag(0, column)); });
        return results;
    }

    std::optional<bool> holdsForStored(RowView identity) override {
        Binding binding;
        const std::string where = rows_.conditionFor(identity, binding);
        const Result result =
            evaluate(session_, fmt::format("SELECT {} FROM {} WHERE {} LIMIT 1", test_, rows_.table(), where),
                     binding.parameters);
        return result.rowCount() == 0 ? std::nullopt : std::optional(result.flag(0, 0));
    }

private:
    Session& session_;
    RowStatements rows_;
    std::string test_;
    std::vector<Input> inputs_;
};

} // namespace

std::unique_ptr<Calculator> calculator(Session& session, const TableSchema& source, std::span<const Formula> formulas) {
    return std::make_unique<MysqlCalculator>(session, source, formulas);
}

std::unique_ptr<Condition> condition(Session& session, const TableMapping& mapping, const std::string& sql,
                                     std::span<const ColumnMapping> used) {
    return std::make_unique<MysqlCondition>(session, mapping, sql, used);
}

std::string readLatest(Session& session, const TableMapping& mapping, RowView identity, std::size_t order) {
    TableSchema layout{.columns = std::vector(mapping.source->columns.size(), Column{.sent = false})};
    for (const ColumnMapping& column : mapping.columns)
        layout.columns.at(column.source) = mapping.target->columns.at(column.target);
    SelectedRow selected(layout);
    RowStatements rows(mapping);
    Binding binding;
    const std::string where = rows.conditionFor(identity, binding);
    std::string latest;
    session.connection().stream(fmt::format("SELECT {} FROM {} WHERE {} ORDER BY {} DESC LIMIT 1", selected.list(),
                                            rows.table(), where, quoteName(mapping.target->columns.at(order).name)),
                                binding.parameters,
                                [&](std::span<const char* const> values, const unsigned long* lengths) {
                                    latest = selected.encode(values.data(), lengths);
                                });
    return latest;
}

} // namespace twintrail::mysql
