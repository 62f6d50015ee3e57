#include "tiled/cell_writer.hpp"

#include <libdeflate.h>
#include <zstd.h>

#include <charconv>

#include "base/base64.hpp"
#include "base/limits.hpp"

namespace gk {
namespace {

void write_numbers(Output& output, const Cells<Gid>& cells, Rect area, Host& host) {
    const auto encode = [&](Rect strip, Bytes& text) {
        const Plane<Gid> tiles = cells.in(strip);
        std::string line(static_cast<size_t>(strip.width) * 11 + 1, ' ');
        for (int y = 0; y < strip.height; ++y) {
            char* end = line.data();
            for (const Gid tile : tiles.row(y)) {
                end = std::to_chars(end, end + 10, tile).ptr;
                *end++ = ',';
            }
            if (strip.y + y + 1 == area.bottom()) --end;
            *end++ = '\n';
            text.insert(text.end(), line.data(), end);
        }
    };
    stream_cells(
        area, encode, [&](ByteView text) { output.write(text); }, host);
}

Bytes compress(ByteView plain, const std::string& method) {
    if (method.empty()) return {plain.begin(), plain.end()};
    constexpr int level = 3;
    Bytes packed(std::max(ZSTD_compressBound(plain.size()), libdeflate_gzip_compress_bound(nullptr, plain.size())));
    if (method == "zstd") {
        const size_t size = ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), level);
        if (ZSTD_isError(size) != 0) throw std::bad_alloc();
        packed.resize(size);
        return packed;
    }
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> state(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!state) throw std::bad_alloc();
    const auto deflate = method == "gzip" ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    packed.resize(deflate(state.get(), plain.data(), plain.size(), packed.data(), packed.size()));
    return packed;
}

}  // namespace

void write_cell_data(Output& output, MapSyntax syntax, const Cells<Gid>& tiles, Rect area,
                     const std::optional<std::string>& compression, Host& host) {
    const bool json = syntax == MapSyntax::json;
    if (compression) {
        output.print(json ? "\"" : "\n");
        limit::whole_map.check(output.where(), area.size());
        const Plane<Gid> all = tiles.in(area);
        Bytes text;
        append_base64(text, compress(view_as<uint8_t>(all.values()), *compression));
        output.write(text);
        output.print(json ? "\"" : "\n");
    } else {
        output.print(json ? "[\n" : "\n");
        write_numbers(output, tiles, area, host);
        if (json) output.print("]");
    }
}

}  // namespace gk
