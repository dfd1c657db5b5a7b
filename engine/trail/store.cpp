#include "engine/trail/store.h"

#include "engine/trail/file_reader.h"

namespace twintrail::trailfile {

Store::End Store::end() {
    if (std::optional<End> known = knownEnd())
        return std::move(*known);
    const std::scoped_lock lock(folderMutex_);
    if (!knownEnd())
        publish(findTail(folder_, {}, {}).resume, {});
    return *knownEnd();
}

void Store::waitBeyond(std::uint64_t version, std::chrono::milliseconds patience, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    endMoved_.wait_for(lock, stop, patience, [&] { return end_ && end_->visible.version > version; });
}

TrailPosition Store::earliest() {
    end();
    const std::scoped_lock lock(folderMutex_);
    const End last = *knownEnd();
    if (last.place.file == 0)
        return {};
    const auto sizes = folder_.list();
    std::uint64_t file = last.place.file;
    while (sizes.contains(file - 1))
        --file;
    return {file, FileReader(folder_, file, last.visible.trailId).header().begun()};
}

std::uint64_t Store::bytesFrom(std::uint64_t file) {
    const std::scoped_lock lock(mutex_);
    measureFiles();
    const auto first = extents_.lower_bound(file);
    return first == extents_.end() ? 0 : extents_.rbegin()->second.end - first->second.begin;
}

void Store::removeFilesBefore(std::uint64_t file, Timestamp writtenBefore) {
    const std::uint64_t firstKept = std::min(file, end().place.file);
    const std::scoped_lock folderLock(folderMutex_);
    if (holds_ > 0)
        return;
    for (auto oldest = oldestFile(); oldest && *oldest < firstKept; oldest = oldestFile()) {
        const FileSystem::Path path = folder_.pathOf(*oldest);
        if (const auto written = folder_.files().lastWritten(path); written && *written >= writtenBefore)
            return;
        folder_.files().remove(path);
        const std::scoped_lock lock(mutex_);
        extents_.erase(*oldest);
    }
}

void Store::holdFiles() {
    const std::scoped_lock lock(folderMutex_);
    ++holds_;
}

void Store::releaseFiles() {
    const std::scoped_lock lock(folderMutex_);
    --holds_;
}

Tail Store::recover() {
    const std::scoped_lock folderLock(folderMutex_);
    withdrawUnfinished();
    const End published = knownEnd().value_or(End{});
    Tail tail = findTail(folder_, published.place, published.visible.trailId);
    folder_.files().createFolder(folder_.path());
    cutBeyond(folder_, tail.resume.place);
    publish(tail.resume, {});

    const std::scoped_lock lock(mutex_);
    measured_ = false;
    measureFiles();
    return tail;
}

void Store::noteNewestFile(Place fileEnd) {
    const std::scoped_lock lock(mutex_);
    setNewestFile(fileEnd);
}

void Store::publish(const ResumePoint& synced, const Unfinished& unfinished) {
    {
        const std::scoped_lock lock(mutex_);
        end_ = End{{.trailId = synced.trailId,
                    .position = {std::max<std::uint64_t>(synced.place.file, 1), synced.summary.transactions},
                    .lastTransaction = synced.summary.last,
                    .source = synced.summary.source,
                    .unfinishedBytes = unfinished.bytes,
                    .version = end_ ? end_->visible.version + 1 : 0},
                   synced.place,
                   unfinished.end,
                   end_ ? end_->withdrawals : 0};
    }
    endMoved_.notify_all();
}

void Store::publishUnfinished(const Unfinished& unfinished) {
    const std::scoped_lock lock(mutex_);
    setUnfinished(unfinished);
}

void Store::withdrawUnfinished() {
    const std::scoped_lock lock(mutex_);
    if (!end_)
        return;
    ++end_->withdrawals;
    setUnfinished({});
}

void Store::setUnfinished(const Unfinished& unfinished) {
    end_->unfinishedEnd = unfinished.end;
    end_->visible.unfinishedBytes = unfinished.bytes;
    ++end_->visible.version;
    endMoved_.notify_all();
}

std::optional<Store::End> Store::knownEnd() {
    const std::scoped_lock lock(mutex_);
    return end_;
}

std::optional<std::uint64_t> Store::oldestFile() {
    const std::scoped_lock lock(mutex_);
    measureFiles();
    return extents_.empty() ? std::nullopt : std::optional(extents_.begin()->first);
}

void Store::measureFiles() {
    if (measured_)
        return;
    try {
        const auto sizes = folder_.list();
        extents_.clear();
        for (const auto& [file, size] : sizes)
            setNewestFile({file, size});
        measured_ = true;
    } catch (const Error&) {
        // Sizes are only figures, and the next call tries again. Readers and the writer report the disk's failure.
    }
}

void Store::setNewestFile(Place fileEnd) {
    const std::uint64_t total = extents_.empty() ? 0 : extents_.rbegin()->second.end;
    Extent& extent = extents_.try_emplace(fileEnd.file, Extent{total, total}).first->second;
    extent.end = extent.begin + fileEnd.offset;
}

} // namespace twintrail::trailfile
