#include <pugixml.hpp>

#include "base/text.hpp"
#include "tiled/description.hpp"

namespace gk {
namespace {

/// Where XML puts the items of a list.
struct ListForm {
    std::string_view key;
    const char* item;
    /// Whether an element named for the key is round them.
    bool wrapped = false;
};

constexpr std::array<ListForm, 11> list_forms{{{"properties", "property", true},
                                               {"wangsets", "wangset", true},
                                               {"animation", "frame", true},
                                               {"tilesets", "tileset"},
                                               {"tiles", "tile"},
                                               {"objects", "object"},
                                               {"colors", "wangcolor"},
                                               {"wangtiles", "wangtile"},
                                               {"chunks", "chunk"},
                                               {"value", "item"},
                                               {"layers", "layer"}}};

bool is_xml_name(std::string_view name) {
    const auto is_letter = [](char c) { return std::isalpha(static_cast<uint8_t>(c)) != 0 || c == '_'; };
    return !name.empty() && is_letter(name[0]) && std::ranges::all_of(name, [&](char c) {
        return is_letter(c) || c == '-' || c == '.' || (c >= '0' && c <= '9');
    });
}

class XmlBuilder {
public:
    explicit XmlBuilder(Losses& losses) : losses_(losses) {}

    void fill(pugi::xml_node element, const Json& json) {
        const std::string_view tag = element.name();
        const bool is_layer = tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group";
        for (const auto& [key, value] : json.items()) {
            if (is_layer && key == "type") continue;
            if (!is_xml_name(key))
                losses_.add(fmt::format("the key '{:.40}'", key));
            else if (value.is_object())
                fill(element.append_child(key.c_str()), value);
            else if (value.is_array())
                add_list(element, key, value);
            else
                add_scalar(element, key, value);
        }
    }

private:
    /// With each character that XML can't hold spelled out.
    std::string writable(std::string_view text) {
        std::string result;
        for (std::string_view rest = text; !rest.empty();) {
            const bool control =
                static_cast<uint8_t>(rest[0]) < ' ' && rest[0] != '\n' && rest[0] != '\r' && rest[0] != '\t';
            const size_t length = control || rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf")
                                      ? 0
                                      : character_length(rest);
            result += length == 0 ? fmt::format("\\x{:02x}", static_cast<uint8_t>(rest[0])) : rest.substr(0, length);
            rest.remove_prefix(std::max<size_t>(length, 1));
        }
        if (result != text) losses_.add(fmt::format("the exact text of '{:.40}'", printable(text)));
        return result;
    }

    static void set(pugi::xml_node element, const std::string& name, const std::string& text) {
        if (element.attribute(name.c_str()).empty()) element.append_attribute(name.c_str()) = text.c_str();
    }

    static pugi::xml_node part_of(pugi::xml_node element, const char* name) {
        return element.child(name).empty() ? element.append_child(name) : element.child(name);
    }

    void add_scalar(pugi::xml_node element, const std::string& key, const Json& value) {
        const std::string_view tag = element.name();
        std::string text = value.is_string() ? writable(value.get_ref<const std::string&>()) : value.dump();
        if (value.is_boolean() && key != "value") text = value == true ? "1" : "0";
        if (value.is_null())
            (tag == "chunk" ? element : part_of(element, "data")).text() = "\x01";
        else if (tag == "layer" && (key == "encoding" || key == "compression"))
            set(part_of(element, "data"), key, text);
        else if (key == "image" || key == "imagewidth" || key == "imageheight")
            set(part_of(element, "image"), key == "image" ? "source" : key.substr(5), text);
        else if (key == "transparentcolor")
            set(part_of(element, "image"), "trans", std::string(trim(text, "#")));
        else if (tag == "object" && (key == "ellipse" || key == "capsule" || key == "point"))
            element.append_child(key.c_str());
        else if (key == "text" && tag == "text")
            element.text() = text.c_str();
        else
            set(element, key, text);
    }

    void add_list(pugi::xml_node element, const std::string& key, const Json& list) {
        const std::string_view tag = element.name();
        const bool of_objects = std::ranges::all_of(list, [](const Json& item) { return item.is_object(); });
        const auto number = [](const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::ignore); };
        if (key == "wangid" && tag == "wangtile") return set(element, key, std::string(trim(number(list), "[]")));
        if (tag == "object" && of_objects && (key == "polygon" || key == "polyline")) {
            std::vector<std::string> points;
            for (const Json& point : list)
                points.push_back(number(point.value("x", Json(0))) + ',' + number(point.value("y", Json(0))));
            return set(element.append_child(key.c_str()), "points", join(points, " "));
        }
        const auto* const form = std::ranges::find(list_forms, key, &ListForm::key);
        if (form == list_forms.end() || !of_objects) return losses_.add(fmt::format("the list '{:.40}'", key));
        pugi::xml_node holder = element;
        if (key == "chunks")
            holder = part_of(element, "data");
        else if (form->wrapped)
            holder = element.append_child(key.c_str());
        for (const Json& item : list) {
            const Json type = key == "layers" ? item.value("type", Json()) : Json();
            const bool has_own_tag = type == "objectgroup" || type == "imagelayer" || type == "group";
            fill(holder.append_child(has_own_tag ? type.get_ref<const std::string&>().c_str() : form->item), item);
        }
    }

    Losses& losses_;
};

}  // namespace

std::string xml_text(const char* tag, const Json& description, Losses& losses) {
    pugi::xml_document document;
    XmlBuilder(losses).fill(document.append_child(tag), description);
    struct : pugi::xml_writer {
        std::string text;
        void write(const void* data, size_t size) override { text.append(static_cast<const char*>(data), size); }
    } saved;
    document.save(saved, " ", pugi::format_indent | pugi::format_no_declaration);
    // Tiled puts no space before the slash, so its own saving of the file then changes no line.
    const std::string& spaced = saved.text;
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    for (size_t at = 0; at < spaced.size();) {
        const size_t end = std::min(spaced.find(" />\n", at), spaced.size());
        text.append(spaced, at, end - at);
        at = end + 1;
    }
    return text;
}

}  // namespace gk
