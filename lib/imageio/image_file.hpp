#pragma once

// Image files to rows and back, whatever their format.

#include "imageio/png_reader.hpp"
#include "imageio/png_writer.hpp"

namespace gk {

/// Those that can be written, PNG first.
Formats image_extensions();

/// A `source` is an editor's own file that can be read.
enum class ImageName { other, unreadable, source, readable };
/// Whether the extension, in any case, is that of an image format, and of one that is read.
ImageName kind_of_name(std::string_view path);

/// What a caller takes care of, beyond one picture in 8-bit sRGB. All else that a file holds is named in a warning.
struct ImageUse {
    Indices indices = Indices::expand;
    bool depth = false;
    bool profile = false;
};

/// For a caller that passes the depth and the profile on, or loses nothing by them, as with a mask or a heightmap.
inline constexpr ImageUse as_stored{.depth = true, .profile = true};

/// Whether the file is meant as an image, going by its first bytes or, for TGA, its name.
bool is_image(Input& input);
bool is_aseprite(Input& input);

/// The format is told by the content and not by the name.
RowSourcePtr open_image(const InputPtr& input, Host& host, ImageUse use = {});
Image load_image(const InputPtr& input, Host& host, ImageUse use = {});

bool may_be_animated(Input& input);
/// Every frame of an animation, or the one of a still.
std::vector<TimedImage> load_frames(const InputPtr& input, int most_frames, Host& host);

/// `format` is one of `image_extensions`.
RowSinkPtr create_image(Output& output, std::string_view format, Shape shape, Host& host,
                        const Encoding& encoding = {});
void save_image(Output& output, std::string_view format, const Image& image, Host& host, const Encoding& encoding = {});

/// Streams an image whose rows `rows(Rect)` makes on demand, as a plane of pixels in `shape`'s format.
void write_made_image(const Target& target, Shape shape, const std::function<void(Rect, std::span<uint8_t>)>& rows,
                      WritingHost& host);

}  // namespace gk
