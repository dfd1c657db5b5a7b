#include "engine/connectors/mysql/values/selected_column.h"

#include "engine/connectors/mysql/values/number_text.h"
#include "engine/connectors/mysql/values/spelling.h"
#include "engine/connectors/stored_form.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <array>

namespace twintrail::mysql {
namespace {

// No UTF-8 begins with these.
constexpr char storedFormMark = '\xff';
constexpr char tooLongMark = '\xfe';

std::string_view withoutZeroFill(std::string_view number) {
    while (number.size() > 1 && number[0] == '0' && number[1] != '.')
        number.remove_prefix(1);
    return number;
}

double selectedDouble(std::string_view text) {
    const std::optional<double> number = numberIn<double>(text);
    if (!number)
        throw Error(ErrorKind::Database,
                    fmt::format("The server sent {} for a floating-point number.", displayValue(Value::text(text))));
    return *number;
}

} // namespace

SelectedColumn::SelectedColumn(const Column& column) {
    const ColumnType& type = column.type;
    const std::string native = lowercase(type.native);
    const std::string name = native.substr(0, native.find_first_of("( "));
    if (name == "bit")
        form_ = Form::Bits;
    else if (name == "vector")
        form_ = Form::Vector;
    else if (type.kind == TypeKind::Binary)
        form_ = Form::Blob;
    else if (name == "year")
        form_ = Form::Year;
    else if (name.ends_with("int") || name == "decimal")
        form_ = Form::Number;
    else if (name == "float")
        form_ = Form::Float;
    else if (name == "double")
        form_ = Form::Double;
    else if (name == "time" || name == "datetime")
        form_ = Form::Fraction;
    else if (name == "timestamp")
        form_ = Form::Instant;
    if (!canHoldStoredForm(column))
        return;
    form_ = Form::MarkedText;
    name_ = column.name;
    lossySet_ = lossyCharacterSet(column);
    if (const std::optional<std::size_t> empty = emptyLabelOf(type))
        numberTest_ = name == "enum" ? "= 0" : fmt::format(">> {} & 1", *empty);
    isBytes_ = column.native.contains("characterSet") && column.native.at("characterSet") == "binary";
}

/// Beyond max_allowed_packet, CONCAT() gives NULL.
std::string SelectedColumn::markedText(std::string_view reference) const {
    const std::string unicode = isBytes_ ? std::string(reference) : fmt::format("CONVERT({} USING utf8mb4)", reference);
    std::string sql = fmt::format("CONVERT({} USING binary)", unicode);
    if (!lossySet_.empty()) {
        sql = fmt::format(
            "IF({0} IS NULL OR CONVERT(CONVERT({1} USING {2}) USING binary) = CONVERT({0} USING binary), {3}, "
            "COALESCE(CONCAT(x'ff', CONVERT({0} USING binary)), x'fe'))",
            reference, unicode, twintrail::quoted(lossySet_, '`'), sql);
    }
    if (numberTest_.empty())
        return sql;
    return fmt::format("IF(CAST({0} AS UNSIGNED) {1}, CONCAT(x'ff', CAST({0} AS UNSIGNED)), {2})", reference,
                       numberTest_, sql);
}

std::string SelectedColumn::expression(std::string_view reference) const {
    switch (form_) {
    case Form::MarkedText:
        return markedText(reference);
    case Form::Vector: // The client library does not know the type.
        return fmt::format("CAST({} AS BINARY)", reference);
    case Form::Bits:
        return fmt::format("CAST({} AS UNSIGNED)", reference);
    case Form::Year:
        // MariaDB still has YEAR(2), which prints without its century.
        return fmt::format("IF(LENGTH({0}) = 2, IF(YEAR({0}) = 1900, 0, YEAR({0})), {0} + 0)", reference);
    case Form::Float:
    case Form::Double:
        // The column itself is printed with six digits, or with those of its type; a product has all, unless
        // MySQL converts it to a string. MariaDB prints -0 as 0, and alone reads the comment.
        return fmt::format("IF({0} = 0 AND ATAN2({0}, -1) < 0, COALESCE(/*M! '-0', */ {0} * 1e0), {0} * 1e0)",
                           reference);
    default:
        return std::string(reference);
    }
}

void SelectedColumn::append(std::string& row, const char* data, std::size_t size) const {
    if (data == nullptr) {
        appendValue(row, Value::null());
        return;
    }
    std::string_view text(data, size);
    std::array<char, longestSpelling> buffer;
    switch (form_) {
    case Form::MarkedText:
        if (text.starts_with(storedFormMark))
            return appendValue(row, Value::blob(text.substr(1)));
        if (text.starts_with(tooLongMark))
            throw Error(ErrorKind::Database,
                        fmt::format("A value of column {} is too long for the server to send exactly.", name_),
                        "Raise the limit with SET GLOBAL max_allowed_packet.");
        break;
    case Form::Text:
    case Form::Blob:
    case Form::Vector:
        break;
    case Form::Number:
    case Form::Bits:
    case Form::Year:
        text = withoutZeroFill(text);
        break;
    case Form::Float:
        text = {buffer.data(), spellFloat(buffer.data(), static_cast<float>(selectedDouble(text)))};
        break;
    case Form::Double:
        text = {buffer.data(), spellDouble(buffer.data(), selectedDouble(text))};
        break;
    case Form::Fraction:
        text = withShortestFraction(text);
        break;
    case Form::Instant:
        text = withShortestFraction(text);
        appendVarint(row, (text.size() + 3) << valueTagBits | static_cast<std::uint8_t>(ValueTag::Text));
        row.append(text).append("+00");
        return;
    }
    appendValue(row, {form_ == Form::Blob || form_ == Form::Vector ? ValueTag::Blob : ValueTag::Text, text});
}

SelectedRow::SelectedRow(const TableSchema& table) {
    std::vector<std::string> expressions;
    for (const Column& column : table.columns) {
        std::optional<SelectedColumn>& selected = columns_.emplace_back();
        if (column.sent)
            expressions.push_back(selected.emplace(column).expression(twintrail::quoted(column.name, '`')));
    }
    list_ = expressions.empty() ? "1" : joined(expressions);
}

RowView SelectedRow::encode(const char* const* values, const unsigned long* lengths) {
    row_.clear();
    for (const std::optional<SelectedColumn>& column : columns_) {
        if (column)
            column->append(row_, *values++, *lengths++);
        else
            appendValue(row_, Value::notSent());
    }
    return row_;
}

} // namespace twintrail::mysql
