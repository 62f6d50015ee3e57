#pragma once

#include "image/format.hpp"

namespace gk {

inline constexpr int max_contact_pictures = 1024;

/// The size that a picture has on the sheet: enlarged by a whole number, or shrunk to fit.
Size thumbnail_size(Size picture);

/// Thumbnails of one size in rows, numbered from `first_number`.
Image contact_sheet(const std::vector<Image>& thumbnails, uint64_t first_number);

}  // namespace gk
