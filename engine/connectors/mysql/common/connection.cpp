#include "engine/connectors/mysql/common/connection.h"

#include "engine/connectors/mysql/common/dial.h"
#include "engine/model/cancellation.h"
#include "engine/model/text.h"

#include <fmt/core.h>
#include <mysqld_error.h>

#include <sys/socket.h>

#include <bit>
#include <charconv>
#include <utility>

namespace twintrail::mysql {
namespace {

using ResultHandle = std::unique_ptr<MYSQL_RES, void (*)(MYSQL_RES*)>;

} // namespace

Parameter Parameter::real(double number) {
    return {Type::Double, {}, std::bit_cast<std::uint64_t>(number)};
}

enum_field_types Parameter::wireType() const {
    switch (type) {
    case Type::Text:
        return MYSQL_TYPE_STRING;
    case Type::Blob:
        return MYSQL_TYPE_LONG_BLOB;
    case Type::Decimal:
        return MYSQL_TYPE_NEWDECIMAL;
    case Type::Signed:
    case Type::Unsigned:
        return MYSQL_TYPE_LONGLONG;
    case Type::Double:
        return MYSQL_TYPE_DOUBLE;
    case Type::Null:
        break;
    }
    return MYSQL_TYPE_NULL;
}

std::int64_t Result::number(int row, int column) const {
    const std::string digits = text(row, column);
    std::int64_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

bool Result::flag(int row, int column) const {
    const std::string word = lowercase(text(row, column));
    return word == "1" || word == "on" || word == "yes";
}

std::vector<std::string> Result::texts(int column) const {
    std::vector<std::string> found;
    found.reserve(rows_.size());
    for (int row = 0; row < rowCount(); ++row)
        found.push_back(text(row, column));
    return found;
}

Connection::Connection(const ConnectionSettings& settings, std::stop_token stop, const std::string& programName)
    : settings_(settings), stop_(std::move(stop)), handle_(dial(settings, programName, stop_)),
      line_(mysql_get_socket(get())), isMariaDb_(mariadb_connection(get()) != 0),
      version_(static_cast<int>(mysql_get_server_version(get()))) {
    stopWatch_.emplace(stop_, [this] { hangUp(); });
    limitSilence(connectTimeout);
    pinSettings();
    limitSilence(std::nullopt);
}

Connection::~Connection() = default;

void Connection::pinSettings() {
    constexpr int year = 365 * 24 * 3600;
    run(fmt::format("SET NAMES utf8mb4 COLLATE utf8mb4_bin, time_zone = '+00:00', sql_mode = '{0}', autocommit = 1, "
                    "completion_type = 0, sql_safe_updates = 0, sql_auto_is_null = 0, sql_big_selects = 1, "
                    "sql_select_limit = 18446744073709551615, sql_quote_show_create = 1, wait_timeout = {1}, "
                    "net_write_timeout = {1}, net_read_timeout = 3600, {2}",
                    sqlMode, year,
                    isMariaDb() ? "max_statement_time = 0, idle_transaction_timeout = 0, "
                                  "idle_readonly_transaction_timeout = 0, idle_write_transaction_timeout = 0"
                                : "max_execution_time = 0"));
    const Result facts = run("SELECT DATABASE(), @@max_allowed_packet, (SELECT HOST FROM "
                             "information_schema.PROCESSLIST WHERE ID = CONNECTION_ID())");
    client_ = facts.text(0, 2);
    defaultSchema_ = facts.text(0, 0);
    largestPacket_ = static_cast<std::size_t>(facts.number(0, 1));
}

int Connection::socket() const {
    return line_.socket();
}

std::string Connection::serverTitle() const {
    return fmt::format("{} {}.{}.{}", isMariaDb() ? "MariaDB" : "MySQL", version_ / 10000, version_ / 100 % 100,
                       version_ % 100);
}

void Connection::alsoStopOn(std::stop_token stop) {
    secondStopWatch_.reset();
    secondStop_ = std::move(stop);
    secondStopWatch_.emplace(secondStop_, [this] { hangUp(); });
}

void Connection::limitSilence(std::optional<std::chrono::seconds> limit) {
    setReadTimeout(get(), limit);
}

RawRowConsumer Connection::collectorFor(Result& result) {
    return [&result](std::span<const char* const> values, const unsigned long* lengths) {
        auto& row = result.rows_.emplace_back(values.size());
        for (std::size_t column = 0; column < values.size(); ++column) {
            if (values[column] != nullptr)
                row[column].emplace(values[column], lengths[column]);
        }
    };
}

Result Connection::run(const std::string& sql) {
    Result result;
    stream(sql, collectorFor(result));
    return result;
}

void Connection::stream(const std::string& sql, const Parameters& parameters, const RawRowConsumer& consume) {
    execute(prepare(sql).get(), parameters, consume);
}

void Connection::stream(const std::string& sql, const RawRowConsumer& consume) {
    throwIfCancelled();
    if (mysql_real_query(get(), sql.data(), sql.size()) != 0)
        fail();
    const ResultHandle rows(mysql_use_result(get()), &mysql_free_result);
    if (!rows)
        return;
    const std::size_t width = mysql_num_fields(rows.get());
    try {
        while (const char* const* values = mysql_fetch_row(rows.get()))
            consume({values, width}, mysql_fetch_lengths(rows.get()));
    } catch (...) {
        // Or freeing the result would read all the rest.
        hangUp();
        throw;
    }
    if (mysql_errno(get()) != 0)
        fail();
}

std::string Connection::account() {
    const std::string user = run("SELECT CURRENT_USER()").text(0, 0);
    const std::size_t at = user.rfind('@');
    return quoteLiteral(user.substr(0, at)) + '@' + quoteLiteral(user.substr(at + 1));
}

void Connection::tryToEndSession(std::int64_t id) {
    try {
        run(fmt::format("KILL CONNECTION {}", id));
    } catch (const ServerError& error) {
        if (error.code() != ER_NO_SUCH_THREAD && error.kind() != ErrorKind::Permission)
            throw;
    }
}

void Connection::fail() {
    fail(mysql_errno(get()), mysql_error(get()));
}

void Connection::fail(unsigned code, const std::string& message) {
    throwIfCancelled();
    if (kindOfCode(code) != ErrorKind::Connection)
        throw ServerError(code, message);
    sessionMayLive_ = false;
    hangUp();
    throw ServerError(code, fmt::format("The connection to {} was lost: {}", addressOf(settings_), message));
}

void Connection::throwIfCancelled() {
    if (!stop_.stop_requested() && !secondStop_.stop_requested())
        return;
    // The server does not notice a shut socket while its statement works or waits.
    if (std::exchange(sessionMayLive_, false))
        requestKill(settings_, mysql_thread_id(get()), client_);
    throwIfStopped(stop_);
    throwIfStopped(secondStop_);
}

void Connection::hangUp() const {
    shutdown(socket(), SHUT_RDWR);
}

} // namespace twintrail::mysql
