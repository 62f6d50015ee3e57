#include "interop/tiled_element.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

std::string xml_escaped(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const size_t plain = std::min(text.find_first_of("&<>\"\n\r\t"), text.size());
        escaped += printable(text.substr(0, plain));
        if (plain < text.size()) escaped += fmt::format("&#{};", static_cast<int>(text[plain]));
        text.remove_prefix(std::min(plain + 1, text.size()));
    }
    return escaped;
}

}  // namespace

TiledElement& TiledElement::set(const std::string& name, std::string xml, JsonText json) {
    attributes_.push_back({name, std::move(xml), std::move(json)});
    return *this;
}

void TiledElement::write(Output& output, MapSyntax syntax) const {
    if (syntax == MapSyntax::json) {
        write_json(output, 0);
        output.print("\n");
    } else {
        output.print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        write_xml(output, 0);
    }
}

void TiledElement::write_xml(Output& output, size_t depth) const {
    const std::string indent(depth, ' ');
    const std::string tag = tag_.substr(tag_.find('/') + 1);
    output.print(indent + '<' + tag);
    for (const Attribute& attribute : attributes_)
        output.print(fmt::format(" {}=\"{}\"", attribute.name, xml_escaped(attribute.xml)));
    if (children_.empty() && !write_data_) return output.print("/>\n");
    output.print(">\n");
    for (size_t i = 0; i < children_.size(); ++i) {
        const std::string& path = children_[i].tag_;
        const std::string wrapper = path.substr(0, path.find('/'));
        const bool wrapped = wrapper != path;
        if (wrapped && (i == 0 || children_[i - 1].tag_ != path))
            output.print(fmt::format("{} <{}>\n", indent, wrapper));
        children_[i].write_xml(output, depth + (wrapped ? 2 : 1));
        if (wrapped && (i + 1 == children_.size() || children_[i + 1].tag_ != path))
            output.print(fmt::format("{} </{}>\n", indent, wrapper));
    }
    if (write_data_) {
        output.print(indent + " <data encoding=\"csv\">\n");
        write_data_();
        output.print("</data>\n");
    }
    output.print(fmt::format("{}</{}>\n", indent, tag));
}

void TiledElement::write_json(Output& output, size_t depth) const {
    std::string_view before = "{";
    for (const Attribute& attribute : attributes_)
        output.print(fmt::format("{}\"{}\": {}", std::exchange(before, ", "), attribute.name, attribute.json.text()));
    for (size_t i = 0; i < children_.size(); ++i) {
        const TiledElement& child = children_[i];
        if (i == 0 || children_[i - 1].json_key_ != child.json_key_)
            output.print(fmt::format(", \"{}\": {}", child.json_key_, child.single_ ? "" : "["));
        output.print('\n' + std::string(depth + 1, ' '));
        child.write_json(output, depth + 1);
        if (!child.single_)
            output.print(i + 1 < children_.size() && children_[i + 1].json_key_ == child.json_key_ ? "," : "]");
    }
    if (write_data_) {
        output.print(", \"data\": [\n");
        write_data_();
        output.print("]");
    }
    output.print("}");
}

}  // namespace gk
