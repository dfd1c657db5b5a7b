#include "engine/connectors/postgres/common/attempt.h"

#include "engine/connectors/detached_call.h"
#include "engine/model/cancellation.h"

#include <fmt/core.h>

#include <poll.h>
#include <sys/socket.h>

namespace twintrail::postgres {
namespace {

using Clock = std::chrono::steady_clock;

/// Blocks while the host's name is looked up.
ConnectionHandle startConnecting(const Options& options) {
    std::vector<const char*> names;
    std::vector<const char*> values;
    for (const auto& [name, value] : options) {
        names.push_back(name.c_str());
        values.push_back(value.c_str());
    }
    names.push_back(nullptr);
    values.push_back(nullptr);
    ConnectionHandle connection(PQconnectStartParams(names.data(), values.data(), 0), &PQfinish);
    if (!connection)
        throw std::bad_alloc();
    return connection;
}

} // namespace

std::string addressOf(const Options& options) {
    return fmt::format("PostgreSQL at {}:{}", options.at("host"), options.at("port"));
}

Attempt::Attempt(const Options& options, std::stop_token stop)
    : address_(addressOf(options)), stop_(std::move(stop)), deadline_(Clock::now() + connectTimeout) {
    throwIfOver();
    auto started = startDetached([options] { return startConnecting(options); });
    while (started.wait_for(stopLatency) != std::future_status::ready)
        throwIfOver();
    connection_ = started.get();
    PQsetErrorVerbosity(connection(), PQERRORS_VERBOSE);
    PQsetNoticeReceiver(
        connection(), [](void*, const PGresult*) {}, nullptr);
}

bool Attempt::reach(Goal goal) {
    for (auto state = PGRES_POLLING_WRITING; state != PGRES_POLLING_OK;) {
        const ConnStatusType step = PQstatus(connection());
        if (state == PGRES_POLLING_FAILED || step == CONNECTION_BAD)
            return false;
        if (goal == Goal::Encrypted && step != CONNECTION_SSL_STARTUP && PQsslInUse(connection()) != 0)
            break;
        throwIfOver();
        if (pollSocket(connection(), state == PGRES_POLLING_READING ? POLLIN : POLLOUT, stopLatency) != 0) {
            noteStep();
            state = PQconnectPoll(connection());
        }
    }
    return true;
}

Attempt::TlsFault Attempt::tlsFault() const {
    if (tlsOffer_ == 'N')
        return TlsFault::NotOffered;
    return tlsOffer_ == 'S' ? TlsFault::Handshake : TlsFault::None;
}

void Attempt::noteStep() {
    if (PQstatus(connection()) != CONNECTION_SSL_STARTUP)
        tlsOffer_ = 0;
    else if (tlsOffer_ == 0)
        ::recv(PQsocket(connection()), &tlsOffer_, 1, MSG_PEEK | MSG_DONTWAIT);
}

void Attempt::throwIfOver() const {
    throwIfStopped(stop_);
    if (Clock::now() > deadline_)
        throw Error(
            ErrorKind::Connection,
            fmt::format("Cannot connect to {}: it did not answer within {} seconds.", address_, connectTimeout.count()),
            unreachableAdvice);
}

} // namespace twintrail::postgres
