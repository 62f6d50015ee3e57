#pragma once

#include "tileart/layout.hpp"

namespace gk {

/// Sheets that hold quarters of tiles and not the tiles themselves. They can be read but not written.
inline const std::vector<std::string_view> quarter_layout_names{"rpgmaker", "minitiles"};

/// Cuts up an image that holds `layout` one or more times, stacked. The tile size follows from its width.
Sheet cut_sheet(const Image& image, const Location& where, const Layout& layout, std::optional<int> tile_size);

/// Assembles the 47 tiles from an image in one of the `quarter_layout_names`.
Sheet assemble_sheet(const Image& image, const Location& where, std::string_view layout, std::optional<int> tile_size,
                     Host& host);

/// The same tiles in another layout.
Sheet rearrange(const Sheet& source, const Layout& layout, const Location& where, Host& host);

}  // namespace gk
