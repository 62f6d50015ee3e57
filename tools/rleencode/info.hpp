#pragma once

#include "sprite/sprites.hpp"

namespace gk {

/// What `rleencode info` says of a file of `bytes` bytes.
std::string info_text(const Sprites& sprites, uint64_t bytes);
std::string info_json(const Sprites& sprites, uint64_t bytes);

}  // namespace gk
