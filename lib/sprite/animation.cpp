#include "sprite/animation.hpp"

#include <tuple>

namespace gk {
namespace {

constexpr std::array<std::string_view, 8> facing_suffixes{"_n", "_ne", "_e", "_se", "_s", "_sw", "_w", "_nw"};
constexpr int south = 4;

struct Choice {
    const Animation* animation = nullptr;
    bool mirrored = false;
};

Choice nearest_facing(const Sprites& sprites, std::string_view action, int facing) {
    // Lowest wins: eighths of a turn away, then a front or back view (a side view reads better on a diagonal), then
    // being mirrored.
    using Cost = std::tuple<int, bool, bool>;
    Choice best;
    Cost least{INT32_MAX, false, false};
    const auto offer = [&](Choice choice, int turns, bool head_on) {
        const Cost cost{turns, head_on, choice.mirrored};
        if (cost < least) best = choice;
        least = std::min(least, cost);
    };
    for (const Animation& animation : sprites.animations) {
        if (!animation.name.starts_with(action)) continue;
        const std::string_view suffix = std::string_view(animation.name).substr(action.size());
        if (suffix.empty()) offer({&animation, false}, facing < 0 ? -1 : 8, false);
        const auto drawn = static_cast<int>(std::ranges::find(facing_suffixes, suffix) - facing_suffixes.begin());
        if (drawn == std::ssize(facing_suffixes)) continue;
        for (const bool mirrored : {false, true}) {
            const int apart = std::abs((mirrored ? 8 - drawn : drawn) - (facing < 0 ? south : facing));
            offer({&animation, mirrored}, std::min(apart, 8 - apart), drawn % 4 == 0);
        }
    }
    return best;
}

Choice choose(const Sprites& sprites, std::string_view action, int facing) {
    const Choice choice = nearest_facing(sprites, action, facing);
    return choice.animation != nullptr ? choice : nearest_facing(sprites, "stand", facing);
}

int64_t duration(Choice choice) {
    return choice.animation != nullptr ? choice.animation->milliseconds() : 0;
}

}  // namespace

Pose find_pose(const Sprites& sprites, std::string_view action, int facing, int64_t milliseconds, bool loops) {
    const Choice choice = choose(sprites, action, facing);
    const int64_t total = duration(choice);
    if (total == 0) return {};
    int64_t left = loops && choice.animation->loops ? (milliseconds % total + total) % total : milliseconds;
    for (const Step step : choice.animation->steps) {
        left -= step.milliseconds;
        if (left < 0) return {step.frame, choice.mirrored};
    }
    return {choice.animation->steps.back().frame, choice.mirrored};
}

int64_t duration_of(const Sprites& sprites, std::string_view action, int facing) {
    return duration(choose(sprites, action, facing));
}

}  // namespace gk
