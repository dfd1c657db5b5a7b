#pragma once

#include "engine/model/load_request.h"
#include "engine/model/position.h"

#include <map>
#include <set>

namespace twintrail {

struct PendingLoad {
    LoadOption option = LoadOption::Create;
    /// Its changes are left out until the load, because the target has no rows yet that they could fit.
    bool hidden = false;
    bool byMask = false;  ///< Only `loadinclude` asks for it.
    bool byDdl = false;   ///< The stream's DDL asks for it, so it is meant for no later table of its name.
    bool isFirst = false; ///< A merge in place of a first load: the rows that it meets came from elsewhere.
    bool begun = false;   ///< The trail has a load-begin for it, and no end.
    std::uint64_t estimatedBytes = 0;
    std::uint64_t estimatedRows = 0;

    void mergeAsFirst() {
        option = LoadOption::Merge;
        isFirst = true;
    }
};

/// Loaded tables whose snapshot saw transactions that the stream may still bring.
struct Coverage {
    std::string token;
    Lsn horizon;
    std::set<TableName> tables;
};

struct LoadJob {
    std::string audience;
    std::map<TableName, PendingLoad> pending;
    std::vector<Coverage> covered;
    std::set<TableName> unlinked; ///< Loaded, and with foreign keys.
    std::uint64_t totalBytes = 0;
};

/// Names and types.
using ColumnList = std::vector<std::pair<std::string, std::string>>;

ColumnList columnsOf(const TableSchema& table);

/// What a capture remembers. It commits in the trail together with the rows that it speaks of.
struct CaptureState {
    int version = 1;
    /// The masks of the last look at the source; a table that they match and `generations` lacks is newly created.
    std::string dmlInclude;
    std::string dmlExclude;
    /// Each table that was ever captured; empty while it is not.
    std::map<TableName, std::string> generations;
    std::map<TableName, LoadOption> loaded;  ///< Those that `loadinclude` has had loaded, or is having.
    std::map<TableName, ColumnList> columns; ///< For `ddlinclude`, where the source announces no DDL.
    std::vector<LoadJob> jobs;               ///< Worked off in order.
    std::vector<std::string> requests;       ///< The ids of the latest LoadRequests and resets that were taken up.
};

std::string serializeCaptureState(const CaptureState& state);
CaptureState parseCaptureState(std::string_view json);

/// False if it was there already.
bool rememberRequest(CaptureState& state, const std::string& id);

} // namespace twintrail
