#pragma once

#include "search/quest_proof.hpp"

namespace gk::quest {

/// Input that plays a top-down course with the doors in this order, and always goes for what is nearest.
std::vector<Hold> route_through(const std::vector<int>& doors, const Course& course, Budget& budget);

}  // namespace gk::quest
