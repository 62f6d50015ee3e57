#include "tiled/element.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

/// The length of the character that starts `text`, or 0 if the syntax has no way to write it.
size_t writable_length(std::string_view text, MapSyntax syntax) {
    const bool control = static_cast<uint8_t>(text[0]) < ' ' && text[0] != '\n' && text[0] != '\r' && text[0] != '\t';
    const bool noncharacter = text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf");
    return syntax == MapSyntax::xml && (control || noncharacter) ? 0 : character_length(text);
}

bool is_writable(std::string_view text, MapSyntax syntax) {
    while (!text.empty() && writable_length(text, syntax) > 0) text.remove_prefix(character_length(text));
    return text.empty();
}

std::string xml_escaped(std::string_view text) {
    constexpr std::string_view markup = "&<>\"\n\r\t";
    std::string escaped;
    while (!text.empty()) {
        const size_t length = writable_length(text, MapSyntax::xml);
        if (length == 0)
            escaped += fmt::format("\\x{:02x}", static_cast<uint8_t>(text[0]));
        else if (markup.find(text[0]) != std::string_view::npos)
            escaped += fmt::format("&#{};", static_cast<int>(text[0]));
        else
            escaped += text.substr(0, length);
        text.remove_prefix(std::max<size_t>(length, 1));
    }
    return escaped;
}

}  // namespace

TiledElement& TiledElement::set(const std::string& name, std::string xml, Json json) {
    attributes_.push_back({name, std::move(xml), std::move(json)});
    return *this;
}

void TiledElement::note_changed_text(MapSyntax syntax, Losses& losses) const {
    for (const Attribute& attribute : attributes_)
        if (!is_writable(attribute.xml, syntax))
            losses.add(fmt::format("the exact text of '{:.40}'", printable(attribute.xml)));
    for (const TiledElement& child : children_) child.note_changed_text(syntax, losses);
}

void TiledElement::write(Output& output, MapSyntax syntax, Host& host) const {
    Losses losses;
    note_changed_text(syntax, losses);
    losses.warn(host, output.where(),
                syntax == MapSyntax::json ? "JSON holds only Unicode" : "XML can't hold every character");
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
        output.print(
            fmt::format("{}\"{}\": {}", std::exchange(before, ", "), attribute.name, trim(one_line(attribute.json))));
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
