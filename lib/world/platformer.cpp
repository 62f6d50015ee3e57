#include "world/platformer.hpp"

#include "base/item_host.hpp"
#include "base/limits.hpp"
#include "search/quest_proof.hpp"
#include "world/platformer_pieces.hpp"

namespace gk {
namespace platformer {
namespace {

constexpr SizeLimit level_limit{4096, 1 << 18, "cells", "a generated platformer"};
constexpr int most_drafts = 12;

struct Piece {
    void (Sketch::*draw)();
    /// The pressure from which it is used.
    int from = 0;
    Role needs = Role::none;
};

constexpr std::array<Piece, 10> pieces{{
    {&Sketch::gaps},
    {&Sketch::terraces},
    {&Sketch::pillars},
    {&Sketch::pyramids},
    {&Sketch::high_route},
    {&Sketch::tower, 10},
    {&Sketch::islands, 20},
    {&Sketch::gaps, 45},
    {&Sketch::spike_beds, 10, Role::hazard},
    {&Sketch::cliff, 0, Role::ladder},
}};

bool is_sound(const Grid& cells, const std::shared_ptr<const Legend>& legend) {
    return std::ranges::all_of(std::array{platformer_margin, 0}, [&](int margin) {
        const quest::Course course({"", cells}, legend, margin);
        if (!course.faults.empty()) return false;
        const quest::Proof proof = quest::prove(course, INT64_MAX);
        return proof.route && proof.problems.empty();
    });
}

class LevelMaker {
public:
    LevelMaker(const Legend& legend, std::optional<Size> size)
        : legend_(std::make_shared<const Legend>(legend)),
          stride_(legend.movement.value().lowered(platformer_margin)),
          apron_(stride_.body.width + 2),
          size_(level_limit.check("--size",
                                  size.value_or(Size{160, std::max(14, 3 * stride_.high + stride_.body.height + 3)}))) {
        const Size least{4 * apron_, stride_.body.height + 3};
        if (size_.width < least.width || size_.height < least.height)
            fail("--size", "{} is too small for this hero; the smallest is {}", size_, least);
        cast_parts();
    }

    Grid make(Seed seed, int pressure) const {
        for (int draft = 0; draft < most_drafts; ++draft) {
            Grid level = draw(seed.derive(draft), pressure);
            for (uint8_t& cell : level.values()) cell = codes_[cell];
            if (is_sound(level, legend_)) return level;
        }
        fail("--size", "no level of {} could be proved for this movement; try a smaller one", size_);
    }

private:
    /// Finds a kind for each part, and gives the parts the roles that they then have.
    void cast_parts() {
        const Legend& own = *legend_;
        const auto is_second_solid = [&](const Kind& kind) {
            return kind.role == Role::solid && &kind != own.find(Role::solid);
        };
        const auto second = std::ranges::find_if(own.kinds, is_second_solid);
        codes_ = {own.code_for(Role::none),     own.code_for(Role::solid),  own.code_for(Role::solid),
                  own.code_for(Role::platform), own.code_for(Role::hazard), own.code_for(Role::ladder),
                  own.code_for(Role::collect),  own.code_for(Role::start),  own.code_for(Role::goal)};
        if (second != own.kinds.end()) codes_[block] = second->code;
        if (own.find(Role::platform) == nullptr) codes_[plank] = codes_[block];
        if (own.find(Role::goal) == nullptr && !own.movement.value().ends_right) codes_[finish] = codes_[coin];

        Legend parts{.movement = own.movement};
        parts.movement.value().ends_right = false;
        for (uint8_t part = 0; part < part_count; ++part)
            parts.kinds.push_back({.code = part, .role = own.by_code()[codes_[part]].role});
        parts.kinds[coin].role = Role::collect;
        parts.kinds[entrance].role = Role::start;
        parts.kinds[finish].role = Role::goal;
        parts_ = std::make_shared<const Legend>(std::move(parts));
    }

    /// The trial starts and ends on the left, with a coin to fetch from the right.
    bool can_cross(const Grid& stretch, int floor_before, int floor_after) const {
        Grid trial({stretch.width() + 2 * apron_, size_.height});
        trial.paste(stretch, {apron_, 0});
        trial.fill({0, floor_before, apron_, size_.height}, earth);
        trial.fill({trial.width() - apron_, floor_after, apron_, size_.height}, earth);
        trial[{0, floor_before - 1}] = finish;
        trial[{apron_ / 2, floor_before - 1}] = entrance;
        trial[{trial.width() - 1, floor_after - 1}] = coin;
        return is_sound(trial, parts_);
    }

    Grid draw(Seed seed, int pressure) const {
        Random random(seed);
        Grid level(size_);
        int x = 0;
        int floor = size_.height - (size_.height > 3 * stride_.high + 3 ? 3 : 2);
        floor = std::max(floor, stride_.body.height + 1);
        const auto pressure_here = [&] { return std::min(100, pressure + 25 * x / size_.width); };
        const auto add = [&](const auto& draw_on, int room_to_leave) {
            Sketch sketch(stride_, size_.height, floor, pressure_here(), random);
            draw_on(sketch);
            const Grid stretch = sketch.cells();
            if (x + stretch.width() > size_.width - room_to_leave || !can_cross(stretch, floor, sketch.floor()))
                return false;
            level.paste(stretch, {x, 0});
            x += stretch.width();
            floor = sketch.floor();
            return true;
        };
        const auto flat_until = [&](int end) {
            level.fill({x, floor, end - x, size_.height}, earth);
            x = std::max(x, end);
        };

        level[{apron_ - 1, floor - 1}] = entrance;
        flat_until(2 * apron_ + 2);
        const int ending = 2 * apron_ + 4 * stride_.body.width + 2;
        std::vector<Piece> deck;
        for (size_t misses = 0; misses < 3 * pieces.size() && x < size_.width - ending;) {
            if (deck.empty()) {
                deck.assign(pieces.begin(), pieces.end());
                random.shuffle(deck);
            }
            const Piece piece = deck.back();
            deck.pop_back();
            const auto challenge_and_rest = [&](Sketch& sketch) {
                (sketch.*piece.draw)();
                sketch.rest();
            };
            const bool is_due = pressure_here() >= piece.from && legend_->find(piece.needs) != nullptr;
            misses = is_due && add(challenge_and_rest, ending) ? 0 : misses + 1;
        }
        flat_until(size_.width - ending);
        add(std::mem_fn(&Sketch::finale), 1);
        flat_until(size_.width);
        level[{size_.width - apron_ + 1, floor - 1}] = finish;
        return level;
    }

    std::shared_ptr<const Legend> legend_;
    Stride stride_;
    /// The level ground at each end of a trial.
    int apron_;
    Size size_;
    /// By part.
    std::array<uint8_t, part_count> codes_{};
    std::shared_ptr<const Legend> parts_;
};

}  // namespace
}  // namespace platformer

std::vector<Level> make_platformer_levels(const PlatformerOptions& options, const Legend& legend, Host& host) {
    const platformer::LevelMaker maker(legend, options.size);
    std::vector<Level> levels(options.count);
    for_each_item(host, options.count, [&](int item, Host& /*item_host*/) {
        const int pressure = 15 * (options.difficulty - 1) + std::min(15, 2 * item);
        levels[item] = {fmt::format("level{}", item + 1), maker.make(options.seed.derive(item), pressure)};
    });
    return levels;
}

}  // namespace gk
