#include "level/legend.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

struct Look {
    const char* name;
    uint32_t color;
};

constexpr std::array<Look, 10> runner_looks{{
    {"empty", 0x141726},
    {"brick", 0xb85a3c},
    {"solid", 0x6b7690},
    {"false brick", 0x8c4632},
    {"ladder", 0xd9a066},
    {"rope", 0xc9c2b0},
    {"gold", 0xffd23f},
    {"guard", 0xa858d8},
    {"hero", 0x4fe3e3},
    {"exit ladder", 0x6be06b},
}};
constexpr std::array<Look, 7> dungeon_looks{{
    {"unused", 0x141726},
    {"grass", 0x7dbb58},
    {"ground", 0xb5a672},
    {"stairs up", 0x4fe3e3},
    {"stairs down", 0xff5050},
    {"tree", 0x24582f},
    {"stone", 0x3f4558},
}};
constexpr std::array<Look, max_terrains> terrain_looks{{
    {"water", 0x3b7dc4},
    {"sand", 0xe6cf8f},
    {"grass", 0x5fa845},
    {"forest", 0x35753a},
    {"dirt", 0x8f6a45},
    {"stone", 0x858b99},
    {"snow", 0xf0f4fa},
    {"terrain 7", 0xd9542b},
    {"terrain 8", 0x8a4fb5},
    {"terrain 9", 0x3fc1b0},
    {"terrain 10", 0xe58fb4},
    {"terrain 11", 0x2c3a75},
    {"terrain 12", 0xb5c940},
    {"terrain 13", 0x6e2b3a},
    {"terrain 14", 0xf2a03d},
    {"terrain 15", 0x23232b},
}};
constexpr std::array<uint32_t, role_names.size()> role_colors{0x1c2033, 0x6b7690, 0xe8503c, 0xb98a55,
                                                              0xd9a066, 0x4fe3e3, 0x6be06b, 0xffd23f};
constexpr std::array<Look, 12> lock_looks{{
    {"gold", 0xf2b632},
    {"red", 0xe5484d},
    {"blue", 0x4a8cf7},
    {"green", 0x46b95f},
    {"purple", 0xa858d8},
    {"silver", 0xc5ccd8},
    {"orange", 0xf2853d},
    {"pink", 0xf28fc0},
    {"yellow", 0xf5e050},
    {"cyan", 0x45d4e0},
    {"white", 0xf4f4f4},
    {"brown", 0xa9743f},
}};
constexpr std::string_view digits = "0123456789abcdef";

/// A `?` among the symbols skips that code.
template <class Looks>
Legend make_legend(Game game, std::string_view symbols, const Looks& looks) {
    Legend legend{game, {}};
    for (size_t code = 0; code < symbols.size(); ++code)
        if (symbols[code] != '?')
            legend.kinds.push_back(
                {static_cast<uint8_t>(code), {symbols[code]}, looks[code].name, rgb(looks[code].color)});
    return legend;
}

}  // namespace

const Kind* Legend::find(int code) const {
    const auto found = std::ranges::find(kinds, code, &Kind::code);
    return found == kinds.end() ? nullptr : &*found;
}

const Kind* Legend::find(std::string_view symbol) const {
    const auto found = std::ranges::find_if(
        kinds, [&](const Kind& kind) { return symbol.starts_with(kind.symbol[0]) && kind.symbol == symbol; });
    return found == kinds.end() ? nullptr : &*found;
}

const Kind* Legend::find(Role role) const {
    const auto found = std::ranges::find(kinds, role, &Kind::role);
    return found == kinds.end() ? nullptr : &*found;
}

bool Legend::describes_game() const {
    return movement || std::ranges::any_of(kinds, [](const Kind& kind) {
               return kind.role != Role::none || kind.tile || !kind.terrain.empty();
           });
}

std::array<Kind, max_kinds> Legend::by_code() const {
    std::array<Kind, max_kinds> all{};
    for (const Kind& kind : kinds) all[kind.code] = kind;
    return all;
}

std::array<Color, max_kinds> Legend::colors() const {
    std::array<Color, max_kinds> by_code{};
    for (const Kind& kind : kinds) by_code[kind.code] = kind.color;
    return by_code;
}

std::optional<Legend> builtin_legend(std::string_view name) {
    const std::string lower = lowercase(name);
    if (lower == "runner") return make_legend(Game::runner, digits.substr(0, runner_looks.size()), runner_looks);
    if (lower == "vglc") return make_legend(Game::runner, ".bB?#-GEM", runner_looks);
    if (lower == "dungeon") return make_legend(Game::dungeon, " \".<>T#", dungeon_looks);
    if (lower == "terrain") return terrain_legend(max_terrains);
    return std::nullopt;
}

Legend terrain_legend(int count) {
    return make_legend(Game::terrain, digits.substr(0, count), terrain_looks);
}

std::string plain_symbol(int number) {
    if (number < 36) return {static_cast<char>(number < 10 ? '0' + number : 'a' + number - 10)};
    return {static_cast<char>(0xc4 + number / 64), static_cast<char>(0x80 + number % 64)};
}

Kind plain_kind(int code) {
    const int round = code / max_terrains;
    const Color color =
        mix(rgb(terrain_looks[code % max_terrains].color), rgb(round % 2 == 0 ? 0 : 0xffffff), round * 11);
    return {static_cast<uint8_t>(code), plain_symbol(code), fmt::format("kind {}", code), color};
}

Color usual_color(const Legend& legend, const Kind& kind) {
    const auto before = std::span(legend.kinds.data(), &kind);
    if (kind.role != Role::key && kind.role != Role::door) {
        const auto alike = static_cast<int>(std::ranges::count(before, kind.role, &Kind::role));
        const Color usual = rgb(role_colors[static_cast<int>(kind.role)]);
        return alike == 0 ? usual : mix(usual, plain_kind(alike + 1).color, 110);
    }
    for (const Look& look : lock_looks)
        if (kind.lock == look.name) return rgb(look.color);
    size_t earlier_keys = 0;
    for (const Kind& key : legend.kinds) {
        if (key.role == Role::key && key.lock == kind.lock) break;
        earlier_keys += key.role == Role::key ? 1 : 0;
    }
    return rgb(lock_looks[earlier_keys % lock_looks.size()].color);
}

}  // namespace gk
