#pragma once

#include "games/quest/course.hpp"

namespace gk::quest {

/// The first thing that keeps the hero from all of these cells, in a designer's words. `reach` has 1 in each cell that
/// he can touch, and `stood` in each that he can stand in.
Problem obstacle_before(const Course& course, const Grid& reach, const Grid& stood, const std::vector<Point>& targets);

/// Every cell that is a goal.
std::vector<Point> goal_cells(const Course& course);

}  // namespace gk::quest
