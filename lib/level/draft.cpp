#include "level/draft.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

std::string describe(const Spelling& spelling) {
    if (!spelling.description.empty()) return spelling.description;
    return spelling.number ? fmt::format("code {}", *spelling.number) : fmt::format("'{}'", spelling.symbol);
}

std::optional<int> own_code(const Spelling& spelling) {
    if (spelling.number) return *spelling.number < max_kinds ? spelling.number : std::nullopt;
    return parse_number<int>(spelling.symbol);
}

/// Spellings with the same key are the same kind.
std::string key_of(const Spelling& spelling) {
    if (const auto code = own_code(spelling)) return fmt::format("code {:02}", *code);
    return spelling.number ? fmt::format("tile {:010}", *spelling.number) : "symbol " + spelling.symbol;
}

[[noreturn]] void fail_too_many(const std::vector<DraftLevel>& drafts,
                                const std::map<std::string, Spelling>& distinct) {
    std::map<std::string, int64_t> uses;
    for (const DraftLevel& draft : drafts) {
        std::array<int64_t, 256> counts{};
        for (const Grid& layer : draft.level.layers)
            for (const uint8_t cell : layer.values()) ++counts[cell];
        for (size_t i = 0; i < draft.spellings.size(); ++i) uses[key_of(draft.spellings[i])] += counts[i];
    }
    std::vector<std::pair<std::string, int64_t>> ranked(uses.begin(), uses.end());
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.second; });
    ranked.resize(std::clamp<size_t>(ranked.size() - max_kinds, 3, 8));
    std::vector<std::string> rarest;
    rarest.reserve(ranked.size());
    for (const auto& [key, count] : ranked)
        rarest.push_back(fmt::format("{} ({}, first at {})", describe(distinct.at(key)), count_of(count, "cell"),
                                     distinct.at(key).first_use.text()));
    fail(distinct.at(ranked[0].first).first_use, "there are {} kinds of cell but a pack holds {}; the rarest are {}",
         distinct.size(), max_kinds, join(rarest));
}

Legend infer_legend(const std::vector<DraftLevel>& drafts, std::map<std::string, uint8_t>& codes) {
    std::map<std::string, Spelling> distinct;
    for (const DraftLevel& draft : drafts)
        for (const Spelling& spelling : draft.spellings) distinct.try_emplace(key_of(spelling), spelling);
    if (distinct.size() > max_kinds) fail_too_many(drafts, distinct);
    // The keys of fixed codes sort first, so they are taken before any free code is given out.
    Legend legend;
    for (const auto& [key, spelling] : distinct) {
        int code = own_code(spelling).value_or(0);
        while (legend.find(code) != nullptr) ++code;
        Kind kind = plain_kind(code);
        if (!spelling.number) kind.symbol = spelling.symbol;
        while (spelling.number && (distinct.contains("symbol " + kind.symbol) || legend.find(kind.symbol) != nullptr))
            ++kind.symbol[0];
        legend.kinds.push_back(kind);
        codes[key] = kind.code;
    }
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

}  // namespace

const Kind* kind_spelled(const Legend& legend, std::string_view symbol) {
    const Kind* kind = legend.find(symbol);
    return kind == nullptr && legend.game == Game::terrain ? legend.find(lowercase(symbol)) : kind;
}

uint8_t DraftLevel::add(Spelling spelling) {
    if (spellings.size() == 255)
        fail(spelling.first_use, "{} is the 256th kind of cell but a pack holds {}; use fewer", describe(spelling),
             max_kinds);
    spellings.push_back(std::move(spelling));
    return static_cast<uint8_t>(spellings.size() - 1);
}

void DraftLevel::note_tile_ids(bool has_empty_cells, bool has_tile_0) {
    losses.add_if(has_empty_cells && has_tile_0, "where tile 0 is (empty cells and tile 0 both become code 0)");
    const auto is_renumbered = [](const Spelling& spelling) { return spelling.number >= max_kinds; };
    losses.add_if(std::ranges::any_of(spellings, is_renumbered), "tile ids past 15 (they take the free codes)");
}

void DraftLevel::warn_of_losses(Host& host) const {
    losses.warn(host, level.where, "a level holds codes, the classes of objects, and its own properties as text");
}

LevelSet resolve_levels(std::vector<DraftLevel> drafts, std::optional<Legend> legend) {
    const auto agrees = [&](const DraftLevel& draft) { return draft.legend == drafts[0].legend; };
    if (!legend && std::ranges::all_of(drafts, agrees)) legend = drafts.at(0).legend;
    std::map<std::string, uint8_t> inferred;
    LevelSet set{legend ? *legend : infer_legend(drafts, inferred), {}};
    set.levels.reserve(drafts.size());
    for (DraftLevel& draft : drafts) {
        std::array<uint8_t, 256> codes{};
        for (size_t i = 0; i < draft.spellings.size(); ++i)
            codes[i] = legend ? code_in(*legend, draft.spellings[i]) : inferred.at(key_of(draft.spellings[i]));
        for (Grid& layer : draft.level.layers)
            for (uint8_t& cell : layer.values()) cell = codes[cell];
        set.levels.push_back(std::move(draft.level));
        draft.spellings = std::vector<Spelling>();
    }
    return set;
}

}  // namespace gk
