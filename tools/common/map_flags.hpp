#pragma once

#include "common/job.hpp"
#include "formats/map_writer.hpp"

namespace gk {

namespace flag {
extern const Flag<std::string> legend;
extern const Flag<std::string> tileset;
extern const Flag<int> level;
extern const Flag<int> pack_version;
extern const FlagSpec embed;
}  // namespace flag

std::optional<Legend> legend_of(const Arguments& arguments, Job& job);

/// Refuses a pack.
std::vector<Map> read_loose_maps(const InputPtr& input, const MapReading& reading, Host& host);

/// What `--embed` and `--pack-version` ask.
WritingOptions writing_options(const Arguments& arguments);

}  // namespace gk
