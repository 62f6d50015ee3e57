// The descriptions in a version 2 pack: JSON's values, in a form that a game can walk in place.
#pragma once

#include "base/binary.hpp"
#include "base/json.hpp"

namespace gk {

/// Each repeat counts as all that it stands for.
inline constexpr int64_t max_tree_values = 1 << 25;

Bytes encode_tree(const Json& json, const Location& where);

/// Takes one tree from `fields`.
JsonValue decode_tree(FieldReader& fields, const Location& where);

}  // namespace gk
