#pragma once

// What the command line says of each terrain.

#include "common/job.hpp"
#include "tileart/paint.hpp"

namespace gk {

struct Rim {
    /// Empty for every terrain.
    std::string terrain;
    std::vector<Color> colors;
};

namespace flag {
extern const FlagSpec overlay;
extern const Flag<Rim> outline;
extern const Flag<std::string> cliff;
}  // namespace flag

/// The two parts of `[NAME=]FILES`. A file whose own name has `=` in it is still that file.
std::pair<std::optional<std::string>, std::string> split_name(const std::string& argument);

/// The inputs, with their outlines and cliffs.
std::vector<TerrainArt> load_terrains(const Arguments& arguments, Job& job);

}  // namespace gk
