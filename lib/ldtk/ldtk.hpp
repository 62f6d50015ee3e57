// LDtk's projects.
#pragma once

#include "base/json.hpp"
#include "tiled/tiled.hpp"

namespace gk {

namespace ldtk {
struct Definitions;
}

/// Whether the file starts like a project or one of its levels, or is named like one.
bool is_ldtk(Input& input);

/// Each level is a map, with its tiles as the editor saved them. Threads may share it.
class LdtkProject {
public:
    /// `host` must outlive the maps, whose images are read when they are needed.
    LdtkProject(Input& input, Host& host);

    int count() const { return static_cast<int>(levels_.size()); }
    /// Reads the level's own file, if it has one.
    Map level(int index) const;

private:
    struct Level {
        JsonValue json;
        std::string name;
        Point place;
    };

    void add_world(const JsonValue& world, int& bottom);

    Host& host_;
    std::shared_ptr<const ldtk::Definitions> definitions_;
    std::vector<Level> levels_;
};

/// A level for each map, with its cells written in strips. Tiles that are not held must be a `Tiler`'s. With `embed`,
/// every image is copied beside it.
void write_ldtk(Output& output, std::vector<Map> maps, bool embed, const Referrer& refer, Host& host);

/// A project with the rules of a terrain set, and one level of nothing but its lowest terrain.
void write_ldtk_rules(Output& output, const Tileset& tileset, const Referrer& refer, Host& host);

}  // namespace gk
