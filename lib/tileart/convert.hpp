#pragma once

#include "tileart/block.hpp"
#include "tileart/sheet.hpp"

namespace gk {

/// Cuts up an image that holds `layout` one or more times, stacked. The tile size follows from its width.
Sheet cut_sheet(const Image& image, const Location& where, const Layout& layout, std::optional<int> tile_size);

/// Assembles the 47 tiles from each block of an image. Blocks side by side, as on a whole
/// RPG Maker A2 sheet, make an overlay.
Sheet assemble_sheet(const Image& image, const Location& where, BlockLayout layout, std::optional<int> tile_size,
                     Host& host);

/// The same tiles in another layout.
Sheet rearrange(const Sheet& source, const Layout& layout, const Location& where, Host& host);

}  // namespace gk
