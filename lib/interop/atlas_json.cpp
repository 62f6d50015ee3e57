#include "interop/atlas_json.hpp"

#include <map>

#include "base/json_tree.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

std::string box_text(Rect box) {
    return fmt::format(R"({{"x": {}, "y": {}, "w": {}, "h": {}}})", box.x, box.y, box.width, box.height);
}

std::string size_text(Size size) {
    return fmt::format(R"({{"w": {}, "h": {}}})", size.width, size.height);
}

/// An item a line, which keeps a diff short.
std::string on_lines(std::string_view brackets, const std::vector<std::string>& items, std::string_view indent = "  ") {
    if (items.empty()) return std::string(brackets);
    return fmt::format("{0}\n{2}  {3}\n{2}{1}", brackets[0], brackets[1], indent,
                       join(items, fmt::format(",\n{}  ", indent)));
}

class PageJson {
public:
    PageJson(const SpriteAtlas& atlas, int page, const AtlasFiles& files)
        : atlas_(atlas), page_(atlas.pages[page]), number_(page), files_(files) {}

    std::string text() {
        // Pixi's lists have no times, so a frame carries that of its first use.
        std::map<int, int> times;
        std::vector<std::string> for_pixi;
        std::vector<std::string> for_phaser;
        for (const int index : page_.animations) {
            const Animation& animation = atlas_.art.animations[index];
            for (const Step step : animation.steps) times.emplace(step.frame, step.milliseconds);
            for_pixi.push_back(pixi_animation(animation));
            for_phaser.push_back(phaser_animation(animation));
        }
        std::vector<std::string> frames(page_.frames.size());
        std::ranges::transform(page_.frames, frames.begin(), [&](int frame) {
            return frame_text(frame, times.emplace(frame, atlas_.art.frames[frame].milliseconds).first->second);
        });
        return on_lines("{}",
                        {"\"frames\": " + on_lines("{}", frames), "\"animations\": " + on_lines("{}", for_pixi),
                         "\"anims\": " + on_lines("[]", for_phaser), "\"meta\": " + on_lines("{}", meta())},
                        "") +
               '\n';
    }

    const Losses& losses() const { return losses_; }

private:
    std::string quoted(const std::string& text) {
        const Json json = text;
        note_stray_bytes(json, losses_);
        return json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
    }
    std::string name_of(int frame) { return quoted(atlas_.art.frames[frame].name); }
    std::string reference_to(const std::string& path) { return quoted(reference_from(files_.sheets[number_], path)); }

    std::string frame_text(int index, int milliseconds) {
        const AtlasFrame& frame = atlas_.art.frames[index];
        const FramePlace place = atlas_.places[index];
        const Size kept = frame.colors.size();
        std::string text = fmt::format(
            R"({}: {{"frame": {}, "rotated": {}, "trimmed": {}, "spriteSourceSize": {}, "sourceSize": {}, "duration": {})",
            name_of(index), box_text(rect_at(place.corner, kept)), place.rotated, kept != frame.size,
            box_text(rect_at(frame.offset, kept)), size_text(frame.size), milliseconds);
        if (frame.pivot)
            text += fmt::format(R"(, "pivot": {{"x": {0}, "y": {1}}}, "anchor": {{"x": {0}, "y": {1}}})",
                                static_cast<double>(frame.pivot->x) / frame.size.width,
                                static_cast<double>(frame.pivot->y) / frame.size.height);
        return text + '}';
    }

    std::string pixi_animation(const Animation& animation) {
        const std::string names = join(animation.steps, ", ", [&](Step step) { return name_of(step.frame); });
        return fmt::format("{}: [{}]", quoted(animation.name), names);
    }

    /// A texture's key is its file's stem, as Phaser's loader has it when no path is given.
    std::string phaser_animation(const Animation& animation) {
        const std::string steps = join(animation.steps, ", ", [&](Step step) {
            const std::string key = quoted(stem_of(files_.images[atlas_.places[step.frame].page]));
            return fmt::format(R"({{"key": {}, "frame": {}, "duration": {}}})", key, name_of(step.frame),
                               step.milliseconds);
        });
        return fmt::format(R"({{"key": {}, "repeat": {}, "duration": {}, "frames": [{}]}})", quoted(animation.name),
                           animation.loops ? -1 : 0, animation.milliseconds(), steps);
    }

    std::string key_text(const SliceKey& key, ptrdiff_t place) {
        std::string text = fmt::format(R"({{"frame": {}, "filename": {}, "bounds": {})", place,
                                       name_of(page_.frames[place]), box_text(key.bounds));
        if (key.center) text += ", \"center\": " + box_text(*key.center);
        if (key.pivot) text += fmt::format(R"(, "pivot": {{"x": {}, "y": {}}})", key.pivot->x, key.pivot->y);
        return text + '}';
    }

    /// Keys count this page's frames.
    std::vector<std::string> slices() {
        const auto place_of = [&](int frame) {
            return std::ranges::lower_bound(page_.frames, frame) - page_.frames.begin();
        };
        std::vector<std::string> found;
        for (const Slice& slice : atlas_.art.slices) {
            std::vector<std::string> keys;
            for (size_t i = 0; i < slice.keys.size(); ++i) {
                const ptrdiff_t place = place_of(slice.keys[i].frame);
                const ptrdiff_t end =
                    i + 1 < slice.keys.size() ? place_of(slice.keys[i + 1].frame) : std::ssize(page_.frames);
                const bool shows = !slice.keys[i].bounds.empty() || slice.keys[i].pivot;
                if (place < end && (shows || !keys.empty())) keys.push_back(key_text(slice.keys[i], place));
            }
            if (!keys.empty())
                found.push_back(fmt::format(R"({{"name": {}, "keys": [{}]}})", quoted(slice.name), join(keys)));
        }
        return found;
    }

    std::vector<std::string> meta() {
        std::vector<std::string> lines{fmt::format(R"("app": "{}")", own_atlas_app),
                                       "\"image\": " + reference_to(files_.images[number_]), R"("format": "RGBA8888")",
                                       "\"size\": " + size_text(page_.size), R"("scale": "1")"};
        if (files_.premultiplied) lines.emplace_back(R"("premultiplyAlpha": true)");
        // Of very many pages only the first lists the others, so that the text grows no faster than they do.
        const bool lists_others = number_ == 0 || files_.sheets.size() <= 64;
        std::vector<std::string> others;
        for (int other = 0; lists_others && other < std::ssize(files_.sheets); ++other)
            if (other != number_) others.push_back(reference_to(files_.sheets[other]));
        if (!others.empty()) lines.push_back(fmt::format(R"("related_multi_packs": [{}])", join(others)));
        lines.push_back("\"slices\": " + on_lines("[]", slices(), "    "));
        return lines;
    }

    const SpriteAtlas& atlas_;
    const AtlasPage& page_;
    int number_;
    const AtlasFiles& files_;
    Losses losses_;
};

}  // namespace

void write_atlas_json(Output& output, const SpriteAtlas& atlas, int page, const AtlasFiles& files, Host& host) {
    PageJson json(atlas, page, files);
    output.print(json.text());
    json.losses().warn(host, output.where(), "JSON holds only UTF-8");
}

}  // namespace gk
