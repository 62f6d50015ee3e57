// Any bytes are either refused with an Error, or give levels that can be drawn, walked on and written for any engine.
// What follows the first form feed is every level's own file.

#include "autotile/int_grid.hpp"
#include "autotile/walkable.hpp"
#include "render/map_picture.hpp"
#include "render/view.hpp"
#include "support/any_file_host.hpp"

namespace gk {
namespace {

void use_level(Map map, Host& host) {
    const Size size = map_picture_size({&map, 1}, full_size, map.where);
    if (size.area() >= 1 << 14) return;
    MemoryOutput file("map.tga");
    write_map_picture({&map, 1}, full_size, *create_image(file, "tga", {size}, host), host);
    open_cells(map);
    write_for_engines(map, host);
    keep_meaning(map);
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view text = gk::text_of({data, size});
    const size_t end = std::min(text.find('\f'), text.size());
    gk::AnyFileHost host(text.substr(std::min(end + 1, text.size())));
    try {
        const gk::LdtkProject project(*gk::text_input("fuzz.ldtk", text.substr(0, end)), host);
        for (int index = 0; index < project.count(); ++index) gk::use_level(project.level(index), host);
    } catch (const gk::Error&) {
        return 0;
    }
    return 0;
}
