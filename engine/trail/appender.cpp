#include "engine/trail/appender.h"

#include "engine/model/text.h"

namespace twintrail::trailfile {

Appender::Appender(Store& store, ResumePoint resume)
    : store_(store), folder_(store.folder()), resume_(std::move(resume)),
      syncedFile_(folder_.files().openToWrite(folder_.syncedPath())), end_(resume_.place) {
    if (end_.file == 0) {
        resume_.trailId = randomId();
        startNextFile(false);
        return;
    }
    file_ = folder_.files().openToWrite(folder_.pathOf(end_.file));
    syncedFile_->write(0, encodeSyncedPlace(end_));
}

void Appender::append(const Record& record) {
    beginWork();
    const std::size_t start = beginFrame(frame_);
    appendRecord(frame_, record, scratch_);
    sealFrame(frame_, start, end_);
    file_->write(end_.offset, frame_);
    end_.offset += frame_.size();
    store_.noteNewestFile(end_);
    if (record.summary) {
        resume_.place = end_;
        resume_.summary = *record.summary;
        unfinished_ = {};
        summaryIsPublished_ = false;
    } else {
        unfinished_ = {end_, unfinished_.bytes + record.entries.size()};
    }
    if (summaryIsPublished_)
        store_.publishUnfinished(unfinished_);
    if (record.state)
        resume_.state = *record.state;

    frame_.clear();
    trimBuffer(frame_);
    trimBuffer(scratch_);
    working_ = false;
}

void Appender::startNextFile(bool insideTransaction) {
    beginWork();
    if (file_)
        file_->sync();

    const std::uint64_t number = end_.file + 1;
    std::string head;
    appendPreamble(head);
    const std::size_t start = beginFrame(head);
    appendFileHeader(head, {number, end_.offset, insideTransaction, resume_});
    sealFrame(head, start, {number, start});

    FileSystem& files = folder_.files();
    files.remove(folder_.draftPath());
    const auto draft = files.openToWrite(folder_.draftPath());
    draft->write(0, head);
    draft->sync();
    files.rename(folder_.draftPath(), folder_.pathOf(number));
    files.syncFolder(folder_.path());

    file_ = files.openToWrite(folder_.pathOf(number));
    headerBytes_ = head.size();
    end_ = {number, headerBytes_};
    store_.noteNewestFile(end_);
    if (!insideTransaction && resume_.place.file != 0)
        resume_.place = end_;
    working_ = false;
}

void Appender::sync() {
    beginWork();
    file_->sync();
    // A deleted file still takes writes, and the source would be told to forget what they hold.
    if (!folder_.files().lastWritten(folder_.pathOf(end_.file)))
        throw folder_.missing(end_.file);
    syncedFile_->write(0, encodeSyncedPlace(resume_.place));
    store_.publish(resume_, unfinished_);
    summaryIsPublished_ = true;
    working_ = false;
}

void Appender::beginWork() {
    // After a failed sync the kernel may have dropped the bytes, and a second sync would still succeed.
    if (working_)
        throw Error(ErrorKind::Storage, "The trail cannot be written to, as an earlier write failed.",
                    "Run the capture again.");
    working_ = true;
}

} // namespace twintrail::trailfile
