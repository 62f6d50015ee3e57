#pragma once

// Levels as their files spell them, before a legend settles what each spelling means.

#include "base/losses.hpp"
#include "level/level.hpp"

namespace gk {

/// One way that a file spells a cell: a symbol, a number, or something else such as a tile.
struct Spelling {
    std::string symbol{};
    std::optional<int> number{};
    /// What a message calls it where it is not a symbol.
    std::string description{};
    Location first_use{};
};

/// Each cell is an index into `spellings`.
struct DraftLevel {
    Level level;
    std::vector<Spelling> spellings{};
    /// What the file itself says its numbers mean.
    std::optional<Legend> legend{};
    /// What the file holds that a level has no place for.
    Losses losses{};

    /// Adds a spelling and returns its index. Far too many of them is an error at once.
    uint8_t add(Spelling spelling);
    /// For a file whose numbers are tile ids, with no legend to say what they mean.
    void note_tile_ids(bool has_empty_cells, bool has_tile_0);
    void warn_of_losses(Host& host) const;
};

/// Null if the legend has no such symbol. Terrain's hexadecimal digits may be capitals.
const Kind* kind_spelled(const Legend& legend, std::string_view symbol);

struct LevelSet {
    Legend legend;
    std::vector<Level> levels;
};

/// Turns spellings into codes. With no legend, numbers and digits keep their value, and other symbols take the free
/// codes in sorted order.
LevelSet resolve_levels(std::vector<DraftLevel> drafts, std::optional<Legend> legend);

}  // namespace gk
