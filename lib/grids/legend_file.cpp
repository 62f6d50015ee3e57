#include "grids/legend_file.hpp"

#include <set>

#include "base/json.hpp"
#include "base/losses.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

void note_stray_keys(const JsonValue& object, std::span<const std::string_view> known, Losses& losses) {
    std::set<std::string> seen;
    for (const std::string& key : object.keys()) {
        const bool repeated = !seen.insert(key).second;
        if (key == "$schema") continue;
        if (std::ranges::count(known, key) > 0)
            losses.add_if(repeated, fmt::format("the first of two \"{}\" keys", key));
        else if (const auto meant = nearest_word(key, known))
            losses.add(fmt::format("the unknown key \"{:.40}\" (did you mean \"{}\"?)", key, *meant));
        else
            losses.add(fmt::format("the unknown key \"{:.40}\"", key));
    }
}

/// Comes before all else, since a misspelled key may be why another is missing.
void warn_of_stray_keys(const JsonValue& root, Host& host) {
    constexpr std::array<std::string_view, 2> legend_keys{"game", "kinds"};
    constexpr std::array<std::string_view, 4> kind_keys{"code", "symbol", "name", "color"};
    Losses losses;
    note_stray_keys(root, legend_keys, losses);
    for (const JsonValue& kind : root.list("kinds")) note_stray_keys(kind, kind_keys, losses);
    losses.warn(host, root.where(),
                fmt::format("a legend has {}, and a kind has {}", join(legend_keys, " and "), join(kind_keys)));
}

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
    warn_of_stray_keys(root, host);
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
