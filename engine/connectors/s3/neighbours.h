#pragma once

#include "engine/connectors/s3/bucket.h"

namespace twintrail::s3 {

/// Throws Error(Refused) if an apply holds a prefix around the bucket's or inside it, as a reader of the outer one
/// would take the files of both. It sees only what the keys may read, and inside only the nearest folders.
void refuseNestedPrefix(Bucket& bucket);

} // namespace twintrail::s3
