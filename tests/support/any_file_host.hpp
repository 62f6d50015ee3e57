#pragma once

#include "base/json_tree.hpp"
#include "base/paths.hpp"
#include "godot/godot.hpp"
#include "imageio/image_file.hpp"
#include "ldtk/ldtk.hpp"
#include "support/host.hpp"

namespace gk {

/// Opaque on the left, and of every alpha on the right.
inline Bytes picture_file() {
    TestHost host;
    MemoryOutput file("sheet.png");
    const auto pixel = [](Point p) { return rgb(p.x * 0x0b0305 + p.y * 0x0700).with_alpha(p.x < 16 ? 255 : p.y * 17); };
    save_image(file, "png", make_plane({24, 16}, pixel), host);
    return file.bytes();
}

/// Every PNG is that picture, and every other file has the one text.
class AnyFileHost : public TestHost {
public:
    explicit AnyFileHost(std::string_view text) : text_(text) {}
    InputPtr open(const std::string& path) override {
        static const Bytes picture = picture_file();
        return extension_of(path) == "png" ? memory_input(path, picture) : text_input(path, text_);
    }

private:
    std::string_view text_;
};

/// As a scene, and as a project that must be JSON. Either may refuse the map.
inline void write_for_engines(const Map& map, Host& host) {
    const Referrer refer{[](const std::string& path) { return path; }, [](const PicturePtr&) { return "housed.png"; }};
    MemoryOutput scene("scene");
    write_scene(scene, map, false, refer, host);
    MemoryOutput project("project");
    write_ldtk(project, {map}, false, refer, host);
    if (!Json::accept(project.bytes())) std::abort();
}

}  // namespace gk
