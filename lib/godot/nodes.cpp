#include "godot/nodes.hpp"

#include "base/text.hpp"

namespace gk::godot {
namespace {

/// Holds the properties whose names can't be those of metadata.
constexpr std::string_view others_name = "other_properties";
constexpr std::array<std::string_view, 3> own_names{"class", "original_name", "object_id"};

/// Godot keeps some characters for its paths, and no two children may have one name.
std::string free_name(std::string wanted, Parent& parent) {
    for (char& c : wanted)
        if (std::string_view(".:@/\"%").find(c) != std::string_view::npos || static_cast<uint8_t>(c) < ' ') c = '_';
    return parent.names.take(printable(wanted), ' ');
}

}  // namespace

Parent Nodes::add(Parent& parent, std::string_view type, const Subject& subject, const std::string& lines) {
    const std::string unnamed = subject.kind.empty() ? std::string(subject.usual) : subject.kind;
    const std::string name = free_name(subject.name.empty() ? unnamed : subject.name, parent);
    std::string text = fmt::format("\n[node name={} type=\"{}\"", resources.quoted(name), type);
    if (!parent.path.empty()) text += " parent=" + resources.quoted(parent.path);
    if (!subject.kind.empty()) text += fmt::format(" groups=[{}]", resources.quoted(subject.kind));
    text += "]\n" + lines + metadata_of(subject, name);
    constexpr size_t piece = 1 << 16;
    if (text_.empty() || text_.back().size() + text.size() > piece) text_.emplace_back().reserve(piece);
    text_.back() += text;
    if (parent.path.empty()) return {"."};
    return {parent.path == "." ? name : parent.path + '/' + name};
}

std::string Nodes::metadata_of(const Subject& subject, const std::string& name) {
    std::map<std::string, std::string> values;
    if (!subject.kind.empty()) values["class"] = resources.quoted(subject.kind);
    if (!subject.name.empty() && subject.name != name) values["original_name"] = resources.quoted(subject.name);
    Properties others;
    for (const Property& one : subject.properties) {
        const bool is_taken = std::ranges::count(own_names, one.name) > 0 && values.contains(one.name);
        if (is_identifier(one.name) && one.name != others_name && !is_taken)
            values[one.name] = resources.value_of(one);
        else
            others.push_back(one);
    }
    if (!others.empty()) values[std::string(others_name)] = resources.dictionary_of(others);
    std::string text;
    for (const auto& [key, value] : values) text += line("metadata/" + key, value);
    return text;
}

}  // namespace gk::godot
