#include "map/projection.hpp"

#include <numbers>

#include "base/noise.hpp"
#include "support/catch.hpp"

namespace gk {
namespace {

template <class Visit>
void for_random_projections(Visit visit) {
    Random random(Seed{14});
    for (int round = 0; round < 200; ++round) {
        const Size tile{random.between(4, 20) * 2, random.between(4, 20) * 2};
        const Lattice lattice{
            static_cast<Orientation>(round % 4), {1, 1}, random.percent(50), random.percent(50), random.below(4) * 2};
        const Rect cells{random.between(-20, 20), random.between(-20, 20), random.between(1, 9), random.between(1, 9)};
        CAPTURE(round);
        visit(Projection(lattice, tile, cells, random.between(1, 9)), whole(cells.size()), random);
    }
}

TEST_CASE("A projection's picture is the box round its cells, and each cell is found just inside its corners") {
    for_random_projections([](const Projection& projection, Rect cells, Random& /*random*/) {
        Rect all;
        for_each_point(cells, [&](Point cell) {
            const Rect box = projection.box_of(cell);
            all = unite(all, box);
            const Spot middle = spot_of(box.origin()) + spot_of(box.size()) * 0.5;
            for (const Spot corner : projection.outline_of(cell))
                REQUIRE(projection.cell_at(middle + (corner - middle) * 0.99) == cell);
        });
        REQUIRE(all == projection.bounds_of(cells));
        REQUIRE(all.origin() == Point{});
    });
}

TEST_CASE("A projection visits every cell that touches an area once, from the top down and then from the left") {
    for_random_projections([](const Projection& projection, Rect cells, Random& random) {
        const Rect area =
            rect_at(random.point_in(projection.bounds_of(cells)), {random.between(1, 90), random.between(1, 90)});
        std::vector<std::pair<int, int>> visited;
        projection.for_each_cell(cells, area, [&](Point cell) {
            REQUIRE(cells.contains(cell));
            visited.emplace_back(projection.box_of(cell).y, projection.box_of(cell).x);
        });
        REQUIRE(std::ranges::adjacent_find(visited, std::greater_equal()) == visited.end());
        for_each_point(cells, [&](Point cell) {
            const Rect box = projection.box_of(cell);
            if (!intersect(box, area).empty()) REQUIRE(std::ranges::count(visited, std::pair(box.y, box.x)) == 1);
        });
    });
}

TEST_CASE("A turn agrees with the sine and the cosine, and is exact at right angles") {
    for (int step = -200; step < 200; ++step) {
        const double degrees = step * 3.7;
        const Spot turned = Turn(degrees)({1, 0});
        CHECK(std::abs(turned.x - std::cos(degrees * std::numbers::pi / 180)) < 1e-14);
        CHECK(std::abs(turned.y - std::sin(degrees * std::numbers::pi / 180)) < 1e-14);
    }
    CHECK((Turn(-270)({3, 1}) == Spot{-1, 3}));
}

}  // namespace
}  // namespace gk
