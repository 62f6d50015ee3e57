#include "map/property.hpp"

#include <algorithm>

namespace gk {

const Property* find_property(const Properties& properties, std::string_view name) {
    const auto found =
        std::find_if(properties.rbegin(), properties.rend(), [&](const Property& one) { return one.name == name; });
    return found == properties.rend() ? nullptr : &*found;
}

std::string property(const Properties& properties, std::string_view name) {
    const Property* const found = find_property(properties, name);
    return found == nullptr ? "" : found->text;
}

std::map<std::string, std::string> texts_of(const Properties& properties) {
    std::map<std::string, std::string> texts;
    for (const Property& one : properties) texts[one.name] = one.text;
    return texts;
}

void remove_property(Properties& properties, std::string_view name) {
    std::erase_if(properties, [&](const Property& one) { return one.name == name; });
}

void set_property(Properties& properties, Property one) {
    remove_property(properties, one.name);
    const auto after = std::ranges::find_if(properties, [&](const Property& other) { return other.name > one.name; });
    properties.insert(after, std::move(one));
}

}  // namespace gk
