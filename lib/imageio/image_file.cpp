#include "imageio/image_file.hpp"

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/stb_files.hpp"

namespace gk {

bool is_image(Input& input) {
    const std::string start = input.peek(16);
    const bool bmp = start.starts_with("BM") && start.find('\0') != std::string::npos;
    return start.starts_with("\x89PNG") || start.starts_with("\xff\xd8\xff") || start.starts_with("GIF8") ||
           start.starts_with("8BPS") || bmp || extension_of(input.name()) == "tga";
}

RowSourcePtr open_image(const InputPtr& input, Indices indices) {
    const std::string start = input->peek(png::signature.size());
    if (!start.empty() && png::signature.starts_with(start)) return open_png(input, indices);
    if (start.starts_with("\x89PNG"))
        fail(input->where(), "the PNG's line endings were converted; copy it again as binary");
    if (start == "version ") fail(input->where(), "this is a Git LFS pointer and not an image; run 'git lfs pull'");
    return open_with_stb(*input);
}

Image load_image(const InputPtr& input) {
    return read_image(*open_image(input));
}

RowSinkPtr create_image(Output& output, std::string_view format, Shape shape, const ColorSpace& color_space,
                        Compression compression) {
    limit::image.check(output.where(), shape.size);
    return format == "png" ? create_png(output, shape, color_space, compression)
                           : create_with_stb(output, format, shape);
}

void save_image(Output& output, std::string_view format, const Image& image, Host& host) {
    write_all_rows(view_as<uint8_t>(image.values()), *create_image(output, format, {image.size()}), host);
}

}  // namespace gk
