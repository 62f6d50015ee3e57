#pragma once

#include "common/command.hpp"

namespace gk {

/// The help for a named `command`, or else for the whole tool.
std::string help_text(const Tool& tool, const Command* command);

}  // namespace gk
