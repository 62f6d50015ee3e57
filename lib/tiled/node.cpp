#include "tiled/node.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace gk {

struct TiledNode::Document {
    Bytes text;
    pugi::xml_document xml;
    /// Those of the first `indexed` bytes. A file may have a flaw on every line, so no line is counted twice.
    std::vector<size_t> line_starts{0};
    size_t indexed = 0;

    Location locate(const Location& file, size_t offset) {
        offset = std::min(offset, text.size());
        for (; indexed < offset; ++indexed)
            if (text[indexed] == '\n') line_starts.push_back(indexed + 1);
        const auto line = std::ranges::upper_bound(line_starts, offset) - line_starts.begin();
        return file.line(line, static_cast<int64_t>(offset - line_starts[line - 1]) + 1);
    }
};

namespace {

struct DeepNodeFinder : pugi::xml_tree_walker {
    pugi::xml_node found;
    bool for_each(pugi::xml_node& node) override {
        if (depth() >= limit::nesting) found = node;
        return found.empty();
    }
};

}  // namespace

TiledNode TiledNode::read(Input& input) {
    TiledNode root;
    root.file_ = std::make_shared<const std::string>(input.name());
    const std::string start = input.peek_text(256);
    if (start.empty() && input.size() < 256) fail(input.where(), "the file is empty; expected a Tiled map or tileset");
    if (start.starts_with('{')) return root.with(JsonValue::read(input));
    if (start.find('<') > 3) fail(input.where(), "not a Tiled map or tileset; expected XML or JSON");
    const auto document = std::make_shared<Document>();
    document->text = input.read_all(limit::text_bytes);
    const pugi::xml_parse_result result = document->xml.load_buffer(document->text.data(), document->text.size(),
                                                                    pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result)
        fail(input.where().in_text(text_of(document->text), result.offset), "not valid XML, or cut off: {}",
             result.description());
    root.document_ = document;
    DeepNodeFinder deep;
    if (!document->xml.traverse(deep))
        fail(root.with(deep.found).where(), "nesting is past the limit of {} levels", limit::nesting);
    return root.with(document->xml.document_element());
}

TiledNode TiledNode::of(JsonValue value, std::string file) {
    TiledNode root;
    root.file_ = std::make_shared<const std::string>(std::move(file));
    return root.with(std::move(value));
}

TiledNode TiledNode::with(pugi::xml_node node) const {
    TiledNode other = *this;
    other.xml_ = node;
    return other;
}

TiledNode TiledNode::with(JsonValue value) const {
    TiledNode other;
    other.file_ = file_;
    other.json_ = std::move(value);
    return other;
}

Location TiledNode::where() const {
    if (json_) return json_->where();
    return document_->locate(*file_, std::max<ptrdiff_t>(xml_.offset_debug() - 1, 0));
}

std::string TiledNode::tag() const {
    if (!json_) return xml_.name();
    return text("type") == "tilelayer" ? "layer" : text("type");
}

std::optional<std::string> TiledNode::find(const char* name) const {
    if (json_) {
        const auto value = json_->find(name);
        return value ? std::optional(value->text()) : std::nullopt;
    }
    const pugi::xml_attribute attribute = xml_.attribute(name);
    return attribute.empty() ? std::nullopt : std::optional<std::string>(attribute.value());
}

int64_t TiledNode::number(const char* name, int64_t least, int64_t most, std::optional<int64_t> fallback) const {
    const auto given = find(name);
    if (!given && !fallback) fail(where(), "'{}' is missing", name);
    if (!given) return *fallback;
    const auto value = parse_decimal(trim(*given));
    if (!value || *value < static_cast<double>(least) || *value > static_cast<double>(most) ||
        *value != std::floor(*value))
        fail(where(), "{} is '{:.40}'; expected a whole number from {} to the limit of {}", name, *given, least, most);
    return static_cast<int64_t>(*value);
}

double TiledNode::decimal(const char* name, double fallback) const {
    constexpr double most = 1 << 26;
    const auto given = find(name);
    const auto value = given ? parse_decimal(trim(*given)) : fallback;
    if (!value || std::abs(*value) > most)
        fail(where(), "{} is '{:.40}'; expected a number of at most {}", name, text(name), most);
    return *value;
}

bool TiledNode::boolean(const char* name, bool fallback) const {
    const std::string given = lowercase(find(name).value_or(fallback ? "1" : "0"));
    if (given != "1" && given != "true" && given != "0" && given != "false")
        fail(where(), "{} is '{:.40}'; expected 0 or 1", name, given);
    return given == "1" || given == "true";
}

std::optional<Color> TiledNode::color(const char* name) const {
    const std::string given(trim(text(name), "# "));
    if (given.empty()) return std::nullopt;
    const std::optional<Color> parsed = parse_argb(given);
    if (!parsed) fail(where(), "{} is '{:.40}'; expected #rrggbb or #aarrggbb", name, given);
    return parsed;
}

std::optional<TiledNode> TiledNode::child(const char* name) const {
    if (!json_) return xml_.child(name).empty() ? std::nullopt : std::optional(with(xml_.child(name)));
    const auto value = json_->find(name);
    return value ? std::optional(with(*value)) : std::nullopt;
}

std::vector<TiledNode> TiledNode::children(std::string_view xml_path, const char* json_key) const {
    std::vector<TiledNode> all;
    if (json_) {
        if (const auto list = json_->find(json_key))
            for (const JsonValue& item : list->items()) all.push_back(with(item));
        return all;
    }
    const std::vector<std::string_view> names = split(xml_path, '/');
    const pugi::xml_node parent = names.size() == 1 ? xml_ : xml_.child(std::string(names[0]).c_str());
    for (const pugi::xml_node node : parent.children())
        if (node.type() == pugi::node_element && (names.back() == "*" || names.back() == node.name()))
            all.push_back(with(node));
    return all;
}

}  // namespace gk
