#pragma once

#include "engine/connectors/mysql/target/session.h"
#include "engine/connectors/target.h"

namespace twintrail::mysql {

/// It counts on a rollback to undo its writes; guardedWriter() is for any table.
std::unique_ptr<TableWriter> tableWriter(Session& session, const TableMapping& mapping);

} // namespace twintrail::mysql
