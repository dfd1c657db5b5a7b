#pragma once

#include "engine/model/change.h"

#include <variant>

namespace twintrail::mysql {

struct EventHeader {
    static constexpr std::size_t length = 19;
    static constexpr std::uint16_t artificialFlag = 0x20;
    static constexpr std::uint16_t ignorableFlag = 0x80;

    std::uint32_t seconds = 0; ///< Since 1970, at the start of the statement.
    std::uint8_t type = 0;
    std::uint32_t serverId = 0;
    std::uint32_t size = 0;
    /// Where the event ends in its file, modulo 2^32. Zero in one that the server made up for this reader, and in some
    /// of MariaDB 11.4 and later within a transaction. Events out of a payload have the payload's.
    std::uint32_t endOffset = 0;
    std::uint16_t flags = 0;
};

struct FormatEvent {
    std::string_view serverVersion;
    bool isMariaDb = false;
    bool hasChecksums = false;
};

/// Names the file of the next event.
struct RotateEvent {
    std::string_view file;
};

/// The server has nothing to send. It is not in the log, whatever its header says.
struct HeartbeatEvent {};

/// The name of an XA transaction.
struct XaName {
    std::uint32_t format = 0;
    std::string_view global;
    std::string_view branch;
};

/// Opens a group of events on MariaDB, in place of BEGIN or XA START.
struct MariaDbGtidEvent {
    bool standalone = false; ///< One statement follows, and no commit.
    /// With binlog_alter_two_phase an ALTER is logged twice. These two did not change the table.
    bool startsAlter = false;
    bool rollsBackAlter = false;
};

/// Precedes each group of events on MySQL.
struct MysqlGtidEvent {
    std::uint64_t commitMicroseconds = 0; ///< Since 1970, on this server; zero if it is not logged.
};

/// BEGIN, COMMIT, ROLLBACK, SAVEPOINT, XA, DDL, or a change in statement format.
struct QueryEvent {
    static constexpr std::uint64_t ansiQuotesMode = 1U << 2;
    static constexpr std::uint64_t noBackslashEscapesMode = 1U << 20;

    std::string_view schema;    ///< The session's default; UTF-8.
    std::string_view statement; ///< In the character set of `clientCollation`; see CharacterSets::toUtf8().
    std::uint32_t threadId = 0;
    std::uint16_t errorCode = 0;
    std::uint64_t sqlMode = 0;
    std::uint32_t clientCollation = 0; ///< Zero if it is not logged, like the next.
    std::uint32_t connectionCollation = 0;
    std::string_view timeZone;
    bool hasExplicitTimestamps = false; ///< explicit_defaults_for_timestamp; false too if it is not logged.
};

/// A commit.
struct XidEvent {};

/// Ends the group that holds the rows of an XA transaction.
struct XaPrepareEvent {
    bool onePhase = false; ///< It is committed with this.
    XaName xa;
};

/// A table as the log describes it. See readLayout().
struct TableMap {
    TableName name;
    bool fromMariaDb = false;
    std::string description; ///< Unparsed, so that a table that nobody wants costs nothing. Equal for equal layouts.
};

using TableMapRef = std::shared_ptr<const TableMap>;

struct TableMapEvent {
    TableMapRef table; ///< The same object as before while its number, name and description stay, with rare exceptions.
};

/// Rows of one table, which stay unparsed and packed unless a RowDecoder is given them.
struct RowsEvent {
    TableMapRef table;
    Operation operation = Operation::Insert;
    bool checksForeignKeys = true; ///< False: no cascade ran.
    bool logsCascades = false;     ///< The rows that its cascades change are logged too, as by MySQL 9.6 and later.
    bool hasPartialJson = false;
    bool compressed = false;
    std::string_view body;
};

/// The server says that changes are missing from the log here.
struct IncidentEvent {};

/// Known, and changes nothing by itself: a stop, a checkpoint, the GTIDs of earlier files, the statement behind some
/// rows, or variables and file blocks for a QueryEvent.
struct PassiveEvent {};

/// See eventName().
struct UnknownEvent {
    bool ignorable = false; ///< The server marks it as safe to pass over.
};

/// Its views point into the bytes that were fed or into the decoder.
struct Event {
    EventHeader header;
    bool fromPayload = false; ///< Out of a compressed transaction of MySQL.
    std::variant<UnknownEvent, PassiveEvent, FormatEvent, RotateEvent, HeartbeatEvent, MariaDbGtidEvent, MysqlGtidEvent,
                 QueryEvent, XidEvent, XaPrepareEvent, TableMapEvent, RowsEvent, IncidentEvent>
        body;
};

/// `Write_rows (30)`, or `Unknown (99)`.
std::string eventName(std::uint8_t type);

} // namespace twintrail::mysql
