#include "engine/capture/load_round.h"

#include "engine/capture/load_order.h"
#include "engine/model/cancellation.h"
#include "engine/trail/marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace twintrail {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t partBytes = 64ULL << 20;
constexpr std::uint64_t mostChunkBytes = 1ULL << 20;
/// Each load-end saves the whole state, so those of many small tables go together.
constexpr auto endInterval = 250ms;

} // namespace

LoadRound::LoadRound(const CaptureRun& run, ChangeStream& stream, Snapshot& snapshot, const std::set<TableName>& absent)
    : run_(run), stream_(stream), snapshot_(snapshot), absent_(absent), job_(run.state.jobs.front()),
      throttle_(run.settings.maxReadRate) {}

void LoadRound::run() {
    planTables();
    writeBegins();
    PartReaders readers(run_.context.runJob);
    Clock::time_point lastEnds = Clock::now();
    while (readTables_ < tables_.size()) {
        throwIfStopped(run_.stop);
        startParts(readers);
        const std::optional<RowChunk> chunk = readers.take(100ms);
        if (chunk)
            writeChunk(*chunk);
        if (!awaitingEnd_.empty() && Clock::now() - lastEnds > endInterval) {
            writeEnds();
            lastEnds = Clock::now();
        }
        if (run_.output.syncIfDue(!chunk))
            run_.output.waitForRoom();
        stream_.keepAlive();
    }
    if (!awaitingEnd_.empty())
        writeEnds();
    run_.output.sync();
}

void LoadRound::planTables() {
    std::map<TableName, std::size_t> numbers;
    for (const TableRef& schema : parentsFirst(snapshot_.tables())) {
        const auto pending = job_.pending.find(schema->name);
        if (pending == job_.pending.end())
            continue;
        Table table{.schema = schema, .load = pending->second, .parts = snapshot_.split(schema, partBytes)};
        for (const ForeignKey& key : schema->foreignKeys) {
            if (const auto parent = numbers.find(key.parent); parent != numbers.end())
                table.parents.push_back(parent->second);
        }
        numbers.emplace(schema->name, tables_.size());
        tables_.push_back(std::move(table));
        stream_.keepAlive();
    }

    Coverage& coverage = job_.covered.emplace_back(Coverage{snapshot_.token(), snapshot_.horizon(), {}});
    for (const TableName& name : absent_) {
        if (job_.pending.contains(name))
            coverage.tables.insert(name);
    }
    bytesOfEarlierRounds_ = job_.totalBytes;
    for (const auto& [name, load] : job_.pending)
        bytesOfEarlierRounds_ -= load.estimatedBytes;
}

void LoadRound::writeBegins() {
    run_.output.beginOwn(job_.audience);
    for (const Table& table : tables_) {
        std::string option(1, static_cast<char>(table.load.option));
        if (table.load.isFirst)
            option += marks::firstMerge;
        run_.output.addMark(marks::loadBegin, table.schema, option);
        job_.pending.at(table.schema->name).begun = true;
    }
    run_.output.setState(run_.state);
    run_.output.commitOwn();
    run_.output.sync();
    if (!tables_.empty())
        run_.board.showLoad(tables_.front().schema->name.text(), percent(), "Reading");
}

/// A table waits for its parents, so that a target with live foreign keys takes its rows.
void LoadRound::startParts(PartReaders& readers) {
    for (std::size_t number = 0; number < tables_.size(); ++number) {
        Table& table = tables_[number];
        if (!std::ranges::all_of(table.parents, [&](std::size_t parent) { return tables_[parent].isRead(); }))
            continue;
        for (; table.startedParts < table.parts.size(); ++partsInFlight_) {
            if (partsInFlight_ >= std::max<std::size_t>(run_.settings.loadThreads, 1))
                return;
            readers.start([this, number, part = table.parts[table.startedParts++]](
                              const auto& hand, const std::stop_token& stop) { readPart(number, part, hand, stop); });
        }
    }
}

/// On the pool.
void LoadRound::readPart(std::size_t table, const TablePart& part, const std::function<void(RowChunk)>& hand,
                         const std::stop_token& stop) {
    const CaptureSettings& settings = run_.settings;
    const std::uint64_t chunkBytes = std::min({mostChunkBytes, settings.trailMaxBytes / 8,
                                               settings.maxReadRate > 0 ? settings.maxReadRate / 4 : mostChunkBytes});
    std::string rows;
    const auto handOver = [&](bool endsPart) {
        throttle_.spend(rows.size(), stop);
        hand({table, std::exchange(rows, {}), endsPart});
    };
    const auto collect = [&](RowView row) {
        if (!rows.empty() && rows.size() + row.size() > chunkBytes) {
            handOver(false);
            rows.reserve(chunkBytes + 16);
        }
        appendSized(rows, row);
    };
    snapshot_.read(part, collect, stop);
    handOver(true);
}

void LoadRound::writeChunk(const RowChunk& chunk) {
    Table& table = tables_[chunk.table];
    if (!chunk.rows.empty()) {
        std::string progress;
        appendVarint(progress, static_cast<std::uint64_t>(percent() * 10));
        run_.output.beginOwn(job_.audience);
        run_.output.addMark(marks::loadProgress, table.schema, progress);
        for (std::string_view rows = chunk.rows; !rows.empty(); ++table.rows)
            run_.output.add(table.schema, {Operation::Load, {}, takeSized(rows)});
        run_.output.commitOwn();
    }
    if (chunk.endsPart) {
        --partsInFlight_;
        ++table.readParts;
    }
    if (table.isRead()) {
        ++readTables_;
        awaitingEnd_.push_back(table.schema);
        run_.context.monitor.log(fmt::format("Read {} rows of {}.", table.rows, table.schema->name.text()));
    }
    run_.board.showLoad(table.schema->name.text(), percent(), "Reading");
}

void LoadRound::writeEnds() {
    const std::string copiedUntil = marks::encodeLsn(run_.source.markPresent(run_.settings.instance));
    run_.output.beginOwn(job_.audience);
    for (const TableRef& table : awaitingEnd_) {
        run_.output.addMark(marks::loadEnd, table, copiedUntil);
        run_.output.countLoadedTable();
        job_.pending.erase(table->name);
        job_.covered.back().tables.insert(table->name);
        if (!table->foreignKeys.empty())
            job_.unlinked.insert(table->name);
    }
    run_.output.setState(run_.state);
    run_.output.commitOwn();
    awaitingEnd_.clear();
}

double LoadRound::Table::share() const {
    const double byParts = static_cast<double>(readParts) / static_cast<double>(parts.size());
    const double byRows =
        load.estimatedRows == 0 ? 0 : static_cast<double>(rows) / static_cast<double>(load.estimatedRows);
    return std::max(byParts, std::min(byRows, 0.99));
}

double LoadRound::percent() const {
    auto bytes = static_cast<double>(bytesOfEarlierRounds_);
    for (const Table& table : tables_)
        bytes += table.share() * static_cast<double>(table.load.estimatedBytes);
    return 100 * bytes / static_cast<double>(job_.totalBytes);
}

} // namespace twintrail
