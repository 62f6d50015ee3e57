#include "pack/legend_file.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

Kind parse_kind(const JsonValue& entry) {
    Kind kind = plain_kind(entry["code"].integer(0, max_kinds - 1));
    kind.symbol = entry["symbol"].string();
    if (kind.symbol.empty() || character_length(kind.symbol) != kind.symbol.size() ||
        printable(kind.symbol) != kind.symbol)
        fail(entry["symbol"].where(), "expected one printable character but found \"{}\"", kind.symbol);
    if (const auto name = entry.find("name")) kind.name = name->string();
    if (kind.name.find('\0') != std::string::npos) fail(entry["name"].where(), "a name can't hold a NUL; remove it");
    if (const auto text = entry.find("color")) {
        const auto color = parse_color(text->string());
        if (!color) fail(text->where(), "expected a color as #rrggbb but found \"{}\"", text->string());
        kind.color = *color;
    }
    return kind;
}

InputPtr open_legend(const std::string& path, Host& host) {
    try {
        return host.open(path);
    } catch (const Error& error) {
        fail({}, "{}; a legend is {} or a JSON file", error.what(), join(builtin_legend_names));
    }
}

}  // namespace

Legend load_legend(const std::string& name_or_path, Host& host) {
    if (auto builtin = builtin_legend(name_or_path)) return *builtin;
    const JsonValue root = JsonValue::read(*open_legend(name_or_path, host));
    Legend legend;
    std::optional<Legend> standard;
    if (const auto game = root.find("game")) {
        standard = builtin_legend(game->string());
        if (!standard) fail(game->where(), "unknown game \"{}\"; expected runner, dungeon or terrain", game->string());
        legend.game = standard->game;
    }
    for (const JsonValue& entry : root["kinds"].items()) {
        Kind kind = parse_kind(entry);
        if (legend.find(kind.code) != nullptr) fail(entry.where(), "code {} is listed twice", kind.code);
        if (legend.find(kind.symbol) != nullptr) fail(entry.where(), "the symbol '{}' is listed twice", kind.symbol);
        if (standard) {
            const Legend whole_game = builtin_legend(name_of(legend.game)).value();
            const Kind* meaning = whole_game.find(kind.code);
            if (meaning == nullptr)
                fail(entry.where(), "{} has no code {}; remove it, or remove \"game\"", name_of(legend.game),
                     kind.code);
            if (!entry.find("name")) kind.name = meaning->name;
            if (!entry.find("color")) kind.color = meaning->color;
        }
        legend.kinds.push_back(kind);
    }
    if (legend.kinds.empty()) fail(root["kinds"].where(), "the list is empty; a legend needs at least one kind");
    std::ranges::sort(legend.kinds, {}, &Kind::code);
    return legend;
}

}  // namespace gk
