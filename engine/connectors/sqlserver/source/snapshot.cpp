#include "engine/connectors/sqlserver/source/snapshot.h"

#include "engine/connectors/sql/open_transaction.h"
#include "engine/connectors/sql/table_rows.h"
#include "engine/connectors/sqlserver/common/column_types.h"
#include "engine/connectors/sqlserver/common/names.h"
#include "engine/connectors/sqlserver/common/session.h"
#include "engine/connectors/sqlserver/dialect/dialect.h"
#include "engine/model/cancellation.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace twintrail::sqlserver {
namespace {

constexpr std::size_t mostReaders = 4;
constexpr int mostLockAttempts = 4;
constexpr std::uint64_t bytesForOneReader = 16U << 20;

/// A snapshot cannot be handed on, so each connection that may read has to begin its own under the locks.
class SnapshotReader {
public:
    SnapshotReader(const sql::LinkOpener& opener, const std::stop_token& stop)
        : relay_(stop, [this] { stop_.request_stop(); }), link_(opener(stop_.get_token())) {
        link_->run("SET TRANSACTION ISOLATION LEVEL SNAPSHOT");
    }

    void begin() {
        link_->begin();
        // It begins with the first read of a table.
        link_->query("SELECT COUNT(*) FROM twintrail.captures");
    }

    /// A stop request ends the connection for good.
    void use(const std::function<void(sql::Link&)>& action, const std::stop_token& stop) {
        const std::stop_callback cancel(stop, [this] { stop_.request_stop(); });
        action(*link_);
        throwIfStopped(stop);
        if (link_->query("SELECT @@TRANCOUNT").at(0).number(0) != 1)
            throw Error(ErrorKind::Busy, "The server ended a snapshot while it was being read.");
    }

private:
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> relay_;
    std::unique_ptr<sql::Link> link_;
};

/// The first column of the clustered index, if ranges of it are quick to read and hold every row.
const Column* rangeColumnOf(const TableSchema& table) {
    for (const Index& index : table.indexes) {
        if (!index.native.contains(clusteredFact) || index.columns.empty())
            continue;
        const Column& column = table.columns[table.findColumn(index.columns[0]).value()];
        if (column.type.kind == TypeKind::Integer && !column.nullable)
            return &column;
    }
    return nullptr;
}

/// A writer that waits for one of these locks may hold the next table. That one is then locked first, so the order
/// comes to be the application's own.
void lockAll(CdcLog& log, const std::vector<ObjectId>& ids, const std::map<ObjectId, ListedTable>& listed,
             std::vector<ObjectId>& contended) {
    std::vector<ObjectId> order;
    std::ranges::copy_if(ids, std::back_inserter(order), [&](ObjectId id) { return listed.contains(id); });
    for (int attempt = 1;; ++attempt) {
        std::ranges::stable_sort(order, {},
                                 [&](ObjectId id) { return std::ranges::find(contended, id) - contended.begin(); });
        auto next = order.begin();
        try {
            for (; next != order.end(); ++next)
                log.lockAgainstWriters(listed.at(*next).name);
            return;
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Busy || next == order.begin())
                throw;
            std::erase(contended, *next);
            contended.insert(contended.begin(), *next);
            if (attempt == mostLockAttempts)
                throw;
            log.control().rollback();
            log.control().begin();
        }
    }
}

class LockedSnapshot final : public Snapshot {
public:
    LockedSnapshot(CdcLog& log, std::span<const TableName> names, std::vector<ObjectId>& contended) {
        sql::Link& link = log.control();
        const std::vector<ObjectId> ids = idsOf(link, names);
        const std::map<ObjectId, TableSummary> sizes = tableSizes(link, ids);
        std::uint64_t bytes = 0;
        for (const auto& [id, size] : sizes)
            bytes += size.estimatedBytes;
        for (std::size_t count = bytes > bytesForOneReader ? mostReaders : 1; count > 0; --count)
            idle_.push_back(std::make_unique<SnapshotReader>(log.opener(), log.stop()));
        const std::map<ObjectId, ListedTable> listed = userTables(link);
        const Lsn floor = log.newest();

        sql::OpenTransaction transaction(link);
        lockAll(log, ids, listed, contended);
        for (const auto& reader : idle_)
            reader->begin();
        const std::map<ObjectId, TableRef> described = describeTables(link, ids);
        const std::string mark = log.writeMark();
        transaction.commit();

        for (const auto& [id, table] : described) {
            if (!listed.contains(id) || listed.at(id).name != table->name)
                throw Error(ErrorKind::Busy, table->name.text() + " is being renamed.");
        }
        for (const ObjectId id : ids) {
            if (const auto table = described.find(id); table != described.end()) {
                tables_.push_back(table->second);
                bytes_[table->second->name] = sizes.contains(id) ? sizes.at(id).estimatedBytes : 0;
            }
        }
        mark_ = log.awaitMark(mark, floor).lsn;
    }

    const std::vector<TableRef>& tables() const override { return tables_; }
    std::string token() const override { return writeLsn(mark_); }
    Lsn horizon() const override { return mark_; }

    std::vector<TablePart> split(const TableRef& table, std::uint64_t partBytes) override {
        const std::uint64_t bytes = bytes_[table->name];
        const std::uint64_t count = bytes / std::max<std::uint64_t>(partBytes, 1) + 1;
        const Column* column = rangeColumnOf(*table);
        if (count == 1 || column == nullptr)
            return {{table, {}, bytes}};
        const std::string name = bracketed(column->name);
        sql::Record ends;
        withReader(
            [&](sql::Link& link) {
                ends =
                    link.query(fmt::format("SELECT MIN({0}), MAX({0}) FROM {1}", name, bracketed(table->name))).at(0);
            },
            {});
        const __int128_t span = static_cast<__int128_t>(ends.number(1)) - ends.number(0);
        std::vector<TablePart> parts;
        std::string above;
        for (std::uint64_t part = 1; part < count; ++part) {
            const auto edge = static_cast<std::int64_t>(ends.number(0) + span * part / count);
            parts.push_back(
                {table, fmt::format("{}{}{} < {}", above, above.empty() ? "" : " AND ", name, edge), bytes / count});
            above = fmt::format("{} >= {}", name, edge);
        }
        parts.push_back({table, above, bytes / count});
        return parts;
    }

    void read(const TablePart& part, const RowConsumer& consume, std::stop_token stop) override {
        withReader(
            [&](sql::Link& link) { sql::TableRows(*transactSql(), link, *part.table).read(part.range, {}, consume); },
            stop);
    }

    void readByKey(const TableRef& table, std::span<const std::string> keys, const RowConsumer& consume) override {
        withReader([&](sql::Link& link) { sql::TableRows(*transactSql(), link, *table).readByKey(keys, consume); }, {});
    }

private:
    void withReader(const std::function<void(sql::Link&)>& action, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        if (!freed_.wait(lock, stop, [&] { return !idle_.empty() || failure_; }))
            throwIfStopped(stop);
        if (failure_)
            std::rethrow_exception(failure_);
        std::unique_ptr<SnapshotReader> reader = std::move(idle_.back());
        idle_.pop_back();
        lock.unlock();
        std::exception_ptr failure;
        try {
            reader->use(action, stop);
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        // An error may have ended the transaction, and the next read would then see the present.
        if (failure)
            failure_ = failure;
        idle_.push_back(std::move(reader));
        freed_.notify_all();
        if (failure)
            std::rethrow_exception(failure);
    }

    std::vector<TableRef> tables_;
    std::map<TableName, std::uint64_t> bytes_;
    Lsn mark_;
    std::mutex mutex_;
    std::condition_variable_any freed_;
    std::vector<std::unique_ptr<SnapshotReader>> idle_;
    std::exception_ptr failure_;
};

} // namespace

std::unique_ptr<Snapshot> takeLockedSnapshot(CdcLog& log, std::span<const TableName> tables,
                                             std::vector<ObjectId>& contended) {
    return std::make_unique<LockedSnapshot>(log, tables, contended);
}

std::map<ObjectId, TableSummary> tableSizes(sql::Link& link, std::span<const ObjectId> ids) {
    constexpr std::uint64_t pageBytes = 8192;
    std::map<ObjectId, TableSummary> sizes;
    for (const sql::Record& row : queryFor(link,
                                           "SELECT object_id, SUM(row_count), SUM(used_page_count) FROM "
                                           "sys.dm_db_partition_stats WHERE index_id <= 1 AND object_id IN ({}) "
                                           "GROUP BY object_id",
                                           ids)) {
        sizes[row.number(0)] = {.estimatedRows = static_cast<std::uint64_t>(row.number(1)),
                                .estimatedBytes = static_cast<std::uint64_t>(row.number(2)) * pageBytes};
    }
    return sizes;
}

} // namespace twintrail::sqlserver
