#pragma once

#include "engine/connectors/mysql/source/source_session.h"

namespace twintrail::mysql {

/// The server's settings and the user's rights.
std::vector<Check> checkServer(const SourceAddress& address, Connection& connection);
/// Throws Error(NotPrepared) with the fix for the first of them that fails.
void requireFitServer(const SourceAddress& address, Connection& connection);
Check checkSourceObjects(Connection& connection);

} // namespace twintrail::mysql
