#pragma once

#include "games/quest/quest.hpp"
#include "image/format.hpp"
#include "search/check.hpp"

namespace gk {

/// A level in icons, with what the hero can reach lit, his route as a line, and a red ring round each problem.
Image proof_picture(const Level& level, const quest::Course& course, const Finding& finding);

}  // namespace gk
