#pragma once

#include "common/level_input.hpp"

namespace gk {

/// How loose levels are read.
extern const Flags level_file_flags;

bool is_folder(const std::string& path);
NibbleOrder nibble_order_of(const Arguments& arguments);

/// The levels that the command line names, in its order; a folder stands for its level files, in natural order.
std::vector<DraftLevel> read_level_files(const std::optional<Legend>& legend, const Arguments& arguments, Job& job);

void refuse_shared_names(const std::vector<Level>& levels);

}  // namespace gk
