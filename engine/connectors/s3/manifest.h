#pragma once

#include "engine/connectors/target.h"

namespace twintrail::s3 {

/// How far the files have come.
struct LogState {
    std::uint64_t lastNumber = 0;
    std::map<std::string, std::string> forms; ///< For each folder, a digest of its newest schema file.
};

/// The checkpoint object.
struct Manifest {
    int version = 1;
    std::string apply;       ///< Empty once it is released.
    std::uint64_t epoch = 0; ///< Grows with each claim.
    std::string session;     ///< Random for each claim, so that no two writers store the same bytes.
    Checkpoint checkpoint;
    LogState log;
    /// Committed, but perhaps not yet in their places: each file's staged key and its own, in order for each folder.
    std::vector<std::pair<std::string, std::string>> pending;

    /// An apply that never committed, as after a mistyped prefix, holds nothing.
    bool holdsPrefix() const { return !checkpoint.state.empty(); }
};

/// `place` is the prefix, as `s3://bucket/prefix/`. Throws Error(Unsupported) if a newer Twintrail wrote it, and
/// Error(NotPrepared) if it is damaged.
Manifest parseManifest(const std::string& place, const std::string& bytes);
std::string serializeManifest(const Manifest& manifest);

} // namespace twintrail::s3
