#include "engine/connectors/mysql/binlog/event_decoder.h"

#include "engine/connectors/mysql/binlog/compression.h"
#include "engine/connectors/mysql/binlog/gtid_events.h"
#include "engine/connectors/mysql/binlog/query_event.h"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

namespace twintrail::mysql {
namespace {

using EventBody = decltype(Event::body);

constexpr std::size_t checksumBytes = 4;
constexpr std::size_t tableIdBytes = 6;
/// The server gives a table a new id whenever it opens it anew, so old ones must be forgotten at some point.
constexpr std::size_t mostTablesKept = 16384;

EventHeader readHeader(std::string_view bytes) {
    ByteReader in(bytes);
    const EventHeader header{in.u32(), in.u8(), in.u32(), in.u32(), in.u32(), in.u16()};
    if (header.size != bytes.size())
        failDamagedLog(
            fmt::format("event {} has {} bytes and claims {}", eventName(header.type), bytes.size(), header.size));
    return header;
}

/// Gives the bytes without their checksum.
std::string_view verified(const EventHeader& header, std::string_view bytes) {
    constexpr std::size_t flagsOffset = 17;
    if (bytes.size() < EventHeader::length + checksumBytes)
        failDamagedLog(fmt::format("event {} has no room for its checksum", eventName(header.type)));
    const std::string_view content = bytes.substr(0, bytes.size() - checksumBytes);
    std::uint32_t sum = 0;
    if (static_cast<EventType>(header.type) == EventType::FormatDescription) {
        // The flag for a file in use changes after the checksum is written.
        std::string closed(content);
        closed[flagsOffset] = static_cast<char>(closed[flagsOffset] & ~1);
        sum = logChecksum(closed);
    } else {
        sum = logChecksum(content);
    }
    if (sum != littleEndian(bytes.substr(content.size())))
        failDamagedLog(fmt::format("event {}, which ends at offset {}, fails its checksum", eventName(header.type),
                                   header.endOffset));
    return content;
}

FormatEvent readFormat(ByteReader body) {
    constexpr std::size_t versionBytes = 50;
    const std::uint16_t format = body.u16();
    const std::string_view padded = body.take(versionBytes);
    FormatEvent event{.serverVersion = padded.substr(0, padded.find('\0'))};
    event.isMariaDb = event.serverVersion.find("MariaDB") != std::string_view::npos;
    body.take(4); // When the server started.
    const std::uint8_t headerLength = body.u8();
    // Room for a checksum is there in any case.
    body.take(std::max(body.rest().size(), checksumBytes + 1) - checksumBytes - 1);
    const std::uint8_t algorithm = body.u8();
    if (format != 4 || headerLength != EventHeader::length || algorithm > 1)
        throw Error(ErrorKind::Unsupported,
                    fmt::format("The binary log has format {} with headers of {} bytes and checksum method {}, which "
                                "Twintrail does not know.",
                                format, headerLength, algorithm));
    event.hasChecksums = algorithm == 1;
    return event;
}

XaPrepareEvent readXaPrepare(ByteReader body) {
    XaPrepareEvent event{.onePhase = body.u8() != 0};
    event.xa.format = body.u32();
    const std::uint32_t globalLength = body.u32();
    const std::uint32_t branchLength = body.u32();
    event.xa.global = body.take(globalLength);
    event.xa.branch = body.take(branchLength);
    return event;
}

struct RowsFormat {
    Operation operation = Operation::Insert;
    bool hasExtraData = false;
    bool compressed = false;
};

/// The types come in threes: write, update, delete.
std::optional<RowsFormat> rowsFormatOf(EventType type) {
    using enum EventType;
    if (type == PartialUpdateRows)
        return RowsFormat{Operation::Update, true, false};
    for (const EventType first : {WriteRowsV1, WriteRows, WriteRowsCompressedV1, WriteRowsCompressed}) {
        const int place = static_cast<int>(type) - static_cast<int>(first);
        if (place >= 0 && place < 3)
            return RowsFormat{place == 0   ? Operation::Insert
                              : place == 1 ? Operation::Update
                                           : Operation::Delete,
                              first == WriteRows || first == WriteRowsCompressed, first >= WriteRowsCompressedV1};
    }
    return std::nullopt;
}

} // namespace

class EventDecoder::State {
public:
    explicit State(bool checksums) : checksums_(checksums) {}

    void feed(std::string_view bytes) {
        fed_ = bytes;
        inPayload_ = false;
    }

    const Event* next() {
        if (!fed_)
            return nextOfPayload();
        std::string_view bytes = *std::exchange(fed_, std::nullopt);
        event_.header = readHeader(bytes);
        event_.fromPayload = false;
        const auto type = static_cast<EventType>(event_.header.type);
        if (type == EventType::FormatDescription)
            return adoptFormat(bytes);
        if (checksums_)
            bytes = verified(event_.header, bytes);
        bytes.remove_prefix(EventHeader::length);
        if (type == EventType::TransactionPayload) {
            payload_.start(bytes);
            inPayload_ = true;
            return nextOfPayload();
        }
        event_.body = readBody(type, ByteReader(bytes));
        return &event_;
    }

private:
    const Event* adoptFormat(std::string_view bytes) {
        const FormatEvent format = readFormat(ByteReader(bytes.substr(EventHeader::length)));
        if (format.hasChecksums)
            verified(event_.header, bytes);
        checksums_ = format.hasChecksums;
        if (std::exchange(isMariaDb_, format.isMariaDb) != format.isMariaDb)
            tables_.clear();
        event_.body = format;
        return &event_;
    }

    const Event* nextOfPayload() {
        const std::string_view bytes = inPayload_ ? payload_.next() : std::string_view();
        inPayload_ = !bytes.empty();
        if (!inPayload_)
            return nullptr;
        const std::uint32_t endOffset = event_.header.endOffset;
        event_.header = readHeader(bytes);
        event_.header.endOffset = endOffset;
        event_.fromPayload = true;
        event_.body =
            readBody(static_cast<EventType>(event_.header.type), ByteReader(bytes.substr(EventHeader::length)));
        return &event_;
    }

    EventBody readBody(EventType type, ByteReader body) {
        switch (type) {
        case EventType::TableMap:
            return TableMapEvent{mapTable(body)};
        case EventType::Query:
        case EventType::QueryCompressed:
        case EventType::ExecuteLoadQuery:
            return readQuery(type, body, buffer_);
        case EventType::Xid:
            return XidEvent{};
        case EventType::XaPrepare:
            return readXaPrepare(body);
        case EventType::MariaDbGtid:
            return readMariaDbGtid(body);
        case EventType::Gtid:
        case EventType::AnonymousGtid:
            return readMysqlGtid(body);
        case EventType::TaggedGtid:
            return readTaggedGtid(body);
        case EventType::Rotate:
            body.take(8); // The offset.
            return RotateEvent{body.rest()};
        case EventType::Heartbeat:
        case EventType::HeartbeatV2:
            return HeartbeatEvent{};
        case EventType::Incident:
            return IncidentEvent{};
        case EventType::GtidList:
        case EventType::PreviousGtids:
        case EventType::RowsQuery:
        case EventType::AnnotateRows:
        case EventType::Stop:
        case EventType::Intvar:
        case EventType::Rand:
        case EventType::UserVar:
        case EventType::BeginLoadQuery:
        case EventType::AppendBlock:
        case EventType::DeleteFile:
        case EventType::Ignorable:
        case EventType::TransactionContext:
        case EventType::ViewChange:
        case EventType::BinlogCheckpoint:
        case EventType::StartEncryption:
            return PassiveEvent{};
        default:
            if (const std::optional<RowsFormat> format = rowsFormatOf(type))
                return readRows(type, *format, body);
            return UnknownEvent{(event_.header.flags & EventHeader::ignorableFlag) != 0};
        }
    }

    const TableMapRef& mapTable(ByteReader body) {
        if (!std::exchange(inStatement_, true) && tables_.size() > mostTablesKept)
            tables_.clear();
        const std::uint64_t id = body.number(tableIdBytes);
        body.take(2);
        const std::string_view schema = body.shortText();
        body.take(1);
        const std::string_view name = body.shortText();
        body.take(1);
        TableMapRef& known = tables_[id];
        if (!known || known->description != body.rest() || known->name.table != name || known->name.schema != schema)
            known = std::make_shared<const TableMap>(
                TableMap{{std::string(schema), std::string(name)}, isMariaDb_, std::string(body.rest())});
        return known;
    }

    EventBody readRows(EventType type, const RowsFormat& format, ByteReader body) {
        const std::uint64_t id = body.number(tableIdBytes);
        const std::string_view flags = body.take(2);
        if (format.hasExtraData)
            body.take(std::uint64_t{body.u16()} - 2);
        inStatement_ = !bitAt(flags, 0);
        const auto table = tables_.find(id);
        if (table == tables_.end()) {
            // The server can end a statement with an event that has neither a table nor rows.
            body.bitmap(body.packed());
            if (body.atEnd())
                return PassiveEvent{};
            failDamagedLog(fmt::format("rows name table number {}, which no table map has described", id));
        }
        return RowsEvent{.table = table->second,
                         .operation = format.operation,
                         .checksForeignKeys = !bitAt(flags, 1),
                         .logsCascades = !isMariaDb_ && bitAt(flags, 4),
                         .hasPartialJson = type == EventType::PartialUpdateRows,
                         .compressed = format.compressed,
                         .body = body.rest()};
    }

    bool checksums_;
    bool isMariaDb_ = false;
    bool inPayload_ = false;
    bool inStatement_ = false;
    std::optional<std::string_view> fed_;
    Event event_;
    std::string buffer_;
    PayloadReader payload_;
    std::unordered_map<std::uint64_t, TableMapRef> tables_;
};

EventDecoder::EventDecoder(bool checksums) : state_(std::make_unique<State>(checksums)) {}

EventDecoder::~EventDecoder() = default;

void EventDecoder::feed(std::string_view bytes) {
    state_->feed(bytes);
}

const Event* EventDecoder::next() {
    return state_->next();
}

} // namespace twintrail::mysql
