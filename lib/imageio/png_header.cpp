#include "imageio/png_header.hpp"

#include "base/inflate.hpp"
#include "base/limits.hpp"
#include "imageio/profile.hpp"

namespace gk::png {
namespace {

constexpr size_t most_chunk_bytes = size_t{8} << 20;

Header parse_ihdr(ChunkReader& chunks) {
    chunks.next();
    const Bytes data = chunks.type() == "IHDR" ? chunks.rest(13) : Bytes();
    if (data.size() != 13) fail(chunks.where(), "the PNG is damaged: it doesn't start with an IHDR chunk");
    Header header;
    header.size = limit::image.check(chunks.where(), load_be32(data.data()), load_be32(&data[4]));
    header.depth = data[8];
    const size_t type = data[9];
    constexpr std::array<int, 7> channels{1, 0, 3, 1, 2, 0, 4};
    constexpr std::array<int, 7> depths{1 | 2 | 4 | 8 | 16, 0, 8 | 16, 1 | 2 | 4 | 8, 8 | 16, 0, 8 | 16};
    if (type >= channels.size() || (header.depth & (header.depth - 1)) != 0 || (depths[type] & header.depth) == 0)
        fail(chunks.where(), "the PNG is damaged: there is no color type {} with {} bits", type, header.depth);
    if (data[10] != 0 || data[11] != 0 || data[12] > 1)
        fail(chunks.where(), "the PNG has an unknown compression, filter or interlace method");
    header.channels = channels[type];
    header.indexed = type == 3;
    header.interlaced = data[12] == 1;
    header.color_space.gray = type == 0 || type == 4;
    return header;
}

void parse_palette(ChunkReader& chunks, Header& header) {
    const Bytes data = chunks.rest(size_t{3} * 256);
    if (data.size() % 3 != 0 || !header.palette.empty())
        fail(chunks.where(), "the PNG is damaged: its palette is malformed");
    for (size_t i = 0; i < data.size(); i += 3) header.palette.push_back({data[i], data[i + 1], data[i + 2], 255});
}

void parse_transparency(ChunkReader& chunks, Header& header) {
    const Bytes data = chunks.rest(256);
    if (header.indexed) {
        if (header.palette.empty()) fail(chunks.where(), "the PNG is damaged: tRNS comes before the palette");
        for (size_t i = 0; i < std::min(data.size(), header.palette.size()); ++i) header.palette[i].a = data[i];
    } else if (header.channels % 2 == 1) {
        if (std::ssize(data) != int64_t{2} * header.channels)
            fail(chunks.where(), "the PNG is damaged: tRNS has the wrong length");
        header.key.clear();
        for (size_t i = 0; i < data.size(); i += 2)
            header.key.push_back(static_cast<uint16_t>((data[i] << 8 | data[i + 1]) & ((1 << header.depth) - 1)));
    }
}

bool is_well_formed(std::string_view type, ByteView data) {
    if (type == "gAMA") return data.size() == 4 && load_be32(data.data()) != 0;
    if (type == "cHRM") return data.size() == 32;
    if (type == "sRGB") return data.size() == 1 && data[0] < 4;
    if (type == "cICP") return data.size() == 4;
    const size_t name_length = text_of(data).find('\0');
    return name_length > 0 && name_length < 80 && name_length + 2 < data.size() && data[name_length + 1] == 0;
}

/// No sRGB profile is large, so one that doesn't fit a small buffer is another.
bool has_custom_profile(ByteView chunk) {
    const ByteView compressed = chunk.subspan(text_of(chunk).find('\0') + 2);
    Bytes profile(size_t{64} << 10);
    const Inflated inflated = inflate_whole(compressed, profile);
    return inflated.outcome == Inflated::too_long || is_custom_profile(ByteView(profile).first(inflated.length));
}

/// A malformed or repeated chunk is dropped, as libpng drops it, so that it can't spoil the output.
void keep_color_space(ChunkReader& chunks, ColorSpace& space) {
    const auto same_type = [&](const Bytes& chunk) { return text_of(chunk).starts_with(chunks.type()); };
    const Bytes chunk = chunks.rest(most_chunk_bytes);
    if (!chunks.is_sound() || std::ranges::any_of(space.chunks, same_type) || !is_well_formed(chunks.type(), chunk))
        return;
    if (chunks.type() == "iCCP") space.custom_profile = has_custom_profile(chunk);
    space.chunks.push_back(chunk_of(chunks.type(), chunk));
}

}  // namespace

Header read_header(ChunkReader& chunks) {
    Header header = parse_ihdr(chunks);
    for (chunks.next(); chunks.type() != "IDAT"; chunks.next()) {
        const std::string& type = chunks.type();
        if (type == "PLTE") {
            if (header.indexed) parse_palette(chunks, header);
        } else if (type == "tRNS") {
            parse_transparency(chunks, header);
        } else if (type == "gAMA" || type == "cHRM" || type == "sRGB" || type == "iCCP" || type == "cICP") {
            keep_color_space(chunks, header.color_space);
        } else if (type == "acTL") {
            const Bytes animation = chunks.rest(most_chunk_bytes);
            if (animation.size() >= 4) header.frames = load_be32(animation.data());
        } else if (type[0] < 'a') {
            fail(chunks.where(), "the PNG is damaged: a {} chunk can't come before the pixels", type);
        }
    }
    if (header.indexed && header.palette.empty()) fail(chunks.where(), "the PNG is damaged: its palette is missing");
    return header;
}

}  // namespace gk::png
