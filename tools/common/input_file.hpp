#pragma once

#include "base/io.hpp"

namespace gk {

/// Opens a file, or standard input for `-`. A pipe is kept in a nameless temporary file as it is read.
InputPtr open_input_file(const std::string& path);

}  // namespace gk
