#pragma once

// The formats that are decoded whole, in memory. A flaw that costs no pixel is a warning to the host.

#include "imageio/image_bytes.hpp"

namespace gk {

RowSourcePtr read_bmp(ImageBytes& file, Host& host);
RowSourcePtr read_tga(ImageBytes& file, Host& host);
/// The flattened picture of a PSD or PSB.
RowSourcePtr read_psd(ImageBytes& file, Host& host);
/// Turned upright as its EXIF data says.
RowSourcePtr read_jpeg(ImageBytes& file, Host& host);
/// The first frame.
RowSourcePtr read_gif(ImageBytes& file, Host& host);
/// The first frame, turned upright.
RowSourcePtr read_webp(ImageBytes& file, Host& host);
/// The first page, turned upright, with straight alpha.
RowSourcePtr read_tiff(ImageBytes& file, Host& host);

/// A TGA has no signature, so this goes by whether the first bytes make sense as its header.
bool starts_like_tga(std::string_view start);

}  // namespace gk
