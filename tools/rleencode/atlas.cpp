#include "rleencode/atlas.hpp"

#include <numeric>

#include "atlas/page_picture.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "godot/sprite_frames.hpp"
#include "imageio/image_file.hpp"
#include "imageio/webp_writer.hpp"
#include "interop/atlas_json.hpp"
#include "rleencode/art_flags.hpp"
#include "rleencode/atlas_inputs.hpp"

namespace gk {
namespace {

constexpr int widest_gap = 1024;

const Flag max_size{"--max-size", value::size(limit::image.side), "the largest page (default: 4096x4096)"};
const Flag padding{"--padding", value::integer(0, widest_gap), "pixels between frames (default: 2)"};
const Flag extrude{"--extrude", value::integer(0, widest_gap), "repeat each frame's edge this far round it"};
const FlagSpec rotate{"--rotate", "turn frames where that saves room"};
const FlagSpec power_of_two{"--pot", "make each side of a page a power of two"};
const FlagSpec no_trim{"--no-trim", "keep transparent borders"};
const FlagSpec bleed_colors{"--bleed", "give transparent pixels the nearest visible color"};
const FlagSpec premultiply{"--premultiply", "multiply color by alpha"};

bool is_picture(const Target& target) {
    return target.format == "png" || target.format == "webp";
}

Target picture_among(const std::vector<Target>& targets) {
    if (std::ranges::count_if(targets, is_picture) != 1)
        fail_usage("expected one -o ATLAS.png for the pages, beside any .json or .tres");
    Target picture = *std::ranges::find_if(targets, is_picture);
    if (picture.path == "-" && targets.size() > 1)
        fail_usage("the pages need a name for the other outputs to refer to");
    return picture;
}

/// Images are taken in the order of their names, however they were given. Only --anim's numbers follow the given order.
FrameSet load_frame_set(const Arguments& arguments, std::span<const FoundImage> found, Job& job) {
    const ArtRequest given = art_request(arguments);
    std::vector<size_t> order(found.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](size_t a, size_t b) {
        const auto& [one, other] = std::tie(found[a].title, found[b].title);
        return one.name != other.name ? natural_less(one.name, other.name) : natural_less(one.folder, other.folder);
    });

    AtlasRequest request{.art = given, .palette = asked_palette(arguments, job), .trim = !arguments.has(no_trim)};
    request.art.use = ArtUse::atlas;
    request.art.images.clear();
    std::vector<size_t> rank(found.size());
    for (size_t place = 0; place < order.size(); ++place) {
        rank[order[place]] = place;
        request.art.images.push_back(found[order[place]].path);
        request.titles.push_back(found[order[place]].title);
        if (given.sheets.size() == found.size()) request.art.sheets[place] = given.sheets[order[place]];
    }
    AtlasArt loaded = load_atlas_art(request, job);
    FrameSet& set = loaded.set;

    std::vector<NumberedFrame> numbered_frames;
    for (const size_t image : rank)
        for (int frame = loaded.first_frames[image]; frame < loaded.first_frames[image + 1]; ++frame)
            numbered_frames.push_back({{frame, set.frames[frame].milliseconds}, set.frames[frame].name});
    for (const AnimRequest& animation : arguments.all(flag::anim))
        add_animation(set.animations, animation, numbered_frames, arguments.inputs.back());
    if (const auto feet = arguments[flag::pivot])
        for (AtlasFrame& frame : set.frames) frame.pivot = feet;
    return std::move(set);
}

PageRules rules_of(const Arguments& arguments, const std::vector<Target>& targets, Job& job) {
    PageRules rules{.rotate = arguments.has(rotate), .power_of_two = arguments.has(power_of_two)};
    rules.largest = arguments[max_size].value_or(rules.largest);
    if (std::ranges::count(targets, "webp", &Target::format) > 0)
        rules.largest = intersect(whole(rules.largest), whole({longest_webp_side, longest_webp_side})).size();
    rules.padding = arguments[padding].value_or(rules.padding);
    const auto resource = std::ranges::find(targets, "tres", &Target::format);
    if (rules.rotate && resource != targets.end()) {
        rules.rotate = false;
        job.warn(resource->path, "Godot can't show a rotated frame, so --rotate is not used");
    }
    return rules;
}

PageAlpha alpha_of(const Arguments& arguments, Job& job) {
    if (!arguments.has(premultiply)) return arguments.has(bleed_colors) ? PageAlpha::bled : PageAlpha::straight;
    if (arguments.has(bleed_colors))
        job.warn({}, "--bleed has no effect with --premultiply, under which nothing is hidden");
    return PageAlpha::premultiplied;
}

/// Pages count from 1.
std::vector<std::string> page_paths(const Target& target, const SpriteAtlas& atlas) {
    if (atlas.pages.size() > 1 && !numbered(target.path, 1))
        fail_usage("{}: the frames need {} pages; put %d in the name, or raise --max-size", target.path,
                   atlas.pages.size());
    std::vector<std::string> paths(atlas.pages.size());
    for (size_t page = 0; page < paths.size(); ++page)
        paths[page] = numbered(target.path, page + 1).value_or(target.path);
    return paths;
}

void write_page(const Target& target, const SpriteAtlas& atlas, int page, PageAlpha alpha, Job& job) {
    limit::whole_image.check(target.path, atlas.pages[page].size);
    const bool has_palette = !atlas.art.palette.empty();
    const std::optional<IndexedImage> indexed = has_palette && target.format == "png" && alpha != PageAlpha::bled
                                                    ? draw_indexed_page(atlas, page, alpha)
                                                    : std::nullopt;
    if (has_palette && !indexed)
        job.warn(target.path,
                 "an indexed page is a PNG with no --bleed and room for a transparent color; left out: the palette");
    Output& output = job.create(target);
    Encoding marked;
    marked.color_space.chunks.emplace_back(page_mark.begin(), page_mark.end());
    if (indexed)
        write_indexed_png(output, *indexed, marked, job);
    else
        save_image(output, target.format, draw_page(atlas, page, alpha), job, marked);
    output.close();
}

void run_atlas(const Arguments& arguments, Job& job) {
    const std::vector<Target> targets = job.targets({"png", "webp", "json", "tres"});
    const Target picture = picture_among(targets);
    const PageRules rules = rules_of(arguments, targets, job);
    const PageAlpha alpha = alpha_of(arguments, job);
    const std::vector<FoundImage> found = find_images(arguments.inputs, picture.path, job);
    const SpriteAtlas atlas =
        pack_atlas(load_frame_set(arguments, found, job), rules, arguments[extrude].value_or(0), job);
    const std::vector<std::string> images = page_paths(picture, atlas);
    check_spares_art(images, found);
    Losses losses;
    losses.add_if(!atlas.art.animations.empty(), "animations");
    losses.add_if(!atlas.art.slices.empty(), "slices");
    if (targets.size() == 1) losses.warn(job, picture.path, "with no .json or .tres there are only pixels");
    for (const Target& target : targets) {
        if (target.format == "tres" && !numbered(target.path, 1)) {
            godot::write_sprite_frames(job.create(target), atlas, std::nullopt, images, job);
            continue;
        }
        if (target.format == "json" && std::ranges::any_of(atlas.places, &FramePlace::rotated))
            job.warn(target.path,
                     "Pixi draws rotated frames but Phaser doesn't; for it, drop --rotate or see gridkiln-engines(7)");
        const AtlasFiles files{images, page_paths(target, atlas), alpha == PageAlpha::premultiplied};
        for (int page = 0; page < std::ssize(atlas.pages); ++page) {
            const Target one{files.sheets[page], target.format};
            if (is_picture(target)) {
                write_page(one, atlas, page, alpha, job);
                continue;
            }
            Output& output = job.create(one);
            if (target.format == "json")
                write_atlas_json(output, atlas, page, files, job);
            else
                godot::write_sprite_frames(output, atlas, page, images, job);
            output.close();
        }
    }
}

}  // namespace

Command atlas_command() {
    return {"atlas",
            "INPUT...",
            "pack images, animations and folders of them into a texture atlas",
            Flags{&flag::outputs, &flag::format, &max_size, &padding, &extrude, &rotate, &power_of_two, &no_trim,
                  &bleed_colors, &premultiply} +
                art_flags(),
            {"atlas hero.png --sheet hero.json -o atlas.png -o atlas.json -o atlas.tres"},
            run_atlas};
}

}  // namespace gk
