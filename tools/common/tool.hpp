#pragma once

#include "common/command.hpp"

namespace gk {

/// The commands of the program being built. Each program's folder defines it once.
Tool this_tool();

}  // namespace gk
