#pragma once

#include "engine/connectors/mysql/common/connection.h"

namespace twintrail::mysql {

/// As Source::checkTables().
std::vector<Check> findTableFaults(Connection& connection, std::span<const TableName> tables);

} // namespace twintrail::mysql
