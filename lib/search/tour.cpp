#include "search/tour.hpp"

namespace gk::quest {
namespace {

class Tour {
public:
    Tour(const Course& course, Budget& budget)
        : course_(course), budget_(budget), attempt_(course), searched_in_(course.size()), came_by_(course.size()) {}

    std::vector<Hold> through(const std::vector<int>& doors) {
        const auto is_wanted = [&](Point p) {
            const Role role = course_.role_at(p);
            if (role == Role::goal) return attempt_.coins_left() == 0;
            return (role == Role::key || role == Role::collect) && !contains(attempt_.held, course_.at(p).thing);
        };
        for (size_t next = 0; attempt_.outcome == Outcome::playing;) {
            if (go_to(is_wanted)) continue;
            if (next == doors.size()) break;
            const int door = doors[next++];
            if (course_.blocks(course_.things[door].cell(), attempt_.held))
                go_to([&](Point p) { return course_.at(p).thing == door; });
        }
        return input_.input;
    }

private:
    template <class IsTarget>
    bool go_to(IsTarget is_target) {
        std::vector<Point> cells{attempt_.cell};
        searched_in_[cells[0]] = ++searches_;
        for (size_t i = 0; i < cells.size(); ++i) {
            budget_.spend(i % 16 == 0 ? 1 : 0);
            for (uint8_t way = 0; way < 4; ++way) {
                const Point to = cells[i] + neighbors4[way];
                if (searched_in_.value_or(to, searches_) == searches_) continue;
                searched_in_[to] = searches_;
                came_by_[to] = way;
                if (is_target(to)) {
                    walk_to(to);
                    return true;
                }
                if (course_.at(to).ground != Role::hazard && !course_.blocks(to, attempt_.held)) cells.push_back(to);
            }
        }
        return false;
    }

    void walk_to(Point target) {
        std::vector<Button> way;
        for (Point p = target; p != attempt_.cell; p = p - neighbors4[came_by_[p]])
            way.push_back(step_buttons[came_by_[p]]);
        std::ranges::reverse(way);
        for (const Button button : way) {
            input_.add(pressing(button), ticks_per_stride);
            for (int tick = 0; tick < ticks_per_stride; ++tick) attempt_.step(pressing(button));
        }
    }

    const Course& course_;
    Budget& budget_;
    Attempt attempt_;
    Replay input_;
    Plane<int> searched_in_;
    Grid came_by_;
    int searches_ = 0;
};

}  // namespace

std::vector<Hold> route_through(const std::vector<int>& doors, const Course& course, Budget& budget) {
    return Tour(course, budget).through(doors);
}

}  // namespace gk::quest
