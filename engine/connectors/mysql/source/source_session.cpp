#include "engine/connectors/mysql/source/source_session.h"

#include "engine/model/text.h"

#include <fmt/core.h>
#include <mysqld_error.h>

namespace twintrail::mysql {
namespace {

/// Enough for the stream and three snapshots of eight readers.
constexpr int sessionMarks = 40;

/// Each session of a capture holds one of its named locks, by which the next run finds it.
std::string forEachSessionMark(std::string_view call, const std::string& capture) {
    std::vector<std::string> calls;
    calls.reserve(sessionMarks);
    for (int number = 0; number < sessionMarks; ++number)
        calls.push_back(fmt::format(fmt::runtime(call), quoteLiteral(fmt::format("twintrail {} {}", capture, number))));
    return joined(calls);
}

void markSession(Connection& connection, const std::string& capture) {
    try {
        connection.run(fmt::format("DO COALESCE({})", forEachSessionMark("IF(GET_LOCK({}, 0), 1, NULL)", capture)));
    } catch (const ServerError& error) {
        // Some versions of Galera have no named locks.
        if (error.code() != ER_NOT_SUPPORTED_YET)
            throw;
    }
}

} // namespace

std::unique_ptr<Connection> connectToSource(const SourceAddress& address, int lockSeconds) {
    auto connection = std::make_unique<Connection>(address.settings, address.stop);
    connection->run(fmt::format("SET SESSION lock_wait_timeout = {0}, innodb_lock_wait_timeout = {0}", lockSeconds));
    connection->run("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    if (!address.capture.empty())
        markSession(*connection, address.capture);
    return connection;
}

void takeOverSessions(Connection& control, const std::string& capture) {
    const Result holders =
        control.run("SELECT " + forEachSessionMark("NULLIF(IS_USED_LOCK({}), CONNECTION_ID())", capture));
    for (int number = 0; number < sessionMarks; ++number) {
        if (const std::int64_t holder = holders.number(0, number))
            control.tryToEndSession(holder);
    }
    markSession(control, capture);
}

bool isPermitted(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        // MySQL refuses a dump as it does a login.
        if (!isDenied(error) && error.kind() != ErrorKind::Login)
            throw;
        return false;
    }
}

} // namespace twintrail::mysql
