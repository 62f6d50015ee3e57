#include "base/paths.hpp"
#include "ldtk/ldtk.hpp"
#include "ldtk/level_reader.hpp"

namespace gk {

bool is_ldtk(Input& input) {
    const std::string extension = extension_of(input.name());
    if (extension == "ldtk" || extension == "ldtkl") return true;
    const std::string start = input.peek(512);
    return is_tiled(input) && start.find('<') == std::string::npos &&
           (start.find("\"__header__\"") != std::string::npos || start.find("\"jsonVersion\"") != std::string::npos);
}

LdtkProject::LdtkProject(Input& input, Host& host) : host_(host) {
    const JsonValue project = JsonValue::read(input);
    if (!project.find("defs"))
        fail(input.where(), "{}",
             project.find("layerInstances")
                 ? "this is one level of a project, and can't be read alone; name the .ldtk file"
                 : "expected an LDtk project but found other JSON");
    definitions_ = std::make_shared<const ldtk::Definitions>(project, input.name(), host);
    int bottom = 0;
    add_world(project, bottom);
    for (const JsonValue& world : project.list("worlds")) add_world(world, bottom);
    if (levels_.empty()) fail(input.where(), "the project has no level");
    std::map<std::string, int> uses;
    for (Level& level : levels_)
        while (++uses[level.name] > 1) level.name += fmt::format(" {}", uses[level.name]);
}

/// Each world after the first goes below those before it.
void LdtkProject::add_world(const JsonValue& world, int& bottom) {
    constexpr int gap = 32;
    const std::string layout = ldtk::string_or_empty(world, "worldLayout");
    const size_t first = levels_.size();
    Rect bounds;
    for (const JsonValue& level : world.list("levels")) {
        const Size size{level["pxWid"].integer(1, ldtk::farthest), level["pxHei"].integer(1, ldtk::farthest)};
        Point place{ldtk::integer_or(level, "worldX", -ldtk::farthest, 0),
                    ldtk::integer_or(level, "worldY", -ldtk::farthest, 0)};
        if (layout == "LinearHorizontal") place = {bounds.empty() ? 0 : bounds.right() + gap, 0};
        if (layout == "LinearVertical") place = {0, bounds.empty() ? 0 : bounds.bottom() + gap};
        bounds = unite(bounds, rect_at(place, size));
        if (std::max(bounds.right(), bottom + bounds.height) > 4 * ldtk::farthest)
            fail(level.where(), "it lies past the limit of {} pixels from 0,0", 4 * ldtk::farthest);
        levels_.push_back({level, level["identifier"].string(), place});
    }
    if (bounds.empty()) return;
    const int shift = first == 0 ? 0 : bottom + 4 * gap - bounds.y;
    for (Level& level : std::span(levels_).subspan(first)) level.place.y += shift;
    bottom = bounds.bottom() + shift;
}

Map LdtkProject::level(int index) const {
    const Level& level = levels_[index];
    const auto path = level.json.find("layerInstances") ? std::nullopt : level.json.find("externalRelPath");
    const auto read_own_file = [&] {
        return JsonValue::read(*host_.open(resolve_reference(definitions_->file, path.value().string())));
    };
    Map map = ldtk::read_level(path ? follow(*path, read_own_file) : level.json, *definitions_);
    map.name = level.name;
    map.where = Location(definitions_->file).part(fmt::format("level '{}'", level.name));
    if (index == 0) map.unread.add(definitions_->unread);
    if (count() > 1) map.place = level.place;
    return map;
}

}  // namespace gk
