#pragma once

// What becomes of slices: pivots in any file, and boxes in one that can hold them.

#include <map>

#include "base/losses.hpp"
#include "sprite/artwork.hpp"

namespace gk {

/// What art is read for. Only an atlas holds slices.
enum class ArtUse { sprite_file, atlas };

/// To the nearest pixel. Fails if it is too far away to be stored.
Point pivot_at(const Location& where, double x, double y);

/// Gives each frame that has no pivot that of the first slice with one. `frames` are by the numbers that keys go by.
/// Returns what is lost if the slices go no further.
Losses take_pivots(std::span<const Slice> slices, std::multimap<int, Cut*> frames, const Location& where);

void warn_of_unused_data(const Losses& losses, ArtUse use, const Location& where, Host& host);

}  // namespace gk
