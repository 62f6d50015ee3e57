#include "lvlplay/sprite_source.hpp"

#include <filesystem>

#include "base/paths.hpp"
#include "formats/art_loader.hpp"
#include "imageio/image_file.hpp"
#include "sprite/sprite_file.hpp"

namespace gk {
namespace {

/// `sheet` and the other pages that it lists.
ArtRequest request_for_atlas(const std::string& sheet, Host& host) {
    std::vector<std::string> sheets{sheet};
    for (const std::string& other : SheetJson(*host.open(sheet)).related_sheets())
        sheets.push_back(resolve_reference(sheet, other));
    ArtRequest request{.images = {}, .use = ArtUse::atlas};
    for (const std::string& path : sheets) {
        for (const std::string& image : SheetJson(*host.open(path)).images()) {
            request.images.push_back(resolve_reference(path, image.empty() ? stem_of(path) + ".png" : image));
            request.sheets.push_back(path);
        }
    }
    return request;
}

std::optional<ArtRequest> request_for(Input& input, Host& host) {
    if (is_aseprite(input) || kind_of_name(input.name()) == ImageName::source)
        return ArtRequest{.images = {input.name()}, .use = ArtUse::atlas};
    if (starts_like_sheet_json(input)) return request_for_atlas(input.name(), host);
    const std::string sheet = std::filesystem::path(input.name()).replace_extension(".json").string();
    std::error_code ignored;
    if (is_image(input) && std::filesystem::is_regular_file(sheet, ignored) &&
        starts_like_sheet_json(*host.open(sheet)))
        return request_for_atlas(sheet, host);
    return std::nullopt;
}

}  // namespace

std::optional<Sprites> find_sprites(Input& input, Host& host) {
    if (input.peek(sprite_magic.size()) == sprite_magic || extension_of(input.name()) == "rle")
        return read_sprites(input);
    const std::optional<ArtRequest> request = request_for(input, host);
    return request ? std::optional(encode_sprites(load_art(*request, host), {}, host)) : std::nullopt;
}

}  // namespace gk
