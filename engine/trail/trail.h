#pragma once

#include "engine/model/change.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>

namespace twintrail {

namespace trailfile {
class Store;
}

class FileSystem;
FileSystem& realFileSystem();

/// The end of what is synced. Readers see nothing beyond it, unless they ask to read ahead.
struct TrailEnd {
    std::string trailId; ///< Random, and in every file. Empty while nothing is synced.
    TrailPosition position;
    TransactionHeader lastTransaction; ///< Meaningless while `position.transaction` is 0.
    SourcePosition source;             ///< Where the capture resumes.
    std::uint64_t unfinishedBytes = 0; ///< Of the next transaction's entries: written, but without its commit yet.
    std::uint64_t version = 0;         ///< Grows whenever any of this changes, in this object's lifetime.
};

/// The files of one capture, shared by its one TrailWriter and any number of TrailReaders. Thread-safe.
class Trail {
public:
    /// Touches no file yet. The first call that needs the end finds it, changing nothing; if it throws (TrailDamaged,
    /// TrailMissing), the next call looks again, so that a restored file is found.
    explicit Trail(std::filesystem::path folder, FileSystem& files = realFileSystem());
    ~Trail();

    TrailEnd end() const;
    /// Returns once the end's version is beyond `version`, at a stop request, or after `patience`.
    void waitBeyond(std::uint64_t version, std::chrono::milliseconds patience, const std::stop_token& stop) const;
    /// The earliest position from which all is still there.
    TrailPosition earliest() const;

    // These three are cheap and never throw.
    std::uint64_t totalBytes() const;
    std::uint64_t bytesFrom(std::uint64_t file) const;
    std::uint64_t freeDiskBytes() const;

    /// Deletes, oldest first, the files numbered below `file` that were last written before `writtenBefore`; never
    /// one that the writer needs in order to resume.
    void removeFilesBefore(std::uint64_t file, Timestamp writtenBefore);

    /// For the writer, the readers and the searches of this folder.
    trailfile::Store& store() const { return *store_; }

private:
    std::unique_ptr<trailfile::Store> store_;
};

} // namespace twintrail
