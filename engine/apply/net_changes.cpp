#include "engine/apply/net_changes.h"

namespace twintrail {

void NetChanges::add(const RowChange& change) {
    if (changesKey(change)) {
        move(change);
        return;
    }
    const std::string_view key = shared().tools.oldKey(table().source(), change);
    if (Row* row = find(key)) {
        if (merge(*row, change))
            return;
        // Such as an update of a deleted row, after a gap: the target judges it.
        flush();
    }
    addFirst(key, change);
}

NetChanges::Row* NetChanges::find(std::string_view key) {
    const std::optional<std::size_t> number = numbers_.find(key);
    return number ? &rows_[*number] : nullptr;
}

void NetChanges::addFirst(std::string_view key, const RowChange& change) {
    const RowChange kept = shared().arena.keep(change);
    numbers_.add(shared().arena.keep(key));
    if (change.operation == Operation::Delete)
        rows_.push_back({.fate = Fate::Deleted, .removal = kept.before});
    else
        rows_.push_back(
            {change.operation == Operation::Update ? Fate::Updated : Fate::Inserted, {}, kept.before, kept.after});
}

bool NetChanges::merge(Row& row, const RowChange& change) {
    RowArena& arena = shared().arena;
    const bool exists = row.fate == Fate::Inserted || row.fate == Fate::Updated;
    if (exists == (change.operation == Operation::Insert))
        return false;
    if (change.operation == Operation::Insert) {
        row.fate = Fate::Inserted;
        row.after = arena.keep(change.after);
    } else if (change.operation == Operation::Update) {
        row.after = arena.keep(shared().tools.merged(row.after, change.after));
    } else if (row.fate == Fate::Updated) {
        row = {.fate = Fate::Deleted, .removal = arena.keep(change.before)};
    } else {
        row.fate = row.removal.empty() ? Fate::Transient : Fate::Deleted;
    }
    return true;
}

void NetChanges::move(const RowChange& change) {
    RowTools& tools = shared().tools;
    const Row* row = find(tools.oldKey(table().source(), change));
    if (row && row->fate == Fate::Inserted) {
        const std::string moved(tools.merged(row->after, change.after));
        add({Operation::Delete, change.before, {}});
        add({Operation::Insert, {}, moved});
        return;
    }
    // The target's own row moves, with values that the trail may lack, so this stays an update.
    if (row || find(tools.newKey(table().source(), change)))
        flush();
    table().writer->queue(change);
}

void NetChanges::flush() {
    std::vector<RowChange> removals;
    std::vector<RowChange> transients;
    std::vector<RowChange> inserts;
    for (const Row& row : rows_) {
        if (!row.removal.empty())
            removals.push_back({Operation::Delete, row.removal, {}});
        if (row.fate == Fate::Transient || row.fate == Fate::Inserted)
            (row.fate == Fate::Inserted ? inserts : transients).push_back({Operation::Insert, {}, row.after});
    }
    writeAlike(removals);
    writeUpdates();
    writeAlike(transients);
    for (RowChange& change : transients)
        change = {Operation::Delete, change.after, {}};
    writeAlike(transients);
    writeAlike(inserts);
    rows_.clear();
    numbers_ = {};
}

void NetChanges::writeUpdates() {
    std::map<std::string, std::vector<RowChange>, std::less<>> byGaps;
    for (const Row& row : rows_) {
        if (row.fate != Fate::Updated)
            continue;
        const std::string_view gaps = shared().tools.gaps(table().source(), row.after);
        auto group = byGaps.find(gaps);
        if (group == byGaps.end())
            group = byGaps.try_emplace(std::string(gaps)).first;
        group->second.push_back({Operation::Update, row.before, row.after});
    }
    for (const auto& [gaps, updates] : byGaps)
        writeAlike(updates);
}

} // namespace twintrail
