#pragma once

#include "engine/connectors/mysql/common/connection.h"

namespace twintrail::mysql {

using ConnectionHandle = std::unique_ptr<MYSQL, void (*)(MYSQL*)>;

inline constexpr std::chrono::seconds connectTimeout{10};

// With their defaults.
std::string hostOf(const ConnectionSettings& settings);
std::string portTextOf(const ConnectionSettings& settings);

/// `MySQL at host:3306`
std::string addressOf(const ConnectionSettings& settings);

/// Connects and logs in. A failure names the cause and the fix, and never the password.
ConnectionHandle dial(const ConnectionSettings& settings, const std::string& programName, const std::stop_token& stop);

void setReadTimeout(MYSQL* connection, std::optional<std::chrono::seconds> limit);

/// Asks the server to end one of this user's sessions, and returns soon even if the server does not answer. `client`
/// is the session's HOST in the process list, since a restarted server gives the number to somebody else.
void requestKill(const ConnectionSettings& settings, unsigned long session, const std::string& client);

} // namespace twintrail::mysql
