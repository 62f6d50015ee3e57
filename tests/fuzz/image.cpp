// Any bytes are either refused with an Error, or give the same pixels twice. Under valgrind, comparing the two shows
// any that came from unset memory.

#include "imageio/image_file.hpp"
#include "imageio/whole_readers.hpp"
#include "support/host.hpp"

namespace gk {
namespace {

/// Whether the header claims so many pixels that most of the fuzzer's time would go to them.
bool is_large(ByteView file) {
    const auto high_byte_set = [&](std::initializer_list<size_t> places) {
        return std::ranges::any_of(places,
                                   [&](size_t at) { return at < file.size() && file[at] > 3 && file[at] < 252; });
    };
    const std::string_view text = text_of(file);
    if (text.starts_with("BM")) return high_byte_set({19, 21, 23});
    if (text.starts_with("8BPS")) return high_byte_set({16, 20});
    if (text.starts_with("GIF")) return high_byte_set({7, 9});
    return starts_like_tga(text) && high_byte_set({13, 15});
}

Bytes pixels_or_nothing(const Bytes& file) {
    TestHost host;
    const InputPtr input = memory_input("fuzz", file);
    try {
        const RowSourcePtr rows = open_image(input, host);
        if (rows->shape.size.area() > 1 << 20) return {};
        Bytes pixels = read_all_rows(*rows, {4, 16});
        if (!may_be_animated(*input)) return pixels;
        for (const TimedImage& frame : load_frames(input, 64, host))
            std::ranges::copy(view_as<uint8_t>(frame.image.values()), std::back_inserter(pixels));
        return pixels;
    } catch (const Error&) {
        return {};
    }
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const gk::Bytes file(data, data + size);
    if (gk::is_large(file)) return 0;
    const gk::Bytes first = gk::pixels_or_nothing(file);
    if (first != gk::pixels_or_nothing(file)) std::abort();
    return 0;
}
