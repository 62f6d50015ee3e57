#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gk {

struct Property;
/// In the file's order. Of a repeated name the last counts.
using Properties = std::vector<Property>;

struct Property {
    std::string name;
    std::string text{};
    /// string, int, float, bool, color, file, object, class or list.
    std::string type = "string";
    /// The name of the user's own class or enum.
    std::string custom_type{};
    /// Of a file: as it is opened. Empty where the text means the same from any folder.
    std::string path{};
    /// Of a class, or the unnamed items of a list.
    Properties members{};
    /// It comes from an object's template.
    bool inherited = false;

    bool operator==(const Property&) const = default;
};

const Property* find_property(const Properties& properties, std::string_view name);
/// Its text, which is empty if there is no such property.
std::string property(const Properties& properties, std::string_view name);
/// Whether the text of a bool says yes, in either of Tiled's spellings.
inline bool is_true(std::string_view text) {
    return text == "true" || text == "1";
}
/// The text of each, by name.
std::map<std::string, std::string> texts_of(const Properties& properties);
void remove_property(Properties& properties, std::string_view name);
/// Replaces the one of that name, or else adds it in order of name.
void set_property(Properties& properties, Property one);

}  // namespace gk
