#pragma once

#include "common/job.hpp"
#include "grids/grid_reader.hpp"

namespace gk {

namespace flag {
extern const Flag<std::string> legend;
extern const Flag<std::string> tileset;
extern const Flag<int> level;
}  // namespace flag

std::optional<Legend> legend_of(const Arguments& arguments, Job& job);

bool is_pack(Input& input);

/// A text, CSV or binary grid or a Tiled map, named after its file.
DraftLevel read_draft(Input& input, const GridOptions& options, Host& host);

}  // namespace gk
