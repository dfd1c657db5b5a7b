#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace twintrail {

/// Numbers keys in the order in which they are added. Unlike std::unordered_map it allocates nothing for each key and
/// follows no pointers, which was a third of an apply's own time.
class KeyNumbers {
public:
    std::optional<std::size_t> find(std::string_view key) const {
        const std::uint32_t hash = hashOf(key);
        for (std::size_t at = hash & mask(); slots_[at].isTaken(); at = (at + 1) & mask()) {
            if (slots_[at].hash == hash && keys_[slots_[at].number] == key)
                return slots_[at].number;
        }
        return std::nullopt;
    }

    /// The key must be new, and its bytes must last.
    void add(std::string_view key) {
        if (2 * keys_.size() >= slots_.size())
            grow();
        place({hashOf(key), static_cast<std::uint32_t>(keys_.size())});
        keys_.push_back(key);
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = UINT32_MAX;

        bool isTaken() const { return number != UINT32_MAX; }
    };

    static std::uint32_t hashOf(std::string_view key) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(key));
    }

    std::size_t mask() const { return slots_.size() - 1; }

    void place(Slot slot) {
        std::size_t at = slot.hash & mask();
        while (slots_[at].isTaken())
            at = (at + 1) & mask();
        slots_[at] = slot;
    }

    void grow() {
        std::vector<Slot> old(slots_.size() * 4);
        old.swap(slots_);
        for (const Slot slot : old) {
            if (slot.isTaken())
                place(slot);
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16); ///< A power of two, and at most half taken.
    std::vector<std::string_view> keys_;
};

} // namespace twintrail
