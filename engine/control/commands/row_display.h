#pragma once

#include "engine/control/command_table.h"
#include "engine/model/change.h"

namespace twintrail {

struct TableSummary;
struct TableTally;

/// `Inserts`, `Updates`, `Deletes`, `Truncates`, `DDL` and `Loaded`.
QJsonObject tallyAsJson(const TableTally& tally);
/// `Schema`, `Table`, `HasKey`, and the estimates `Rows` and `Bytes`.
QJsonObject summaryAsJson(const TableSummary& table);
/// Their names in order, which the objects of rowAsJson() do not keep.
QJsonArray columnsAsJson(const TableSchema& table);

/// By column name: text, null for NULL, `\x` and hex for bytes. A value that was not sent is left out.
QJsonValue rowAsJson(const TableSchema& table, RowView row);

/// By column name, likewise; `key` is an encoded row of only the key's values.
QJsonValue keyAsJson(const TableSchema& table, std::string_view key);

/// One line, such as `UPDATE public.orders: id = 7, note = 'x'`.
std::string displayChange(const TableSchema& table, const RowChange& change);

/// Picks the rows of a long list that `offset` and `limit` ask for, and no more bytes than an answer can hold.
class Page {
public:
    explicit Page(const Values& values)
        : offset_(static_cast<std::uint64_t>(values.number("offset"))),
          limit_(static_cast<std::uint64_t>(values.number("limit"))) {}

    /// Counts the next row, and tells whether it is listed.
    bool takes(std::size_t bytes);
    std::uint64_t total() const { return total_; }
    /// Adds `TotalRows`, and a warning if rows follow those listed.
    void annotate(Reply& reply) const;

private:
    std::uint64_t offset_;
    std::uint64_t limit_;
    std::uint64_t total_ = 0;
    std::uint64_t listed_ = 0;
    std::size_t bytes_ = 0;
};

/// Throws Error(BadParameter) unless the parameter is an LSN as this source writes them.
TransactionName transactionNamed(const Values& values, const std::string& parameter, const Values& capture);

} // namespace twintrail
