#include "engine/connectors/s3/publisher.h"

#include "engine/connectors/s3/keys.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace twintrail::s3 {

namespace {

constexpr int mostClaimTries = 5;

Error secondWriterError(const Bucket& bucket) {
    return {ErrorKind::SecondWriter,
            fmt::format("Another writer has changed {}{}.", bucket.address().text(), checkpointKey)};
}

} // namespace

Checkpoint Publisher::claim(const std::string& apply) {
    takeOver(apply);
    isClaimed_ = true;
    return manifest_.checkpoint;
}

std::optional<Checkpoint> Publisher::read(const std::string& apply) {
    const std::optional<Version> found = bucket_.get(checkpointKey);
    if (!found)
        return std::nullopt;
    const Manifest manifest = parseManifest(bucket_.address().text(), found->bytes);
    requireOwn(manifest, apply);
    return manifest.apply == apply ? std::optional(manifest.checkpoint) : std::nullopt;
}

void Publisher::release(const std::string& apply) {
    const std::optional<Version> found = bucket_.get(checkpointKey);
    if (!found || parseManifest(bucket_.address().text(), found->bytes).apply != apply)
        return;
    takeOver(apply);
    // The numbers go on, so that a later apply's files come after these.
    manifest_.apply.clear();
    manifest_.checkpoint = {};
    store();
}

void Publisher::unprepare() {
    if (const std::optional<Version> found = bucket_.get(checkpointKey)) {
        requireOwn(parseManifest(bucket_.address().text(), found->bytes), {});
        bucket_.remove(std::vector<std::string>{checkpointKey});
    }
}

void Publisher::stage(std::vector<Object> files) {
    requireClaim();
    for (Object& file : files) {
        const std::string key = stagedKey(manifest_.epoch, manifest_.session, ++stagedCount_);
        staged_.emplace_back(key, std::exchange(file.key, key));
        litter_.push_back(key);
    }
    bucket_.put(files);
}

void Publisher::commit(const std::string& apply, const Checkpoint& next, LogState log) {
    requireClaim();
    if (apply != manifest_.apply || next.revision != manifest_.checkpoint.revision + 1)
        throw secondWriterError(bucket_);
    isClaimed_ = false;
    manifest_.checkpoint = next;
    manifest_.log = std::move(log);
    manifest_.pending = std::exchange(staged_, {});
    store();
    publish();
    bucket_.remove(std::exchange(litter_, {}));
    isClaimed_ = true;
}

void Publisher::requireClaim() const {
    if (!isClaimed_)
        throw Error(ErrorKind::Connection, "This connection does not hold the bucket's checkpoint.");
}

void Publisher::requireOwn(const Manifest& manifest, const std::string& apply) const {
    if (manifest.apply != apply && manifest.holdsPrefix())
        throw Error(ErrorKind::Refused, fmt::format("Another apply writes to {}.", bucket_.address().text()),
                    fmt::format("Give each apply a prefix of its own, or remove the other first. If it is gone for "
                                "good, delete the object {} there.",
                                checkpointKey));
}

void Publisher::takeOver(const std::string& apply) {
    isClaimed_ = false;
    staged_.clear();
    // The last write of an earlier connection may still be on its way.
    for (int tries = 1;; ++tries) {
        const std::optional<Version> found = bucket_.get(checkpointKey);
        stored_ = found ? found->bytes : "";
        manifest_ =
            found ? parseManifest(bucket_.address().text(), stored_) : Manifest{.log = {.lastNumber = highestNumber()}};
        requireOwn(manifest_, apply);
        if (std::exchange(manifest_.apply, apply) != apply)
            manifest_.checkpoint = {};
        ++manifest_.epoch;
        manifest_.session = randomId();
        if (tryStore())
            break;
        if (tries == mostClaimTries)
            throw secondWriterError(bucket_);
    }
    publish();
    sweep();
}

bool Publisher::tryStore() {
    // Looking first is all the guard there is where a server ignores conditions.
    const Version found = bucket_.get(checkpointKey).value_or(Version());
    if (found.bytes != stored_)
        return false;
    const Object object{checkpointKey, serializeManifest(manifest_)};
    const Bucket::Outcome outcome = bucket_.putOver(object, found.etag);
    if (outcome == Bucket::Outcome::Unsupported)
        bucket_.put(std::span(&object, 1));
    else if (outcome == Bucket::Outcome::Changed &&
             bucket_.get(checkpointKey).value_or(Version()).bytes != object.bytes)
        return false;
    stored_ = object.bytes;
    return true;
}

void Publisher::store() {
    if (!tryStore())
        throw secondWriterError(bucket_);
}

void Publisher::publish() {
    if (manifest_.pending.empty())
        return;
    // A file appears only after all earlier ones of its folder, so a reader can go on from the last that it saw.
    // Rows come after the schema files that describe them.
    std::map<std::size_t, std::vector<std::pair<std::string, std::string>>> schemaRounds;
    std::map<std::size_t, std::vector<std::pair<std::string, std::string>>> rowRounds;
    std::map<std::string, std::size_t> filesInFolder;
    for (const auto& file : manifest_.pending) {
        const std::string& key = file.second;
        (key.starts_with(schemasFolder) ? schemaRounds : rowRounds)[filesInFolder[key.substr(0, key.rfind('/'))]++]
            .push_back(file);
    }
    try {
        for (const auto* rounds : {&schemaRounds, &rowRounds}) {
            for (const auto& [number, files] : *rounds)
                bucket_.copy(files);
        }
    } catch (const Error& error) {
        // A writer that took over has published these, and deleted the staged ones.
        if (error.kind() == ErrorKind::NotPrepared && bucket_.get(checkpointKey).value_or(Version()).bytes != stored_)
            throw secondWriterError(bucket_);
        throw;
    }
    // Staged files stay until this is stored, so one that is pending and missing is always an error.
    manifest_.pending.clear();
    store();
}

/// Never those of a later epoch: their writer may have taken over already.
void Publisher::sweep() {
    bucket_.list(stagingFolder, [&](std::vector<std::string>& keys) {
        std::erase_if(keys, [&](const std::string& key) { return epochOf(key) >= manifest_.epoch; });
        bucket_.remove(keys);
    });
}

/// Where the checkpoint is gone, no file may be written over.
std::uint64_t Publisher::highestNumber() {
    std::uint64_t highest = 0;
    std::vector<std::string> folders;
    for (const char* parent : {"", schemasFolder}) {
        bucket_.list(parent, [&](const std::vector<std::string>& keys) {
            std::ranges::copy_if(keys, std::back_inserter(folders), [](const std::string& key) {
                return key.ends_with('/') && std::ranges::count(key, '.') == 1;
            });
        });
    }
    for (const std::string& folder : folders) {
        bucket_.list(folder, [&](const std::vector<std::string>& keys) {
            for (const std::string& key : keys)
                highest = std::max(highest, lastNumberIn(key));
        });
    }
    return highest;
}

} // namespace twintrail::s3
