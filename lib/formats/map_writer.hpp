// Maps into every format that holds them, with a warning for what it doesn't hold.
#pragma once

#include "autotile/game_tiler.hpp"
#include "formats/map_formats.hpp"

namespace gk {

struct WritingOptions {
    /// What symbols and tile ids mean, in place of what the maps say.
    std::optional<Legend> legend{};
    /// Gives tiles to a map that has only codes. Without it they are flat colors, in an image beside the map.
    Dresser dress{};
    bool embed = false;
    /// Without it, the oldest that holds the cells.
    std::optional<int> pack_version{};
    /// Whether a format of one layer takes the first of several. Otherwise it refuses them.
    bool takes_first_layer = false;
    /// What `%d` becomes for the first map.
    int first_number = 1;
};

class MapWriter {
public:
    MapWriter(WritingOptions options, WritingHost& host) : options_(std::move(options)), host_(host) {}

    /// Into each target: one file for them all, or else one each, numbered where the name has `%d`.
    void write_all(std::vector<Map> maps, std::span<const Target> targets);
    /// An image that has no file is named after `beside`.
    void write_one(Map map, const Target& target, const std::string& beside);
    /// Names all that the files since the last call could not hold.
    void warn_of_losses(const Location& where);

    // What the formats ask of it.
    const WritingOptions& options() const { return options_; }
    WritingHost& host() const { return host_; }
    int pack_version(std::span<const Map> maps) const;
    Referrer referrer(const Target& target, const Output& output);

private:
    void write_target(std::vector<Map> maps, const Target& target);
    void prepare_levels(std::vector<Map>& maps);
    void prepare_tiles(Map& map, const MapFormat& format);
    void prepare_cells(Map& map, const Target& target);
    std::string house(const PicturePtr& picture, const std::string& beside, const std::string& prefix);

    WritingOptions options_;
    WritingHost& host_;
    std::optional<std::pair<Legend, Dresser>> flat_;
    std::string beside_;
    /// The images that were given files, by the stem of their names.
    std::map<std::string, std::vector<PicturePtr>> housed_;
    Losses losses_;
};

/// Warns of all that a map loses where only its codes, its footprints and the text of its properties are kept.
void warn_of_reduction(const Map& map, Host& host, std::string_view holder = "a level");

}  // namespace gk
