#include "engine/connectors/mysql/common/dial.h"

#include "engine/connectors/detached_call.h"
#include "engine/connectors/mysql/values/number_text.h"
#include "engine/model/cancellation.h"
#include "engine/model/text.h"

#include <fmt/core.h>

using uchar = unsigned char; // ma_pvio.h takes it from a header that is not installed.

#include <errmsg.h>
#include <ma_pvio.h>
#include <mysqld_error.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

namespace twintrail::mysql {
namespace {

constexpr auto unreachableAdvice =
    "Check server and port, that the server is running and listens there, and that no firewall is in the way.";
constexpr auto authorityAdvice = "Set sslrootcert to a PEM file with the certificate of the authority that signed the "
                                 "server's. For sslmode=verify-full, server must be a name that the certificate holds.";

std::string valueOr(const ConnectionSettings& settings, const std::string& name, const char* otherwise) {
    return settings.get(name).empty() ? otherwise : settings.get(name);
}

std::uint16_t portOf(const ConnectionSettings& settings) {
    const std::string port = portTextOf(settings);
    const std::uint16_t number = numberIn<std::uint16_t>(port).value_or(0);
    if (number == 0)
        throw Error(ErrorKind::BadParameter, fmt::format("port={} is not a port.", port),
                    "Give a number from 1 to 65535.");
    return number;
}

std::string sslModeOf(const ConnectionSettings& settings) {
    const std::vector<std::string> known{"disable", "allow", "prefer", "require", "verify-ca", "verify-full"};
    std::string mode = lowercase(valueOr(settings, "sslmode", "prefer"));
    if (std::ranges::find(known, mode) == known.end())
        throw Error(ErrorKind::BadParameter, fmt::format("sslmode={} is not known.", mode),
                    fmt::format("Use one of: {}.", joined(known)));
    return mode;
}

bool requiresTls(const std::string& mode) {
    return mode == "require" || mode.starts_with("verify");
}

void chooseTls(MYSQL* connection, const ConnectionSettings& settings, const std::string& mode) {
    const std::string authority = requiresTls(mode) ? settings.get("sslrootcert") : "";
    if (!authority.empty() && ::access(authority.c_str(), R_OK) != 0) {
        const std::string reason = std::generic_category().message(errno);
        throw Error(ErrorKind::Login, fmt::format("sslrootcert={} cannot be read: {}.", authority, reason),
                    authorityAdvice);
    }
    const my_bool encrypts = mode == "disable" ? 0 : 1;
    // The library checks the system's authorities only together with the name.
    const my_bool checksName = mode == "verify-full" || (mode == "verify-ca" && authority.empty()) ? 1 : 0;
    mysql_options(connection, MYSQL_OPT_SSL_ENFORCE, &encrypts);
    mysql_options(connection, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &checksName);
    if (!authority.empty())
        mysql_options(connection, MYSQL_OPT_SSL_CA, authority.c_str());
}

void keepAlive(int socket) {
    const auto set = [socket](int level, int option, int value) {
        setsockopt(socket, level, option, &value, sizeof value);
    };
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, 15);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 5);
    set(IPPROTO_TCP, TCP_KEEPCNT, 6);
}

[[noreturn]] void throwRefusal(MYSQL* connection, const ConnectionSettings& settings) {
    const unsigned code = mysql_errno(connection);
    const std::string address = addressOf(settings);
    const std::string refusal = fmt::format("{} refused the connection: {}.", address, mysql_error(connection));
    const std::string failure = fmt::format("Cannot connect to {}: {}", address, mysql_error(connection));
    if (code == CR_SSL_CONNECTION_ERROR && requiresTls(sslModeOf(settings)))
        throw Error(ErrorKind::Login, failure, authorityAdvice);
    if (code == ER_BAD_DB_ERROR || code == ER_DBACCESS_DENIED_ERROR)
        throw Error(ErrorKind::Login, refusal, "Check dbname, create the database, or grant the user rights on it.");
    if (kindOfCode(code) == ErrorKind::Login)
        throw ServerError(code, refusal,
                          "Check the user name and the password, and that the account may connect from this machine "
                          "with this sslmode.");
    if (code == ER_CON_COUNT_ERROR || code == ER_TOO_MANY_USER_CONNECTIONS)
        throw ServerError(code, refusal, "Close other connections, or raise max_connections.");
    throw Error(ErrorKind::Connection, failure, unreachableAdvice);
}

/// Blocks, at worst for as long as looking up the host's name takes.
ConnectionHandle logIn(const ConnectionSettings& settings, const std::string& programName) {
    [[maybe_unused]] static const int initialised = mysql_library_init(0, nullptr, nullptr);
    ConnectionHandle connection(mysql_init(nullptr), &mysql_close);
    if (!connection)
        throw std::bad_alloc();
    const std::string mode = sslModeOf(settings);
    const auto seconds = static_cast<unsigned>(connectTimeout.count());
    const unsigned protocol = MYSQL_PROTOCOL_TCP;
    const unsigned readsLocalFiles = 0;
    mysql_options(connection.get(), MYSQL_OPT_CONNECT_TIMEOUT, &seconds);
    mysql_options(connection.get(), MYSQL_OPT_PROTOCOL, &protocol);
    mysql_options(connection.get(), MYSQL_OPT_LOCAL_INFILE, &readsLocalFiles);
    mysql_options(connection.get(), MYSQL_SET_CHARSET_NAME, "utf8mb4");
    mysql_options4(connection.get(), MYSQL_OPT_CONNECT_ATTR_ADD, "program_name", programName.c_str());
    chooseTls(connection.get(), settings, mode);
    if (mysql_real_connect(connection.get(), hostOf(settings).c_str(), settings.get("user").c_str(),
                           settings.get("password").c_str(), settings.get("dbname").c_str(), portOf(settings), nullptr,
                           CLIENT_FOUND_ROWS) == nullptr)
        throwRefusal(connection.get(), settings);
    if (requiresTls(mode) && mysql_get_ssl_cipher(connection.get()) == nullptr)
        throw Error(ErrorKind::Login,
                    fmt::format("{} does not offer TLS, which sslmode={} asks for.", addressOf(settings), mode),
                    "Give the server ssl_cert and ssl_key. On a network that you trust, sslmode=prefer connects "
                    "without TLS.");
    keepAlive(mysql_get_socket(connection.get()));
    return connection;
}

} // namespace

std::string hostOf(const ConnectionSettings& settings) {
    return valueOr(settings, "server", "localhost");
}

std::string portTextOf(const ConnectionSettings& settings) {
    return valueOr(settings, "port", "3306");
}

std::string addressOf(const ConnectionSettings& settings) {
    return fmt::format("MySQL at {}:{}", hostOf(settings), portTextOf(settings));
}

ConnectionHandle dial(const ConnectionSettings& settings, const std::string& programName, const std::stop_token& stop) {
    throwIfStopped(stop);
    if (settings.get("dbname").empty())
        throw Error(ErrorKind::BadParameter, "dbname is not given.", "Name a database of the server.");
    auto attempt = startDetached([settings, programName] { return logIn(settings, programName); });
    if (!arrivesWithin(attempt, connectTimeout, [&] { throwIfStopped(stop); }))
        throw Error(ErrorKind::Connection,
                    fmt::format("Cannot connect to {}: it did not answer within {} seconds.", addressOf(settings),
                                connectTimeout.count()),
                    unreachableAdvice);
    return attempt.get();
}

void setReadTimeout(MYSQL* connection, std::optional<std::chrono::seconds> limit) {
    // After connecting, the option reaches only reads under TLS, and even those only together with the line's own.
    const auto seconds = static_cast<unsigned>(limit ? limit->count() : 0);
    mysql_options(connection, MYSQL_OPT_READ_TIMEOUT, &seconds);
    if (MARIADB_PVIO* line = connection->net.pvio)
        line->methods->set_timeout(line, PVIO_READ_TIMEOUT, static_cast<int>(seconds));
}

void requestKill(const ConnectionSettings& settings, unsigned long session, const std::string& client) {
    constexpr std::chrono::milliseconds patience{400};
    startDetached([settings, session, client] {
        const ConnectionHandle killer = logIn(settings, "twintrail");
        setReadTimeout(killer.get(), connectTimeout);
        const std::string search = fmt::format(
            "SELECT 1 FROM information_schema.PROCESSLIST WHERE ID = {} AND HOST = {}", session, quoteLiteral(client));
        if (mysql_query(killer.get(), search.c_str()) != 0)
            return;
        const std::unique_ptr<MYSQL_RES, void (*)(MYSQL_RES*)> found(mysql_store_result(killer.get()),
                                                                     &mysql_free_result);
        if (found && mysql_num_rows(found.get()) == 1)
            mysql_query(killer.get(), fmt::format("KILL CONNECTION {}", session).c_str());
    }).wait_for(patience);
}

} // namespace twintrail::mysql
