#pragma once

// The files that `atlas` is given, directly or in folders.

#include "formats/atlas_art.hpp"

namespace gk {

struct FoundImage {
    std::string path;
    ImageTitle title;
};

/// In the order given, with a folder's in natural order. What `output` names, with any page number, is passed over.
std::vector<FoundImage> find_images(std::span<const std::string> inputs, const std::string& output, Host& host);

}  // namespace gk
