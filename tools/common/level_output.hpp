#pragma once

// Levels into every format that holds them, for worldgen and lvlpack.

#include "autotile/level_map.hpp"
#include "base/losses.hpp"
#include "common/job.hpp"

namespace gk {

class LevelWriter {
public:
    /// With no `tiler`, maps get a flat-colored tileset, whose image is written beside them.
    LevelWriter(const Legend& legend, std::optional<Tiler> tiler, Job& job);

    /// Into one pack, or else one file each, numbered from 1 where the name has `%d`.
    void write_all(const std::vector<LazyLevel>& levels, const Target& target);
    /// A flat tileset's image is named after `beside`.
    void write_one(const LazyLevel& level, const Target& target, const std::string& beside);
    /// Names all that the files since the last call could not hold.
    void warn_of_losses(const Location& where);

private:
    void write_flat_tiles(const std::string& beside);

    Legend legend_;
    bool flat_;
    Tiler tiler_;
    Job& job_;
    std::set<std::string> images_written_;
    Losses losses_;
};

/// What a level holds beyond its cells. The settings that worldgen records don't count.
Losses beyond_cells(const LevelInfo& level);

/// Streams an image whose rows `rows(Rect)` makes on demand, as a plane of pixels in `shape`'s format.
void write_made_image(const Target& target, Shape shape, const std::function<void(Rect, std::span<uint8_t>)>& rows,
                      Job& job);

}  // namespace gk
