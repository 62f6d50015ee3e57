// Any bytes are either refused with an Error, or cut a sheet into sprites that survive being written and read again.

#include "interop/sheet_json.hpp"
#include "sprite/encode.hpp"
#include "sprite/sprite_file.hpp"
#include "support/host.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace gk;
    TestHost host;
    std::vector<Artwork> art{{"sheet.png", Image({32, 16}, rgb(0x336699))}};
    Bytes file;
    try {
        SheetJson json(*memory_input("fuzz.json", {data, data + size}));
        json.cut(art[0], "sheet.png", "sheet", ArtUse::atlas, host);
        json.warn_of_unused_pages({}, host);
        std::ranges::move(json.named_animations(FramesByName(art), 0, host), std::back_inserter(art[0].animations));
        int64_t pixels = 0;
        for (const Cut& cut : art[0].cuts) pixels += cut.size.area();
        if (pixels > 1 << 20) return 0;
        file = sprite_file_bytes(encode_sprites(art, {}, host), "out.rle");
    } catch (const Error&) {
        return 0;
    }
    const Sprites sprites = read_sprites(*memory_input("out.rle", file));
    if (sprites.frames.size() != art[0].cuts.size() || sprites.animations.size() != art[0].animations.size())
        std::abort();
    return 0;
}
