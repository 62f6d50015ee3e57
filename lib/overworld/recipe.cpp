#include "overworld/recipe.hpp"

#include "autotile/overworld_rules.hpp"
#include "base/text.hpp"
#include "overworld/recipe_art.hpp"
#include "overworld/stand_ins.hpp"
#include "overworld/surfaces.hpp"

namespace gk::overworld {
namespace {

constexpr int most_count = 100'000;
constexpr size_t most_prop_kinds = 256;
constexpr size_t most_cutouts = 4096;
constexpr std::string_view plateau_name = "plateau";

constexpr std::string_view builtin_text = R"({
"biomes": [{"terrain": "sand", "share": 12, "shore": true}, {"terrain": "grass"}, {"terrain": "forest", "share": 33, "wet": true}],
"rivers": {}, "villages": {},
"props": [{"class": "tree", "on": "forest", "density": 0.3}, {"class": "tree", "on": "grass", "density": 0.015},
          {"class": "bush", "near": "tree", "on": "grass", "density": 0.05}, {"class": "rock", "density": 0.006},
          {"class": "flowers", "on": "grass", "density": 0.03, "solid": false}]})";

/// For a terrain that the user didn't name, what may stand in for it.
std::vector<std::string> likely_names(const std::string& name) {
    if (name == "water") return {name, "sea", "ocean"};
    if (name == "sand") return {name, "beach", "dirt", "grass"};
    if (name == "forest") return {name, "grass"};
    if (name == "dirt") return {"road", "path", name, "sand"};
    return {name};
}

void check_keys(const JsonValue& object, const std::vector<std::string>& known) {
    if (!object.is_object())
        fail(object.where(), R"(expected {{"{}": ...}} but found {:.40}; its keys are {})", known[0], object.text(),
             join(known));
    const std::vector<std::string> keys = object.keys();
    const std::vector<JsonValue> values = object.items();
    for (size_t i = 0; i < keys.size(); ++i) {
        if (std::ranges::count(known, keys[i]) == 0) fail_unknown(values[i].where(), "unknown key", keys[i], known);
        if (std::count(keys.begin(), keys.begin() + static_cast<ptrdiff_t>(i), keys[i]) > 0)
            fail(values[i].where(), "the key is given twice; keep one");
    }
}

std::vector<JsonValue> each_of(const JsonValue& object, std::string_view key) {
    const auto value = object.find(key);
    return value ? one_or_many(*value) : std::vector<JsonValue>();
}

int integer_or(const JsonValue& object, std::string_view key, int least, int most, int usual) {
    const auto value = object.find(key);
    return value ? value->integer(least, most) : usual;
}

/// From 0 to `most`, in `steps` of that.
int fraction_of(const JsonValue& value, double most, int steps) {
    const double number = value.decimal();
    if (number < 0 || number > most) fail(value.where(), "expected a number from 0 to {} but found {}", most, number);
    return nearest(number * steps / most);
}

Count count_in(const JsonValue& object, std::string_view key) {
    const auto value = object.find(key);
    return value ? Count{value->integer(0, most_count), value->where()} : Count{std::nullopt, object.where()};
}

/// 1 for true, -1 for false, and 0 if it isn't said.
int leaning_of(const JsonValue& object, std::string_view key) {
    const auto value = object.find(key);
    return value ? 2 * int{value->boolean()} - 1 : 0;
}

Image transposed(const Image& image, Size tile) {
    const Size size{image.height() / tile.height * tile.width, image.width() / tile.width * tile.height};
    return make_plane(size, [&](Point p) {
        return image[{p.y * tile.width / tile.height, p.x * tile.height / tile.width}];
    });
}

class RecipeReader {
public:
    RecipeReader(Input& input, bool is_builtin, Host& host)
        : root_(JsonValue::read_with_lines(input)), is_builtin_(is_builtin), art_(input.name(), host), host_(host) {}

    Recipe read(const std::optional<std::string>& tileset) && {
        for (const char* const flag : {"seed", "size", "land", "shape"})
            if (const auto value = root_.is_object() ? root_.find(flag) : std::nullopt)
                fail(value->where(), "this is no part of a recipe; pass it as --{}", flag);
        check_keys(root_, {"tileset", "sea", "biomes", "rivers", "plateaus", "roads", "villages", "props", "$schema"});
        if (tileset) art_.add_tileset(*tileset);
        for (const JsonValue& path : tileset ? std::vector<JsonValue>() : each_of(root_, "tileset"))
            art_.add_tileset(path);
        if (is_builtin_ && tileset && !(usual_surface("water").tileset && usual_surface("grass").tileset)) {
            host_.warn(
                *tileset,
                "it has no terrains named water and grass, so the world is in flat colors; name its own in a recipe");
            art_.tilesets.clear();
        }
        recipe_.tile = art_.tile;
        read_water();
        read_biomes(root_["biomes"]);
        if (const auto plateaus = root_.find("plateaus")) read_plateaus(*plateaus);
        if (const auto villages = root_.find("villages")) read_villages(*villages);
        read_roads(root_.find("roads"));
        for (const JsonValue& prop : root_.list("props")) read_prop(prop);
        recipe_.tilesets = art_.tilesets;
        recipe_.has_art = !art_.tilesets.empty() || art_.has_images();
        recipe_.has_wide_banks = std::ranges::any_of(recipe_.biomes, has_only_corners, &Biome::surface);
        return std::move(recipe_);
    }

private:
    Surface usual_surface(const std::string& name) const {
        Surface found = art_.first_surface(likely_names(name), is_builtin_ ? Location() : root_.where());
        return found.tileset ? found : art_.first_surface({name}, found.where);
    }

    Surface named_surface(const JsonValue& name) const {
        return is_builtin_ ? usual_surface(name.string()) : art_.surface(name);
    }

    Surface dry_surface(Surface surface) const {
        if (surface.is(recipe_.sea))
            fail(surface.where, "'{}' is the sea's terrain, which lies round the land by itself; name one of the land",
                 surface.name);
        return surface;
    }

    /// That which `key` names, or else a likely one.
    Surface surface_of(const std::optional<JsonValue>& object, std::string_view key, const std::string& usual,
                       std::string_view advice) const {
        if (const auto name = object ? object->find(key) : std::nullopt) return named_surface(*name);
        Surface found = usual_surface(usual);
        if (const std::vector<std::string> known = terrain_names(art_.tilesets);
            !found.tileset && !known.empty() && !advice.empty())
            host_.warn(found.where,
                       fmt::format("no terrain is named {}, so a flat color stands in; set {} to one of {:.400}", usual,
                                   advice, join(known)));
        return found;
    }

    void read_water() {
        const auto rivers = root_.find("rivers");
        if (rivers) {
            check_keys(*rivers, {"count", "lakes", "width", "terrain"});
            recipe_.rivers.count = count_in(*rivers, "count");
            recipe_.rivers.lakes = count_in(*rivers, "lakes");
            if (recipe_.rivers.count.asked == 0 && recipe_.rivers.lakes.asked > 0)
                fail(recipe_.rivers.lakes.where,
                     R"(lakes lie on rivers, and their "count" is 0; ask for some rivers too)");
            recipe_.rivers.width = integer_or(*rivers, "width", 2, 8, recipe_.rivers.width);
        }
        const auto own = rivers ? rivers->find("terrain") : std::nullopt;
        const bool shares_rivers =
            own && !root_.find("sea") && !usual_surface("water").tileset && !terrain_names(art_.tilesets).empty();
        recipe_.sea = shares_rivers ? named_surface(*own) : surface_of(root_, "sea", "water", R"("sea")");
        recipe_.rivers.surface = own ? named_surface(*own) : recipe_.sea;
    }

    void read_biomes(const JsonValue& list) {
        const std::vector<JsonValue> biomes = one_or_many(list);
        if (biomes.size() > max_biomes)
            fail(list.where(), "{} biomes are past the limit of {}", biomes.size(), max_biomes);
        std::vector<size_t> unshared;
        int left = whole_share;
        for (const JsonValue& one : biomes) {
            check_keys(one, {"terrain", "name", "share", "shore", "wet", "high"});
            const auto share = one.find("share");
            if (!share) unshared.push_back(recipe_.biomes.size());
            const std::string name = one.find("name").value_or(one["terrain"]).string();
            if (std::ranges::count(biome_names(), lowercase(name)) > 0)
                fail(one.where(), R"(the name '{}' is taken; give this biome a "name" of its own)", name);
            recipe_.biomes.push_back({.name = name,
                                      .surface = dry_surface(named_surface(one["terrain"])),
                                      .share = share ? fraction_of(*share, 100, whole_share) : 0,
                                      .shore = leaning_of(one, "shore") > 0,
                                      .wet = leaning_of(one, "wet"),
                                      .high = leaning_of(one, "high")});
            left -= recipe_.biomes.back().share;
        }
        // Three thirds may be typed as 33 each.
        constexpr int slack = whole_share / 100;
        if (unshared.empty() ? std::abs(left) > slack : left <= 0)
            fail(
                list.where(),
                R"(the shares add up to {} percent{}; make them 100, or less and leave one "share" out to take the rest)",
                (whole_share - left) / 100.0,
                unshared.empty() ? "" : ", which leaves nothing for the biomes with none");
        for (const size_t index : unshared) recipe_.biomes[index].share = left / static_cast<int>(unshared.size());
    }

    /// In lower case, by code, where a plateau's top takes the sea's place.
    std::vector<std::string> biome_names() const {
        std::vector<std::string> names{std::string(plateau_name)};
        for (const Biome& biome : recipe_.biomes) names.push_back(lowercase(biome.name));
        return names;
    }

    void read_plateaus(const JsonValue& plateaus) {
        check_keys(plateaus, {"count", "terrain", "stairs"});
        const auto stairs = plateaus.find("stairs");
        recipe_.plateaus = {count_in(plateaus, "count"), dry_surface(named_surface(plateaus["terrain"])),
                            stairs ? art_.tiled_image(*stairs) : stand_in_planks(flat_color("stone"), art_.tile)};
    }

    void read_roads(const std::optional<JsonValue>& roads) {
        if (roads) check_keys(*roads, {"terrain", "width", "bridge"});
        const bool has_any = recipe_.villages.count.asked != 0 || recipe_.plateaus.count.asked != 0;
        auto& made = recipe_.roads;
        made.surface = dry_surface(
            surface_of(roads, "terrain", "dirt", has_any ? R"("roads": {"terrain": ...} in a recipe)" : ""));
        const int hidden = has_only_corners(made.surface) ? 1 : 0;
        made.width = hidden + (roads ? integer_or(*roads, "width", 1, 4, made.width) : made.width);
        made.lane_width = std::max(1 + hidden, made.width - 1);

        std::optional<JsonValue> across = roads ? roads->find("bridge") : std::nullopt;
        std::optional<JsonValue> down;
        if (across && across->is_object()) {
            check_keys(*across, {"across", "down"});
            down = across->find("down");
            across = across->find("across");
        }
        const Size tile = art_.tile;
        if (across) made.bridges[0] = art_.tiled_image(*across);
        if (down) made.bridges[1] = art_.tiled_image(*down);
        if (!down) made.bridges[1] = across ? transposed(made.bridges[0], tile) : stand_in_planks(rgb(0xb98a55), tile);
        if (!across) made.bridges[0] = transposed(made.bridges[1], tile);
    }

    int add(Cutout cutout, const JsonValue& source) {
        if (recipe_.cutouts.size() == most_cutouts) fail(source.where(), "past the limit of {} pictures", most_cutouts);
        (cutout.kind == house_kind ? stand_as_house : stand_as_prop)(cutout, art_.tile);
        recipe_.cutouts.push_back(std::move(cutout));
        return static_cast<int>(recipe_.cutouts.size()) - 1;
    }

    /// The tiles of that class, or else a stand-in.
    std::vector<Cutout> unnamed_art(const std::string& kind, const JsonValue& source) const {
        std::vector<Cutout> cutouts = art_.tiles_of_class(kind);
        if (!cutouts.empty()) return cutouts;
        if (!is_builtin_ && !art_.tilesets.empty()) {
            if (const auto classes = art_.classes(); kind != house_kind && !classes.empty())
                fail_unknown(source.where(), R"(there is no "image", and no tile has the class)", kind, classes);
            host_.warn(
                source.where(),
                fmt::format("no image is named, and no tile has the class '{}', so a flat picture stands in", kind));
        }
        return {{kind, stand_in_for(kind, art_.tile)}};
    }

    void read_villages(const JsonValue& villages) {
        check_keys(villages, {"count", "size", "houses", "landmark"});
        auto& made = recipe_.villages;
        made.count = count_in(villages, "count");
        made.size = integer_or(villages, "size", 1, 64, made.size);
        for (const JsonValue& house : each_of(villages, "houses")) {
            if (house.is_object()) check_keys(house, {"image", "door"});
            made.houses.push_back(add({house_kind, art_.image(house.is_object() ? house["image"] : house)}, house));
            Cutout& cutout = recipe_.cutouts.back();
            if (house.is_object()) cutout.door = integer_or(house, "door", 0, cutout.footprint.width - 1, cutout.door);
        }
        if (made.houses.empty())
            for (Cutout& house : unnamed_art(house_kind, villages))
                made.houses.push_back(add(std::move(house), villages));
        for (const JsonValue& image : each_of(villages, "landmark"))
            made.landmarks.push_back(add({"landmark", art_.image(image)}, image));
    }

    void read_prop(const JsonValue& prop) {
        check_keys(prop, {"class", "image", "on", "near", "density", "solid"});
        if (recipe_.props.size() == most_prop_kinds)
            fail(prop.where(), "past the limit of {} kinds of prop", most_prop_kinds);
        PropKind kind{.name = prop["class"].string(), .density = fixed_one / 50};
        const std::array<std::string_view, 5> taken{"", start_kind, village_kind, house_kind, door_kind};
        if (std::ranges::count(taken, lowercase(trim(kind.name))) > 0)
            fail(prop["class"].where(),
                 "a prop's class can't be empty, start, village, house or door; give it another");
        if (const auto density = prop.find("density")) kind.density = fraction_of(*density, 1, fixed_one);
        read_ground(prop, kind);
        std::vector<Cutout> cutouts;
        for (const JsonValue& image : each_of(prop, "image")) cutouts.push_back({kind.name, art_.image(image)});
        for (Cutout& cutout : cutouts.empty() ? unnamed_art(kind.name, prop["class"]) : cutouts) {
            cutout.solid = leaning_of(prop, "solid") >= 0;
            kind.cutouts.push_back(add(std::move(cutout), prop));
        }
        recipe_.props.push_back(std::move(kind));
    }

    void read_ground(const JsonValue& prop, PropKind& kind) const {
        const bool has_villages = recipe_.villages.count.asked != 0;
        const bool has_plateaus = recipe_.plateaus.count.asked != 0;
        const auto warn_unless = [&](bool is_made, const JsonValue& name) {
            if (!is_made)
                host_.warn(name.where(),
                           fmt::format("the recipe makes no {}, so nothing is placed there", name.string()));
        };
        if (prop.find("on")) kind.on = 0;
        for (const JsonValue& biome : each_of(prop, "on")) {
            const size_t code = index_among(biome, biome_names(), "unknown biome");
            kind.on |= 1U << code;
            warn_unless(code > 0 || has_plateaus, biome);
        }
        std::vector<std::string> known(feature_names.begin(), feature_names.end());
        for (const PropKind& earlier : recipe_.props) known.push_back(earlier.name);
        const std::array<bool, feature_names.size()> is_made{true, has_villages || has_plateaus, has_villages,
                                                             has_plateaus};
        for (const JsonValue& near : each_of(prop, "near")) {
            const size_t index = index_among(near, known, "no feature or earlier prop is named");
            kind.near.push_back(known[index]);
            warn_unless(index >= is_made.size() || is_made[index], near);
        }
    }

    static size_t index_among(const JsonValue& name, const std::vector<std::string>& known,
                              std::string_view complaint) {
        const auto found =
            std::ranges::find(known, lowercase(name.string()), [](const std::string& one) { return lowercase(one); });
        if (found == known.end()) fail_unknown(name.where(), complaint, name.string(), known);
        return found - known.begin();
    }

    JsonValue root_;
    bool is_builtin_;
    RecipeArt art_;
    Host& host_;
    Recipe recipe_;
};

}  // namespace

void Count::check(int made, std::string_view noun) const {
    if (made < asked.value_or(0))
        throw NoRoom(where,
                     fmt::format("this world has room for {}, and not {}; ask for fewer, or raise --size or --land",
                                 count_of(made, noun), asked.value_or(0)));
}

Recipe read_recipe(Input& input, const std::optional<std::string>& tileset, Host& host) {
    return RecipeReader(input, false, host).read(tileset);
}

Recipe builtin_recipe(const std::optional<std::string>& tileset, Host& host) {
    const ByteView text = bytes_of(builtin_text);
    return RecipeReader(*memory_input("the built-in recipe", {text.begin(), text.end()}), true, host).read(tileset);
}

}  // namespace gk::overworld
