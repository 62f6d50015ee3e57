#pragma once

#include "map/tileset.hpp"

namespace gk {

/// An arrangement of tiles on a sheet. Every layout is a table of the same 47 masks, or of some of them.
struct Layout {
    /// In a table, the plain lower terrain.
    static constexpr int plain = -1;

    std::string_view name;
    SetType type;
    int columns;
    /// Row by row.
    std::vector<int> table;
    /// Whether one transition follows the last with no plain tile between, and no new row.
    bool runs_on = false;
};

const std::vector<Layout>& layouts();

/// What one place on a sheet holds.
struct Slot {
    enum Role {
        /// The upper terrain of `transition`, shaped by `mask`.
        shaped,
        /// Its lower terrain alone.
        plain,
        /// Nothing: it only fills the last row.
        unused,
    };
    Role role = unused;
    Mask mask = Mask::none;
    int transition = 0;
    int variant = 0;
    /// An earlier slot of this variant shows the same, so editors are not told of this one.
    bool repeated = false;

    /// The terrain of a cell that shows it, from 0.
    int terrain() const { return transition + (role == shaped ? 1 : 0); }
    bool is_island() const { return role == shaped && mask == Mask::none; }
    /// The terrain at a side or corner.
    int terrain_toward(int direction) const { return transition + (role == shaped && has(mask, direction) ? 1 : 0); }
};

/// Transitions stacked top to bottom, lowest first, and all of that again for each variant.
std::vector<Slot> slots_of(const Layout& layout, int transitions, int variants);

}  // namespace gk
