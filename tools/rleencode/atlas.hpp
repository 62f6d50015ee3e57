#pragma once

#include "common/command.hpp"

namespace gk {

Command atlas_command();

}  // namespace gk
