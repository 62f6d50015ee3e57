#include "rleencode/anim_flag.hpp"

namespace gk {
namespace {

std::optional<AnimRequest> parse_request(std::string_view text) {
    const size_t equals = text.rfind('=');
    if (equals == 0 || equals == std::string_view::npos) return std::nullopt;
    AnimRequest request{std::string(text.substr(0, equals)), {}, {}};
    const auto parts = split(text.substr(equals + 1), '@');
    if (parts.size() > 1) {
        request.milliseconds = value::integer(1, max_step_milliseconds).parse(trim(parts[1]));
        if (!request.milliseconds || parts.size() > 2) return std::nullopt;
    }
    for (const std::string_view range : split(parts[0], ',')) {
        const auto ends = split(range, '-');
        const auto first = parse_number<int>(trim(ends.front()));
        const auto last = parse_number<int>(trim(ends.back()));
        if (!first || !last || ends.size() > 2) return std::nullopt;
        request.ranges.emplace_back(*first, *last);
    }
    return request;
}

}  // namespace

ValueType<AnimRequest> anim_request() {
    return {"NAME=FRAMES[@MS]",
            fmt::format("NAME=FRAMES[@MS] with MS from 1 to {}, such as walk=0-3 or walk=0,4,8,12@120",
                        max_step_milliseconds),
            parse_request};
}

void add_animation(Sprites& sprites, const AnimRequest& request, std::span<const int> durations,
                   const Location& where) {
    Animation animation{request.name, {}};
    for (const auto& [first, last] : request.ranges) {
        if (std::max(first, last) >= std::ssize(durations))
            fail(where, "the animation '{}' reaches frame {} but the last frame is {}; frames count from 0",
                 request.name, std::max(first, last), durations.size() - 1);
        const int step = first <= last ? 1 : -1;
        for (int frame = first; frame != last + step; frame += step)
            animation.steps.push_back({frame, request.milliseconds.value_or(durations[frame])});
        if (animation.steps.size() > max_steps)
            fail(where, "the animation '{}' is past the limit of {} steps", request.name, max_steps);
    }
    std::erase_if(sprites.animations, [&](const Animation& other) { return other.name == request.name; });
    sprites.animations.push_back(std::move(animation));
}

}  // namespace gk
