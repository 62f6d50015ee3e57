#pragma once

#include <bit>
#include <vector>

#include "base/noise.hpp"

namespace gk {

/// A number for each hash, from 0, in fixed memory. A new hash takes the slot of an old one, which is forgotten.
class Tally {
public:
    explicit Tally(size_t slots) { start_over(slots); }

    /// Forgets all, in no time unless it needs more slots than ever.
    void start_over(size_t slots) {
        mask_ = std::bit_ceil(slots) - 1;
        if (slots_.size() <= mask_) slots_.resize(mask_ + 1);
        salt_ = mix64(salt_ + 1);
    }

    int& operator[](uint64_t hash) {
        Slot& slot = slots_[hash & mask_];
        if (slot.key != hash + salt_) slot = {hash + salt_, 0};
        return slot.count;
    }

private:
    struct Slot {
        uint64_t key = 0;
        int count = 0;
    };

    std::vector<Slot> slots_;
    size_t mask_ = 0;
    uint64_t salt_ = 0;
};

}  // namespace gk
