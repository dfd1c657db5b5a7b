#pragma once

#include "engine/connectors/s3/bucket.h"

namespace twintrail::s3 {

/// Does with a probe all that an apply does with its files, and deletes it. Writes nothing under a prefix that is a
/// newer Twintrail's, or nested with another apply's.
std::vector<Check> checkBucket(Bucket& bucket);

/// The IAM policy with the rights that an apply needs.
std::string policyFor(const Address& address);

} // namespace twintrail::s3
