#pragma once

// The files that `atlas` is given, directly or in folders.

#include "formats/atlas_art.hpp"

namespace gk {

/// A PNG chunk, its type first, by which an earlier run's page is told from art that has such a name.
inline constexpr std::string_view page_mark{"tEXtSoftware\0rleencode atlas", 28};

struct FoundImage {
    std::string path;
    ImageTitle title;
};

/// In the order given, with a folder's in natural order. The pages of an earlier run to `output` are passed over.
std::vector<FoundImage> find_images(std::span<const std::string> inputs, const std::string& output, Host& host);

/// Refuses pages that would replace any of the images.
void check_spares_art(std::span<const std::string> pages, std::span<const FoundImage> images);

}  // namespace gk
