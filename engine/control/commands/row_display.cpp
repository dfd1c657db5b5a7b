#include "engine/control/commands/row_display.h"

#include "engine/control/parameters/settings.h"
#include "engine/control/parameters/suggestion.h"
#include "engine/model/row.h"
#include "engine/model/text.h"
#include "engine/trail/trail_scan.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

constexpr std::size_t mostListedBytes = 4U << 20;

QJsonValue valuesAsJson(const TableSchema& table, RowView row, const std::vector<std::size_t>& columns) {
    QJsonObject json;
    for (std::size_t part = 0; !row.empty(); ++part) {
        const Value value = takeValue(row);
        if (!value.isSent())
            continue;
        std::string text(value.tag == ValueTag::Blob ? "\\x" : value.bytes);
        if (value.tag == ValueTag::Blob)
            appendHex(text, value.bytes);
        const Column& column = table.columns.at(columns.empty() ? part : columns.at(part));
        json[QString::fromStdString(column.name)] = value.isNull() ? QJsonValue() : jsonText(text);
    }
    return json;
}

} // namespace

QJsonObject tallyAsJson(const TableTally& tally) {
    return {{"Inserts", jsonCount(tally.inserts)}, {"Updates", jsonCount(tally.updates)},
            {"Deletes", jsonCount(tally.deletes)}, {"Truncates", jsonCount(tally.truncates)},
            {"DDL", jsonCount(tally.ddl)},         {"Loaded", jsonCount(tally.loaded)}};
}

QJsonObject summaryAsJson(const TableSummary& table) {
    return {{"Schema", jsonText(table.name.schema)},
            {"Table", jsonText(table.name.table)},
            {"HasKey", table.hasKey},
            {"Rows", jsonCount(table.estimatedRows)},
            {"Bytes", jsonCount(table.estimatedBytes)}};
}

QJsonArray columnsAsJson(const TableSchema& table) {
    QJsonArray names;
    for (const Column& column : table.columns)
        names.append(jsonText(column.name));
    return names;
}

QJsonValue rowAsJson(const TableSchema& table, RowView row) {
    return row.empty() ? QJsonValue() : valuesAsJson(table, row, {});
}

QJsonValue keyAsJson(const TableSchema& table, std::string_view key) {
    return valuesAsJson(table, key, table.key);
}

std::string displayChange(const TableSchema& table, const RowChange& change) {
    std::string text = fmt::format("{} {}", operationName(change.operation), table.name.text());
    if (!change.after.empty())
        text += ": " + displayRow(table, change.after);
    if (!change.before.empty())
        text += " where " + displayRow(table, change.before);
    return text;
}

bool Page::takes(std::size_t bytes) {
    if (++total_ <= offset_ || listed_ == limit_ || bytes_ > mostListedBytes)
        return false;
    ++listed_;
    bytes_ += bytes;
    return true;
}

void Page::annotate(Reply& reply) const {
    reply.fields["TotalRows"] = static_cast<qint64>(total_);
    if (offset_ + listed_ < total_)
        reply.warnings.push_back(
            fmt::format("{} of {} rows are listed; offset={} gives the next.", listed_, total_, offset_ + listed_));
}

TransactionName transactionNamed(const Values& values, const std::string& parameter, const Values& capture) {
    const Connector& source = connectorOf(capture);
    std::string text = values.text(parameter);
    // People paste it from `LSN = [...]`.
    std::erase_if(text, [](char letter) { return std::string_view("[]\"' ").find(letter) != std::string_view::npos; });
    if (const std::optional<TransactionName> name = source.lsnFormat.parse(text))
        return *name;
    throw Error(ErrorKind::BadParameter, fmt::format("{}={} is no LSN of {}.", parameter, echo(text), source.title),
                fmt::format("Write it as status and report do, such as {}.", source.lsnFormat.write({0, 23803720})));
}

} // namespace twintrail
