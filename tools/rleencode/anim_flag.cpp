#include "rleencode/anim_flag.hpp"

namespace gk {
namespace {

std::optional<AnimRequest> parse_request(std::string_view text) {
    constexpr std::string_view once = ":once";
    const size_t equals = text.rfind('=');
    if (equals == 0 || equals == std::string_view::npos) return std::nullopt;
    AnimRequest request{.name = std::string(text.substr(0, equals)), .loops = !lowercase(text).ends_with(once)};
    std::string_view frames = text.substr(equals + 1);
    if (!request.loops) frames.remove_suffix(once.size());
    if (const size_t at = frames.rfind('@'); at != std::string_view::npos && !frames.ends_with('*')) {
        request.milliseconds = value::integer(1, max_step_milliseconds).parse(trim(frames.substr(at + 1)));
        if (!request.milliseconds) return std::nullopt;
        frames = frames.substr(0, at);
    }
    if (frames.ends_with('*')) {
        request.prefix = frames.substr(0, frames.size() - 1);
        return request;
    }
    for (const std::string_view range : split(frames, ',')) {
        const auto ends = split(range, '-');
        const auto first = parse_number<int>(trim(ends.front()));
        const auto last = parse_number<int>(trim(ends.back()));
        if (!first || !last || ends.size() > 2) return std::nullopt;
        request.ranges.emplace_back(*first, *last);
    }
    return request;
}

std::vector<Step> steps_named(const std::string& prefix, std::span<const NumberedFrame> frames, const Location& where) {
    std::vector<NumberedFrame> named;
    std::ranges::copy_if(frames, std::back_inserter(named),
                         [&](const NumberedFrame& frame) { return frame.name.starts_with(prefix); });
    if (named.empty())
        fail(where, "no frame's name starts with '{}'; {}", prefix,
             frames[0].name.empty() ? "only an atlas or --sheet names frames, so list their numbers"
                                    : fmt::format("the first is '{}'", frames[0].name));
    std::ranges::stable_sort(named, natural_less, &NumberedFrame::name);
    std::vector<Step> steps(named.size());
    std::ranges::transform(named, steps.begin(), &NumberedFrame::step);
    return steps;
}

}  // namespace

ValueType<AnimRequest> anim_request() {
    return {"NAME=FRAMES[@MS]",
            fmt::format("NAME=FRAMES[@MS][:once] with MS from 1 to {}, such as walk=0-3, walk=0,4,8,12@120 or "
                        "'hit=hit_*@60:once'",
                        max_step_milliseconds),
            parse_request};
}

void add_animation(std::vector<Animation>& animations, const AnimRequest& request,
                   std::span<const NumberedFrame> frames, const Location& where) {
    Animation animation{request.name, {}, request.loops};
    if (request.prefix) animation.steps = steps_named(*request.prefix, frames, where);
    for (const auto& [first, last] : request.ranges) {
        if (std::max(first, last) >= std::ssize(frames))
            fail(where, "the animation '{}' reaches frame {} but the last frame is {}; frames count from 0",
                 request.name, std::max(first, last), frames.size() - 1);
        const int step = first <= last ? 1 : -1;
        for (int frame = first; frame != last + step; frame += step) animation.steps.push_back(frames[frame].step);
        if (animation.steps.size() > max_steps)
            fail(where, "the animation '{}' is past the limit of {} steps", request.name, max_steps);
    }
    for (Step& step : animation.steps) step.milliseconds = request.milliseconds.value_or(step.milliseconds);
    std::erase_if(animations, [&](const Animation& other) { return other.name == request.name; });
    animations.push_back(std::move(animation));
}

}  // namespace gk
