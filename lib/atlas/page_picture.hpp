#pragma once

#include "atlas/sprite_atlas.hpp"

namespace gk {

enum class PageAlpha { straight, bled, premultiplied };

Image draw_page(const SpriteAtlas& atlas, int page, PageAlpha alpha);

/// In the art's palette, to which a transparent color is added if it has none. Nothing if there is no room for that.
std::optional<IndexedImage> draw_indexed_page(const SpriteAtlas& atlas, int page, PageAlpha alpha);

}  // namespace gk
