#pragma once

#include "image/format.hpp"
#include "map/mask.hpp"

namespace gk {

/// The parts of a tile of raised ground, as it is seen from the south and above.
class Cliff {
public:
    /// `foot` is how far each pixel is inside the cliff's foot. The top of `face` hangs from the brink.
    Cliff(const Plane<int>& foot, Mask mask, const Image& face);

    bool is_top(Point p) const { return parts_[p] == Part::top || parts_[p] == Part::brink; }
    /// `below` is what the cliff stands on, and `above` what covers its top.
    Color color_at(Point p, Color below, Color above) const;

private:
    enum class Part : uint8_t { ground, shadow, rock, brink, top };

    void hang_face(int x, int foot, const Image& face);
    void draw_rims(const Plane<int>& foot, const Image& face);

    Plane<Part> parts_;
    Image rock_;
    /// The width of a drawn line.
    int line_;
};

}  // namespace gk
