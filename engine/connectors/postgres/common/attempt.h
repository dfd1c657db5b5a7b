#pragma once

#include "engine/connectors/postgres/common/dial.h"

namespace twintrail::postgres {

/// libpq's, by name.
using Options = std::map<std::string, std::string>;

inline constexpr auto unreachableAdvice =
    "Check server and port, that PostgreSQL is running and listens there, and that no firewall is in the way.";

std::string addressOf(const Options& options);

/// One try to connect. Throws Error(Cancelled), and Error(Connection) after connectTimeout.
class Attempt {
public:
    enum class Goal {
        Encrypted, ///< Nothing has been sent yet, not even the user's name.
        LoggedIn,
    };
    enum class TlsFault { None, NotOffered, Handshake };

    Attempt(const Options& options, std::stop_token stop);

    bool reach(Goal goal);
    /// After reach() has failed. libpq has no code for these, so they follow from the step at which it failed.
    TlsFault tlsFault() const;

    PGconn* connection() const { return connection_.get(); }
    ConnectionHandle release() { return std::move(connection_); }

private:
    void throwIfOver() const;
    void noteStep();

    std::string address_;
    std::stop_token stop_;
    std::chrono::steady_clock::time_point deadline_;
    ConnectionHandle connection_{nullptr, &PQfinish};
    char tlsOffer_ = 0; ///< The server's answer to the request for TLS, while TLS is being set up.
};

} // namespace twintrail::postgres
