#pragma once

#include "engine/connectors/s3/bucket.h"
#include "engine/connectors/s3/manifest.h"

namespace twintrail::s3 {

/// Makes many objects and a checkpoint one commit. Files are staged out of sight; one write of the manifest commits
/// them; only then are they copied into their folders, by this writer or by the next. So a folder never shows a file
/// that could be written differently, and repeating a copy changes nothing.
class Publisher {
public:
    explicit Publisher(Bucket& bucket) : bucket_(bucket) {}

    /// As those of Target. A prefix has one apply: any other is refused.
    Checkpoint claim(const std::string& apply);
    std::optional<Checkpoint> read(const std::string& apply);
    void release(const std::string& apply);
    void unprepare();

    const LogState& log() const { return manifest_.log; }
    /// For the next commit. The files of a folder must come in order.
    void stage(std::vector<Object> files);
    /// After a failure, only a new claim can tell whether it took place.
    void commit(const std::string& apply, const Checkpoint& next, LogState log);
    void rollback() { staged_.clear(); }

private:
    void requireClaim() const;
    void requireOwn(const Manifest& manifest, const std::string& apply) const;
    void takeOver(const std::string& apply);
    /// False if the object is no longer `stored_`.
    bool tryStore();
    void store();
    void publish();
    void sweep();
    std::uint64_t highestNumber();

    Bucket& bucket_;
    Manifest manifest_;
    std::string stored_; ///< The object's bytes as last seen; empty if there was none.
    bool isClaimed_ = false;
    std::uint64_t stagedCount_ = 0;
    std::vector<std::pair<std::string, std::string>> staged_;
    std::vector<std::string> litter_; ///< Staged keys, also those of a rollback, to delete after the next commit.
};

} // namespace twintrail::s3
