#include "godot/sprite_frames.hpp"

#include <map>
#include <set>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "godot/spelling.hpp"

namespace gk::godot {
namespace {

class SpriteFrames {
public:
    explicit SpriteFrames(const SpriteAtlas& atlas) : atlas_(atlas), is_animated_(atlas.art.frames.size()) {
        for (const Animation& animation : atlas.art.animations) {
            names_.take(animation.name, ' ');
            for (const Step step : animation.steps) is_animated_[step.frame] = true;
        }
    }

    /// The resource holds only animations, so a frame that is in none gets one of its own.
    void add(const AtlasPage& page) {
        for (const int animation : page.animations) add(atlas_.art.animations[animation]);
        for (const int index : page.frames) {
            const AtlasFrame& frame = atlas_.art.frames[index];
            if (!is_animated_[index]) add({names_.take(frame.name, ' '), {{index, frame.milliseconds}}});
        }
    }

    std::string text(const std::string& path, std::span<const std::string> images) {
        std::set<int> pages;
        for (const auto& [frame, boxes] : frames_) pages.insert(atlas_.places[frame].page);
        add_boxes();
        std::string text = fmt::format("[gd_resource type=\"SpriteFrames\" load_steps={} format=3]\n\n",
                                       pages.size() + frames_.size() + 1);
        for (const int page : pages)
            text += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"{}\"]\n",
                                in_quotes(reference_from(path, images[page]), losses_), page + 1);
        for (const auto& [frame, boxes] : frames_) text += texture_of(frame, boxes);
        return text + "\n[resource]\n" + line("animations", fmt::format("[{}]", join(animations_)));
    }

    const Losses& losses() const { return losses_; }

private:
    struct Box {
        const Slice* slice;
        Rect bounds;
    };

    /// Godot counts a frame's time in ticks of the animation's speed, and the shortest frame is made one tick.
    void add(const Animation& animation) {
        const double tick = std::ranges::min(animation.steps, {}, &Step::milliseconds).milliseconds;
        std::vector<std::string> steps;
        steps.reserve(animation.steps.size());
        for (const Step step : animation.steps) {
            frames_.try_emplace(step.frame);
            steps.push_back(fmt::format("{{\n\"duration\": {},\n\"texture\": SubResource(\"AtlasTexture_{}\")\n}}",
                                        float_of(step.milliseconds / tick), step.frame));
        }
        animations_.push_back(fmt::format("{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &{},\n\"speed\": {}\n}}",
                                          join(steps), animation.loops, in_quotes(animation.name, losses_),
                                          float_of(1000 / tick)));
    }

    void add_boxes() {
        size_t count = 0;
        for (const Slice& slice : atlas_.art.slices) {
            for (size_t i = 0; i + 1 < slice.keys.size(); ++i) {
                const SliceKey& key = slice.keys[i];
                if (key.bounds.empty()) continue;
                losses_.add_if(key.center.has_value(), "9-slice borders");
                const auto end = frames_.lower_bound(slice.keys[i + 1].frame);
                for (auto frame = frames_.lower_bound(key.frame); frame != end && ++count <= most_boxes; ++frame)
                    frame->second.push_back({&slice, key.bounds});
            }
        }
        losses_.add_if(count > most_boxes, fmt::format("the slices' boxes after the first {}", most_boxes));
    }

    /// Slices of one name are numbered, since each needs a key.
    std::string dictionary_of(const std::vector<Box>& boxes) {
        UniqueNames names;
        const std::string entries = join(boxes, ", ", [&](const Box& box) {
            return fmt::format("{}: {}", in_quotes(names.take(box.slice->name, ' '), losses_), rect_of(box.bounds));
        });
        return fmt::format("{{{}}}", entries);
    }

    std::string texture_of(int index, const std::vector<Box>& boxes) {
        const AtlasFrame& frame = atlas_.art.frames[index];
        const FramePlace place = atlas_.places[index];
        const Size kept = frame.colors.size();
        std::string text = fmt::format("\n[sub_resource type=\"AtlasTexture\" id=\"AtlasTexture_{}\"]\n", index);
        text += line("resource_name", in_quotes(frame.name, losses_));
        text += line("atlas", fmt::format("ExtResource(\"{}\")", place.page + 1));
        text += line("region", rect_of(rect_at(place.corner, kept)));
        // A margin's size is all that trimming took, from both sides.
        const Size taken{frame.size.width - kept.width, frame.size.height - kept.height};
        if (kept != frame.size) text += line("margin", rect_of(rect_at(frame.offset, taken)));
        if (frame.pivot) text += line("metadata/pivot", vector_of(*frame.pivot));
        if (!boxes.empty()) text += line("metadata/slices", dictionary_of(boxes));
        return text;
    }

    static constexpr size_t most_boxes = size_t{1} << 20;

    const SpriteAtlas& atlas_;
    std::vector<bool> is_animated_;
    UniqueNames names_;
    std::vector<std::string> animations_;
    /// Those that are shown, with their boxes.
    std::map<int, std::vector<Box>> frames_;
    Losses losses_;
};

}  // namespace

void write_sprite_frames(Output& output, const SpriteAtlas& atlas, std::optional<int> page,
                         std::span<const std::string> images, Host& host) {
    SpriteFrames resource(atlas);
    for (const AtlasPage& one : page ? std::span(atlas.pages).subspan(*page, 1) : atlas.pages) resource.add(one);
    output.print(resource.text(output.name(), images));
    resource.losses().warn(host, output.where(), "Godot's SpriteFrames can't hold all of this");
}

}  // namespace gk::godot
