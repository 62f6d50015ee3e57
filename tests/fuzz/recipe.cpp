// Any bytes are either refused with an Error, or are a recipe for a world whose doors can all be reached.

#include "overworld/drawn_map.hpp"
#include "search/doors.hpp"
#include "support/any_file_host.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace gk;
    AnyFileHost host("");
    const CoastOptions options{.size = {61, 47}, .seed = {size}};
    try {
        const auto world = std::make_shared<const overworld::Overworld>(
            overworld::read_recipe(*memory_input("fuzz.json", {data, data + size}), std::nullopt, host), options,
            whole(options.size), host);
        Map map = overworld::drawn_map(world, {.size = options.size, .properties = {{"generator", "overworld"}}}, host);
        load_tiles(map, host);
        if (!door_problems(map).empty()) std::abort();
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
