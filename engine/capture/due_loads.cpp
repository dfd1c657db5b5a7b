#include "engine/capture/due_loads.h"

#include <algorithm>

namespace twintrail {
namespace {

template <typename Container>
void renameIn(Container& container, const TableName& before, const TableName& after) {
    auto node = container.extract(before);
    if (!node)
        return;
    container.erase(after);
    if constexpr (requires { node.key(); })
        node.key() = after;
    else
        node.value() = after;
    container.insert(std::move(node));
}

bool onlyAddsRows(LoadOption option) {
    return option == LoadOption::Create || option == LoadOption::Append;
}

bool isFirstLoad(const LoadJob& job, const PendingLoad& load) {
    return job.audience.empty() && (load.option == LoadOption::Create || load.isFirst);
}

} // namespace

void moveDueLoads(CaptureState& state, const TableName& before, const TableName& after, bool ownsTargetRows) {
    for (LoadJob& job : state.jobs) {
        // A load that is due under the new name may be this table's, and must stay. Or it was an earlier table's, and
        // must not add this one's rows a second time.
        if (const auto due = job.pending.find(after); due != job.pending.end() && onlyAddsRows(due->second.option)) {
            const bool replaces = ownsTargetRows && due->second.option != LoadOption::Append;
            due->second.option = replaces ? LoadOption::Mend : LoadOption::Merge;
            due->second.hidden = true;
        }
        const bool isInherited = job.pending.contains(after) && !job.pending.at(after).byDdl;
        renameIn(job.pending, before, after);
        if (const auto pending = job.pending.find(after); pending != job.pending.end()) {
            pending->second.byMask = false;
            pending->second.byDdl &= !isInherited;
        }
        renameIn(job.unlinked, before, after);
        for (Coverage& covered : job.covered) {
            if (covered.tables.contains(before))
                covered.tables.insert(after);
        }
    }
}

void mergeFirstLoad(CaptureState& state, const TableName& table) {
    for (LoadJob& job : state.jobs) {
        const auto due = job.pending.find(table);
        if (due != job.pending.end() && due->second.hidden && due->second.option == LoadOption::Create)
            due->second.mergeAsFirst();
    }
}

void spareOtherRows(CaptureState& state, const TableName& table) {
    for (LoadJob& job : state.jobs) {
        const auto due = job.pending.find(table);
        if (job.audience.empty() && due != job.pending.end() && due->second.option == LoadOption::Mend)
            due->second.mergeAsFirst();
    }
}

bool isFirstLoadDue(const CaptureState& state, const TableName& table) {
    return std::ranges::any_of(state.jobs, [&](const LoadJob& job) {
        const auto due = job.pending.find(table);
        return due != job.pending.end() && isFirstLoad(job, due->second);
    });
}

void cancelOwnLoads(CaptureState& state, const TableName& table) {
    for (LoadJob& job : state.jobs) {
        if (const auto due = job.pending.find(table); due != job.pending.end() && due->second.byDdl)
            job.pending.erase(due);
    }
}

void cancelAddingLoads(CaptureState& state, const TableName& table) {
    for (LoadJob& job : state.jobs) {
        const auto due = job.pending.find(table);
        if (due != job.pending.end() && !due->second.hidden && onlyAddsRows(due->second.option))
            job.pending.erase(due);
    }
}

void cancelFirstLoad(CaptureState& state, const TableName& table) {
    for (LoadJob& job : state.jobs) {
        const auto due = job.pending.find(table);
        if (due != job.pending.end() && isFirstLoad(job, due->second))
            job.pending.erase(due);
    }
}

void resolveRepeatedLoads(CaptureState& state) {
    LoadJob& first = state.jobs.front();
    LoadJob deferred{.audience = first.audience};
    for (auto later = state.jobs.begin() + 1; later != state.jobs.end(); ++later) {
        std::erase_if(later->pending, [&](const auto& entry) {
            const auto& [name, load] = entry;
            const auto due = first.pending.find(name);
            // One that is not hidden was asked for as an addition; any other merge may be for a gap after the snapshot.
            const bool merges = load.option == LoadOption::Merge && load.byDdl;
            if (due == first.pending.end() || !later->audience.empty() || !load.hidden ||
                !(onlyAddsRows(load.option) || merges))
                return false;
            if (first.audience.empty()) {
                if (merges && onlyAddsRows(due->second.option))
                    due->second.mergeAsFirst();
                due->second.hidden = true;
                due->second.byMask &= load.byMask;
                return true;
            }
            // The other applies need the later load, so this one's own comes after it.
            auto own = first.pending.extract(due);
            first.totalBytes -= std::min(own.mapped().estimatedBytes, first.totalBytes - 1);
            if (!onlyAddsRows(own.mapped().option)) {
                deferred.totalBytes += own.mapped().estimatedBytes;
                deferred.pending.insert(std::move(own));
            }
            return false;
        });
    }
    if (!deferred.pending.empty())
        state.jobs.push_back(std::move(deferred));
}

} // namespace twintrail
