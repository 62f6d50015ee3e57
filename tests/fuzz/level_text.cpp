// Any bytes, as text, CSV, a binary level or a legend, are refused with an Error or make a pack that reads back.
// The first byte picks the file's name, the legend and the size.

#include "grids/grid_reader.hpp"
#include "grids/legend_file.hpp"
#include "support/host.hpp"
#include "support/pack_readers.hpp"

namespace gk {
namespace {

LevelSet read_level(uint8_t choices, ByteView file, TestHost& host) {
    constexpr std::array<const char*, 4> names{"a.txt", "a.csv", "a.lvl", "a.json"};
    constexpr std::array<const char*, 4> legends{"", "vglc", "dungeon", "terrain"};
    const std::string name = names[choices % 4];
    host.add(name, file);
    if (name == "a.json") {
        const Legend legend = load_legend(name, host);
        return {legend, {make_level("a", Grid({1, 1}, legend.kinds[0].code))}};
    }
    GridOptions options{builtin_legend(legends[choices / 4 % 4])};
    if (choices / 16 % 2 == 0) options.size = {5, 3};
    return resolve_levels({read_grid(*host.open(name), options, host)}, options.legend);
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    if (size == 0) return 0;
    gk::TestHost host;
    gk::LevelSet set;
    try {
        set = gk::read_level(data[0], {data + 1, size - 1}, host);
    } catch (const gk::Error&) {
        return 0;
    }
    const auto again = gk::read_with_library(gk::pack_bytes(set, host));
    if (!again || !gk::same_levels(set, *again)) std::abort();
    return 0;
}
