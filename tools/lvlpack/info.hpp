#pragma once

#include "pack/pack_file.hpp"

namespace gk {

/// Both read every level, so that a damaged pack is refused.
std::string pack_info_text(const PackReader& pack);
std::string pack_info_json(const PackReader& pack);

}  // namespace gk
