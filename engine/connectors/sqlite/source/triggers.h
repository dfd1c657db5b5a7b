#pragma once

#include "engine/connectors/sqlite/common/catalogue.h"
#include "engine/connectors/sqlite/source/change_log.h"

namespace twintrail::sqlite {

/// The triggers that log the table's changes under this version. They are plain SQL, which any connection can run.
std::vector<SchemaObject> captureTriggers(const ChangeLog& log, const TableFacts& table, std::int64_t version);

/// The present names of the `count` columns that a version logs: SQLite edits triggers when it renames a column. Empty
/// if `triggers` no longer tell.
std::vector<std::string> loggedColumns(const ChangeLog& log, const std::vector<SchemaObject>& triggers,
                                       std::int64_t version, std::size_t count);

} // namespace twintrail::sqlite
