#pragma once

#include <map>

#include "interop/sheet_json.hpp"

namespace gk {

/// The files of --sheet: one for each image, or one atlas of several pages for them all.
class SheetFiles {
public:
    SheetFiles(std::vector<std::string> paths, std::vector<std::string> images, Host& host);

    /// `art` is a picture of that image.
    void cut(Artwork& art, size_t image, const std::string& untagged_name, ArtUse use);
    /// Adds what only all the sheets together settle. Each image's artwork starts at its `first_pictures`.
    void finish(std::vector<Artwork>& all, std::span<const size_t> first_pictures);

private:
    SheetJson& open(const std::string& path);

    std::vector<std::string> paths_;
    std::vector<std::string> images_;
    Host& host_;
    std::map<std::string, SheetJson> opened_;
    /// The first image that each file cut, in order.
    std::map<size_t, const SheetJson*> first_uses_;
};

}  // namespace gk
