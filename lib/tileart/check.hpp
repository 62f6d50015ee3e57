#pragma once

#include "tileart/sheet.hpp"

namespace gk {

struct TileProblem {
    /// `missing`, `blank` or `seam`.
    std::string_view kind;
    std::optional<int> tile{};
    /// For a seam: the side of `tile`, and a legal neighbor there that it doesn't meet.
    std::string_view side{};
    std::optional<int> neighbor{};
    std::string message;
    /// It may be meant so, and is only worth a warning.
    bool is_doubtful = false;
};

/// Finds the missing and blank tiles of each terrain set, and the legal pairs that don't meet.
std::vector<TileProblem> check_tileset(const Tileset& tileset);

/// The same for a sheet that only its layout labels.
std::vector<TileProblem> check_sheet(Sheet sheet, std::string name);

}  // namespace gk
