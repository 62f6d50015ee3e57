#include "rleencode/info.hpp"

#include "base/json_tree.hpp"
#include "base/text.hpp"
#include "sprite/sprite_file.hpp"

namespace gk {
namespace {

Json frame_json(const Frame& frame) {
    const Rect box = frame.trim;
    return {{"width", frame.size.width},
            {"height", frame.size.height},
            {"pivot", {{"x", frame.pivot.x}, {"y", frame.pivot.y}}},
            {"trim", {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}}}};
}

Json animation_json(const Animation& animation) {
    return {{"name", animation.name},
            {"frames", json_list(animation.steps, &Step::frame)},
            {"milliseconds", json_list(animation.steps, &Step::milliseconds)},
            {"loops", animation.loops}};
}

/// One line for each stretch of frames that are alike.
std::string frame_lines(const std::vector<Frame>& frames) {
    std::string text;
    for (size_t first = 0, end = 0; first < frames.size(); first = end) {
        const Frame& frame = frames[first];
        while (end < frames.size() && frames[end].size == frame.size && frames[end].pivot == frame.pivot) ++end;
        text += end - first == 1 ? fmt::format("frame {}", first) : fmt::format("frames {}-{}", first, end - 1);
        text += fmt::format(": {}, pivot {}\n", frame.size, frame.pivot);
    }
    return text;
}

}  // namespace

std::string info_text(const Sprites& sprites, uint64_t bytes) {
    std::string text =
        fmt::format("{}, {}, {}, {} bytes\n", count_of(std::ssize(sprites.frames), "frame"),
                    count_of(std::ssize(sprites.animations), "animation"),
                    sprites.palette.empty() ? "RGBA" : count_of(std::ssize(sprites.palette), "color"), bytes);
    text += frame_lines(sprites.frames);
    for (const Animation& animation : sprites.animations)
        text += fmt::format("animation {}: {} in {} ms{}\n", printable(animation.name),
                            join(animation.steps, ",", &Step::frame), animation.milliseconds(),
                            animation.loops ? "" : ", once");
    return text;
}

std::string info_json(const Sprites& sprites, uint64_t bytes) {
    return one_line({{"version", sprite_version},
                     {"bytes", bytes},
                     {"pixels", sprites.palette.empty() ? "rgba" : "indexed"},
                     {"colors", sprites.palette.size()},
                     {"frames", json_list(sprites.frames, frame_json)},
                     {"animations", json_list(sprites.animations, animation_json)}});
}

}  // namespace gk
