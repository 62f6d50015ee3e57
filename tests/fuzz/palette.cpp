// Any bytes are either refused with an Error, or give a palette that is the same once it is listed in hex.

#include "sprite/palette_file.hpp"
#include "support/host.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace gk;
    for (const char* name : {"fuzz.pal", "fuzz.act"}) {
        std::vector<Color> colors;
        try {
            colors = read_palette_file(*memory_input(name, {data, data + size}));
        } catch (const Error&) {
            continue;
        }
        std::string listed;
        for (const Color color : colors) listed += fmt::format("{}{:02x}\n", color, color.a);
        if (read_palette_file(*text_input("copy.hex", listed)) != colors) std::abort();
    }
    return 0;
}
