#include "engine/connectors/s3/prerequisites.h"

#include "engine/connectors/s3/keys.h"
#include "engine/connectors/s3/manifest.h"
#include "engine/connectors/s3/neighbours.h"
#include "engine/model/json.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::s3 {
namespace {

using Result = Check::Result;

Check checkConditions(Bucket& bucket, const Object& probe) {
    const Object other{probe.key, "other"};
    const std::string etag = bucket.get(probe.key).value_or(Version()).etag;
    const bool honoursThem = bucket.putOver(other, {}) == Bucket::Outcome::Changed &&
                             bucket.putOver(other, "\"00000000000000000000000000000000\"") == Bucket::Outcome::Changed;
    if (!honoursThem)
        return {Result::Warning,
                "The server has no conditional writes, so two engines that write at the same moment could both commit.",
                "Never run a copy of the workspace beside this one, or use a server that honours If-Match."};
    bucket.putOver(other, etag);
    if (bucket.get(probe.key).value_or(Version()).bytes != other.bytes)
        return {Result::Failed, "The server refuses a conditional write whose condition holds.",
                "Check that no proxy changes its ETag headers."};
    return {Result::Passed, "Conditional writes shut out a second writer."};
}

void requireUsablePrefix(Bucket& bucket) {
    const std::optional<std::string> stored = bucket.peek(bucket.address().prefix + checkpointKey);
    // An apply that has its prefix keeps it, whatever lies around it.
    if (!stored || parseManifest(bucket.address().text(), *stored).apply.empty())
        refuseNestedPrefix(bucket);
}

} // namespace

std::vector<Check> checkBucket(Bucket& bucket) {
    const Address& address = bucket.address();
    std::vector<Check> checks{{Result::Passed, fmt::format("{} takes the keys from {}, and lists {}.", address.origin,
                                                           bucket.credentials().origin, address.text())}};
    if (address.origin.starts_with("http:") && !address.isLoopback)
        checks.push_back({Result::Warning, "The rows travel without encryption.", "Use an https:// endpoint."});
    const auto passes = [&](const std::function<void()>& step) {
        try {
            step();
            return true;
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::Cancelled)
                throw;
            checks.push_back({Result::Failed, error.what(), error.advice()});
            return false;
        }
    };
    if (!passes([&] { requireUsablePrefix(bucket); }))
        return checks;
    const std::string id = randomId();
    const Object probe{std::string(ownFolder) + "probe-" + id, id};
    // The copy lies beside the tables' folders, whose rights may differ from those of Twintrail's own.
    const std::vector<std::string> keys{probe.key, "_twintrail-probe-" + id};
    if (!passes([&] { bucket.put(std::span(&probe, 1)); }))
        return checks;
    passes([&] {
        bucket.copy(std::vector{std::pair(keys[0], keys[1])});
        if (bucket.get(keys[1]).value_or(Version()).bytes != probe.bytes)
            throw Error(ErrorKind::NotPrepared, "An object that was just written cannot be read back.",
                        "Use a server whose reads see every finished write.");
        checks.push_back({Result::Passed, "A probe was written there, copied and read back."});
        checks.push_back(checkConditions(bucket, probe));
    });
    if (passes([&] { bucket.remove(keys); }))
        checks.push_back({Result::Passed, "The probe was deleted."});
    return checks;
}

std::string policyFor(const Address& address) {
    const std::string bucket =
        fmt::format("arn:{}:s3:::{}", address.region.starts_with("cn-") ? "aws-cn" : "aws", address.bucket);
    const nlohmann::json policy{{"Version", "2012-10-17"},
                                {"Statement",
                                 {{{"Effect", "Allow"}, {"Action", "s3:ListBucket"}, {"Resource", bucket}},
                                  {{"Effect", "Allow"},
                                   {"Action", {"s3:GetObject", "s3:PutObject", "s3:DeleteObject"}},
                                   {"Resource", bucket + '/' + address.prefix + '*'}}}}};
    return policy.dump(2) + '\n';
}

} // namespace twintrail::s3
