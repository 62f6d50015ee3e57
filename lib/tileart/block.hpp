#pragma once

#include "image/format.hpp"
#include "map/mask.hpp"

namespace gk {

/// Drawings that hold the quarters of tiles and not the tiles themselves. They can be read but not written.
enum class BlockLayout { rpgmaker, minitiles, box, box3x3 };
inline const std::vector<std::string_view> block_layout_names{"rpgmaker", "minitiles", "box", "box3x3"};

Size tiles_in(BlockLayout layout);

/// One terrain as an artist drew it.
class Block {
public:
    Block(Image image, BlockLayout layout)
        : image_(std::move(image)), layout_(layout), size_(image_.width() / tiles_in(layout).width) {}

    Image tile(Mask mask) const;
    /// What the terrain lies on. It is blank where the block doesn't show that.
    Image lower_tile() const;

private:
    Color drawn(Quarter quarter, Point p) const;
    Color bent_inward(Point p) const;

    Image image_;
    BlockLayout layout_;
    int size_;
};

}  // namespace gk
