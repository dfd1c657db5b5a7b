#pragma once

#include "engine/trail/store.h"

namespace twintrail::trailfile {

/// Puts records into a trail's files, in the order that recovery.h relies on. Refuses all work after a failure.
class Appender {
public:
    /// Goes on at `resume`, beyond which the files hold nothing.
    Appender(Store& store, ResumePoint resume);
    ~Appender() { store_.withdrawUnfinished(); }
    Appender(const Appender&) = delete;
    Appender& operator=(const Appender&) = delete;

    void append(const Record& record);
    /// Of the records in the current file.
    std::uint64_t fileBytes() const { return end_.offset - headerBytes_; }
    void startNextFile(bool insideTransaction);
    /// Makes all records durable, and those up to the last summary visible.
    void sync();

private:
    void beginWork();

    Store& store_;
    const Folder& folder_;
    ResumePoint resume_;
    std::unique_ptr<FileSystem::File> syncedFile_;
    std::unique_ptr<FileSystem::File> file_;
    Place end_;
    std::uint64_t headerBytes_ = 0;
    Store::Unfinished unfinished_; ///< Since the last summary.
    bool summaryIsPublished_ = true;
    std::string frame_;
    std::string scratch_;
    bool working_ = false; ///< Left set by a call that throws.
};

} // namespace twintrail::trailfile
