// The level pack, as gridkiln-lvp(5) lays it out.
#pragma once

#include "base/binary.hpp"
#include "tiled/tiled.hpp"

namespace gk {

inline constexpr std::string_view pack_magic = "GKLP";
inline constexpr int newest_pack_version = 2;
inline constexpr int max_pack_levels = 1'000'000;
/// Version 1 has no place for the names of layers, which an overworld needs. This has them, one to a line.
inline const std::string layer_names_property = "layers";

/// Whether version 1 holds its cells and its legend.
bool fits_version_1(const Map& map);

/// Writes front to back, with the index last, so that a pack can go down a pipe. The maps share a legend.
void write_pack(Output& output, std::span<const Map> maps, int version, const Referrer& refer, Host& host);

/// Reads and checks the legend and the index at once, each level only when it is asked for, and its cells on demand.
class PackReader {
public:
    /// `host` must outlive the maps, whose images are read when they are needed.
    PackReader(InputPtr input, Host& host);

    int version() const { return version_; }
    const Legend& legend() const { return *legend_; }
    int count() const { return static_cast<int>(entries_.size()) - 1; }
    /// `index` counts from 0.
    Map level(int index) const;

private:
    struct Entry {
        uint64_t offset;
        uint32_t checksum;
    };

    void check_level(int index, const Location& where) const;
    /// Each reads what follows a level's size, which `map` has, and returns where its details start.
    uint64_t read_nibbles(Map& map, uint64_t start) const;
    uint64_t read_layers(Map& map, uint64_t start) const;

    InputPtr input_;
    int version_;
    std::shared_ptr<const Legend> legend_;
    std::shared_ptr<TiledFiles> files_;
    std::vector<TilesetPtr> tilesets_;
    /// One more than there are levels: the last marks the end.
    std::vector<Entry> entries_;
};

}  // namespace gk
