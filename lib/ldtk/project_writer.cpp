#include <list>

#include "autotile/tiler.hpp"
#include "base/binary.hpp"
#include "base/limits.hpp"
#include "ldtk/entity_writer.hpp"
#include "ldtk/layer_writer.hpp"
#include "ldtk/ldtk.hpp"
#include "level/box_index.hpp"

namespace gk {
namespace ldtk {
namespace {

/// What the editor shows behind a level that names no color.
constexpr Color usual_background = rgb(0x1b1d2b);

uint64_t key_of(std::span<const Map> maps) {
    uint32_t sum = 0;
    for (const Map& map : maps) {
        sum = crc32(bytes_of(map.name), sum);
        for (const Property& one : map.properties) sum = crc32(bytes_of(one.text), sum);
    }
    return mix64(sum);
}

/// Where `other` lies from `own`, which it touches.
std::string direction_of(Rect own, Rect other) {
    std::string text;
    if (other.bottom() == own.y) text += 'n';
    if (other.y == own.bottom()) text += 's';
    if (other.right() == own.x) text += 'w';
    if (other.x == own.right()) text += 'e';
    return text.empty() ? "o" : text;
}

class ProjectWriter {
public:
    ProjectWriter(Output& output, std::span<Map> maps, bool embed, const Referrer& refer, Host& host)
        : output_(output), host_(host), project_(refer, embed, key_of(maps)) {
        const std::vector<Point> places = places_of(maps);
        for (size_t i = 0; i < maps.size(); ++i) {
            Map& map = maps[i];
            const Size pixels{map.size.width * map.tile_size.width, map.size.height * map.tile_size.height};
            levels_.push_back({plan_level(map, project_.lost, host), project_.next_iid()});
            boxes_.push_back(rect_at(places[i] - map.projection().zero(), pixels));
            add_layers(levels_.back());
            level_fields_.note(map.properties);
        }
        layers_.reverse();
        index_ = {boxes_, std::max(boxes_[0].width, boxes_[0].height)};
    }

    void write() {
        Json head = Json::parse(R"({"__header__": {"fileType": "LDtk Project JSON", "app": "LDtk",
            "doc": "https://ldtk.io/json", "schema": "https://ldtk.io/files/JSON_SCHEMA.json",
            "appAuthor": "Sebastien 'deepnight' Benard", "appVersion": "1.5.3", "url": "https://ldtk.io"},
            "jsonVersion": "1.5.3", "appBuildId": 473702, "identifierStyle": "Free", "toc": [], "worldLayout": "Free",
            "defaultPivotX": 0, "defaultPivotY": 0, "bgColor": "#40465b", "minifyJson": false, "externalLevels": false,
            "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true,
            "pngFilePattern": null, "backupOnSave": false, "backupLimit": 10, "backupRelPath": null,
            "levelNamePattern": "Level_%idx", "tutorialDesc": null, "customCommands": [],
            "flags": ["UseMultilinesType"], "worlds": []})");
        const int grid = levels_[0].plan.map.tile_size.width;
        for (const char* const key : {"defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"}) head[key] = grid;
        for (const char* const key : {"worldGridWidth", "worldGridHeight", "defaultLevelWidth", "defaultLevelHeight"})
            head[key] = 16 * grid;
        head["defaultLevelBgColor"] = fmt::format("{}", usual_background);
        head["iid"] = project_.next_iid();
        head["dummyWorldIid"] = project_.next_iid();
        head["defs"] = definitions();
        const int first_level = project_.next_uid();
        head["nextUid"] = first_level + levels_.size();
        open_list(head, "levels");
        for (int i = 0; i < std::ssize(levels_); ++i) {
            output_.print(i == 0 ? "" : ",\n");
            write_level(i, first_level + i);
        }
        output_.print("]}\n");
        project_.lost.warn(host_, output_.where(), "a project of LDtk's doesn't hold all that this does");
    }

private:
    struct Level {
        LevelPlan plan;
        std::string iid;
        std::map<const DefinedLayer*, const LayerPlan*> layers{};
    };

    /// A layer that an earlier level has too is defined once, where that keeps the order of both.
    void add_layers(Level& level) {
        auto next = layers_.begin();
        for (const LayerPlan& plan : level.plan.layers) {
            auto same =
                std::find_if(next, layers_.end(), [&](const DefinedLayer& one) { return one.style() == plan.style; });
            if (same == layers_.end()) same = layers_.emplace(next, plan.style, layer_names_, project_);
            level.layers[&*same] = &plan;
            next = std::next(same);
            for (const MapObject& object : plan.objects) entities_.note(level.plan.map, object);
        }
    }

    Json definitions() {
        const Json layers = json_list(layers_, &DefinedLayer::definition);
        return {{"layers", layers},
                {"entities", entities_.define()},
                {"tilesets", project_.sheets()},
                {"enums", Json::array()},
                {"externalEnums", Json::array()},
                {"levelFields", level_fields_.define(project_)}};
    }

    /// Writes an object's members, and the start of one more, which is a list.
    void open_list(const Json& object, std::string_view key) {
        std::string text = project_.text_of(object, 1);
        text.resize(text.size() - 2);
        output_.print(fmt::format("{},\n\t\"{}\": [\n", text, key));
    }

    Json neighbors_of(int index) const {
        Json list = Json::array();
        for (const int other : index_.touching(boxes_[index].grown(1)))
            if (other != index)
                list.push_back({{"levelIid", levels_[other].iid}, {"dir", direction_of(boxes_[index], boxes_[other])}});
        return list;
    }

    void add_backdrop(Json& json, const LevelPlan& plan, Size room) {
        if (!plan.backdrop) return add_settings(json, R"({"bgRelPath": null, "bgPos": null, "__bgPos": null})");
        const Size shown = intersect(whole(plan.backdrop->size), whole(room)).size();
        json.update(
            {{"bgRelPath", project_.path_of(plan.backdrop)},
             {"bgPos", plan.backdrop_repeats ? "Repeat" : "Unscaled"},
             {"__bgPos", {{"topLeftPx", {0, 0}}, {"scale", {1, 1}}, {"cropRect", {0, 0, shown.width, shown.height}}}}});
    }

    void write_level(int index, int uid) {
        const Level& level = levels_[index];
        const Map& map = level.plan.map;
        const Rect box = boxes_[index];
        const std::string background = fmt::format("{}", map.background.value_or(usual_background));
        Json json{{"identifier", level_names_.take(map.name, "Level", project_.lost)},
                  {"iid", level.iid},
                  {"uid", uid},
                  {"worldX", box.x},
                  {"worldY", box.y},
                  {"pxWid", box.width},
                  {"pxHei", box.height},
                  {"__bgColor", background},
                  {"bgColor", map.background ? Json(background) : Json()},
                  {"fieldInstances", level_fields_.instances(map.properties, project_)},
                  {"__neighbours", neighbors_of(index)}};
        add_backdrop(json, level.plan, box.size());
        add_settings(json, R"({"worldDepth": 0, "useAutoIdentifier": false, "bgPivotX": 0, "bgPivotY": 0,
            "__smartColor": "#9a9cab", "externalRelPath": null})");
        open_list(json, "layerInstances");
        for (const DefinedLayer& layer : layers_) {
            const auto own = level.layers.find(&layer);
            output_.print(&layer == &layers_.front() ? "" : ",\n");
            write_layer(layer, own == level.layers.end() ? LayerPlan{} : *own->second, index, uid);
        }
        output_.print("]}");
    }

    void write_layer(const DefinedLayer& layer, const LayerPlan& plan, int index, int level_uid) {
        const Map& map = levels_[index].plan.map;
        const Rect box = boxes_[index];
        const LayerStyle& style = layer.style();
        const Size size =
            limit::whole_map.check(map.where, ceil_div(box.width, style.grid), ceil_div(box.height, style.grid));
        open_list(layer.instance(plan, size, level_uid, project_), "intGridCsv");
        if (style.type == LayerStyle::int_grid) layer.write_values(output_, plan, size, host_);
        output_.print("],\n\t\"autoLayerTiles\": [");
        if (style.type == LayerStyle::int_grid) layer.write_tiles(output_, plan, size, host_);
        output_.print("],\n\t\"gridTiles\": [");
        if (style.type == LayerStyle::tiles) layer.write_tiles(output_, plan, size, host_);
        output_.print("],\n\t\"entityInstances\": [");
        std::string text;
        for (const MapObject& object : plan.objects) {
            text += &object == plan.objects.data() ? "\n" : ",\n";
            text += entities_.text_of(map, object, box.origin() + plan.offset);
            if (text.size() > 1 << 16) output_.print(std::exchange(text, {}));
        }
        output_.print(text + "]}");
    }

    Output& output_;
    Host& host_;
    Project project_;
    Entities entities_{project_};
    Fields level_fields_;
    Identifiers layer_names_;
    Identifiers level_names_;
    /// Bottom first while they are added, and then top first as LDtk lists them.
    std::list<DefinedLayer> layers_;
    std::deque<Level> levels_;
    std::vector<Rect> boxes_;
    BoxIndex index_;
};

}  // namespace
}  // namespace ldtk

void write_ldtk(Output& output, std::vector<Map> maps, bool embed, const Referrer& refer, Host& host) {
    ldtk::ProjectWriter(output, maps, embed, refer, host).write();
}

void write_ldtk_rules(Output& output, const Tileset& tileset, const Referrer& refer, Host& host) {
    const Tiler tiler(tileset, {});
    Map map = map_of(Level{"Level_0", Grid({24, 16})});
    map.legend = std::make_shared<const Legend>(*tiler.terrains());
    write_ldtk(output, {tiler.dress(std::move(map))}, false, refer, host);
}

}  // namespace gk
