#pragma once

// Tiled's maps and tilesets, in XML and JSON.

#include "autotile/level_map.hpp"

namespace gk {

/// Whether the file starts like a Tiled file, or is named like one.
bool is_tiled(Input& input);

/// Reads a map with its tilesets and their images.
Map read_map(Input& input, Host& host);

/// Reads a tileset, or takes from a map its first one with a terrain set, or else its first.
Tileset read_tileset(Input& input, Host& host);

/// Gives the path that the file being written uses for another file.
using Referrer = std::function<std::string(const std::string& path)>;

void write_tsx(Output& output, const Tileset& tileset, const Referrer& refer, Host& host);

enum class MapSyntax { xml, json };

/// Writes in strips. The tileset is embedded unless it has a file of its own.
void write_map(Output& output, MapSyntax syntax, const LazyLevel& level, const Tiler& tiler, const Referrer& refer,
               Host& host);

}  // namespace gk
