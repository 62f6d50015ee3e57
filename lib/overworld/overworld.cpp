#include "overworld/overworld.hpp"

#include "autotile/overworld_rules.hpp"
#include "base/parallel.hpp"
#include "overworld/props.hpp"

namespace gk::overworld {
namespace {

constexpr int chunk_cells = 256;

/// Paves a strip of ground that two roads have left between them.
void close_gaps(Patch& ground, Rect piece, const Patch& paved) {
    const auto is_road = [&](Point p) { return (paved[p] & cell::road) != 0; };
    for_each_point(intersect(piece.grown(1), ground.area.grown(-1)), [&](Point p) {
        const auto is_between = [&](Point step) { return is_road(p + step) && is_road(p - step); };
        if (cell::is_free(ground[p]) && (is_between({1, 0}) || is_between({0, 1}))) ground[p] |= cell::road;
    });
}

}  // namespace

Overworld::Overworld(Recipe own_recipe, const CoastOptions& options, Rect part, Host& host)
    : recipe(std::move(own_recipe)),
      region(part),
      cells(region.grown(1)),
      seed_(options.seed.derive(40)),
      land_(options, host),
      rivers_(land_, recipe, seed_.derive(0)),
      biomes_(land_, rivers_, recipe, seed_.derive(1)),
      sites_(land_, rivers_, recipe, seed_.derive(2)) {
    for (const Cutout& cutout : recipe.cutouts) {
        const Size size = cells_touched(cutout.image.bounds(), recipe.tile).size();
        margin_ = std::max({margin_, size.width, size.height});
    }
    margin_ += near_reach + 2;

    const Rect numbers = cells_touched(intersect(region.grown(margin_), whole(land_.size)), {chunk_cells, chunk_cells});
    std::vector<Rect> chunks;
    for_each_point(numbers, [&](Point p) {
        chunks.push_back(intersect(rect_at(p * chunk_cells, {chunk_cells, chunk_cells}), whole(land_.size)));
    });
    build_villages(unite(chunks.front(), chunks.back()).grown(margin_), host.threads());
    props_.resize(chunks.size());
    const auto count = static_cast<int>(chunks.size());
    run_pipeline(host.threads(), count,
                 {{Stage::any_order, [&](int item, int /*worker*/) { props_[item] = make_chunk(chunks[item]); }},
                  {Stage::in_order, [&](int item, int /*worker*/) { host.progress(item + 1, count); }}});
}

void Overworld::build_villages(Rect area, int threads) {
    Rect paved = area;
    for (const VillageSite& site : sites_.villages)
        if (overlap(site.bounds, area)) paved = unite(paved, site.bounds.grown(1));
    paving_ = pave_roads(land_, rivers_, sites_, recipe.roads.width, seed_.derive(3), paved, threads);
    paving_index_ = {paving_.pieces, 16};
    villages_.resize(sites_.villages.size());
    parallel_for(threads, static_cast<int>(villages_.size()), [&](int item) {
        const VillageSite& site = sites_.villages[item];
        if (overlap(site.bounds, area))
            villages_[item] = build_village(site, paved_ground(intersect(site.bounds, whole(land_.size))), recipe,
                                            seed_.derive(4).derive(item));
    });
    for (const Village& village : villages_)
        paving_.pieces.insert(paving_.pieces.end(), village.paving.begin(), village.paving.end());
    paving_index_ = {paving_.pieces, 16};
}

Patch Overworld::paved_ground(Rect area) const {
    Patch ground = sites_.ground(area);
    for (const int piece : paving_index_.touching(area)) ground.mark(paving_.pieces[piece], cell::road);
    return ground;
}

std::vector<Placed> Overworld::make_chunk(Rect chunk) {
    Patch ground = paved_ground(chunk.grown(margin_));
    if (ground.lacks(ground.area, cell::biome)) return {};
    biomes_.draw(ground);

    Reserved reserved{.buildings = {}, .views = {square_round(sites_.start, 1)}};
    std::vector<Rect> footprints;
    for (size_t i = 0; i < villages_.size(); ++i) {
        if (!overlap(sites_.villages[i].bounds, ground.area)) continue;
        for (const Placed& building : villages_[i].buildings) {
            ground.mark(reserved.buildings.emplace_back(cells_of_picture(building, recipe)), cell::solid);
            footprints.push_back(rect_at(building.cell(), recipe.cutouts[building.cutout].footprint));
        }
        for (const Point door : villages_[i].doors) reserved.views.push_back(square_round(door, 1));
    }
    const Patch paved = ground;
    for (const int piece : paving_index_.touching(ground.area)) close_gaps(ground, paving_.pieces[piece], paved);
    // One may walk behind a roof.
    for (const Rect building : reserved.buildings)
        for_each_point(intersect(building, ground.area),
                       [&](Point p) { ground[p] &= static_cast<uint8_t>(~cell::solid); });
    for (const Rect footprint : footprints) ground.mark(footprint, cell::solid);
    for (const Crossing& crossing : paving_.crossings)
        if (overlap(crossing.cells, ground.area)) reserved.views.push_back(crossing.cells);
    std::vector<Placed> props = scatter_props(chunk, ground, reserved, land_.size, recipe, seed_.derive(5));

    // A chunk at the world's edge also gives the cells beyond it.
    const Rect beyond = chunk.grown(1);
    const int left = chunk.x == 0 ? beyond.x : chunk.x;
    const int top = chunk.y == 0 ? beyond.y : chunk.y;
    const int right = chunk.right() == land_.size.width ? beyond.right() : chunk.right();
    const int bottom = chunk.bottom() == land_.size.height ? beyond.bottom() : chunk.bottom();
    const Rect own{left, top, right - left, bottom - top};
    cells.cells.paste(ground.crop(own).cells, own.origin() - cells.area.origin());
    return props;
}

std::vector<Footprint> Overworld::places() const {
    std::vector<Footprint> all;
    const auto add = [&](std::string_view kind, Point p) {
        if (region.contains(p)) all.push_back({std::string(kind), rect_at(p - region.origin(), {1, 1})});
    };
    add(start_kind, sites_.start);
    for (size_t i = 0; i < villages_.size(); ++i) {
        add(village_kind, sites_.villages[i].middle);
        for (const Point door : villages_[i].doors) add(door_kind, door);
    }
    return all;
}

Heights Overworld::heights(Rect area) const {
    constexpr int plateau_rise = 2048;
    const Patch ground = cells.crop(area);
    Heights all = land_.heights(area);
    for_each_point(area, [&](Point p) {
        uint16_t& height = all[p - area.origin()];
        const int rise = (ground[p] & cell::plateau) != 0 ? plateau_rise : 0;
        height = static_cast<uint16_t>(cell::is_land(ground[p]) ? std::clamp(height + rise, land_.sea_level(), 65535)
                                                                : std::min<int>(height, land_.sea_level() - 1));
    });
    rivers_.carve(ground, all);
    return all;
}

}  // namespace gk::overworld
