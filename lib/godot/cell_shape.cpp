#include "godot/cell_shape.hpp"

#include "godot/spelling.hpp"

namespace gk::godot {

CellShape::CellShape(const Map& map) {
    enum Layout : uint8_t { odd_shifted, even_shifted, diamond_down = 5 };
    const Projection projection = map.projection();
    const Lattice& lattice = map.lattice;
    const Point zero_cell = Point{} - (map.infinite ? map.infinite->first_cell : Point{});
    const Rect box = projection.box_of(zero_cell);
    const Spot middle = spot_of(box.origin()) + spot_of(box.size()) * 0.5;
    foot = Spot{-0.5 * box.width, 0.5 * box.height};
    outline = projection.outline_of(zero_cell);
    for (Spot& corner : outline) corner = corner - middle;

    Size size = box.size();
    Layout layout = odd_shifted;
    // Where Godot has the middle of that cell, in cells.
    Spot own{0.5, 0.5};
    if (lattice.orientation == Orientation::isometric) {
        kind = diamond;
        layout = diamond_down;
    } else if (lattice.is_staggered()) {
        // Godot's rows overlap by a half, a quarter or nothing, whatever the length of a hexagon's side.
        const Point twice = projection.box_of(zero_cell + Point{2, 2}).origin() - box.origin();
        const int pitch = (lattice.shifts_columns ? twice.x : twice.y) / 2;
        int& length = lattice.shifts_columns ? size.width : size.height;
        if (lattice.orientation == Orientation::staggered) {
            kind = diamond;
            length = 2 * pitch;
        } else {
            kind = pitch % 3 == 0 ? hexagon : brick;
            length = kind == hexagon ? pitch / 3 * 4 : pitch;
        }
        layout = lattice.shifts_even ? even_shifted : odd_shifted;
        if (lattice.shifts_even) (lattice.shifts_columns ? own.y : own.x) += 0.5;
    }
    position = middle - spot_of(projection.zero()) - Spot{own.x * size.width, own.y * size.height};
    if (kind != square)
        settings = fmt::format("tile_shape = {}\ntile_layout = {}\ntile_offset_axis = {}\n", +kind, +layout,
                               lattice.is_staggered() && lattice.shifts_columns ? 1 : 0);
    settings += line("tile_size", vector_of(size));
}

}  // namespace gk::godot
