#include "engine/connectors/postgres/source/snapshot.h"

#include "engine/connectors/postgres/common/catalogue.h"
#include "engine/connectors/postgres/source/key_search.h"
#include "engine/connectors/postgres/source/lock_holders.h"
#include "engine/connectors/postgres/source/slot.h"
#include "engine/connectors/postgres/source/source_tables.h"
#include "engine/connectors/postgres/source/table_copy.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

namespace twintrail::postgres {
namespace {

using namespace std::chrono_literals;

constexpr const char* applicationName = "twintrail load";
constexpr auto longestSilence = 10min;

class ExportedSnapshot : public Snapshot {
public:
    ExportedSnapshot(const SourceAddress& address, Connection& control, std::span<const TableName> tables)
        : address_(address), holder_(connectToSource(address, applicationName)) {
        // The locks come first: a snapshot sees no rows in a table that was rewritten after it.
        const std::vector<TableName> locked = lockExisting(control, tables);
        const Result exported = holder_->run("SELECT pg_export_snapshot(), pg_current_snapshot()");
        exportedName_ = exported.text(0, 0);
        token_ = exported.text(0, 1);
        horizon_ = markLog(control);
        for (const TableFacts& table : inspectTables(*holder_, locked))
            facts_[table.name] = table;
        tables_ = describeTables(*holder_, locked);
    }

    const std::vector<TableRef>& tables() const override { return tables_; }
    std::string token() const override { return token_; }
    Lsn horizon() const override { return horizon_; }

    std::vector<TablePart> split(const TableRef& table, std::uint64_t partBytes) override {
        const std::scoped_lock lock(holderMutex_);
        const Result leaves = holder_->query(withMembers("ARRAY[$1::oid]") + R"(
            SELECT c.oid::regclass, pg_relation_size(c.oid), current_setting('block_size')
            FROM member m JOIN pg_class c ON c.oid = m.oid WHERE c.relkind <> 'p' ORDER BY c.oid)",
                                             {factsOf(*table).oid});
        std::vector<TablePart> parts;
        for (int row = 0; row < leaves.rowCount(); ++row) {
            const auto bytes = static_cast<std::uint64_t>(leaves.number(row, 1));
            const auto blockBytes = static_cast<std::uint64_t>(leaves.number(row, 2));
            const std::uint64_t count = partCount(bytes, std::max(partBytes, blockBytes));
            for (std::uint64_t part = 0; part < count; ++part)
                parts.push_back({table, "ONLY " + leaves.text(row, 0) + blockRange(bytes / blockBytes, part, count),
                                 bytes / count});
        }
        if (parts.empty())
            parts.push_back({table, "ONLY " + quoteName(table->name)});
        return parts;
    }

    void read(const TablePart& part, const RowConsumer& consume, std::stop_token stop) override {
        withReader(*part.table, stop, [&](Connection& reader) {
            receiveRows(reader, copySql(*part.table, part.range), *part.table, consume, longestSilence);
        });
    }

    void readByKey(const TableRef& table, std::span<const std::string> keys, const RowConsumer& consume) override {
        withReader(*table, {}, [&](Connection& reader) {
            copyRowsByKey(reader, *table, findKeyAccess(reader, *table), keys, consume, longestSilence);
        });
    }

private:
    std::uint64_t partCount(std::uint64_t bytes, std::uint64_t partBytes) const {
        // Before version 14 every range scans the whole table, and only the output is shared out.
        constexpr std::uint64_t mostFullScans = 4;
        const std::uint64_t count = bytes == 0 ? 1 : (bytes - 1) / partBytes + 1;
        return holder_->serverVersion() < 140000 ? std::min(count, mostFullScans) : count;
    }

    static std::string blockRange(std::uint64_t blocks, std::uint64_t part, std::uint64_t count) {
        if (count == 1)
            return {};
        return fmt::format(" WHERE ctid >= '({},0)' AND ctid < '({},0)'", blocks * part / count,
                           blocks * (part + 1) / count);
    }

    /// Leaves the holder in a transaction that has no snapshot yet.
    std::vector<TableName> lockExisting(Connection& control, std::span<const TableName> tables) {
        constexpr int attempts = 3;
        for (int attempt = 1;; ++attempt) {
            const std::vector<TableFacts> existing = inspectTables(control, tables);
            std::vector<TableName> names;
            std::string sql(beginReading);
            for (const TableFacts& table : existing) {
                names.push_back(table.name);
                sql += fmt::format("; LOCK TABLE {} IN ACCESS SHARE MODE", table.reference());
            }
            try {
                // Shorter than the default deadlock_timeout, so that a deadlock ends our statement and not another's.
                holder_->run("SET lock_timeout = '500ms'");
                holder_->run(sql);
                return names;
            } catch (const ServerError& error) {
                const bool busy = error.kind() == ErrorKind::Busy;
                if (busy && attempt == attempts)
                    throw tablesAreLocked(control, oidArray(existing), true);
                if (!busy && error.kind() != ErrorKind::MissingTable)
                    throw;
                if (attempt == attempts)
                    throw Error(ErrorKind::Busy, "Tables keep being renamed or dropped while a load begins.");
            }
            holder_->run("ROLLBACK");
        }
    }

    const TableFacts& factsOf(const TableSchema& table) const {
        const auto found = facts_.find(table.name);
        if (found == facts_.end())
            throw Error(ErrorKind::Internal, fmt::format("Table {} is not in this snapshot.", table.name.text()));
        return found->second;
    }

    /// A reader that fails is closed; the others serve the next part.
    void withReader(const TableSchema& table, const std::stop_token& stop,
                    const std::function<void(Connection&)>& work) {
        const TableFacts& facts = factsOf(table);
        if (facts.hiddenByPolicy)
            throw Error(ErrorKind::Permission,
                        fmt::format("Row security can hide rows of table {}.", table.name.text()),
                        "Give the capture's user the BYPASSRLS attribute.");
        std::stop_source either;
        const auto giveUp = [&] { either.request_stop(); };
        const std::stop_callback onPartStop(stop, giveUp);
        const std::stop_callback onSourceStop(address_.stop, giveUp);
        std::unique_ptr<Connection> reader = takeReader(either.get_token());
        try {
            work(*reader);
        } catch (const ServerError& error) {
            if (error.sqlState() != "55P03") // lock_not_available: queued behind someone who waits for the holder
                throw;
            reader->run("ROLLBACK");
            throw tablesAreLocked(*reader, oidArray({&facts, 1}), true);
        }
        reader->throwIfCancelled();
        const std::scoped_lock lock(readersMutex_);
        idleReaders_.push_back(std::move(reader));
    }

    std::unique_ptr<Connection> takeReader(const std::stop_token& stop) {
        std::unique_lock lock(readersMutex_);
        if (idleReaders_.empty()) {
            lock.unlock();
            return connectReader(stop);
        }
        std::unique_ptr<Connection> reader = std::move(idleReaders_.back());
        idleReaders_.pop_back();
        reader->alsoStopOn(stop);
        return reader;
    }

    std::unique_ptr<Connection> connectReader(const std::stop_token& stop) const {
        auto reader = connectToSource({address_.settings, stop, address_.capture}, applicationName);
        reader->run(fmt::format("{}; SET TRANSACTION SNAPSHOT {}", beginReading, quoteLiteral(exportedName_)));
        return reader;
    }

    SourceAddress address_;
    std::mutex holderMutex_;
    std::unique_ptr<Connection> holder_; ///< Its transaction keeps the locks and the snapshot.
    std::string exportedName_;
    std::string token_;
    Lsn horizon_;
    std::map<TableName, TableFacts> facts_;
    std::vector<TableRef> tables_;
    std::mutex readersMutex_;
    std::vector<std::unique_ptr<Connection>> idleReaders_;
};

} // namespace

std::unique_ptr<Snapshot> exportSnapshot(const SourceAddress& address, Connection& control,
                                         std::span<const TableName> tables) {
    return std::make_unique<ExportedSnapshot>(address, control, tables);
}

} // namespace twintrail::postgres
