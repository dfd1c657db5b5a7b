#pragma once

#include "engine/connectors/oracle/mining/miner.h"
#include "engine/model/position.h"

// What a capture keeps in the schema of its user: a row about itself, and the versions of its tables.

namespace twintrail::oracle {

struct CaptureRecord {
    Scn start = 0;     ///< Earlier positions are given up.
    Scn beat = 0;      ///< Nothing beyond it has been delivered.
    Scn confirmed = 0; ///< The trail has come at least so far.
    Scn needed = 0;    ///< Logs that end before it can go.
};

/// What a position holds beside its LSN.
struct Bookmark {
    Scn oldest = 0;          ///< As in an Edge.
    std::string incarnation; ///< The database's id and its RESETLOGS.
};

inline Lsn lsnOf(Scn scn) {
    return {0, scn};
}
std::string writeLsn(Lsn lsn);
std::optional<Lsn> readLsn(std::string_view text);
SourcePosition positionOf(Scn next, const Bookmark& bookmark);
/// None for a position that the DBA has named.
std::optional<Bookmark> bookmarkOf(const SourcePosition& position);
std::string incarnationOf(sql::Link& link);

std::vector<std::string> sourceObjectStatements();
/// Throws if a newer Twintrail made them, as do the next three.
void refuseNewerObjects(sql::Link& link);
bool hasSourceObjects(sql::Link& link);
void installSourceObjects(sql::Link& link);
void removeSourceObjects(sql::Link& link);

std::optional<CaptureRecord> readCaptureRecord(sql::Link& link, const std::string& capture);
/// It commits.
void writeCaptureRecord(sql::Link& link, const std::string& capture, const CaptureRecord& record);
std::vector<std::string> releaseStatements(const std::string& capture);

} // namespace twintrail::oracle
