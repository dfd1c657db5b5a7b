#pragma once

#include "engine/trail/recovery.h"
#include "engine/trail/trail.h"

#include <condition_variable>
#include <mutex>

namespace twintrail::trailfile {

/// The inside of a Trail: what its writer, its readers and its clean-up share. Thread-safe.
class Store {
public:
    /// The records that follow the synced end at once and hold no commit.
    struct Unfinished {
        Place end;
        std::uint64_t bytes = 0;
    };

    struct End {
        TrailEnd visible;
        Place place;
        Place unfinishedEnd;
        std::uint64_t withdrawals = 0; ///< While this stands, no byte before `unfinishedEnd` changes.
    };

    explicit Store(Folder folder) : folder_(std::move(folder)) {}

    const Folder& folder() const { return folder_; }

    End end();
    void waitBeyond(std::uint64_t version, std::chrono::milliseconds patience, const std::stop_token& stop);
    TrailPosition earliest();
    std::uint64_t bytesFrom(std::uint64_t file);
    void removeFilesBefore(std::uint64_t file, Timestamp writtenBefore);
    /// No file is removed until each call has had its releaseFiles().
    void holdFiles();
    void releaseFiles();

    // The writer's side.
    /// Checks the files again, and cuts off what lies beyond the end.
    Tail recover();
    void noteNewestFile(Place fileEnd);
    void publish(const ResumePoint& synced, const Unfinished& unfinished);
    void publishUnfinished(const Unfinished& unfinished);
    /// The writer is gone, and the next cuts off what it left unfinished.
    void withdrawUnfinished();

private:
    /// The bytes of a file, counted as if all files were one.
    struct Extent {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
    };

    std::optional<End> knownEnd();
    std::optional<std::uint64_t> oldestFile();
    /// These three need `mutex_`.
    void setUnfinished(const Unfinished& unfinished);
    void measureFiles();
    void setNewestFile(Place fileEnd);

    const Folder folder_;
    std::mutex folderMutex_; ///< Held while files are searched or deleted. Taken before `mutex_`.
    int holds_ = 0;          ///< Under `folderMutex_`.
    std::mutex mutex_;
    std::condition_variable_any endMoved_;
    std::optional<End> end_;
    std::map<std::uint64_t, Extent> extents_;
    bool measured_ = false;
};

} // namespace twintrail::trailfile
