#pragma once

#include "engine/connectors/database.h"
#include "engine/connectors/mysql/common/quoting.h"
#include "engine/connectors/mysql/common/server_error.h"
#include "engine/model/line_watch.h"
#include "engine/model/table.h"

#include <mysql.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

namespace twintrail::mysql {

/// A value for a `?`. It points into a buffer that someone else owns.
struct Parameter {
    enum class Type { Null, Text, Blob, Decimal, Signed, Unsigned, Double };

    Type type = Type::Null;
    std::string_view bytes; ///< Of Text, Blob and Decimal.
    std::uint64_t bits = 0; ///< Of the others.

    static Parameter text(std::string_view text) { return {Type::Text, text}; }
    static Parameter blob(std::string_view bytes) { return {Type::Blob, bytes}; }
    static Parameter decimal(std::string_view digits) { return {Type::Decimal, digits}; }
    static Parameter integer(std::int64_t number) { return {Type::Signed, {}, static_cast<std::uint64_t>(number)}; }
    static Parameter natural(std::uint64_t number) { return {Type::Unsigned, {}, number}; }
    static Parameter real(double number);

    enum_field_types wireType() const;
};

using Parameters = std::vector<Parameter>;

/// All rows of a statement, as text.
class Result {
public:
    int rowCount() const { return static_cast<int>(rows_.size()); }
    bool isNull(int row, int column) const { return !cell(row, column); }
    /// Empty for NULL.
    std::string text(int row, int column) const { return cell(row, column).value_or(""); }
    /// 0 for NULL.
    std::int64_t number(int row, int column) const;
    /// Whether it is 1, ON or YES.
    bool flag(int row, int column) const;
    /// Of each row.
    std::vector<std::string> texts(int column) const;

private:
    friend class Connection;

    const std::optional<std::string>& cell(int row, int column) const {
        return rows_.at(static_cast<std::size_t>(row)).at(static_cast<std::size_t>(column));
    }

    std::vector<std::vector<std::optional<std::string>>> rows_;
};

/// One row, as mysql_fetch_row() and mysql_fetch_lengths() give it; good only during the call.
using RawRowConsumer = std::function<void(std::span<const char* const> values, const unsigned long* lengths)>;
using StatementHandle = std::unique_ptr<MYSQL_STMT, my_bool (*)(MYSQL_STMT*)>;

/// A connection in utf8mb4 and UTC, with autocommit, `sqlMode`, keepalives and none of the server's statement and idle
/// timeouts. A stop request shuts its socket, so it ends any wait, also one in a call on get(). After Error(Cancelled)
/// or Error(Connection), or an exception out of a consumer, it is good for nothing more.
class Connection {
public:
    /// Strict, but it takes zero and invalid dates, and 0 in an AUTO_INCREMENT column.
    static constexpr const char* sqlMode =
        "STRICT_ALL_TABLES,ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION";

    Connection(const ConnectionSettings& settings, std::stop_token stop, const std::string& programName = "twintrail");
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    MYSQL* get() const { return handle_.get(); }
    int socket() const;
    bool isMariaDb() const { return isMariaDb_; }
    /// 101106 for 10.11.6.
    int serverVersion() const { return version_; }
    /// `MariaDB 10.11.6`
    std::string serverTitle() const;
    /// `dbname`, as the server spells it.
    const std::string& defaultSchema() const { return defaultSchema_; }
    /// max_allowed_packet
    std::size_t largestPacket() const { return largestPacket_; }

    /// A second token that ends waits, until another is given.
    void alsoStopOn(std::stop_token stop);
    /// How long the server may say nothing to a statement before it counts as lost. By default there is no limit.
    void limitSilence(std::optional<std::chrono::seconds> limit);

    /// One statement, without parameters.
    Result run(const std::string& sql);
    /// One statement, prepared for this once.
    Result query(const std::string& sql, const Parameters& parameters);
    /// As run() and query(), holding one row at a time. The consumer must not use this connection.
    void stream(const std::string& sql, const RawRowConsumer& consume);
    void stream(const std::string& sql, const Parameters& parameters, const RawRowConsumer& consume);
    /// It must not outlive this object.
    StatementHandle prepare(const std::string& sql);
    void execute(MYSQL_STMT* statement, const Parameters& parameters, const RawRowConsumer& consume = {});

    /// The user's, as GRANT takes it.
    std::string account();
    /// Ends another session, unless it is gone or the user may not.
    void tryToEndSession(std::int64_t id);

    // For calls on get().

    /// Throws for a call that has reported failure: Error(Cancelled) after a stop request, else a ServerError.
    [[noreturn]] void fail();
    /// Throws Error(Cancelled) after a stop request, and has the server end the session with its statement and locks.
    void throwIfCancelled();

private:
    using StopWatch = std::optional<std::stop_callback<std::function<void()>>>;

    void pinSettings();
    void fetchRows(MYSQL_STMT* statement, const RawRowConsumer& consume);
    static RawRowConsumer collectorFor(Result& result);
    [[noreturn]] void fail(unsigned code, const std::string& message);
    void hangUp() const;

    ConnectionSettings settings_;
    std::stop_token stop_;
    std::stop_token secondStop_;
    std::unique_ptr<MYSQL, void (*)(MYSQL*)> handle_;
    /// Has the socket to use: the library closes its own on failure, whose number another thread may then reuse.
    LineWatch line_;
    bool isMariaDb_ = false;
    int version_ = 0;
    std::string defaultSchema_;
    std::string client_;
    std::size_t largestPacket_ = 0;
    bool sessionMayLive_ = true;
    StopWatch stopWatch_;
    StopWatch secondStopWatch_;
};

} // namespace twintrail::mysql
