#pragma once

#include "ldtk/definitions.hpp"

namespace gk::ldtk {

/// All of a level but its name and place.
Map read_level(const JsonValue& level, const Definitions& definitions);

}  // namespace gk::ldtk
