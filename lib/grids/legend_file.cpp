#include "grids/legend_file.hpp"

#include <set>

#include "base/json_tree.hpp"
#include "base/text.hpp"
#include "map/object.hpp"

namespace gk {
namespace {

using Keys = std::vector<std::string_view>;

constexpr int most_air_jumps = 9;

void note_stray_keys(const JsonValue& object, const Keys& known, Losses& losses) {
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

/// The index of one of `names`, in any letter case.
int one_of(const JsonValue& value, std::span<const std::string_view> names) {
    const std::string word = lowercase(value.string());
    const auto found = std::ranges::find(names, word);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    const auto meant = nearest_word(word, names);
    fail(value.where(), "expected {} but found \"{:.40}\"{}", join(names, names.size() == 2 ? " or " : ", "),
         value.string(), meant ? fmt::format("; did you mean \"{}\"?", *meant) : "");
}

/// Comes before all else, since a misspelled key may be why another is missing.
void warn_of_stray_keys(const JsonValue& root, Host& host) {
    const bool is_ours = root.find("game").has_value();
    const Keys legend_keys = is_ours ? Keys{"game", "kinds"} : Keys{"game", "movement", "kinds"};
    Keys kind_keys{"code", "symbol", "name", "color"};
    if (!is_ours) kind_keys.insert(kind_keys.end(), {"role", "lock", "spent", "terrain", "tile"});
    Losses losses;
    note_stray_keys(root, legend_keys, losses);
    for (const JsonValue& kind : root.list("kinds")) note_stray_keys(kind, kind_keys, losses);
    losses.warn(host, root.where(),
                fmt::format("a legend {}has {}, and a kind has {}", is_ours ? "that names a game " : "",
                            join(legend_keys, is_ours ? " and " : ", "), join(kind_keys)));

    const auto movement = root.find("movement");
    if (!movement || is_ours) return;
    const auto type = movement->find("type");
    const bool is_topdown = type && lowercase(type->text()) == movement_names[Movement::topdown];
    const Keys keys =
        is_topdown ? Keys{"type"} : Keys{"type", "speed", "jump", "gravity", "body", "air_jumps", "start", "goal"};
    losses = {};
    note_stray_keys(*movement, keys, losses);
    losses.warn(host, movement->where(), fmt::format("{} movement has {}", is_topdown ? "a topdown" : "a", join(keys)));
}

double measure(const JsonValue& value, double least, double most, std::string_view unit) {
    const double number = value.decimal();
    if (number >= least && number <= most) return number;
    fail(value.where(), "expected {} to {} {} but found {}{}", least, most, unit, number,
         std::abs(number) > most ? "; if that is in pixels, divide it by the size of a tile" : "");
}

Movement parse_movement(const JsonValue& entry) {
    Movement movement{static_cast<Movement::Type>(one_of(entry["type"], movement_names))};
    if (movement.type == Movement::topdown) return movement;
    movement.speed = measure(entry["speed"], 0.1, 60, "cells a second");
    if (const double jump = entry["jump"].decimal(); std::abs(jump) > 64)
        fail(entry["jump"].where(),
             "expected 0 to 64 cells but found {}; if that is a velocity, the height is its "
             "square over twice the gravity; divide a height in pixels by the size of a tile",
             jump);
    movement.jump = measure(entry["jump"], 0, 64, "cells");
    movement.gravity = measure(entry["gravity"], 1, 3600, "cells a second squared");
    const std::vector<JsonValue> body = entry["body"].items();
    if (body.size() != 2) fail(entry["body"].where(), "expected a width and a height, as [0.75, 0.9]");
    movement.body = {measure(body[0], 0.1, 8, "cells"), measure(body[1], 0.1, 8, "cells")};
    if (const auto jumps = entry.find("air_jumps")) movement.air_jumps = jumps->integer(0, most_air_jumps);
    if (const auto start = entry.find("start")) movement.starts_left = one_of(*start, Keys{"left"}) == 0;
    if (const auto goal = entry.find("goal")) movement.ends_right = one_of(*goal, Keys{"right"}) == 0;
    return movement;
}

std::string name_in(const JsonValue& value) {
    std::string name = value.string();
    if (name.find('\0') != std::string::npos) fail(value.where(), "a name can't hold a NUL; remove it");
    return name;
}

void parse_description(const JsonValue& entry, Kind& kind) {
    if (const auto role = entry.find("role")) kind.role = static_cast<Role>(one_of(*role, role_names));
    if (const auto lock = entry.find("lock")) {
        if (kind.role != Role::key && kind.role != Role::door)
            fail(lock->where(), R"(only a key or a door has a lock; add "role": "key" or "role": "door")");
        kind.lock = lowercase(lock->is_container() ? lock->string() : lock->text());
    }
    if (const auto spent = entry.find("spent")) {
        kind.spent = spent->boolean();
        if (kind.spent && kind.role != Role::key) fail(spent->where(), "only a key is spent; move this to the key");
    }
    if (const auto terrain = entry.find("terrain")) kind.terrain = name_in(*terrain);
    if (const auto tile = entry.find("tile")) kind.tile = tile->integer(0, gid::limit - 1);
    if (kind.role != Role::none && !entry.find("name"))
        kind.name = kind.lock.empty() ? name_of(kind.role) : fmt::format("{} {}", kind.lock, name_of(kind.role));
}

Kind parse_kind(const JsonValue& entry, size_t place) {
    if (place == max_kinds) fail(entry.where(), "this is past the limit of {} kinds", max_kinds);
    const auto code = entry.find("code");
    Kind kind = plain_kind(code ? code->integer(0, max_kinds - 1) : static_cast<int>(place));
    // A kind that is only found in maps needs no symbol.
    kind.symbol = entry.find("symbol") || !entry.find("name") ? entry["symbol"].string() : "";
    if (entry.find("symbol") && (kind.symbol.empty() || character_length(kind.symbol) != kind.symbol.size() ||
                                 printable(kind.symbol) != kind.symbol))
        fail(entry["symbol"].where(), "expected one printable character but found \"{}\"", kind.symbol);
    if (const auto name = entry.find("name")) kind.name = name_in(*name);
    if (const auto text = entry.find("color")) {
        const auto color = parse_color(text->string());
        if (!color) fail(text->where(), "expected a color as #rrggbb but found \"{}\"", text->string());
        kind.color = *color;
    }
    return kind;
}

void take_meaning(const JsonValue& entry, Game game, Kind& kind) {
    const Legend whole_game = builtin_legend(name_of(game)).value();
    const Kind* meaning = whole_game.find(kind.code);
    if (meaning == nullptr)
        fail(entry.where(), "{} has no code {}; remove it, or remove \"game\"", name_of(game), kind.code);
    if (!entry.find("name")) kind.name = meaning->name;
    if (!entry.find("color")) kind.color = meaning->color;
}

/// Checks the locks, colors the kinds by their roles, and sees that there is open space.
void complete_game(const std::vector<JsonValue>& entries, Legend& legend) {
    for (size_t i = 0; i < entries.size(); ++i) {
        Kind& kind = legend.kinds[i];
        const auto opens = [&](const Kind& key) { return key.role == Role::key && key.lock == kind.lock; };
        if (kind.role == Role::door && std::ranges::none_of(legend.kinds, opens))
            fail(entries[i].where(), R"(no kind of key opens the {}; add one with "role": "key"{})", kind.name,
                 kind.lock.empty() ? " and no lock" : fmt::format(R"( and "lock": "{}")", kind.lock));
        if (!entries[i].find("color")) kind.color = usual_color(legend, kind);
        // A map tells kinds apart by their names.
        if (!entries[i].find("name") && &*std::ranges::find(legend.kinds, kind.name, &Kind::name) != &kind)
            kind.name += fmt::format(" {}", kind.code);
    }
    if (legend.find(Role::none) != nullptr) return;
    int code = 0;
    while (legend.find(code) != nullptr) ++code;
    if (code == max_kinds) fail(entries.back().where(), "no code is left for open space; list a kind with no role");
    Kind& open =
        legend.kinds.emplace_back(Kind{static_cast<uint8_t>(code), legend.find(".") == nullptr ? "." : "", "open", {}});
    open.color = usual_color(legend, open);
}

InputPtr open_legend(const std::string& path, Host& host) {
    try {
        return host.open(path);
    } catch (const Error& error) {
        fail({}, "{}; a legend is {} or a JSON file", error.what(), join(builtin_legend_names));
    }
}

Json movement_json(const Movement& movement) {
    Json json{{"type", movement_names[movement.type]}};
    if (movement.type == Movement::topdown) return json;
    json["speed"] = movement.speed;
    json["jump"] = movement.jump;
    json["gravity"] = movement.gravity;
    json["body"] = {movement.body.x, movement.body.y};
    if (movement.air_jumps > 0) json["air_jumps"] = movement.air_jumps;
    if (movement.starts_left) json["start"] = "left";
    if (movement.ends_right) json["goal"] = "right";
    return json;
}

Json kind_json(const Kind& kind) {
    Json json{
        {"code", kind.code}, {"symbol", kind.symbol}, {"name", kind.name}, {"color", fmt::format("{}", kind.color)}};
    if (kind.role != Role::none) json["role"] = name_of(kind.role);
    if (!kind.lock.empty()) json["lock"] = kind.lock;
    if (kind.spent) json["spent"] = true;
    if (!kind.terrain.empty()) json["terrain"] = kind.terrain;
    if (kind.tile) json["tile"] = *kind.tile;
    return json;
}

}  // namespace

Legend load_legend(const std::string& name_or_path, Host& host) {
    if (auto builtin = builtin_legend(name_or_path)) return *builtin;
    const JsonValue root = JsonValue::read_with_lines(*open_legend(name_or_path, host));
    warn_of_stray_keys(root, host);
    return parse_legend(root);
}

Legend parse_legend(const JsonValue& root) {
    Legend legend;
    if (const auto game = root.find("game")) {
        const auto standard = builtin_legend(game->string());
        if (!standard) fail(game->where(), "unknown game \"{}\"; expected runner, dungeon or terrain", game->string());
        legend.game = standard->game;
    } else if (const auto movement = root.find("movement")) {
        legend.movement = parse_movement(*movement);
    }
    const std::vector<JsonValue> entries = root["kinds"].items();
    if (entries.empty()) fail(root["kinds"].where(), "the list is empty; a legend needs at least one kind");
    for (const JsonValue& entry : entries) {
        Kind kind = parse_kind(entry, legend.kinds.size());
        if (legend.find(kind.code) != nullptr) fail(entry.where(), "code {} is listed twice", kind.code);
        if (!kind.symbol.empty() && legend.find(kind.symbol) != nullptr)
            fail(entry.where(), "the symbol '{}' is listed twice", kind.symbol);
        if (legend.game == Game::none)
            parse_description(entry, kind);
        else
            take_meaning(entry, legend.game, kind);
        legend.kinds.push_back(kind);
    }
    if (legend.describes_game()) complete_game(entries, legend);
    for (int spare = 0; Kind & kind : legend.kinds)
        for (; kind.symbol.empty(); ++spare)
            if (legend.find(plain_symbol(spare)) == nullptr) kind.symbol = plain_symbol(spare);
    std::ranges::sort(legend.kinds, {}, &Kind::code);
    return legend;
}

Json legend_json(const Legend& legend) {
    Json json{{"kinds", json_list(legend.kinds, kind_json)}};
    if (legend.movement) json["movement"] = movement_json(*legend.movement);
    return json;
}

}  // namespace gk
