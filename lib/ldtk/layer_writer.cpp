#include "ldtk/layer_writer.hpp"

#include <charconv>
#include <cstring>

namespace gk::ldtk {
namespace {

constexpr std::array<const char*, 3> layer_type_names{"IntGrid", "Tiles", "Entities"};

/// Short text that is copied whole, which is quicker than by its length.
template <size_t Room>
class Snippet {
public:
    Snippet() = default;
    explicit Snippet(std::string_view text) : length_(text.copy(letters_.data(), Room)) {}

    char* put(char* to) const {
        std::memcpy(to, letters_.data(), Room);
        return to + length_;
    }

private:
    std::array<char, Room> letters_{};
    size_t length_ = 0;
};

/// Each item starts with a comma, which the first must lose. `encode` returns the end of what it wrote.
void write_items(Output& output, Size size, int most_bytes, const std::function<char*(Rect, char*)>& encode,
                 Host& host) {
    bool is_first = true;
    const auto encode_strip = [&](Rect strip, Bytes& text) {
        const auto room = std::make_unique_for_overwrite<char[]>((strip.size().area() + 1) * most_bytes);  // NOLINT
        const ByteView made = bytes_of({room.get(), static_cast<size_t>(encode(strip, room.get()) - room.get())});
        text.assign(made.begin(), made.end());
    };
    const auto write = [&](ByteView text) {
        if (!text.empty()) output.write(text.subspan(std::exchange(is_first, false) ? 1 : 0));
    };
    stream_cells(whole(size), encode_strip, write, host, (1 << 21) / most_bytes);
}

}  // namespace

DefinedLayer::DefinedLayer(LayerStyle style, Identifiers& names, Project& project)
    : style_(std::move(style)),
      sheet_(style_.tileset ? project.sheet_of(*style_.tileset, 0) : Json()),
      definition_(project.named(names, style_.name, layer_type_names[style_.type])) {
    const bool is_tall = style_.tileset && style_.tileset->tile_size.height != style_.grid;
    definition_.update({{"__type", layer_type_names[style_.type]},
                        {"type", layer_type_names[style_.type]},
                        {"gridSize", style_.grid},
                        {"displayOpacity", style_.opacity},
                        {"parallaxFactorX", style_.parallax.x},
                        {"parallaxFactorY", style_.parallax.y},
                        {"uiFilterTags", style_.brush.tags},
                        {"tilesetDefUid", style_.tileset ? sheet_.at("uid") : Json()},
                        {"tilePivotX", 0},
                        {"tilePivotY", is_tall ? 1 : 0}});
    add_settings(definition_, R"({"uiColor": null, "guideGridWid": 0, "guideGridHei": 0, "inactiveOpacity": 1,
        "hideInList": false, "hideFieldsWhenInactive": true, "canSelectWhenInactive": true, "renderInWorldView": true,
        "pxOffsetX": 0, "pxOffsetY": 0, "parallaxScaling": false, "requiredTags": [], "excludedTags": [],
        "autoTilesKilledByOtherLayerUid": null, "useAsyncRender": false, "intGridValuesGroups": [],
        "autoSourceLayerDefUid": null, "biomeFieldUid": null})");
    definition_["intGridValues"] = define_values(project);
    definition_["autoRuleGroups"] = define_rules(project);
}

int DefinedLayer::id_of(int tile) const {
    const int columns = style_.tileset->grid().width;
    return tile / columns * sheet_.at("__cWid").get<int>() + tile % columns;
}

Json DefinedLayer::define_values(Project& project) const {
    Identifiers names;
    Json list = Json::array();
    for (const GridValue& one : style_.brush.values) {
        if (one.value == 0) continue;
        Json icon;
        if (!one.rules.empty()) icon = tile_rect(sheet_, style_.tileset->area_of(one.rules.back().tiles[0]));
        list.push_back({{"value", one.value},
                        {"identifier", names.take(one.name, "value", project.lost)},
                        {"color", fmt::format("{}", one.color)},
                        {"tile", icon},
                        {"groupUid", 0}});
    }
    return list;
}

Json DefinedLayer::define_rules(Project& project) {
    Json groups = Json::array();
    for (const GridValue& one : style_.brush.values) {
        if (one.rules.empty()) continue;
        Json& group = groups.emplace_back(Json{{"uid", project.next_uid()}, {"name", one.name}});
        add_settings(group, R"({"color": null, "icon": null, "active": true, "isOptional": false, "usesWizard": false,
            "requiredBiomeValues": [], "biomeRequirementMode": 0})");
        group["rules"] = json_list(one.rules, [&](const Rule& rule) {
            const int uid = project.next_uid();
            for (const int tile : rule.tiles) rule_uids_.try_emplace(tile, uid);
            // Past the level's edge, a terrain goes on.
            Json json{{"uid", uid},
                      {"size", rule.pattern.size() == 1 ? 1 : 3},
                      {"pattern", rule.pattern},
                      {"tileRectsIds", json_list(rule.tiles, [&](int tile) { return Json::array({id_of(tile)}); })},
                      {"outOfBoundsValue", rule.pattern.size() == 1 ? Json() : Json(one.value)}};
            add_settings(json, R"({"active": true, "alpha": 1, "chance": 1, "breakOnMatch": true, "flipX": false,
                "flipY": false, "xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0,
                "tileYOffset": 0, "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0,
                "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0, "invalidated": false,
                "perlinActive": false, "perlinSeed": 0, "perlinScale": 0.2, "perlinOctaves": 2})");
            return json;
        });
    }
    return groups;
}

Json DefinedLayer::instance(const LayerPlan& plan, Size size, int level_uid, Project& project) const {
    return {{"__identifier", definition_.at("identifier")},
            {"__type", definition_.at("type")},
            {"__cWid", size.width},
            {"__cHei", size.height},
            {"__gridSize", style_.grid},
            {"__opacity", style_.opacity},
            {"__pxTotalOffsetX", plan.offset.x},
            {"__pxTotalOffsetY", plan.offset.y},
            {"__tilesetDefUid", definition_.at("tilesetDefUid")},
            {"__tilesetRelPath", style_.tileset ? sheet_.at("relPath") : Json()},
            {"iid", project.next_iid()},
            {"levelId", level_uid},
            {"layerDefUid", definition_.at("uid")},
            {"pxOffsetX", plan.offset.x},
            {"pxOffsetY", plan.offset.y},
            {"visible", plan.visible},
            {"optionalRules", Json::array()},
            {"seed", level_uid},
            {"overrideTilesetUid", nullptr}};
}

void DefinedLayer::write_values(Output& output, const LayerPlan& plan, Size size, Host& host) const {
    std::array<Snippet<4>, max_kinds> texts;
    for (int code = 0; code < max_kinds; ++code)
        texts[code] = Snippet<4>(fmt::format(",{}", plan.codes.empty() ? 0 : code + style_.brush.shift));
    const auto encode = [&](Rect strip, char* end) {
        const Grid codes = plan.codes.in(strip);
        for (int y = 0; y < strip.height; ++y) {
            for (const uint8_t code : codes.row(y)) end = texts[code].put(end);
            *end++ = '\n';
        }
        return end;
    };
    write_items(output, size, 5, encode, host);
}

std::string DefinedLayer::middle_of(Gid tile) const {
    const int id = static_cast<int>(tile & gid::number) - 1;
    const int flips = ((tile & gid::flip_across) != 0 ? 1 : 0) + ((tile & gid::flip_down) != 0 ? 2 : 0);
    std::string text = fmt::format(R"(],"src":[{}],"f":{},"t":{},"a":1,"d":[)", style_.tileset->area_of(id).origin(),
                                   flips, id_of(id));
    if (rule_uids_.empty()) return text;
    // The editor keeps an automatic tile under its rule, so one that no rule gives must borrow one.
    const auto rule = rule_uids_.find(id);
    return text + fmt::format("{},", (rule == rule_uids_.end() ? rule_uids_.begin() : rule)->second);
}

void DefinedLayer::write_tiles(Output& output, const LayerPlan& plan, Size size, Host& host) const {
    if (plan.tiles.empty()) return;
    std::vector<Snippet<24>> starts(size.width);
    for (int x = 0; x < size.width; ++x) starts[x] = Snippet<24>(fmt::format(",\n{{\"px\":[{},", x * style_.grid));
    const auto encode = [&](Rect strip, char* end) {
        const Plane<Gid> tiles = plan.tiles.in(strip);
        std::vector<std::pair<Gid, Snippet<64>>> middles(509);
        for (int y = 0; y < strip.height; ++y) {
            const Snippet<16> level(std::to_string((strip.y + y) * style_.grid));
            for (int x = 0; x < strip.width; ++x) {
                const Gid tile = tiles[{x, y}];
                if (tile == 0) continue;
                auto& [known, middle] = middles[tile % 509];
                if (std::exchange(known, tile) != tile) middle = Snippet<64>(middle_of(tile));
                end = middle.put(level.put(starts[x].put(end)));
                end = std::to_chars(end, end + 10, static_cast<uint32_t>(strip.y + y) * size.width + x).ptr;
                *end++ = ']';
                *end++ = '}';
            }
        }
        return end;
    };
    write_items(output, size, 128, encode, host);
}

}  // namespace gk::ldtk
