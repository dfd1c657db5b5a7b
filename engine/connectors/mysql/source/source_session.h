#pragma once

#include "engine/connectors/mysql/common/connection.h"

namespace twintrail::mysql {

/// What it takes to open another connection to the source.
struct SourceAddress {
    ConnectionSettings settings;
    std::stop_token stop;
    std::string capture; ///< Whose sessions these are; empty for a command's.
};

/// It waits `lockSeconds` at most for a lock, and reads in REPEATABLE READ whatever the server's default is.
std::unique_ptr<Connection> connectToSource(const SourceAddress& address, int lockSeconds);

/// Ends the sessions that an earlier run has left behind a cut line, whose locks the server would keep for hours, and
/// makes `control` the first of this run's.
void takeOverSessions(Connection& control, const std::string& capture);

/// Whether the user has been refused a statement for lack of a right.
inline bool isDenied(const Error& error) {
    return error.kind() == ErrorKind::Permission;
}

/// Runs it; false if it is denied.
bool isPermitted(const std::function<void()>& action);

} // namespace twintrail::mysql
