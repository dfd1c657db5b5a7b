#include "engine/connectors/s3/manifest.h"

#include "engine/connectors/s3/keys.h"
#include "engine/model/json.h"

#include <fmt/core.h>

namespace twintrail {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Checkpoint, revision, lsn, state)

namespace s3 {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LogState, lastNumber, forms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, version, apply, epoch, session, checkpoint, log, pending)

Manifest parseManifest(const std::string& place, const std::string& bytes) {
    const std::string object = place + checkpointKey;
    try {
        const nlohmann::json json = nlohmann::json::parse(bytes);
        if (json.at("version").get<int>() > Manifest().version)
            throw Error(ErrorKind::Unsupported, "A newer Twintrail wrote " + object + '.',
                        "Use that version or a later one.");
        return json.get<Manifest>();
    } catch (const nlohmann::json::exception& error) {
        throw Error(ErrorKind::NotPrepared, fmt::format("{} is damaged: {}", object, error.what()),
                    "Delete it, and reset the apply to the transaction after the last tt_lsn in the files.");
    }
}

std::string serializeManifest(const Manifest& manifest) {
    return toJson(manifest, "The checkpoint");
}

} // namespace s3
} // namespace twintrail
