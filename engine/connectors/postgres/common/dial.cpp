#include "engine/connectors/postgres/common/dial.h"

#include "engine/connectors/detached_call.h"
#include "engine/connectors/postgres/common/attempt.h"
#include "engine/connectors/postgres/common/tls_failure.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <poll.h>

#include <algorithm>
#include <charconv>

namespace twintrail::postgres {
namespace {

void checkPort(const std::string& port) {
    std::uint16_t number = 0;
    const char* end = port.data() + port.size();
    const auto [rest, failure] = std::from_chars(port.data(), end, number);
    if (failure != std::errc() || rest != end || number == 0)
        throw Error(ErrorKind::BadParameter, fmt::format("port={} is not a port.", port),
                    "Give a number from 1 to 65535.");
}

void checkSslMode(const std::string& mode) {
    const std::vector<std::string> known{"disable", "allow", "prefer", "require", "verify-ca", "verify-full"};
    if (!mode.empty() && std::ranges::find(known, mode) == known.end())
        throw Error(ErrorKind::BadParameter, fmt::format("sslmode={} is not known.", mode),
                    fmt::format("Use one of: {}.", joined(known)));
}

/// libpq takes an empty value as not given.
Options optionsFor(const ConnectionSettings& settings, const std::string& applicationName, Connection::Mode mode) {
    Options options{{"host", settings.get("server").empty() ? "localhost" : settings.get("server")},
                    {"port", settings.get("port").empty() ? "5432" : settings.get("port")},
                    {"sslmode", lowercase(settings.get("sslmode"))},
                    {"application_name", applicationName},
                    {"client_encoding", "UTF8"},
                    {"keepalives", "1"},
                    {"keepalives_idle", "15"},
                    {"keepalives_interval", "5"},
                    {"keepalives_count", "6"},
                    {"replication", mode == Connection::Mode::Replication ? "database" : ""}};
    for (const char* name : {"dbname", "user", "password", "sslrootcert"})
        options[name] = settings.get(name);
    checkPort(options["port"]);
    checkSslMode(options["sslmode"]);
    requireAuthorityFile(options);
    return options;
}

struct Refusal {
    std::string sqlState; ///< Empty if the server said nothing.
    std::string message;
};

/// While connecting, libpq gives the SQLSTATE only inside its verbose message: `FATAL:  28P01: text`. Of several
/// attempts (with and without TLS) the first that reached the server counts.
Refusal refusalOf(PGconn* connection) {
    constexpr std::string_view lead = ":  ";
    constexpr std::size_t codeLength = 5;
    const std::string_view text = PQerrorMessage(connection);
    for (std::size_t at = text.find(lead); at != std::string_view::npos; at = text.find(lead, at + 1)) {
        const std::string_view rest = text.substr(at + lead.size());
        if (rest.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") != codeLength || rest[codeLength] != ':')
            continue;
        const std::string_view line = rest.substr(0, rest.find('\n'));
        return {std::string(line.substr(0, codeLength)), onOneLine(line.substr(codeLength + 1))};
    }
    return {{}, onOneLine(text)};
}

std::string adviceFor(const std::string& sqlState) {
    if (sqlState == "28P01")
        return "Check the user name and the password.";
    if (sqlState.starts_with("28"))
        return "Check the user name, and that pg_hba.conf lets this user in from this machine with this sslmode.";
    if (sqlState == "3D000")
        return "Check dbname, or create the database.";
    if (sqlState == "42501")
        return "Give the user CONNECT on the database and, for a capture, the REPLICATION attribute.";
    if (sqlState == "53300")
        return "Close other connections, or raise max_connections (for a capture also max_wal_senders).";
    if (sqlState.starts_with("57P"))
        return "Wait until the server has started.";
    return unreachableAdvice;
}

[[noreturn]] void throwRefusal(PGconn* connection, const Options& options) {
    if (PQconnectionNeedsPassword(connection) != 0)
        throw Error(ErrorKind::Login,
                    fmt::format("{} asks for the password of user {}, and none was given.", addressOf(options),
                                PQuser(connection)),
                    "Give the password.");
    const Refusal refusal = refusalOf(connection);
    const std::string advice = adviceFor(refusal.sqlState);
    if (refusal.sqlState.empty())
        throw Error(ErrorKind::Connection, fmt::format("Cannot connect to {}: {}", addressOf(options), refusal.message),
                    advice);
    throw ServerError(refusal.sqlState,
                      fmt::format("{} refused the connection: {}.", addressOf(options), refusal.message), advice);
}

} // namespace

ConnectionHandle dial(const ConnectionSettings& settings, const std::string& applicationName, Connection::Mode mode,
                      const std::stop_token& stop) {
    const Options options = optionsFor(settings, applicationName, mode);
    Attempt attempt(options, stop);
    if (!attempt.reach(Attempt::Goal::LoggedIn)) {
        throwIfTlsIsAtFault(attempt, options, stop);
        throwRefusal(attempt.connection(), options);
    }
    PQsetErrorVerbosity(attempt.connection(), PQERRORS_DEFAULT);
    return attempt.release();
}

void requestCancel(PGconn* connection) {
    constexpr std::chrono::milliseconds patience{250};
    const std::shared_ptr<PGcancel> request(PQgetCancel(connection), &PQfreeCancel);
    if (!request)
        return;
    startDetached([request] {
        std::string failure(256, '\0');
        PQcancel(request.get(), failure.data(), static_cast<int>(failure.size()));
    }).wait_for(patience);
}

int pollSocket(PGconn* connection, short events, std::chrono::milliseconds patience) {
    pollfd socket{PQsocket(connection), events, 0};
    return poll(&socket, 1, static_cast<int>(patience.count())) > 0 ? socket.revents : 0;
}

} // namespace twintrail::postgres
