#include "autotile/autotile.hpp"

#include <cmath>

#include "base/text.hpp"

namespace gk {
namespace {

template <class CodeAt>
uint32_t pattern_of(SetType type, CodeAt code_at) {
    uint32_t pattern = 0;
    for (int d = 0; d < 8; ++d)
        if (has(matched_by(type), d)) pattern |= static_cast<uint32_t>(code_at(d)) << (4 * d);
    return pattern;
}

uint32_t plain_pattern(SetType type, int code) {
    return pattern_of(type, [code](int /*d*/) { return code; });
}

const TerrainSet& choose_set(const Tileset& tileset, const std::vector<std::string>& names) {
    if (tileset.terrain_sets.empty())
        fail(tileset.where,
             "the tileset has no terrain set; make one with 'tilegen ... -o SET.tsx' or in Tiled's terrain editor");
    if (names.empty()) return tileset.terrain_sets[0];
    const TerrainSet* smallest = nullptr;
    std::vector<std::string> offers;
    for (const TerrainSet& set : tileset.terrain_sets) {
        const auto is_known = [&](const std::string& name) { return number_of(set, name).has_value(); };
        if (std::ranges::all_of(names, is_known) &&
            (smallest == nullptr || set.terrains.size() < smallest->terrains.size()))
            smallest = &set;
        std::vector<std::string> known;
        for (int number = 1; number <= std::ssize(set.terrains); ++number) known.push_back(terrain_label(set, number));
        offers.push_back(fmt::format("'{}' has {}", set.name, join(known, ",")));
    }
    if (smallest == nullptr)
        fail(tileset.where, "no terrain set has all of {}; {}", join(names, ","), join(offers, "; "));
    return *smallest;
}

std::vector<int> choose_terrains(const TerrainSet& set, const std::vector<std::string>& names, const Location& where) {
    std::vector<int> numbers;
    for (const std::string& name : names) {
        numbers.push_back(number_of(set, name).value());
        if (std::ranges::count(numbers, numbers.back()) > 1) fail(where, "--terrains names '{}' twice", name);
    }
    // A set of one terrain is an overlay, drawn on nothing.
    for (int number = set.terrains.size() == 1 ? 0 : 1; names.empty() && number <= std::ssize(set.terrains); ++number)
        numbers.push_back(number);
    if (numbers.size() < 2 || numbers.size() > max_terrains)
        fail(where, "a map needs 2 to {} terrains but this gives {}; name them with --terrains", max_terrains,
             numbers.size());
    return numbers;
}

/// The direction that a flipped tile shows toward `direction`.
int before_flips(int direction, Gid flips) {
    if ((flips & gid::flip_across) != 0) direction = 8 - direction;
    if ((flips & gid::flip_down) != 0) direction = 4 - direction;
    if ((flips & gid::transpose) != 0) direction = 6 - direction;
    return direction & 7;
}

bool allows(const Tileset& tileset, Gid flips) {
    const bool across = (flips & gid::flip_across) != 0;
    const bool down = (flips & gid::flip_down) != 0;
    const bool transposed = (flips & gid::transpose) != 0;
    if (tileset.may_rotate) return tileset.may_flip_across || tileset.may_flip_down || transposed == (across != down);
    return !transposed && (!across || tileset.may_flip_across) && (!down || tileset.may_flip_down);
}

/// A side takes the lower of the two cells that share it, and a corner the lowest of the four round it.
uint8_t terrain_toward(const Grid& bordered, Point p, int d) {
    const auto at = [&](int direction) { return bordered[p + neighbors8[direction & 7]]; };
    return d % 2 == 0 ? std::min(bordered[p], at(d)) : std::min({bordered[p], at(d - 1), at(d), at(d + 1)});
}

}  // namespace

uint64_t weight_of(const TileInfo& tile) {
    return static_cast<uint64_t>(std::llround(tile.probability * 1e6));
}

Gid pick(const Choices& choices, const Placing& placing, Point cell) {
    uint64_t total = 0;
    for (const Choice& one : choices) total += one.weight;
    auto choice = choices.begin();
    if (total == 0) return choice->tile;
    for (uint64_t left = mix64(white_noise(placing.seed, placing.region_start + cell)) % total; left >= choice->weight;
         ++choice)
        left -= choice->weight;
    return choice->tile;
}

Autotiler::Autotiler(const Tileset& tileset, const std::vector<std::string>& names)
    : Autotiler(tileset, choose_set(tileset, names),
                choose_terrains(choose_set(tileset, names), names, tileset.where)) {}

Autotiler::Autotiler(const Tileset& tileset, const TerrainSet& set, const std::vector<int>& numbers)
    : type_(set.type), set_name_(set.name), legend_(terrain_legend(static_cast<int>(numbers.size()))) {
    std::vector<int> codes(256, -1);
    for (Kind& kind : legend_.kinds) {
        const int number = numbers[kind.code];
        codes[number] = kind.code;
        kind.name = terrain_label(set, number);
        kind.color = number == 0 ? rgb(0) : set.terrains[number - 1].color.with_alpha(255);
    }
    for (const WangTile& tile : set.tiles) add_tile(tileset, tile, codes);
    for (const auto& [id, tile] : tileset.tiles)
        if (is_overlay(tileset) && tileset.has_tile(id) &&
            property(tile.properties, island_property) == legend_.kinds.back().name)
            islands_[numbers.size() - 1].push_back({static_cast<Gid>(id + 1), 1});
    if (legend_.kinds[0].name == no_terrain) by_pattern_.try_emplace(0, Choices{{0, 1}});
    for (auto& [pattern, choices] : by_flipping_) by_pattern_.try_emplace(pattern, std::move(choices));
}

void Autotiler::add_tile(const Tileset& tileset, const WangTile& tile, const std::vector<int>& codes) {
    if (!tileset.has_tile(tile.tile)) return;
    for (int d = 0; d < 8; ++d)
        if (has(matched_by(type_), d) && codes[tile.terrains[d]] < 0) return;
    const TileInfo& info = tileset.info(tile.tile);
    const Gid plain = tile.tile + 1;
    if (const auto island = parse_number<uint8_t>(property(info.properties, island_property))) {
        const int code = codes[*island];
        if (code > 0 && code - 1 == codes[tile.terrains[type_ == SetType::corner ? 1 : 0]])
            islands_[code].push_back({plain, 1});
        return;
    }
    for (Gid combination = 0; combination < 8; ++combination) {
        const Gid flips = combination * gid::transpose;
        if (!allows(tileset, flips)) continue;
        const Pattern pattern = pattern_of(type_, [&](int d) { return codes[tile.terrains[before_flips(d, flips)]]; });
        (flips == 0 ? by_pattern_ : by_flipping_)[pattern].push_back({plain | flips, weight_of(info)});
    }
}

const Choices* Autotiler::find(const Grid& bordered, Point p) const {
    const uint8_t own = bordered[p];
    const Pattern pattern = pattern_of(type_, [&](int d) { return terrain_toward(bordered, p, d); });
    // A set that can show a lone cell must not draw one as some lower terrain.
    const auto joins = [&](Point step) { return bordered[p + step] >= own; };
    const bool lone = !islands_[own].empty() && type_ != SetType::corner && std::ranges::none_of(neighbors4, joins);
    if (!islands_[own].empty() && pattern == plain_pattern(type_, own - 1)) return &islands_[own];
    const auto found = by_pattern_.find(pattern);
    return found != by_pattern_.end() && !lone ? &found->second : nullptr;
}

std::map<Gid, int> Autotiler::owners() const {
    std::map<Gid, int> terrains;
    for (const auto& [pattern, choices] : by_pattern_)
        for (const Choice& one : choices)
            for (int d = 0; d < 8; ++d) {
                int& highest = terrains[one.tile & gid::number];
                highest = std::max(highest, static_cast<int>(pattern >> (4 * d) & 15));
            }
    for (int code = 0; code < max_terrains; ++code)
        for (const Choice& one : islands_[code]) terrains[one.tile] = code;
    return terrains;
}

const Choices& Autotiler::choices_for(const Grid& bordered, Point p, const Location& level, Point cell) const {
    const uint8_t own = bordered[p];
    if (own >= legend_.kinds.size())
        fail(level.cell(cell), "code {} has no terrain; the set '{}' gives {}", own, set_name_, legend_.kinds.size());
    if (const Choices* const choices = find(bordered, p)) return *choices;
    constexpr std::array<std::string_view, 8> directions{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    std::vector<std::string> needs;
    for (int d = 0; d < 8; ++d)
        if (has(matched_by(type_), d))
            needs.push_back(fmt::format("{} {}", directions[d], legend_.kinds[terrain_toward(bordered, p, d)].name));
    fail(level.cell(cell),
         "the terrain set '{}' has no tile for {} with {}; add that tile, change the cell, or pass --terrains in "
         "another order than {}, lowest first",
         set_name_, legend_.kinds[own].name, join(needs), join(legend_.kinds, ",", &Kind::name));
}

Plane<Gid> Autotiler::tiles(const Cells<uint8_t>& codes, Rect area, const Placing& placing) const {
    const Grid bordered = with_border(codes, area);
    const Plane<Mask> masks = neighbor_masks(bordered);
    std::array<const Choices*, max_kinds> inland{};
    Plane<Gid> tiles(area.size());
    for_each_point(tiles.bounds(), [&](Point p) {
        const Point inside = p + Point{1, 1};
        const Choices* choices = masks[p] == Mask::all ? inland[bordered[inside]] : nullptr;
        if (choices == nullptr) choices = &choices_for(bordered, inside, placing.where, area.origin() + p);
        if (masks[p] == Mask::all) inland[bordered[inside]] = choices;
        tiles[p] = choices->size() == 1 ? choices->front().tile : pick(*choices, placing, area.origin() + p);
    });
    return tiles;
}

}  // namespace gk
