#include "tileart/layout.hpp"

#include <set>

namespace gk {
namespace {

constexpr int o = Layout::plain;

/// A corner tile is the mask whose sides are set wherever a corner next to them is. Its bits are NE, SE, SW, NW.
std::vector<int> from_corner_bits(std::vector<int> table) {
    for (int& entry : table) {
        int bits = 0;
        for (int i = 0; i < 4; ++i)
            if ((entry >> i & 1) != 0) bits |= 7 << (2 * i);
        entry = bits == 0 ? o : (bits | bits >> 8) & 0xff;
    }
    return table;
}

/// A side tile is the mask with every corner filled that can be. Its bits are N, E, S, W.
std::vector<int> from_side_bits(std::vector<int> table) {
    for (int& entry : table) {
        const Mask sides = mask_of((entry & 1) | (entry & 2) << 1 | (entry & 4) << 2 | (entry & 8) << 3);
        entry = entry == 0 ? o : bits_of(sides | enclosed_corners(sides));
    }
    return table;
}

std::vector<int> every_neighborhood() {
    constexpr std::array index_bits{Mask::nw, Mask::ne, Mask::sw, Mask::se, Mask::w, Mask::e, Mask::n, Mask::s};
    std::vector<int> table{o};
    for (int index = 0; index < 256; ++index) {
        Mask mask = Mask::none;
        for (int i = 0; i < 8; ++i)
            if ((index >> i & 1) != 0) mask = mask | index_bits[i];
        table.push_back(bits_of(canonical(mask)));
    }
    return table;
}

}  // namespace

const std::vector<Layout>& layouts() {
    // clang-format off
    static const std::vector<Layout> all{
        {"cr31", SetType::mixed, 7, {
             0,   4,  92, 124, 116,  80,   o,
            16,  20,  87, 223, 241,  21,  64,
            29, 117,  85,  71, 221, 125, 112,
            31, 253, 113,  28, 127, 247, 209,
            23, 199, 213,  95, 255, 245,  81,
             5,  84,  93, 119, 215, 193,  17,
             o,   1,   7, 197,  69,  68,  65}},
        {"godot", SetType::mixed, 12, {
            16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
            17, 21, 85, 81,  29, 127, 253, 113, 31, 119,   o, 245,
             1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
             0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193}},
        {"gamemaker", SetType::mixed, 8, {
              o, 255, 127, 253, 125, 247, 119, 245,
            117, 223,  95, 221,  93, 215,  87, 213,
             85,  31,  29,  23,  21, 124, 116,  92,
             84, 241, 209, 113,  81, 199,  71, 197,
             69,  17,  68,  28,  20, 112,  80, 193,
             65,   7,   5,  16,   4,   1,  64,   0}},
        {"corners", SetType::corner, 4, from_corner_bits({
             4, 3, 14,  6,
            10, 7, 15, 13,
             1, 9, 11, 12,
             0, 2,  5,  8})},
        {"sides", SetType::edge, 4, from_side_bits({
            4, 6, 14, 12,
            5, 7, 15, 13,
            1, 3, 11,  9,
            0, 2, 10,  8})},
        {"full256", SetType::mixed, 16, every_neighborhood(), true},
    };
    // clang-format on
    return all;
}

std::vector<Slot> slots_of(const Layout& layout, int transitions, int variants) {
    std::vector<Slot> slots;
    for (int variant = 0; variant < variants; ++variant) {
        for (int transition = 0; transition < transitions; ++transition) {
            // Above the first transition, plain lower terrain is the full tile of the one before.
            std::set<int> seen;
            if (transition > 0) seen.insert(Layout::plain);
            for (const int entry : layout.table) {
                const bool plain = entry == Layout::plain;
                if (plain && layout.runs_on && transition > 0) continue;
                slots.push_back({plain ? Slot::plain : Slot::shaped, mask_of(plain ? 0 : entry), transition, variant,
                                 !seen.insert(entry).second});
            }
        }
        while (slots.size() % layout.columns != 0) slots.emplace_back();
    }
    return slots;
}

}  // namespace gk
