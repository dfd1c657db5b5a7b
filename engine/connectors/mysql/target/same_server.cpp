#include "engine/connectors/mysql/target/same_server.h"

#include "engine/connectors/detached_call.h"
#include "engine/connectors/mysql/common/dial.h"

#include <netdb.h>
#include <sys/socket.h>

#include <array>
#include <set>

namespace twintrail::mysql {
namespace {

/// All loopback addresses count as one.
std::string numericHost(const sockaddr* address, socklen_t length) {
    std::array<char, NI_MAXHOST> text{};
    getnameinfo(address, length, text.data(), NI_MAXHOST, nullptr, 0, NI_NUMERICHOST);
    const std::string host = text.data();
    return host == "::1" || host.starts_with("127.") ? "loopback" : host;
}

std::set<std::string> lookUpHost(const std::string& host) {
    std::set<std::string> addresses;
    addrinfo* found = nullptr;
    if (getaddrinfo(host.c_str(), nullptr, nullptr, &found) != 0)
        return addresses;
    for (const addrinfo* each = found; each != nullptr; each = each->ai_next)
        addresses.insert(numericHost(each->ai_addr, each->ai_addrlen));
    freeaddrinfo(found);
    return addresses;
}

} // namespace

bool leadsToServerOf(Connection& connection, const ConnectionSettings& settings) {
    if (portTextOf(settings) != std::to_string(connection.get()->port))
        return false;
    sockaddr_storage peer{};
    socklen_t length = sizeof peer;
    auto* generic = reinterpret_cast<sockaddr*>(&peer);
    if (getpeername(connection.socket(), generic, &length) != 0)
        throw Error(ErrorKind::Connection, "The connection to the target was lost.");
    auto addresses = startDetached([host = hostOf(settings)] { return lookUpHost(host); });
    return arrivesWithin(addresses, connectTimeout, [&] { connection.throwIfCancelled(); }) &&
           addresses.get().contains(numericHost(generic, length));
}

} // namespace twintrail::mysql
