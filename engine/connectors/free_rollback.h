#pragma once

namespace twintrail {

/// A Target implements this too if a rollback undoes all its rows, at once however many they are. An apply may then
/// begin to write a large transaction of which the trail holds only the start.
class FreeRollback {
public:
    virtual ~FreeRollback() = default;
};

} // namespace twintrail
