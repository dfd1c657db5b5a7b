#include "engine/connectors/mysql/source/log_dump.h"

#include "engine/connectors/mysql/source/log_files.h"
#include "engine/model/varint.h"

#include <fmt/core.h>
#include <mariadb_rpl.h>
#include <mysqld_error.h>
#include <sys/socket.h>

#include <random>
#include <utility>

namespace twintrail::mysql {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostReceivedBytes = 2U << 20;
constexpr std::chrono::nanoseconds heartbeatPeriod = 1s;
/// MariaDB says nothing while it reads through a file up to the offset that was asked for.
constexpr auto dumpSilenceLimit = 90s;
constexpr auto busyNap = 1ms;
constexpr unsigned endAtLogEndFlag = 1;

/// MariaDB refuses or ends one of two dumps with the same id, even if that is zero.
std::uint32_t unusedReplicaId() {
    return std::random_device()() | 1U << 31;
}

} // namespace

LogDump::LogDump(const SourceAddress& address, std::uint32_t replicaId, const std::string& file, std::uint32_t offset)
    : connection_(connectToSource(address, 1)) {
    connection_->limitSilence(dumpSilenceLimit);
    connection_->run(
        fmt::format("SET @master_binlog_checksum = @@global.binlog_checksum, "
                    "@source_binlog_checksum = @@global.binlog_checksum, "
                    "@master_heartbeat_period = {0}, @source_heartbeat_period = {0}, @mariadb_slave_capability = 4",
                    heartbeatPeriod.count()));
    hasChecksums_ = connection_->run("SELECT @@global.binlog_checksum").text(0, 0) != "NONE";
    request(replicaId, file, offset);
    connection_->limitSilence(std::nullopt);
    receiver_ = std::jthread([this] { receive(); });
}

LogDump::~LogDump() {
    {
        const std::scoped_lock lock(mutex_);
        isClosing_ = true;
    }
    changed_.notify_all();
    ::shutdown(connection_->socket(), SHUT_RDWR);
}

void LogDump::request(std::uint32_t replicaId, const std::string& file, std::uint32_t offset) {
    const std::unique_ptr<MARIADB_RPL, void (*)(MARIADB_RPL*)> replica(mariadb_rpl_init(connection_->get()),
                                                                       mariadb_rpl_close);
    if (!replica)
        connection_->fail();
    mariadb_rpl_optionsv(replica.get(), MARIADB_RPL_FILENAME, file.c_str(), file.size());
    mariadb_rpl_optionsv(replica.get(), MARIADB_RPL_START, static_cast<unsigned long>(offset));
    mariadb_rpl_optionsv(replica.get(), MARIADB_RPL_SERVER_ID, replicaId == 0 ? unusedReplicaId() : replicaId);
    mariadb_rpl_optionsv(replica.get(), MARIADB_RPL_FLAGS, replicaId == 0 ? endAtLogEndFlag : 0U);
    if (mariadb_rpl_open(replica.get()) != 0)
        connection_->fail();
}

void LogDump::receive() {
    MYSQL* handle = connection_->get();
    for (;;) {
        const unsigned long length = mysql_net_read_packet(handle);
        const bool isEvent = length != packet_error && length > 1 && handle->net.read_pos[0] == 0;
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return isClosing_ || received_.size() < mostReceivedBytes; });
        if (received_.empty())
            changed_.notify_all();
        if (!isEvent || isClosing_) {
            hasEnded_ = true;
            return;
        }
        appendSized(received_, {reinterpret_cast<const char*>(handle->net.read_pos) + 1, length - 1});
    }
}

std::string_view LogDump::next(Deadline deadline) {
    return unread_.empty() && !refill(deadline) ? std::string_view() : takeSized(unread_);
}

bool LogDump::refill(Deadline deadline) {
    const Deadline began = std::chrono::steady_clock::now();
    if (taken_.capacity() > 4 * mostReceivedBytes)
        std::string().swap(taken_);
    taken_.clear();

    std::unique_lock lock(mutex_);
    // To be woken for each event of a busy log costs more than to decode it.
    if (std::exchange(wasBusy_, false) && received_.empty() && began < deadline) {
        lock.unlock();
        std::this_thread::sleep_for(busyNap);
        lock.lock();
    }
    silentSince_ = silentSince_.value_or(began);
    const Deadline giveUp = *silentSince_ + dumpSilenceLimit;
    changed_.wait_until(lock, std::min(deadline, giveUp), [this] { return hasEnded_ || !received_.empty(); });
    if (received_.empty()) {
        if (hasEnded_)
            failAtEnd();
        if (std::chrono::steady_clock::now() < giveUp)
            return false;
        throw Error(ErrorKind::Connection, fmt::format("The source has sent neither changes nor heartbeats for {} s.",
                                                       dumpSilenceLimit.count()));
    }
    taken_.swap(received_);
    lock.unlock();
    changed_.notify_all();
    connection_->throwIfCancelled();
    unread_ = taken_;
    wasBusy_ = true;
    silentSince_.reset();
    return true;
}

void LogDump::failAtEnd() {
    connection_->throwIfCancelled();
    MYSQL* handle = connection_->get();
    if (mysql_errno(handle) == ER_MASTER_FATAL_ERROR_READING_BINLOG)
        throw logGap(fmt::format("cannot be read, as when it was purged, reset or restored: {}", mysql_error(handle)));
    if (mysql_errno(handle) != 0)
        connection_->fail();
    throw Error(ErrorKind::Connection, "The source ended the change stream, as it does when it shuts down.");
}

} // namespace twintrail::mysql
