#include "engine/trail/trail_search.h"

#include "engine/model/cancellation.h"
#include "engine/trail/file_reader.h"
#include "engine/trail/store.h"
#include "engine/trail/trail_reader.h"

#include <functional>

namespace twintrail {
namespace {

/// Given the highest name and time of any number of transactions, whether one of them is wanted.
using Reached = std::function<bool(const TransactionName&, Timestamp)>;

/// The latest start of a file, given the summary of all before it, that is early enough. Reads only headers.
TrailPosition latestFileStart(const Trail& trail, TrailPosition earliest,
                              const std::function<bool(const trailfile::Summary&)>& isEarlyEnough,
                              const std::stop_token& stop) {
    const TrailEnd end = trail.end();
    for (std::uint64_t file = end.position.file; file > earliest.file; --file) {
        throwIfStopped(stop);
        const trailfile::FileReader reader(trail.store().folder(), file, end.trailId);
        const trailfile::ResumePoint& before = reader.header().resume;
        if (before.summary.transactions <= earliest.transaction)
            break;
        if (isEarlyEnough(before.summary))
            return {reader.header().insideTransaction ? before.place.file : file, before.summary.transactions};
    }
    return earliest;
}

std::optional<FoundTransaction> readUntil(const Trail& trail, TrailPosition from, const Reached& reached,
                                          const std::stop_token& stop) {
    TrailReader reader(trail, from);
    while (const TrailEntry* entry = reader.next()) {
        throwIfStopped(stop);
        if (entry->kind == TrailEntry::Kind::Begin && reached(entry->transaction.name, entry->transaction.time))
            return FoundTransaction{entry->transaction, reader.position()};
    }
    return std::nullopt;
}

/// Tries again while a clean-up deletes the files under the search.
template <typename Search>
std::optional<FoundTransaction> fromEarliest(const Trail& trail, const Search& search) {
    for (;;) {
        const TrailPosition earliest = trail.earliest();
        try {
            return search(earliest);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::TrailMissing || trail.earliest() <= earliest)
                throw;
        }
    }
}

std::optional<FoundTransaction> firstThatReached(const Trail& trail, const Reached& reached,
                                                 const std::stop_token& stop) {
    const auto holdsNone = [&](const trailfile::Summary& all) { return !reached(all.last.name, all.latestTime); };
    return fromEarliest(trail, [&](TrailPosition earliest) {
        return readUntil(trail, latestFileStart(trail, earliest, holdsNone, stop), reached, stop);
    });
}

} // namespace

std::optional<FoundTransaction> firstTransaction(const Trail& trail) {
    const Reached any = [](const TransactionName&, Timestamp) { return true; };
    return fromEarliest(trail, [&](TrailPosition earliest) { return readUntil(trail, earliest, any, {}); });
}

std::optional<FoundTransaction> findTransaction(const Trail& trail, const TransactionName& name,
                                                const std::stop_token& stop) {
    const std::optional<FoundTransaction> found = firstTransactionFrom(trail, name, stop);
    return found && found->header.name == name ? found : std::nullopt;
}

std::optional<FoundTransaction> firstTransactionFrom(const Trail& trail, const TransactionName& name,
                                                     const std::stop_token& stop) {
    const Reached reached = [&](const TransactionName& highest, Timestamp) { return highest >= name; };
    return firstThatReached(trail, reached, stop);
}

std::optional<FoundTransaction> firstTransactionSince(const Trail& trail, Timestamp time, const std::stop_token& stop) {
    const Reached reached = [&](const TransactionName&, Timestamp latest) { return latest >= time; };
    return firstThatReached(trail, reached, stop);
}

std::optional<TransactionHeader> transactionNumbered(const Trail& trail, std::uint64_t number,
                                                     const std::stop_token& stop) {
    const TrailEnd end = trail.end();
    if (number > 0 && number == end.position.transaction)
        return end.lastTransaction;
    if (number <= trail.earliest().transaction || number > end.position.transaction)
        return std::nullopt;
    TrailReader reader(trail, positionAfter(trail, number - 1, stop));
    const TrailEntry* begin = reader.next();
    return begin ? std::optional(begin->transaction) : std::nullopt;
}

TrailPosition positionAfter(const Trail& trail, std::uint64_t transaction, const std::stop_token& stop) {
    const auto isNoLater = [&](const trailfile::Summary& all) { return all.transactions <= transaction; };
    return {latestFileStart(trail, trail.earliest(), isNoLater, stop).file, transaction};
}

} // namespace twintrail
