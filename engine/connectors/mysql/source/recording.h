#pragma once

#include "engine/connectors/mysql/source/capture_record.h"
#include "engine/connectors/mysql/source/table_history.h"
#include "engine/connectors/source.h"

namespace twintrail::mysql {

/// Tables as the catalogue has them at one place of the log.
struct DescribedTables {
    std::vector<TableRef> tables;
    Lsn lsn;
};

DescribedTables describeAtPresent(Connection& control, std::span<const TableName> names);

/// Which tables one capture records. The server logs them all, so this only decides what the stream delivers.
class Recording {
public:
    Recording(Connection& control, std::string capture);

    void watch(const TableSelection& masks) { watched_ = masks; }
    Tracking track(std::span<const TableName> tables);
    Lsn startAtPresent();
    /// Throws Error(SourceGap) if the history does not reach back to it.
    void requireKnown(Lsn lsn);

    // For the stream.

    TableHistory& history() { return history_; }
    bool announcesDdl() const { return watched_.has_value(); }
    /// Whether a table that gets this name at `lsn` is to be recorded.
    bool takesOn(const TableName& name, Lsn lsn) const;
    void noteReached(Lsn lsn) { reached_ = lsn; }
    void confirm(Lsn lsn);
    Lsn confirmed() const { return confirmed_; }

private:
    /// A name about which the catalogue and the history differ.
    struct Doubt {
        Lsn lastChange; ///< Of the history. Any newer one begins the doubt anew.
        Lsn limit;      ///< By here the log must have told why.
    };
    using Doubts = std::map<TableName, Doubt>;

    bool logMayTell(const TableName& name, Doubts& doubts);
    void storeWatchedMasks();

    Connection& control_;
    std::string capture_;
    std::optional<CaptureRecord> record_;
    TableHistory history_;
    std::optional<TableSelection> watched_;
    Doubts doubts_;
    Lsn reached_;
    Lsn confirmed_;
    std::chrono::steady_clock::time_point nextStore_;
};

} // namespace twintrail::mysql
