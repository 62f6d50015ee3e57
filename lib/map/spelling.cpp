#include "map/spelling.hpp"

#include <map>

#include "base/text.hpp"

namespace gk {
namespace {

/// Spellings with the same key are the same kind. Those with a code of their own sort first.
std::string key_of(const Spelling& spelling) {
    const std::optional<int> number = spelling.number ? spelling.number : parse_number<int>(spelling.symbol);
    if (!number) return "symbol " + spelling.symbol;
    return fmt::format("{} {:010}", *number < nibble_kinds ? "code" : "tile", *number);
}

using Distinct = std::map<std::string, Spelling>;

Distinct distinct_spellings(std::span<const Map> maps) {
    Distinct distinct;
    for (const Map& map : maps)
        for (const Spelling& spelling : map.spellings) distinct.try_emplace(key_of(spelling), spelling);
    return distinct;
}

std::string describe(const Spelling& spelling) {
    if (!spelling.description.empty()) return spelling.description;
    return spelling.number ? fmt::format("code {}", *spelling.number) : fmt::format("'{}'", spelling.symbol);
}

[[noreturn]] void fail_too_many(const Spelling& spelling) {
    fail(spelling.first_use, "{} is past the limit of {} kinds of cell; use fewer, or paint a Tiled map",
         describe(spelling), max_kinds);
}

Legend infer_legend(const Distinct& distinct, int numbered, std::map<std::string, uint8_t>& codes) {
    if (distinct.size() > max_kinds) fail_too_many(std::next(distinct.begin(), max_kinds)->second);
    if (distinct.size() > nibble_kinds) numbered = max_kinds;
    Legend legend;
    for (const bool keeps_value : {true, false}) {
        for (const auto& [key, spelling] : distinct) {
            const int value = spelling.number.value_or(parse_number<int>(spelling.symbol).value_or(numbered));
            if ((value < numbered) != keeps_value) continue;
            int code = keeps_value ? value : 0;
            while (legend.find(code) != nullptr) ++code;
            Kind kind = plain_kind(code);
            if (!spelling.number) kind.symbol = spelling.symbol;
            const auto is_taken = [&] {
                return distinct.contains("symbol " + kind.symbol) || legend.find(kind.symbol) != nullptr;
            };
            for (int spare = max_kinds; spelling.number && is_taken();)
                kind.symbol =
                    kind.symbol < "~" ? std::string(1, static_cast<char>(kind.symbol[0] + 1)) : plain_symbol(spare++);
            legend.kinds.push_back(kind);
            codes[key] = kind.code;
        }
    }
    if (legend.kinds.empty()) legend.kinds.push_back(plain_kind(0));
    std::ranges::sort(legend.kinds, {}, &Kind::code);
    return legend;
}

uint8_t code_in(const Legend& legend, const Spelling& spelling) {
    const Kind* kind = spelling.number ? legend.find(*spelling.number) : kind_spelled(legend, spelling.symbol);
    if (kind != nullptr) return kind->code;
    std::vector<std::string> known;
    for (const Kind& one : legend.kinds)
        known.push_back(spelling.number ? std::to_string(one.code) : "'" + one.symbol + "'");
    fail(spelling.first_use, "{} is not in the legend, which has {}; change it or pass another --legend",
         describe(spelling), join(known, " "));
}

/// Lets the cells of a world that wraps see their neighbors past its edges.
void see_round_edges(Map& map) {
    if (property(map.properties, "shape") != "wrap" || find_property(map.properties, "region") != nullptr) return;
    for (Layer& layer : map.layers)
        if (layer.codes.is_held())
            layer.codes = {whole(map.size).grown(1), [codes = layer.codes](Rect area) {
                               const Grid& grid = codes.held();
                               return make_plane(area.size(), [&](Point p) {
                                   return grid[{wrap(area.x + p.x, grid.width()), wrap(area.y + p.y, grid.height())}];
                               });
                           }};
}

template <class CodeOf>
void recode(Map& map, const std::shared_ptr<const Legend>& legend, const CodeOf& code_of) {
    map.legend = legend;
    if (map.spellings.empty()) return;
    std::array<uint8_t, max_kinds> codes{};
    std::ranges::transform(std::exchange(map.spellings, {}), codes.begin(), code_of);
    for (Layer& layer : map.layers)
        if (!layer.codes.empty())
            for (uint8_t& cell : layer.codes.edit().values()) cell = codes[cell];
    see_round_edges(map);
}

}  // namespace

const Kind* kind_spelled(const Legend& legend, std::string_view symbol) {
    const Kind* kind = legend.find(symbol);
    return kind == nullptr && legend.game == Game::terrain ? legend.find(lowercase(symbol)) : kind;
}

uint8_t add_spelling(Map& map, Spelling spelling) {
    if (map.spellings.size() == max_kinds) fail_too_many(spelling);
    map.spellings.push_back(std::move(spelling));
    return static_cast<uint8_t>(map.spellings.size() - 1);
}

size_t count_spellings(std::span<const Map> maps) {
    return distinct_spellings(maps).size();
}

void settle_spellings(std::span<Map> maps, const std::optional<Legend>& legend, int numbered) {
    const auto agrees = [&](const Map& map) {
        return map.legend && (map.legend == maps[0].legend || *map.legend == *maps[0].legend);
    };
    std::shared_ptr<const Legend> shared = legend ? std::make_shared<const Legend>(*legend) : nullptr;
    if (!shared && std::ranges::all_of(maps, agrees)) shared = maps[0].legend;
    std::map<std::string, uint8_t> inferred;
    if (!shared) shared = std::make_shared<const Legend>(infer_legend(distinct_spellings(maps), numbered, inferred));
    for (Map& map : maps)
        recode(map, shared, [&](const Spelling& spelling) {
            return inferred.empty() ? code_in(*shared, spelling) : inferred.at(key_of(spelling));
        });
}

void settle_spellings(Map& map, const std::shared_ptr<const Legend>& legend) {
    recode(map, legend, std::bind_front(code_in, std::cref(*legend)));
}

}  // namespace gk
