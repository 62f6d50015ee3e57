// Any bytes, as text, CSV, a binary level or a legend, are refused with an Error or make a pack that reads back.
// The first byte picks the file's name, the legend and the size.

#include "grids/grid_reader.hpp"
#include "grids/legend_file.hpp"
#include "support/host.hpp"
#include "support/pack_readers.hpp"

namespace gk {
namespace {

Map read_level(uint8_t choices, ByteView file, TestHost& host) {
    constexpr std::array<const char*, 4> names{"a.txt", "a.csv", "a.lvl", "a.json"};
    constexpr std::array<const char*, 4> legends{"", "vglc", "dungeon", "terrain"};
    const std::string name = names[choices % 4];
    host.add(name, file);
    if (name == "a.json") {
        const auto legend = std::make_shared<const Legend>(load_legend(name, host));
        Map map = map_of(Level{"a", Grid({1, 1}, legend->kinds[0].code)});
        map.legend = legend;
        return map;
    }
    GridOptions options{builtin_legend(legends[choices / 4 % 4])};
    if (choices / 16 % 2 == 0) options.size = {5, 3};
    Map map = read_grid(*host.open(name), options, host);
    settle_spellings({&map, 1}, options.legend);
    return map;
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    if (size == 0) return 0;
    gk::TestHost host;
    std::vector<gk::Map> maps;
    try {
        maps.push_back(gk::read_level(data[0], {data + 1, size - 1}, host));
    } catch (const gk::Error&) {
        return 0;
    }
    const auto again = gk::read_with_library(gk::pack_bytes(maps, gk::fits_version_1(maps[0]) ? 1 : 2, host));
    if (again != gk::packed_of(maps)) std::abort();
    return 0;
}
