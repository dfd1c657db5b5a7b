#include "engine/connectors/mysql/binlog/gtid_events.h"

#include <bit>

namespace twintrail::mysql {
namespace {

constexpr std::size_t uuidBytes = 16;

/// MySQL's newer integer: the trailing ones of the first byte count the bytes that follow.
std::uint64_t takeSerialNumber(ByteReader& in) {
    const std::uint8_t first = in.u8();
    const auto following = static_cast<unsigned>(std::countr_one(first));
    const std::uint64_t rest = in.number(following);
    return following == 8 ? rest : rest << (7 - following) | std::uint64_t{first} >> (following + 1);
}

} // namespace

MariaDbGtidEvent readMariaDbGtid(ByteReader body) {
    enum Flag { Standalone = 0, HasCommitId = 1, PreparesXa = 6, CompletesXa = 7 };
    enum ExtraFlag { StartsAlter = 1, RollsBackAlter = 3 };

    body.take(12); // The sequence number and the domain.
    const std::string_view flags = body.take(1);
    MariaDbGtidEvent event{.standalone = bitAt(flags, Standalone)};
    if (bitAt(flags, HasCommitId))
        body.take(8);
    if (bitAt(flags, PreparesXa) || bitAt(flags, CompletesXa)) {
        body.take(4); // The format of the XA name, whose two parts follow their two lengths.
        const std::size_t globalLength = body.u8();
        body.take(globalLength + body.u8());
    }
    if (!body.atEnd()) {
        event.startsAlter = bitAt(body.rest(), StartsAlter);
        event.rollsBackAlter = bitAt(body.rest(), RollsBackAlter);
    }
    return event;
}

MysqlGtidEvent readMysqlGtid(ByteReader body) {
    constexpr std::size_t logicalClockBytes = 17;
    constexpr std::size_t timeBytes = 7;
    constexpr std::uint64_t originalTimeFollows = std::uint64_t{1} << 55;

    body.take(1 + uuidBytes + 8); // Flags and the GTID.
    if (body.rest().size() < logicalClockBytes + timeBytes)
        return {};
    body.take(logicalClockBytes);
    return {body.number(timeBytes) & ~originalTimeFollows};
}

MysqlGtidEvent readTaggedGtid(ByteReader body) {
    enum Field : std::uint64_t { Uuid = 1, Tag = 3, CommitTime = 6, FirstUnknown = 12 };

    takeSerialNumber(body); // The format's version.
    takeSerialNumber(body); // The size.
    if (const std::uint64_t lastNeeded = takeSerialNumber(body); lastNeeded > FirstUnknown)
        throw Error(ErrorKind::Unsupported,
                    "A tagged GTID in the binary log has a field that Twintrail does not know.");
    while (!body.atEnd()) {
        const std::uint64_t field = takeSerialNumber(body);
        if (field > CommitTime)
            break;
        const std::uint64_t value = takeSerialNumber(body);
        if (field == CommitTime)
            return {value};
        if (field == Tag)
            body.take(value);
        // Each byte of it is a number.
        for (std::size_t byte = 1; field == Uuid && byte < uuidBytes; ++byte)
            takeSerialNumber(body);
    }
    return {};
}

} // namespace twintrail::mysql
