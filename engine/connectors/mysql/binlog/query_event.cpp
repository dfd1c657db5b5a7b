#include "engine/connectors/mysql/binlog/query_event.h"

#include "engine/connectors/mysql/binlog/compression.h"

namespace twintrail::mysql {
namespace {

enum class StatusVariable : std::uint8_t {
    Flags = 0,
    SqlMode = 1,
    AutoIncrement = 3,
    Collations = 4,
    TimeZone = 5,
    Catalog = 6,
    TimeNames = 7,
    SchemaCollation = 8,
    TablesForUpdate = 9,
    BytesWritten = 10,
    Invoker = 11,
    UpdatedSchemas = 12,
    Microseconds = 13,
    ExplicitTimestamps = 16,
    MariaDbMicroseconds = 128,
};

void skipUpdatedSchemas(ByteReader& in) {
    constexpr unsigned tooManyToList = 254;
    const unsigned count = in.u8();
    for (unsigned ended = 0; count != tooManyToList && ended < count;)
        ended += in.u8() == 0 ? 1U : 0U;
}

/// A variable has no length, so an unknown one ends the reading. The servers write those that matter here first.
void readStatusVariables(ByteReader in, QueryEvent& event) {
    constexpr std::uint32_t mariaDbExplicitTimestamps = 1U << 24;
    while (!in.atEnd()) {
        switch (static_cast<StatusVariable>(in.u8())) {
        case StatusVariable::Flags:
            event.hasExplicitTimestamps = (in.u32() & mariaDbExplicitTimestamps) != 0;
            break;
        case StatusVariable::ExplicitTimestamps:
            event.hasExplicitTimestamps = in.u8() != 0;
            break;
        case StatusVariable::SqlMode:
            event.sqlMode = in.u64();
            break;
        case StatusVariable::Collations:
            event.clientCollation = in.u16();
            event.connectionCollation = in.u16();
            in.take(2); // The server's.
            break;
        case StatusVariable::TimeZone:
            event.timeZone = in.shortText();
            break;
        case StatusVariable::Microseconds:
        case StatusVariable::MariaDbMicroseconds:
            in.take(3);
            break;
        case StatusVariable::Invoker:
            in.shortText();
            [[fallthrough]];
        case StatusVariable::Catalog:
            in.shortText();
            break;
        case StatusVariable::TimeNames:
        case StatusVariable::SchemaCollation:
            in.take(2);
            break;
        case StatusVariable::AutoIncrement:
        case StatusVariable::BytesWritten:
            in.take(4);
            break;
        case StatusVariable::TablesForUpdate:
            in.take(8);
            break;
        case StatusVariable::UpdatedSchemas:
            skipUpdatedSchemas(in);
            break;
        default:
            return;
        }
    }
}

} // namespace

QueryEvent readQuery(EventType type, ByteReader body, std::string& buffer) {
    constexpr std::size_t fileFieldBytes = 13;
    QueryEvent event;
    event.threadId = body.u32();
    body.take(4); // How long it ran.
    const std::uint8_t schemaLength = body.u8();
    event.errorCode = body.u16();
    const std::uint16_t statusLength = body.u16();
    if (type == EventType::ExecuteLoadQuery)
        body.take(fileFieldBytes);
    readStatusVariables(ByteReader(body.take(statusLength)), event);
    event.schema = body.take(schemaLength);
    body.take(1);
    event.statement = type == EventType::QueryCompressed ? inflateEventPart(body.rest(), buffer) : body.rest();
    return event;
}

} // namespace twintrail::mysql
