#include "engine/connectors/s3/neighbours.h"

#include "engine/connectors/s3/keys.h"
#include "engine/connectors/s3/manifest.h"

#include <fmt/core.h>

namespace twintrail::s3 {
namespace {

/// Each costs a request, and a prefix may hold a whole data lake.
constexpr std::size_t mostSearchedFolders = 50;

bool isHeld(Bucket& bucket, const std::string& prefix) {
    const std::optional<std::string> bytes = bucket.peek(prefix + checkpointKey);
    try {
        return bytes && parseManifest(prefix, *bytes).holdsPrefix();
    } catch (const Error&) {
        // One that is newer or damaged does not say that its apply has gone.
        return true;
    }
}

void refuseIfHeld(Bucket& bucket, const std::string& prefix, const char* relation) {
    if (!isHeld(bucket, prefix))
        return;
    const Address& address = bucket.address();
    throw Error(ErrorKind::Refused,
                fmt::format("{} {} s3://{}/{}, to which another apply writes.", address.text(), relation,
                            address.bucket, prefix),
                fmt::format("Give the applies prefixes side by side, or remove the other first. If it is gone for "
                            "good, delete the object {} there.",
                            checkpointKey));
}

} // namespace

void refuseNestedPrefix(Bucket& bucket) {
    const std::string& own = bucket.address().prefix;
    for (std::size_t length = 0; length < own.size(); length = own.find('/', length) + 1)
        refuseIfHeld(bucket, own.substr(0, length), "lies inside");

    std::vector<std::string> folders{own};
    for (std::size_t next = 0; next < folders.size() && next < mostSearchedFolders; ++next) {
        const std::string parent = folders[next];
        for (std::string& folder : bucket.peekAtFolders(parent)) {
            const std::string_view name = std::string_view(folder).substr(parent.size());
            if (name != ownFolder && name != schemasFolder)
                folders.push_back(std::move(folder));
            else if (name == ownFolder && parent != own)
                refuseIfHeld(bucket, parent, "holds");
        }
    }
}

} // namespace twintrail::s3
