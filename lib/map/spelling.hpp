// Cells as their files spell them, and the legend that settles what each spelling means.
#pragma once

#include "map/map.hpp"

namespace gk {

/// Adds a spelling and returns its index. Far too many of them is an error at once.
uint8_t add_spelling(Map& map, Spelling spelling);

/// Null if the legend has no such symbol. Terrain's hexadecimal digits may be capitals.
const Kind* kind_spelled(const Legend& legend, std::string_view symbol);

/// How many kinds of cell the maps spell between them.
size_t count_spellings(std::span<const Map> maps);

/// Turns spellings into codes, and gives the maps one legend: `legend`, or the one that they all have, or else a new
/// one. In that, digits and numbers below `numbered` keep their value, and the rest take the free codes in sorted
/// order.
void settle_spellings(std::span<Map> maps, const std::optional<Legend>& legend, int numbered = nibble_kinds);

/// The same for a legend that is known, which the map then shares.
void settle_spellings(Map& map, const std::shared_ptr<const Legend>& legend);

}  // namespace gk
