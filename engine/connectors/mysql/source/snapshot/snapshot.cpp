#include "engine/connectors/mysql/source/snapshot/snapshot.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/reader/key_lookup.h"
#include "engine/connectors/mysql/source/log_files.h"
#include "engine/connectors/mysql/source/log_position.h"
#include "engine/connectors/mysql/source/snapshot/key_ranges.h"
#include "engine/connectors/mysql/source/snapshot/lock_holders.h"
#include "engine/connectors/mysql/source/snapshot/read_views.h"
#include "engine/connectors/mysql/source/snapshot/row_spool.h"
#include "engine/connectors/mysql/values/selected_column.h"
#include "engine/model/cancellation.h"
#include "engine/model/row.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <set>

namespace twintrail::mysql {
namespace {

void selectRows(Connection& connection, const TableSchema& table, const std::string& range,
                const RowConsumer& consume) {
    SelectedRow row(table);
    connection.stream(
        fmt::format("SELECT {} FROM {}{}{}", row.list(), quoteName(table.name), range.empty() ? "" : " WHERE ", range),
        [&](std::span<const char* const> values, const unsigned long* lengths) {
            consume(row.encode(values.data(), lengths));
        });
}

class ViewSnapshot : public Snapshot {
public:
    ViewSnapshot(ReadViews views, std::vector<TableRef> tables, StorageByTable storage)
        : tables_(std::move(tables)), storage_(std::move(storage)), lsn_(views.lsn), idle_(std::move(views.readers)),
          readerCount_(idle_.size()) {
        // At full speed, so that their writers do not wait for the trail or a target.
        for (const TableRef& table : tables_) {
            if (storage_.at(table->name).hasSnapshots)
                continue;
            RowSpool& spool = spool_ ? *spool_ : spool_.emplace();
            const std::uint64_t begin = spool.end();
            selectRows(*views.holder, *table, {}, [&](RowView row) { spool.add(row); });
            spooled_[table->name] = {begin, spool.end()};
        }
    }

    const std::vector<TableRef>& tables() const override { return tables_; }
    std::string token() const override { return writeLsn(lsn_); }
    Lsn horizon() const override { return lsn_; }

    std::vector<TablePart> split(const TableRef& table, std::uint64_t partBytes) override {
        const TableStorage& storage = storage_.at(table->name);
        std::vector<std::string> ranges(1);
        if (storage.hasSnapshots)
            withReader({}, [&](Connection& reader) { ranges = keyRanges(reader, *table, storage, partBytes); });
        std::vector<TablePart> parts;
        parts.reserve(ranges.size());
        for (std::string& range : ranges)
            parts.push_back({table, std::move(range), storage.bytes / ranges.size()});
        return parts;
    }

    void read(const TablePart& part, const RowConsumer& consume, std::stop_token stop) override {
        const RowConsumer unlessStopped = [&](RowView row) {
            throwIfStopped(stop);
            consume(row);
        };
        if (const auto spooled = spooled_.find(part.table->name); spooled != spooled_.end())
            spool_->read(spooled->second, unlessStopped);
        else
            withReader(stop, [&](Connection& reader) { selectRows(reader, *part.table, part.range, unlessStopped); });
    }

    void readByKey(const TableRef& table, std::span<const std::string> keys, const RowConsumer& consume) override {
        const auto spooled = spooled_.find(table->name);
        if (spooled == spooled_.end()) {
            withReader({}, [&](Connection& reader) { lookUpKeys(reader, *table, keys, consume); });
            return;
        }
        const std::set<std::string_view> wanted(keys.begin(), keys.end());
        RowTools tools;
        spool_->read(spooled->second, [&](RowView row) {
            if (wanted.contains(tools.oldKey(*table, {Operation::Load, {}, row})))
                consume(row);
        });
    }

private:
    /// A reader that fails is given up, as it may be in the middle of a result.
    void withReader(const std::stop_token& stop, const std::function<void(Connection&)>& use) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop, [this] { return !idle_.empty() || readerCount_ == 0; });
        throwIfStopped(stop);
        if (idle_.empty())
            throw Error(ErrorKind::Connection, "The snapshot has lost its connections to the source.");
        std::unique_ptr<Connection> reader = std::move(idle_.back());
        idle_.pop_back();
        lock.unlock();
        try {
            reader->alsoStopOn(stop);
            use(*reader);
            reader->alsoStopOn({});
        } catch (...) {
            lock.lock();
            --readerCount_;
            changed_.notify_all();
            throw;
        }
        lock.lock();
        idle_.push_back(std::move(reader));
        changed_.notify_all();
    }

    std::vector<TableRef> tables_;
    StorageByTable storage_;
    Lsn lsn_;
    std::optional<RowSpool> spool_;
    std::map<TableName, RowSpool::Stretch> spooled_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<std::unique_ptr<Connection>> idle_;
    std::size_t readerCount_;
};

/// Null if tables came or went meanwhile.
std::unique_ptr<Snapshot> trySnapshot(const SourceAddress& address, Connection& control,
                                      std::span<const TableName> names, Lsn delivered) {
    std::unique_ptr<Connection> first = connectToSource(address, 1);
    if (!first->isMariaDb())
        first->run("SET SESSION information_schema_stats_expiry = 0");
    StorageByTable storage = readStorage(*first, names);
    // The drop or rename of one that is missing must lie before the snapshot's position.
    for (const TableName& name : names) {
        if (!storage.contains(name) && !outlastDdl(control, name))
            throw lockedOut(control, std::span(&name, 1));
    }
    ReadViews views;
    try {
        views = storage.empty() ? ReadViews{.lsn = endOfLog(control)}
                                : openReadViews(address, control, std::move(first), storage, delivered);
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::MissingTable)
            return nullptr;
        throw;
    }
    std::vector<TableRef> tables = describeForCapture(control, names);
    const auto isAsFound = [&](const TableRef& table) {
        const auto found = storage.find(table->name);
        return found != storage.end() && found->second.engine == fact::get(table->native, fact::engine);
    };
    if (!std::ranges::all_of(tables, isAsFound))
        return nullptr;
    return std::make_unique<ViewSnapshot>(std::move(views), std::move(tables), std::move(storage));
}

} // namespace

std::unique_ptr<Snapshot> openSnapshot(const SourceAddress& address, Connection& control,
                                       std::span<const TableName> tables, Lsn delivered) {
    constexpr int mostAttempts = 5;
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        if (std::unique_ptr<Snapshot> snapshot = trySnapshot(address, control, tables, delivered))
            return snapshot;
    }
    throw Error(ErrorKind::Busy, "Tables keep being created and dropped while a snapshot of them is taken.");
}

} // namespace twintrail::mysql
