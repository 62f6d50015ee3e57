// Any bytes are either refused with an Error, or give frames that survive a sprite file and fit an atlas.

#include "atlas/page_picture.hpp"
#include "base/json.hpp"
#include "formats/atlas_art.hpp"
#include "godot/sprite_frames.hpp"
#include "interop/atlas_json.hpp"
#include "sprite/sprite_file.hpp"
#include "support/host.hpp"

namespace gk {
namespace {

/// Whether the header claims so many pixels that most of the fuzzer's time would go to them.
bool is_slow(ByteView file) {
    const auto word = [&](size_t at) { return int64_t{file[at] | file[at + 1] << 8}; };
    return file.size() < 14 || word(4) != 0xa5e0 || word(6) * word(8) * word(10) > 1 << 16;
}

void try_art(const Bytes& file) {
    TestHost host;
    host.files["a.ase"] = file;
    Bytes sprite_file;
    MemoryOutput json("a.json");
    MemoryOutput resource("a.tres");
    size_t frames = 0;
    try {
        sprite_file = sprite_file_bytes(encode_sprites(load_art({{"a.ase"}}, host), {}, host), "a.rle");
        const AtlasRequest request{.art = {.images = {"a.ase"}, .use = ArtUse::atlas}, .titles = {{"a.ase", ""}}};
        const SpriteAtlas atlas = pack_atlas(load_atlas_art(request, host).set, {}, 1, host);
        const AtlasFiles names{{atlas.pages.size(), "a.png"}, {atlas.pages.size(), "a.json"}};
        frames = atlas.art.frames.size();
        draw_page(atlas, 0, PageAlpha::bled);
        if (!atlas.art.palette.empty()) draw_indexed_page(atlas, 0, PageAlpha::straight);
        write_atlas_json(json, atlas, 0, names, host);
        godot::write_sprite_frames(resource, atlas, std::nullopt, names.images, host);
    } catch (const Error&) {
        return;
    }
    JsonValue::read(*memory_input("a.json", json.bytes()));
    if (read_sprites(*memory_input("a.rle", sprite_file)).frames.size() != frames) std::abort();
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const gk::Bytes file(data, data + size);
    if (!gk::is_slow(file)) gk::try_art(file);
    return 0;
}
