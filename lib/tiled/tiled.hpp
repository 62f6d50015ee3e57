// Tiled's maps, tilesets and worlds, in XML and JSON.
#pragma once

#include "map/map.hpp"

namespace gk {

class TiledFiles;

/// A map that a `.world` file places.
struct WorldEntry {
    std::string path;
    Point place;
    Location where;
    /// No other map of the world has it.
    std::string name{};
    /// What the world holds beside its maps.
    Losses unread{};
};

/// Reads maps that may share tilesets and images, each of which is then read once. Threads may share it.
class TiledReader {
public:
    /// `host` must outlive the maps, whose images are read when they are needed.
    explicit TiledReader(Host& host);

    Host& host() const;
    Map read_map(Input& input) const;
    std::vector<WorldEntry> read_world(Input& input) const;
    Map read_map(const WorldEntry& entry) const;

private:
    std::shared_ptr<TiledFiles> files_;
};

/// Whether the file starts like a Tiled file, or is named like one.
bool is_tiled(Input& input);
bool is_tiled_world(Input& input);

/// Reads a tileset, or takes from a map its first one with a terrain set, or else its first. Its terrains are sound,
/// and so are its images if `use` needs them.
Tileset read_tileset(Input& input, Host& host, Use use = Use::pictures);

/// How the file being written names others.
struct Referrer {
    std::function<std::string(const std::string& path)> name_of;
    /// Gives a file to an image that has none, and returns its path.
    std::function<std::string(const PicturePtr&)> house{};

    /// Names an image, or with `as_copy` a PNG of it that is written beside the file.
    std::string image(const PicturePtr& picture, bool as_copy = false) const {
        return name_of(house && (as_copy || picture->path.empty()) ? house(picture) : picture->path);
    }
};

enum class MapSyntax { xml, json };

void write_tsx(Output& output, const Tileset& tileset, const Referrer& refer, Host& host);

/// Writes in strips. With `embed` the map needs no tileset or template file, and its layers no decompressing.
void write_map(Output& output, MapSyntax syntax, const Map& map, bool embed, const Referrer& refer, Host& host);

/// `files` are the maps' own, as the world names them.
void write_world(Output& output, std::span<const Map> maps, std::span<const std::string> files, Host& host);

}  // namespace gk
