// Any bytes are either refused with an Error, or give a palette that is the same once it is listed in hex.

#include "imageio/palette_file.hpp"
#include "support/host.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace gk;
    TestHost host;
    for (const char* name : {"fuzz.pal", "fuzz.act"}) {
        std::vector<Color> colors;
        try {
            colors = load_palette(memory_input(name, {data, data + size}), host);
        } catch (const Error&) {
            continue;
        }
        std::string listed;
        for (const Color color : colors) listed += fmt::format("{}{:02x}\n", color, color.a);
        if (load_palette(text_input("copy.hex", listed), host) != colors) std::abort();
    }
    return 0;
}
