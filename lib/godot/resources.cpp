#include "godot/resources.hpp"

#include "base/paths.hpp"
#include "base/text.hpp"

namespace gk::godot {
namespace {

bool is_importable(const Picture& picture) {
    constexpr std::array<std::string_view, 5> extensions{"png", "jpg", "jpeg", "bmp", "tga"};
    return !picture.transparent && std::ranges::count(extensions, extension_of(picture.path)) > 0;
}

}  // namespace

std::string Resources::texture(const PicturePtr& picture) {
    const auto [entry, is_new] = textures_.try_emplace(picture);
    if (!is_new) return entry->second;
    external_ += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"{}\"]\n",
                             quoted(refer_.image(picture, embed_ || !is_importable(*picture))), textures_.size());
    return entry->second = fmt::format("ExtResource(\"{}\")", textures_.size());
}

std::string Resources::add(std::string_view type, const std::string& lines) {
    const auto [entry, is_new] = added_.try_emplace(fmt::format("{} {}", type, lines));
    if (is_new) entry->second = add_own(type, lines);
    return entry->second;
}

std::string Resources::add_own(std::string_view type, const std::string& lines) {
    internal_ += fmt::format("\n[sub_resource type=\"{0}\" id=\"{0}_{1}\"]\n{2}", type, ++count_, lines);
    return fmt::format("SubResource(\"{}_{}\")", type, count_);
}

std::string Resources::value_of(const Property& one) {
    if (one.type == "class") return dictionary_of(one.members);
    if (one.type == "list")
        return fmt::format("[{}]", join(one.members, ", ", [&](const Property& item) { return value_of(item); }));
    if (one.type == "bool") return is_true(one.text) ? "true" : "false";
    if (const auto number = parse_number<int64_t>(one.text); number && (one.type == "int" || one.type == "object"))
        return std::to_string(*number);
    if (const auto number = parse_decimal(one.text); number && one.type == "float") return float_of(*number);
    if (const auto color = parse_argb(one.text); color && one.type == "color") return color_of(*color);
    return quoted(one.path.empty() ? one.text : refer_.name_of(one.path));
}

std::string Resources::dictionary_of(const Properties& properties) {
    const auto entry_of = [&](const Property& one) {
        const std::string key = quoted(one.name);
        return key + ": " + value_of(one);
    };
    return fmt::format("{{{}}}", join(properties, ", ", entry_of));
}

std::string Resources::head(std::string_view opening, int format) const {
    return fmt::format("[{} load_steps={} format={}]\n{}{}{}", opening, textures_.size() + count_ + 1, format,
                       external_.empty() ? "" : "\n", external_, internal_);
}

}  // namespace gk::godot
