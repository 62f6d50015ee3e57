#include "imageio/aseprite_file.hpp"

#include "base/inflate.hpp"
#include "base/limits.hpp"
#include "imageio/image_bytes.hpp"
#include "imageio/profile.hpp"

namespace gk::aseprite {
namespace {

constexpr size_t header_bytes = 128;
constexpr size_t frame_header_bytes = 16;
constexpr size_t chunk_header_bytes = 6;
constexpr int64_t most_stored_pixels = 2 * limit::whole_image.area;
/// Deflate can shrink nothing further.
constexpr uint64_t best_deflate_ratio = 1032;
constexpr int farthest_slice = 1 << 24;

namespace chunk {
constexpr int old_palette = 0x0004;
constexpr int six_bit_palette = 0x0011;
constexpr int layer = 0x2004;
constexpr int cel = 0x2005;
constexpr int profile = 0x2007;
constexpr int tags = 0x2018;
constexpr int palette = 0x2019;
constexpr int user_data = 0x2020;
constexpr int slice = 0x2022;
constexpr int tileset = 0x2023;
/// A reference layer's exact place, the names of other files, and two that were never used.
constexpr std::array<int, 4> of_no_use{0x2006, 0x2008, 0x2016, 0x2017};
}  // namespace chunk

class Parser {
public:
    explicit Parser(Input& input) : bytes_(input, "Aseprite file"), file_{input.where()} {}

    File read() && {
        for (int left = read_header(); left > 0; --left) read_frame();
        expect(bytes_.left() == 0 || bytes_.offset() >= claimed_size_, "more follows its last frame");
        for (const Compressed& part : compressed_) decompress(part);
        return std::move(file_);
    }

private:
    struct Compressed {
        size_t raster;
        size_t offset;
        ByteView stream;
        size_t length;
    };

    void expect(bool sound, std::string_view fault) const {
        if (!sound) bytes_.damaged(fault);
    }
    ByteView take(uint64_t count) {
        if (bytes_.offset() + count > end_) bytes_.damaged("a chunk is too short for what it holds");
        return bytes_.take(count);
    }
    uint8_t byte() { return take(1)[0]; }
    int word() { return static_cast<int>(ImageBytes::load_little(take(2))); }
    int signed_word() { return static_cast<int16_t>(word()); }
    uint32_t dword() { return ImageBytes::load_little(take(4)); }
    std::string name() {
        const std::string_view text = text_of(take(word()));
        expect(text.find('\0') == std::string_view::npos, "a name has a NUL in it");
        return std::string(text);
    }

    /// Returns the count of frames.
    int read_header() {
        if (text_of(bytes_.all()).starts_with("ASEF"))
            bytes_.refuse("Adobe's .ase swatches", "save a color table, .act");
        claimed_size_ = dword();
        expect(word() == 0xa5e0, "it doesn't start as one does");
        const int frames = word();
        expect(frames > 0, "it has no frame");
        file_.canvas = {word(), word()};
        limit::whole_image.check(file_.where.byte(bytes_.offset() - 4), file_.canvas);
        const int depth = word();
        expect(depth == 8 || depth == 16 || depth == 32, "its pixels have neither 8, 16 nor 32 bits");
        file_.mode = static_cast<ColorMode>(depth / 8);
        const uint32_t flags = dword();
        has_layer_opacity_ = (flags & 1) != 0;
        file_.composes_groups = (flags & 2) != 0;
        usual_milliseconds_ = word();
        take(8);
        file_.transparent_index = byte();
        take(5);
        const Size pixel{byte(), byte()};
        file_.unread.add_if(pixel.area() > 0 && pixel.width != pixel.height, "its pixel aspect ratio");
        bytes_.seek(header_bytes);
        return frames;
    }

    void read_frame() {
        const size_t start = bytes_.offset();
        end_ = start + frame_header_bytes;
        const uint64_t frame_end = start + uint64_t{dword()};
        expect(word() == 0xf1fa && frame_end >= end_, "a frame doesn't start where it should");
        if (frame_end > bytes_.all().size()) bytes_.cut_off();
        const auto few_chunks = static_cast<uint32_t>(word());
        const int milliseconds = word();
        take(2);
        const uint32_t many_chunks = dword();
        file_.frames.push_back({milliseconds > 0 ? milliseconds : usual_milliseconds_, file_.palettes.size() - 1});
        for (uint32_t left = many_chunks > 0 ? many_chunks : few_chunks; left > 0; --left) {
            expect(bytes_.offset() + chunk_header_bytes <= frame_end, "a frame has fewer chunks than it says");
            const size_t chunk_start = bytes_.offset();
            end_ = chunk_start + uint64_t{bytes_.little(4)};
            expect(end_ >= chunk_start + chunk_header_bytes && end_ <= frame_end, "a chunk doesn't fit its frame");
            read_chunk(word());
            bytes_.seek(end_);
        }
        expect(bytes_.offset() + chunk_header_bytes > frame_end, "a frame has more chunks than it says");
        bytes_.seek(frame_end);
    }

    void read_chunk(int type) {
        switch (type) {
        case chunk::old_palette: return read_old_palette(255);
        case chunk::six_bit_palette: return read_old_palette(63);
        case chunk::palette: return read_palette();
        case chunk::layer: return read_layer();
        case chunk::cel: return read_cel();
        case chunk::tileset: return read_tileset();
        case chunk::tags: return read_tags();
        case chunk::slice: return read_slice();
        case chunk::profile: return read_profile();
        // Besides text and properties, it has only the color that the editor marks a thing with.
        case chunk::user_data: return file_.unread.add_if((dword() & 5) != 0, "user data");
        default:
            file_.unread.add_if(std::ranges::count(chunk::of_no_use, type) == 0,
                                fmt::format("chunks of the unknown type {:#06x}", type));
        }
    }

    /// The palette from this frame on.
    std::vector<Color>& changed_palette() {
        const size_t frames = file_.frames.size();
        if (frames > 1 && file_.frames.back().palette == file_.frames[frames - 2].palette) {
            file_.palettes.push_back(file_.palettes.back());
            ++file_.frames.back().palette;
        }
        return file_.palettes.back();
    }

    static void set_entry(std::vector<Color>& palette, uint64_t index, Color color) {
        if (index >= max_colors) return;
        palette.resize(std::max<size_t>(palette.size(), index + 1), rgb(0));
        palette[index] = color;
    }

    void read_old_palette(int brightest) {
        if (has_new_palette_) return;
        std::vector<Color>& palette = changed_palette();
        const auto sample = [&] {
            const uint8_t value = byte();
            return static_cast<uint8_t>(brightest == 255 ? value : value << 2 | value >> 4);
        };
        uint64_t index = 0;
        for (int packets = word(); packets > 0; --packets) {
            index += byte();
            const int count = byte();
            for (int left = count > 0 ? count : max_colors; left > 0; --left)
                set_entry(palette, index++, {sample(), sample(), sample(), 255});
        }
    }

    void read_palette() {
        has_new_palette_ = true;
        std::vector<Color>& palette = changed_palette();
        palette.resize(std::min<uint32_t>(dword(), max_colors), rgb(0));
        const uint32_t first = dword();
        const uint32_t last = dword();
        take(8);
        for (uint64_t index = first; index <= last; ++index) {
            const bool is_named = (word() & 1) != 0;
            set_entry(palette, index, {byte(), byte(), byte(), byte()});
            if (is_named) take(word());
        }
    }

    void read_layer() {
        const int flags = word();
        const int kind = word();
        expect(kind <= Layer::tilemap, "a layer is of an unknown kind");
        std::vector<int> groups = groups_at(word());
        take(4);
        const int blend = word();
        expect(blend <= static_cast<int>(Blend::divide), "a layer has an unknown blend mode");
        const int opacity = byte();
        take(3);
        Layer layer{.name = name(),
                    .kind = static_cast<Layer::Kind>(kind),
                    .visible = (flags & 1) != 0,
                    .background = (flags & 8) != 0,
                    .reference = (flags & 64) != 0,
                    .groups = std::move(groups)};
        if (!layer.background) layer.blend = static_cast<Blend>(blend);
        if (!layer.background && has_layer_opacity_) layer.opacity = opacity;
        if (layer.kind == Layer::tilemap) layer.tileset = dword();
        expect(file_.layers.size() <= UINT16_MAX, "it has more layers than a cel can name");
        file_.layers.push_back(std::move(layer));
    }

    /// Those that the next layer is in, if it is that deep.
    std::vector<int> groups_at(int depth) const {
        std::vector<int> groups = file_.layers.empty() ? std::vector<int>() : file_.layers.back().groups;
        if (!file_.layers.empty() && file_.layers.back().kind == Layer::group)
            groups.push_back(static_cast<int>(file_.layers.size()) - 1);
        expect(depth <= std::ssize(groups), "a layer is in a group that is not there");
        if (depth > limit::nesting)
            fail(file_.where.byte(bytes_.offset()), "groups are past the limit of {} deep", limit::nesting);
        groups.resize(depth);
        return groups;
    }

    void read_cel() {
        enum Kind { raw, linked, compressed, tiles };
        Cel cel{.layer = word(), .corner = {signed_word(), signed_word()}, .opacity = byte()};
        expect(cel.layer < std::ssize(file_.layers) && file_.layers[cel.layer].kind != Layer::group,
               "a cel is on a layer that is not there");
        const int kind = word();
        expect(kind <= tiles, "a cel is of an unknown kind");
        cel.z_index = signed_word();
        take(5);
        if (kind == linked) {
            const size_t frame = word();
            expect(frame < file_.frames.size() && file_.frames[frame].cels.contains(cel.layer),
                   "a cel is linked to one that is not there");
            cel.raster = file_.frames[frame].cels[cel.layer].raster;
        } else {
            const Size size{word(), word()};
            if (size.area() == 0) return;
            const auto bits = kind == tiles ? std::optional(read_tile_bits(file_.layers[cel.layer])) : std::nullopt;
            cel.raster = read_raster({size, bits}, kind != raw);
        }
        expect(file_.frames.back().cels.emplace(cel.layer, cel).second, "a layer has two cels in one frame");
    }

    TileBits read_tile_bits(const Layer& layer) {
        expect(layer.kind == Layer::tilemap && file_.tilesets.contains(layer.tileset), "a tilemap has no tileset");
        const int bits = word();
        expect(bits == 8 || bits == 16 || bits == 32, "a tile has neither 8, 16 nor 32 bits");
        const TileBits tiles{
            .bytes = bits / 8, .index = dword(), .flip_x = dword(), .flip_y = dword(), .flip_diagonally = dword()};
        take(10);
        return tiles;
    }

    /// Takes the rest of the chunk.
    size_t read_raster(Raster raster, bool is_compressed) {
        const size_t offset = bytes_.offset();
        stored_pixels_ += raster.size.area();
        if (raster.size.area() > limit::whole_image.area || stored_pixels_ > most_stored_pixels)
            fail(file_.where.byte(offset), "a cel or tileset of {} is past the limit of {} pixels, or {} for them all",
                 raster.size, limit::whole_image.area, most_stored_pixels);
        const size_t length = raster.size.area() * (raster.tiles ? raster.tiles->bytes : static_cast<int>(file_.mode));
        if (is_compressed) {
            if (length > (end_ - offset) * best_deflate_ratio)
                bytes_.damaged(fmt::format("{} bytes can't hold the {} pixels claimed", end_ - offset, raster.size));
            compressed_.push_back({file_.rasters.size(), offset, take(end_ - offset), length});
        } else {
            const ByteView pixels = take(length);
            raster.values.assign(pixels.begin(), pixels.end());
        }
        file_.rasters.push_back(std::move(raster));
        return file_.rasters.size() - 1;
    }

    void decompress(const Compressed& part) {
        Bytes& values = file_.rasters[part.raster].values;
        values.resize(part.length);
        bytes_.seek(part.offset);
        expect(inflate_whole(part.stream, values).length == part.length,
               "pixels can't be decompressed, or are not as many as claimed");
    }

    void read_tileset() {
        const uint32_t id = dword();
        const uint32_t flags = dword();
        const uint32_t count = dword();
        Tileset tileset{.tile = {word(), word()}, .count = count, .first_is_empty = (flags & 4) != 0};
        expect(tileset.tile.area() > 0 && int64_t{count} * tileset.tile.height <= INT32_MAX,
               "a tileset has an impossible size");
        take(16);
        take(word());
        if ((flags & 1) != 0) take(8);
        if ((flags & 2) != 0 && count > 0) {
            take(4);
            tileset.raster = read_raster({{tileset.tile.width, static_cast<int>(count) * tileset.tile.height}}, true);
        }
        expect(file_.tilesets.emplace(id, tileset).second, "two tilesets have one number");
    }

    void read_tags() {
        const int count = word();
        take(8);
        for (int i = 0; i < count; ++i) {
            const int from = word();
            const int to = word();
            const int direction = byte();
            expect(from <= to && direction < 4, "a tag has impossible frames or an unknown direction");
            const int repeat = word();
            take(10);
            file_.tags.push_back({.name = name(),
                                  .from = from,
                                  .to = to,
                                  .reverse = direction % 2 == 1,
                                  .pingpong = direction >= 2,
                                  .repeat = repeat});
        }
    }

    int slice_number() {
        const auto number = static_cast<int32_t>(dword());
        expect(number >= -farthest_slice && number <= farthest_slice, "a slice has an impossible place");
        return number;
    }
    Rect slice_box() { return {slice_number(), slice_number(), slice_number(), slice_number()}; }

    void read_slice() {
        const uint32_t keys = dword();
        const uint32_t flags = dword();
        take(4);
        Slice slice{name()};
        for (uint32_t i = 0; i < keys; ++i) {
            SliceKey key{.frame = slice_number(), .bounds = slice_box()};
            expect(key.frame >= 0 && key.bounds.width >= 0 && key.bounds.height >= 0,
                   "a slice has an impossible place");
            if ((flags & 1) != 0) key.center = slice_box();
            if ((flags & 2) != 0) key.pivot = {slice_number(), slice_number()};
            slice.keys.push_back(key);
        }
        file_.slices.push_back(std::move(slice));
    }

    void read_profile() {
        constexpr int icc = 2;
        if (word() != icc) return;
        take(14);
        file_.custom_profile = is_custom_profile(take(dword()));
    }

    ImageBytes bytes_;
    File file_;
    /// Of the chunk that is being read.
    uint64_t end_ = header_bytes;
    uint32_t claimed_size_ = 0;
    int usual_milliseconds_ = 0;
    bool has_layer_opacity_ = false;
    bool has_new_palette_ = false;
    int64_t stored_pixels_ = 0;
    std::vector<Compressed> compressed_;
};

}  // namespace

File read_file(Input& input) {
    return Parser(input).read();
}

}  // namespace gk::aseprite
