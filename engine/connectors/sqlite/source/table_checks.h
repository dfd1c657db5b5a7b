#pragma once

#include "engine/connectors/sqlite/common/catalogue.h"

namespace twintrail::sqlite {

/// A failed check if no triggers can record this table.
std::optional<Check> obstacleToCapture(const TableFacts& table);
/// Likewise, or if it cannot be read.
std::optional<Check> checkTable(Connection& connection, const TableFacts& table);

/// A warning that names the file's virtual tables, if it has any.
std::optional<Check> checkVirtualTables(const Catalogue& catalogue);

} // namespace twintrail::sqlite
