#include "formats/sheet_files.hpp"

#include "base/paths.hpp"
#include "base/text.hpp"

namespace gk {

SheetFiles::SheetFiles(std::vector<std::string> paths, std::vector<std::string> images, ArtUse use, Host& host)
    : paths_(std::move(paths)), images_(std::move(images)), use_(use), host_(host) {
    if (paths_.empty() || paths_.size() == images_.size()) return;
    if (use == ArtUse::atlas)
        pair_by_name();
    else if (paths_.size() == 1 && open(paths_[0]).pages() > 1)
        paths_.resize(images_.size(), paths_[0]);
    else
        fail_usage("expected one --sheet for each image, but got {} for {}", paths_.size(), images_.size());
}

void SheetFiles::pair_by_name() {
    std::multimap<std::string, size_t> by_stem;
    for (size_t image = 0; image < images_.size(); ++image) by_stem.emplace(lowercase(stem_of(images_[image])), image);
    for (const std::string& sheet : std::exchange(paths_, std::vector<std::string>(images_.size()))) {
        for (const std::string& named : open(sheet).images()) {
            const std::string stem = lowercase(stem_of(by_stem.contains(lowercase(stem_of(named))) ? named : sheet));
            if (by_stem.count(stem) != 1 || !paths_[by_stem.find(stem)->second].empty())
                fail_usage("--sheet {}: can't tell which image it is for; give it the name of one, and only one",
                           sheet);
            paths_[by_stem.find(stem)->second] = sheet;
        }
    }
}

SheetJson& SheetFiles::open(const std::string& path) {
    if (!opened_.contains(path)) opened_.emplace(path, *host_.open(path));
    return opened_.at(path);
}

void SheetFiles::cut(Artwork& art, size_t image, const std::string& untagged_name) {
    SheetJson& json = open(paths_[image]);
    if (!json.is_used()) first_uses_.emplace(image, &json);
    json.cut(art, images_[image], untagged_name, use_, host_);
}

void SheetFiles::finish(std::vector<Artwork>& all, std::span<const size_t> first_pictures) {
    if (first_uses_.empty()) return;
    const FramesByName frames(all);
    std::set<std::string> stems;
    for (const std::string& path : paths_) stems.insert(stem_of(path));
    std::vector<Animation> named;
    for (const auto& [image, json] : first_uses_) {
        json->warn_of_unused_pages(stems, host_);
        std::ranges::move(json->named_animations(frames, first_pictures[image], host_), std::back_inserter(named));
    }
    // They go last, so that tags keep their numbers, and count frames from the last artwork's first.
    int frames_before = 0;
    for (size_t place = 0; place + 1 < all.size(); ++place) frames_before += static_cast<int>(all[place].cuts.size());
    for (Animation& animation : named) {
        for (Step& step : animation.steps) step.frame -= frames_before;
        all.back().animations.push_back(std::move(animation));
    }
}

}  // namespace gk
