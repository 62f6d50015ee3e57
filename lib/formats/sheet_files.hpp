#pragma once

#include <map>

#include "interop/sheet_json.hpp"

namespace gk {

/// The files of --sheet: one for each image, or one atlas of several pages for them all. For an atlas there may be
/// fewer, each going with the image of its name.
class SheetFiles {
public:
    SheetFiles(std::vector<std::string> paths, std::vector<std::string> images, ArtUse use, Host& host);

    bool describes(size_t image) const { return !paths_.empty() && !paths_[image].empty(); }
    /// `art` is a picture of that image.
    void cut(Artwork& art, size_t image, const std::string& untagged_name);
    /// Adds what only all the sheets together settle. Each image's artwork starts at its `first_pictures`.
    void finish(std::vector<Artwork>& all, std::span<const size_t> first_pictures);

private:
    void pair_by_name();
    SheetJson& open(const std::string& path);

    std::vector<std::string> paths_;
    std::vector<std::string> images_;
    ArtUse use_;
    Host& host_;
    std::map<std::string, SheetJson> opened_;
    /// The first image that each file cut, in order.
    std::map<size_t, const SheetJson*> first_uses_;
};

}  // namespace gk
