#include "engine/capture/rereader.h"

#include "engine/connectors/readable_keys.h"
#include "engine/trail/marks.h"

#include <algorithm>

namespace twintrail {
namespace {

constexpr std::size_t mostKeys = 2000;
// Rows are re-read because of their large values, so their bytes are what must be bounded.
constexpr std::size_t keysAtOnce = 20;
constexpr std::size_t mostBytes = 16U << 20;

/// Requests name rows by the key that the capture's rules chose.
TableRef withTrailsKey(const TableRef& source, const Shape& shape) {
    if (!shape.table || shape.table == source)
        return source;
    TableSchema table = *source;
    table.key.clear();
    for (const std::size_t column : shape.table->key) {
        if (const std::optional<std::size_t> origin = shape.origins[column])
            table.key.push_back(*origin);
    }
    return std::make_shared<const TableSchema>(std::move(table));
}

} // namespace

void Rereader::tend() {
    if (isBusy())
        return;
    if (const std::optional<RereadRequest> request = run_.context.link.takeReread(mostKeys)) {
        try {
            read(*request);
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::Cancelled || error.kind() == ErrorKind::Connection ||
                error.kind() == ErrorKind::Busy)
                throw;
            // As after a change of the table's key. An apply asks again for as long as it needs the rows.
            run_.context.monitor.raise({Severity::Warning, "reread " + request->table.text(),
                                        "Rows of " + request->table.text() + " could not be read again.",
                                        "If an apply goes on awaiting them, reload the table."});
            run_.context.monitor.log(error.what(), 10);
        }
        arriveAt(run_.output.position().lsn);
    }
}

void Rereader::read(const RereadRequest& request) {
    const std::unique_ptr<Snapshot> snapshot = stream_.takeSnapshot(std::span(&request.table, 1));
    const bool exists = !snapshot->tables().empty();
    source_ = exists ? snapshot->tables().front() : nullptr;
    const TableRef table =
        source_ ? withTrailsKey(source_, run_.output.shapes().shapeOf(source_)) : nameOnly(request.table);
    decltype(rows_) rows;
    std::span<const std::string> keys = request.keys;
    for (std::size_t bytes = 0; !keys.empty() && bytes < mostBytes;) {
        const std::span<const std::string> some = keys.first(std::min(keys.size(), keysAtOnce));
        keys = keys.subspan(some.size());
        for (const std::string& key : some)
            rows.emplace(key, std::string());
        if (!exists)
            continue;
        readReadableKeys(*snapshot, table, some, [&](RowView row) {
            rows[std::string(tools_.oldKey(*table, {Operation::Load, {}, row}))] = row;
            bytes += row.size();
        });
    }
    run_.context.link.requestReread({request.audience, request.table, {keys.begin(), keys.end()}});
    audience_ = request.audience;
    token_ = snapshot->token();
    horizon_ = snapshot->horizon();
    table_ = table;
    rows_ = std::move(rows);
}

void Rereader::observe(const SourceTransaction& transaction, const TableSchema& table, const RowChange& change) {
    if (table.name != table_->name || run_.source.snapshotSaw(token_, transaction))
        return;
    if (std::ranges::equal(table.columns, table_->columns, {}, &Column::name, &Column::name)) {
        replay(change);
        return;
    }
    startOver();
}

void Rereader::observeUnknownRows(const SourceTransaction& transaction, const TableName& table) {
    if (isBusy() && table == table_->name && !run_.source.snapshotSaw(token_, transaction))
        startOver();
}

void Rereader::startOver() {
    while (!rows_.empty())
        askAgain(std::string(rows_.begin()->first));
}

void Rereader::replay(const RowChange& change) {
    if (change.operation == Operation::Truncate) {
        for (auto& [key, row] : rows_)
            row.clear();
        return;
    }
    std::string older;
    if (const auto found = rows_.find(tools_.oldKey(*table_, change)); found != rows_.end())
        older.swap(found->second);
    if (change.operation == Operation::Delete)
        return;
    const auto found = rows_.find(tools_.newKey(*table_, change));
    if (found == rows_.end())
        return;
    found->second = tools_.merged(older, change.after);
    if (!tools_.gaps(*table_, found->second).empty())
        askAgain(std::string(found->first));
}

void Rereader::askAgain(const std::string& key) {
    run_.context.link.requestReread({audience_, table_->name, {key}});
    rows_.erase(key);
}

void Rereader::arriveAt(Lsn reached) {
    if (!isBusy() || reached < horizon_)
        return;
    run_.output.beginOwn(audience_);
    TrailShapes& shapes = run_.output.shapes();
    const TableRef shaped = source_ ? shapes.tableOf(source_) : nullptr;
    for (const auto& [key, row] : rows_) {
        std::string content;
        appendSized(content, key);
        if (shaped)
            content += shapes.changeOf(source_, {Operation::Load, {}, row}).after;
        run_.output.addShapedMark(marks::reread, shaped ? shaped : nameOnly(table_->name), content);
    }
    run_.output.commitOwn();
    rows_.clear();
    table_.reset();
}

} // namespace twintrail
