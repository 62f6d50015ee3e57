#pragma once

#include "base/io.hpp"
#include "level/legend.hpp"

namespace gk {

/// A built-in legend by its name, or else a JSON file.
Legend load_legend(const std::string& name_or_path, Host& host);

}  // namespace gk
