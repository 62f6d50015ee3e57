#include "formats/art_loader.hpp"

#include "base/paths.hpp"

namespace gk {
namespace {

/// Returns whether any pixel had that color.
bool make_transparent(Image& image, Color key) {
    bool found = false;
    for (Color& color : image.values()) {
        if (!color.same_rgb(key)) continue;
        color = {};
        found = true;
    }
    return found;
}

/// Its tags, or else all its pictures in order, if each picture is one frame.
void add_timing(ArtFile& file, const std::string& untagged_name, const Location& where, Host& host) {
    Artwork& first = file.pictures[0].art;
    Animation all{untagged_name, {}};
    for (auto& [art, milliseconds] : file.pictures) {
        if (milliseconds == 0 || art.cuts.size() != 1) continue;
        art.cuts[0].milliseconds = milliseconds;
        all.steps.push_back({static_cast<int>(all.steps.size()), milliseconds});
    }
    if (file.tags.empty() && file.pictures.size() > 1) file.tags.push_back(all);
    if (all.steps.size() == file.pictures.size())
        std::ranges::move(file.tags, std::back_inserter(first.animations));
    else if (!file.tags.empty())
        host.warn(where, "each of its pictures is cut into several frames; left out: its animation");
}

/// They are drawn on the whole canvas, so they mean nothing for a part of it.
void add_slices(ArtFile& file, ArtUse use, const Location& where) {
    if (file.slices.empty()) return;
    Artwork& first = file.pictures[0].art;
    if (first.cuts.size() > 1 || first.cuts[0].area != first.colors.bounds())
        return file.unread.add("its slices, as its pictures are cut up");
    std::multimap<int, Cut*> frames;
    for (TimedArtwork& picture : file.pictures)
        frames.emplace(static_cast<int>(frames.size()), picture.art.cuts.data());
    const Losses boxes = take_pivots(file.slices, frames, where);
    if (use != ArtUse::atlas) file.unread.add(boxes);
    first.slices = std::move(file.slices);
}

}  // namespace

ArtLoader::ArtLoader(const ArtRequest& request, Host& host)
    : request_(request),
      host_(host),
      sheets_(request.sheets, request.images, request.use, host),
      found_(request.images.size()) {}

std::vector<Artwork> ArtLoader::load(size_t image, FrameBudget& budget, Host& host) {
    const std::string& path = request_.images[image];
    const std::string untagged_name = path == "-" ? "default" : stem_of(path);
    ArtFile file = read_art_file(host.open(path), request_.layers, budget, host);
    Found& found = found_[image];
    found = {file.pictures.size(), false, file.layers.value_or(std::vector<std::string>())};
    for (TimedArtwork& picture : file.pictures) {
        Artwork& art = picture.art;
        if (!sheets_.describes(image))
            cut_grid(art, request_.frame.value_or(art.colors.size()), request_.margin, request_.spacing);
        else
            sheets_.cut(art, image, untagged_name);
        budget.spend(art);
        if (request_.key && make_transparent(art.colors, *request_.key)) found.key = true;
        warn_of_gaps(art, host);
    }
    add_timing(file, untagged_name, path, host);
    add_slices(file, request_.use, path);
    warn_of_unused_data(file.unread, request_.use, path, host);
    std::vector<Artwork> pictures(file.pictures.size());
    std::ranges::transform(file.pictures, pictures.begin(), [](TimedArtwork& one) { return std::move(one.art); });
    return pictures;
}

void ArtLoader::finish(std::vector<Artwork>& all) {
    std::vector<size_t> first_pictures{0};
    for (const Found& found : found_) first_pictures.push_back(first_pictures.back() + found.pictures);
    sheets_.finish(all, first_pictures);
    for (const std::string& layer : request_.layers)
        if (std::ranges::none_of(found_, [&](const Found& one) { return std::ranges::count(one.layers, layer) > 0; }))
            fail(request_.images[0], "no input has the layer '{}'; --layer picks among those of .aseprite files",
                 layer);
    if (request_.key && std::ranges::none_of(found_, &Found::key))
        host_.warn(request_.images[0], fmt::format("no pixel has the --key color {}", *request_.key));
}

std::vector<Artwork> load_art(const ArtRequest& request, Host& host) {
    ArtLoader loader(request, host);
    FrameBudget budget;
    std::vector<Artwork> all;
    for (size_t image = 0; image < request.images.size(); ++image)
        std::ranges::move(loader.load(image, budget, host), std::back_inserter(all));
    loader.finish(all);
    return all;
}

}  // namespace gk
