#pragma once

#include "common/map_flags.hpp"

namespace gk {

/// How loose levels are read.
extern const Flags level_file_flags;

bool is_folder(const std::string& path);
/// Of the formats that are one level a file.
Formats loose_level_extensions();
GridOptions grid_options(const std::optional<Legend>& legend, const Arguments& arguments);

/// The levels that the command line names, in its order; a folder stands for its level files, in natural order.
std::vector<Map> read_level_files(const std::optional<Legend>& legend, const Arguments& arguments, Job& job);

void refuse_shared_names(std::span<const Map> levels);

}  // namespace gk
