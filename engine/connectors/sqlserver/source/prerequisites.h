#pragma once

#include "engine/connectors/database.h"
#include "engine/connectors/sqlserver/common/catalogue.h"

namespace twintrail::sqlserver {

/// All but what prepareSource() mends itself.
std::vector<Check> checkServerAsSource(sql::Link& link);
Check checkSourceObjects(sql::Link& link);
bool hasSourceObjects(sql::Link& link);
/// Throws if a newer Twintrail made them, as do all other functions here that look at them.
void refuseNewerObjects(sql::Link& link);

/// What is still to be done; each may be repeated.
std::vector<std::string> sourceStatements(sql::Link& link);
void prepareSource(sql::Link& link);
void unprepareSource(sql::Link& link);

std::vector<Check> checkSourceTables(sql::Link& link, std::span<const TableName> names);

} // namespace twintrail::sqlserver
