#pragma once

#include <map>

#include "interop/sheet_json.hpp"

namespace gk {

/// The files of --sheet: one for each image, or one atlas of several pages for them all.
class SheetFiles {
public:
    SheetFiles(std::vector<std::string> paths, std::vector<std::string> images, Host& host);

    /// `art` is a picture of that image, and will be at `place` among all the artwork.
    void cut(Artwork& art, size_t image, size_t place, const std::string& untagged_name);
    /// Adds what only all the sheets together settle.
    void finish(std::vector<Artwork>& all);

private:
    SheetJson& open(const std::string& path);

    std::vector<std::string> paths_;
    std::vector<std::string> images_;
    Host& host_;
    std::map<std::string, SheetJson> opened_;
    /// The place of the first artwork that each file cut, in order.
    std::map<size_t, const SheetJson*> first_uses_;
};

}  // namespace gk
