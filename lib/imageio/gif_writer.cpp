#include "imageio/gif_writer.hpp"

#include <gif_lib.h>

#include <bit>

#include "base/math.hpp"

namespace gk {
namespace {

/// Adds to `palette` the colors that it lacks.
Bytes gif_indices(const Image& image, std::vector<Color>& palette, const Location& where) {
    Bytes indices;
    for (const Color color : image.values()) {
        const auto index = static_cast<size_t>(std::ranges::find(palette, color) - palette.begin());
        if (index == max_colors) fail(where, "a GIF holds only {} colors", max_colors);
        if (index == palette.size()) palette.push_back(color);
        indices.push_back(static_cast<uint8_t>(index));
    }
    return indices;
}

int gather_gif_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<MemoryOutput*>(gif->UserData)->write({bytes, static_cast<size_t>(count)});
    return count;
}

}  // namespace

void write_gif(Output& output, std::span<const TimedImage> frames) {
    std::vector<Color> palette;
    std::vector<Bytes> pictures;
    for (const TimedImage& frame : frames) pictures.push_back(gif_indices(frame.image, palette, output.where()));
    std::vector<GifColorType> table(std::bit_ceil(std::max<size_t>(2, palette.size())));
    std::ranges::transform(palette, table.begin(), [](Color c) { return GifColorType{c.r, c.g, c.b}; });
    const ColorMapObject colors{static_cast<int>(table.size()), std::countr_zero(table.size()), false, table.data()};

    // Into memory, which leaves giflib no way to fail but for want of it.
    MemoryOutput gathered(output.name());
    GifFileType* const gif = EGifOpen(&gathered, gather_gif_bytes, nullptr);
    if (gif == nullptr) throw std::bad_alloc();
    const auto [width, height] = frames[0].image.size();
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, width, height, 8, 0, &colors);
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<uint8_t, 3> for_ever{1, 0, 0};
    EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif, looping.size(), bytes_of(looping).data());
    EGifPutExtensionBlock(gif, for_ever.size(), for_ever.data());
    EGifPutExtensionTrailer(gif);
    for (size_t i = 0; i < frames.size(); ++i) {
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, round_div(frames[i].milliseconds, 10),
                                           NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data());
        EGifPutImageDesc(gif, 0, 0, width, height, false, nullptr);
        EGifPutLine(gif, pictures[i].data(), width * height);
    }
    EGifCloseFile(gif, nullptr);
    output.write(gathered.bytes());
}

}  // namespace gk
