#include "engine/connectors/mysql/source/log_reader.h"

#include "engine/connectors/mysql/binlog/event_types.h"
#include "engine/connectors/mysql/source/log_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace twintrail::mysql {
namespace {

std::uint64_t stampOfFile(const EventHeader& format) {
    return std::uint64_t{format.serverId} << 32 | format.seconds;
}

/// An event ends with its checksum, and a commit has the transaction's number before that.
std::uint64_t stampOfEvent(const EventHeader& header, std::string_view bytes) {
    return stableHash(bytes.substr(bytes.size() - sizeof(std::uint64_t))) ^ header.seconds;
}

Error replacedLog(Lsn position) {
    return logGap(fmt::format("is not the one that the position {} belongs to: it was reset, or the server was "
                              "restored or replaced.",
                              writeLsn(position)));
}

std::string fileHolding(Connection& control, Lsn lsn) {
    const std::vector<LogFile> files = listLogFiles(control);
    const auto file = std::ranges::find(files, lsn.high, &LogFile::number);
    if (file != files.end() && lsn.low >= firstEventOffset && lsn.low <= file->bytes)
        return file->name;
    if (!files.empty() && lsn.high < files.front().number) {
        throw logGap(fmt::format("no longer holds {}: it was purged, and now begins with {}.", writeLsn(lsn),
                                 files.front().name));
    }
    throw replacedLog(lsn);
}

} // namespace

LogReader::LogReader(const SourceAddress& address, Connection& control, std::uint32_t replicaId, Lsn from,
                     const LogStamp& stamp) {
    const std::string file = fileHolding(control, from);
    position_ = {from.high, stamp.eventOffset != 0 ? stamp.eventOffset : from.low};
    // The request has only four bytes for an offset.
    if (position_.low > std::numeric_limits<std::uint32_t>::max())
        position_.low = firstEventOffset;
    dump_.emplace(address, replicaId, file, static_cast<std::uint32_t>(position_.low));
    decoder_.emplace(dump_->hasChecksums());
    reach(from, stamp);
}

void LogReader::reach(Lsn from, const LogStamp& expected) {
    while (stamp_.file == 0)
        await();
    if (expected.file != 0 && expected.file != stamp_.file)
        throw replacedLog(from);
    if (from.low == firstEventOffset)
        return;
    try {
        while (position_ < from)
            await();
    } catch (const Error& error) {
        // In another log, the offset lies somewhere inside an event.
        if (error.kind() == ErrorKind::Database)
            throw replacedLog(from);
        throw;
    }
    if (position_ != from || (expected.eventOffset != 0 && expected.event != stamp_.event))
        throw replacedLog(from);
    // The last event may be a compressed transaction, which holds many.
    while (decoder_->next()) {
    }
}

const Event* LogReader::next(Deadline deadline) {
    for (;;) {
        if (const Event* event = decoder_->next())
            return event;
        const std::string_view bytes = dump_->next(deadline);
        if (bytes.empty())
            return nullptr;
        decoder_->feed(bytes);
        if (const Event* event = decoder_->next()) {
            follow(*event, bytes);
            return event;
        }
    }
}

const Event& LogReader::await() {
    for (;;) {
        if (const Event* event = next(std::chrono::steady_clock::now() + std::chrono::seconds(1)))
            return *event;
    }
}

void LogReader::follow(const Event& event, std::string_view bytes) {
    const EventHeader& header = event.header;
    if (const auto* rotate = std::get_if<RotateEvent>(&event.body)) {
        const std::uint64_t file = fileNumber(rotate->file);
        if (file < position_.high)
            throw replacedLog(position_);
        if (file > position_.high) {
            position_ = {file, firstEventOffset};
            stamp_ = {};
        }
    } else if (std::holds_alternative<FormatEvent>(event.body)) {
        // It is sent from any offset, and its bytes differ by that.
        stamp_.file = stampOfFile(header);
        if (position_.low == firstEventOffset)
            position_.low += bytes.size();
    } else if (header.endOffset != 0 && (header.flags & EventHeader::artificialFlag) == 0 &&
               !std::holds_alternative<HeartbeatEvent>(event.body)) {
        // The start of an encrypted file, too, is sent from any offset.
        if (static_cast<EventType>(header.type) == EventType::StartEncryption && header.endOffset <= position_.low)
            return;
        // A large transaction can take a file beyond what the header counts.
        position_.low += static_cast<std::uint32_t>(header.endOffset - position_.low);
        eventStart_ = {position_.high, position_.low - bytes.size()};
        stamp_.eventOffset = eventStart_.low;
        stamp_.event = stampOfEvent(header, bytes);
    }
}

} // namespace twintrail::mysql
