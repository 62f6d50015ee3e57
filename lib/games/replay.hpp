#pragma once

// A game as text, laid out as gridkiln-replay(5) says.

#include "games/game.hpp"
#include "level/level.hpp"

namespace gk {

inline constexpr int replay_version = 1;
/// A change to any game's rules raises this, and keeps the older rules for older replays.
inline constexpr int rules_version = 4;
/// From this version, the shapes within tiles stop a walker, and a start is also found by its name.
inline constexpr int first_tile_shape_rules = 3;
/// Up to this version, a walker starts out with turning controls.
inline constexpr int last_turning_rules = 3;
inline constexpr int max_ticks = 24 * 60 * 60 * ticks_per_second;
inline constexpr int max_enemies = 100'000;
inline constexpr int max_margin = 90;
inline constexpr int max_window_side = 8192;

/// The version that last changed a mode's rules. Version 2 changed what can be walked on, with version 3 a walker obeys
/// the shapes of tiles, and with version 4 the arrows move a walker in their own direction.
constexpr int rules_of(Mode mode) {
    if (mode == Mode::walk) return 4;
    return mode == Mode::arena ? 2 : 1;
}

/// All that decides a game beside its input.
struct Setup {
    Mode mode = Mode::view;
    /// The name of the first level played, how many are played, and a checksum of their cells.
    std::string level{};
    std::optional<int> levels{};
    std::optional<uint32_t> checksum{};
    std::optional<std::string> seed{};
    bool guards = true;
    std::optional<int> enemies{};
    /// Only the viewer's input depends on it.
    std::optional<Size> window{};
    /// The oldest rules under which it plays as it did.
    int rules = 1;
    /// By how many percent a platformer's speed and jump are lowered.
    int margin = 0;

    bool operator==(const Setup&) const = default;
};

struct Hold {
    Controls controls;
    int ticks = 0;
    bool operator==(const Hold&) const = default;
};

struct Replay {
    Setup setup;
    std::vector<Hold> input{};

    bool operator==(const Replay&) const = default;
    void add(const Controls& controls, int ticks = 1);
    int ticks() const;
};

/// Gives a replay's input tick by tick.
class ReplayCursor {
public:
    explicit ReplayCursor(std::vector<Hold> input) : input_(std::move(input)) {}
    bool ended() const { return hold_ == input_.size(); }
    /// Nothing is pressed after the end.
    Controls next();

private:
    std::vector<Hold> input_;
    size_t hold_ = 0;
    int used_ = 0;
};

/// Of the grid's size and cells, continued from `before`.
uint32_t checksum_of(const Grid& grid, uint32_t before = 0);

/// For a game on exactly these levels.
Setup setup_for(Mode mode, std::span<const Level> levels);

std::string replay_text(const Replay& replay);
Replay read_replay(Input& input);

}  // namespace gk
