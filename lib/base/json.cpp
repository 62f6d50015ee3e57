#include "base/json.hpp"

#include <cmath>

#include "base/json_tree.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace gk {

struct JsonValue::Document {
    Json root;
    /// If its values are to be told by line: the text, and where in it each one starts, or else its key.
    std::string text{};
    std::unordered_map<const Json*, size_t> offsets{};
};

struct JsonValue::Node {
    std::shared_ptr<const Document> document;
    const Json& json;
};

namespace {

/// Calls `visit(size_t offset)` for each character that is not in a comment or a string, and each opening quote.
template <class Visit>
void for_each_mark(std::string_view text, Visit visit) {
    bool quoted = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' && !quoted) visit(at);
        if (c == '"')
            quoted = !quoted;
        else if (quoted)
            at += c == '\\' ? 1 : 0;
        else if (text.substr(at).starts_with("//"))
            at = std::min(text.find_first_of("\r\n", at), text.size());
        else if (text.substr(at).starts_with("/*"))
            at = std::min(text.find("*/", at + 2), text.size()) + 1;
        else
            visit(at);
    }
}

void check_nesting(std::string_view text, const Location& file) {
    int depth = 0;
    for_each_mark(text, [&](size_t at) {
        if (text[at] == ']' || text[at] == '}') --depth;
        if ((text[at] == '[' || text[at] == '{') && ++depth > limit::nesting)
            fail(file.in_text(text, at), "nesting is past the limit of {} levels", limit::nesting);
    });
}

Json parse_json(const std::string& text, const Location& file) {
    if (trim(text).empty()) fail(file, "the file is empty; expected JSON");
    check_nesting(text, file);
    try {
        return Json::parse(text, nullptr, true, /*ignore_comments=*/true);
    } catch (const Json::parse_error& fault) {
        const std::string_view what = fault.what();
        fail(file.in_text(text, fault.byte - 1), "not valid JSON: {:.160}", what.substr(what.find(": ") + 2));
    } catch (const Json::exception& fault) {
        fail(file, "not valid JSON: {:.160}", fault.what());
    }
}

/// Every character keeps its place.
std::string without_trailing_commas(const std::string& text) {
    std::string tidy = text;
    size_t last = 0;
    for_each_mark(text, [&](size_t at) {
        if ((text[at] == ']' || text[at] == '}') && text[last] == ',') tidy[last] = ' ';
        if (!trim({&text[at], 1}).empty()) last = at;
    });
    return tidy;
}

/// In the order in which its text has them.
void list_values(const Json& json, std::vector<const Json*>& values) {
    values.push_back(&json);
    if (json.is_structured())
        for (const Json& item : json) list_values(item, values);
}

}  // namespace

JsonValue::JsonValue(std::shared_ptr<const Node> node, Location file, std::string path)
    : node_(std::move(node)), file_(std::move(file)), path_(std::move(path)) {}

JsonValue JsonValue::of(Json json, const Location& file) {
    const auto document = std::make_shared<const Document>(Document{std::move(json)});
    return {std::make_shared<Node>(Node{document, document->root}), file, ""};
}

const Json& JsonValue::tree() const {
    return node_->json;
}

JsonValue JsonValue::read(Input& input) {
    return of(parse_json(input.read_text(), input.where()), input.where());
}

JsonValue JsonValue::read_with_lines(Input& input) {
    const std::string text = without_trailing_commas(input.read_text());
    const auto document = std::make_shared<Document>(Document{parse_json(text, input.where()), text});
    std::vector<const Json*> values;
    list_values(document->root, values);
    auto value = values.begin();
    bool is_next = true;
    for_each_mark(text, [&](size_t at) {
        const char c = text[at];
        if (trim({&c, 1}).empty()) return;
        if (is_next && c != ']' && c != '}' && value != values.end()) document->offsets[*value++] = at;
        is_next = c == '[' || c == '{' || c == ',';
    });
    return {std::make_shared<Node>(Node{document, document->root}), input.where(), ""};
}

Location JsonValue::where() const {
    const Document& document = *node_->document;
    const auto offset = document.offsets.find(&node_->json);
    const Location place = offset == document.offsets.end() ? file_ : file_.in_text(document.text, offset->second);
    return path_.empty() ? place : place.part(path_);
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    const Json& json = node_->json;
    if (!json.is_object()) fail(where(), "expected an object but found {}", json.type_name());
    const auto& members = json.get_ref<const Json::object_t&>();
    // Of a repeated name the last counts, as in most readers.
    const auto found =
        std::find_if(members.rbegin(), members.rend(), [&](const auto& one) { return one.first == key; });
    if (found == members.rend() || found->second.is_null()) return std::nullopt;
    return JsonValue(std::make_shared<Node>(Node{node_->document, found->second}), file_,
                     fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key));
}

JsonValue JsonValue::operator[](std::string_view key) const {
    const auto found = find(key);
    if (!found) fail(where(), "\"{}\" is missing", key);
    return *found;
}

std::vector<JsonValue> JsonValue::items() const {
    const Json& json = node_->json;
    if (!is_container()) fail(where(), "expected a list but found {}", json.type_name());
    std::vector<JsonValue> items;
    for (auto item = json.begin(); item != json.end(); ++item) {
        const std::string key = json.is_array() ? std::to_string(items.size()) : '"' + item.key() + '"';
        items.push_back(
            {std::make_shared<Node>(Node{node_->document, *item}), file_, fmt::format("{}[{}]", path_, key)});
    }
    return items;
}

std::vector<std::string> JsonValue::keys() const {
    if (!is_object()) fail(where(), "expected an object but found {}", node_->json.type_name());
    std::vector<std::string> keys;
    for (const auto& member : node_->json.get_ref<const Json::object_t&>()) keys.push_back(member.first);
    return keys;
}

std::vector<JsonValue> JsonValue::list(std::string_view key) const {
    const auto found = find(key);
    return found ? found->items() : std::vector<JsonValue>();
}

std::vector<uint32_t> JsonValue::numbers() const {
    if (!node_->json.is_array()) fail(where(), "expected a list but found {}", node_->json.type_name());
    std::vector<uint32_t> numbers;
    for (const Json& item : node_->json) {
        const double number = item.is_number() ? item.get<double>() : -1;
        if (number < 0 || number > UINT32_MAX || number != std::floor(number))
            fail(where(), "item {} is not a whole number from 0 to {}", numbers.size(), UINT32_MAX);
        numbers.push_back(static_cast<uint32_t>(number));
    }
    return numbers;
}

bool JsonValue::is_string() const {
    return node_->json.is_string();
}
bool JsonValue::is_object() const {
    return node_->json.is_object();
}
bool JsonValue::is_container() const {
    return node_->json.is_structured();
}

std::string JsonValue::string() const {
    if (!is_string()) fail(where(), "expected text in quotes but found {}", node_->json.type_name());
    return node_->json.get<std::string>();
}

std::string JsonValue::text() const {
    return is_string() ? string() : node_->json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool JsonValue::boolean() const {
    if (!node_->json.is_boolean()) fail(where(), "expected true or false but found {:.40}", text());
    return node_->json.get<bool>();
}

double JsonValue::decimal() const {
    if (!node_->json.is_number()) fail(where(), "expected a number but found {}", node_->json.type_name());
    return node_->json.get<double>();
}

int JsonValue::integer(int least, int most) const {
    const double value = decimal();
    if (value < least || value > most || value != std::floor(value))
        fail(where(), "expected a whole number from {} to {} but found {}", least, most, value);
    return static_cast<int>(value);
}

void note_stray_bytes(const Json& json, Losses& losses) {
    if (json.is_structured())
        for (const Json& item : json) note_stray_bytes(item, losses);
    if (!json.is_string()) return;
    const auto& text = json.get_ref<const std::string&>();
    std::string_view rest = text;
    while (!rest.empty() && character_length(rest) > 0) rest.remove_prefix(character_length(rest));
    if (!rest.empty()) losses.add(fmt::format("the exact text of '{:.40}'", printable(text)));
}

std::string one_line(const Json& json) {
    std::string text;
    // With no indent, each item has a line of its own. A line end within a string is escaped.
    for (const char c : json.dump(0, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace))
        if (c != '\n' || text.back() == ',') text += c == '\n' ? ' ' : c;
    return text + '\n';
}

}  // namespace gk
