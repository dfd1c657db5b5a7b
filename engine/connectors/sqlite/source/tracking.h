#pragma once

#include "engine/connectors/source.h"
#include "engine/connectors/sqlite/common/catalogue.h"
#include "engine/connectors/sqlite/source/change_log.h"

namespace twintrail::sqlite {

/// What it takes for a capture to record exactly some tables.
struct TrackingPlan {
    std::vector<std::string> statements; ///< Empty if nothing differs.
    Tracking result;
};

/// Within a transaction; the plan is good until it ends. With `watched`, it also logs the schema changes that it finds,
/// and records the new tables that match. If `tables` were chosen from an older catalogue, none that matches is given
/// up.
TrackingPlan planTracking(Connection& connection, const ChangeLog& log, std::span<const TableName> tables,
                          const TableSelection* watched, bool isChoiceOutdated);

} // namespace twintrail::sqlite
