// Any bytes are either refused with an Error, or give a map that can be drawn at any zoom, walked on and written again.
// What follows the first form feed is every tileset and template that the map refers to.

#include "tiled/tiled.hpp"

#include "autotile/tile_codes.hpp"
#include "autotile/walkable.hpp"
#include "formats/for_phaser.hpp"
#include "render/map_picture.hpp"
#include "scenes/scene.hpp"
#include "support/any_file_host.hpp"
#include "support/pack_readers.hpp"

namespace gk {
namespace {

void draw_everywhere(const Map& map) {
    Image frame({48, 32});
    Setting setting(map, frame.size());
    setting.has_parallax = true;
    for (const int zoom : {1, full_size / 3, full_size, full_size * 17 / 10, INT32_MAX}) {
        setting.camera.set_zoom(zoom);
        std::vector<Figure> figures;
        setting.draw(frame, zoom % 1000, &figures);
        for (const Figure& figure : figures) figure.draw(frame);
        setting.camera.pan({zoom % 4096, zoom % 4096});
    }
}

void write_every_way(Map map, Host& host) {
    for (const MapSyntax syntax : {MapSyntax::xml, MapSyntax::json}) {
        MemoryOutput file("again");
        write_map(file, syntax, map, false, plain_referrer, host);
        TiledReader(host).read_map(*memory_input("again", file.bytes()));
    }
    settle_codes({&map, 1}, std::nullopt, nibble_kinds, host);
    if (!read_with_c_header(pack_bytes({&map, 1}, 2, host))) std::abort();
}

void read_and_draw(std::string_view text) {
    const size_t end = std::min(text.find('\f'), text.size());
    AnyFileHost host(text.substr(std::min(end + 1, text.size())));
    try {
        const Map map = TiledReader(host).read_map(*text_input("fuzz.tmx", text.substr(0, end)));
        draw_everywhere(map);
        if (map.size.area() < 1 << 16) {
            open_cells(map);
            write_every_way(map, host);
        }
        const Size size = map_picture_size({&map, 1}, full_size, map.where);
        MemoryOutput file("map.tga");
        if (size.area() < 1 << 14)
            write_map_picture({&map, 1}, full_size, *create_image(file, "tga", {size}, host), host);
        if (map.size.area() >= 1 << 12) return;
        Map embedded = map;
        fit_for_phaser(embedded, {}, host);
        write_for_engines(map, host);
    } catch (const Error&) {
        return;
    }
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    gk::read_and_draw(gk::text_of({data, size}));
    return 0;
}
