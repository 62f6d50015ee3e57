#include "pack/layer_writer.hpp"

#include <bit>
#include <mutex>
#include <set>

#include "runtime/gridkiln_lvp.h"

namespace gk {
namespace {

/// Remembers what was worked out for the pairs seen lately, since most of a map is a few tiles.
class RecentPairs {
public:
    template <class Find>
    uint64_t operator()(uint64_t pair, const Find& find) {
        auto& [known, result] = slots_[pair * 0x9e3779b97f4a7c15 >> 54];
        if (std::exchange(known, pair + 1) != pair + 1) result = find();
        return result;
    }

private:
    std::array<std::pair<uint64_t, uint64_t>, 1024> slots_{};
};

}  // namespace

LayerWriter::LayerWriter(const Map& map, const Layer& layer, Host& host)
    : layer_(layer), area_(map.has_tiles || layer.codes.empty() ? layer.tiles.area() : whole(map.size)) {
    // With roles, a layer's codes tell of the other layers' tiles too.
    if (map.has_roles()) area_ = unite(area_, whole(map.size));
    known_codes_.fill(map.legend->kinds[0].code);
    for (const Kind& kind : map.legend->kinds) {
        known_codes_[kind.code] = kind.code;
        if (!map.has_tiles) pairs_.push_back(kind.code);
    }
    if (!map.has_tiles) return;
    std::mutex mutex;
    std::set<Pair> all;
    Rect filled;
    const auto gather = [&](Rect strip, Bytes& /*encoded*/) {
        const Plane<Pair> pairs = pairs_in(strip);
        std::set<Pair> seen;
        RecentPairs recent;
        Rect box;
        for_each_point(pairs.bounds(), [&](Point p) {
            recent(pairs[p], [&] { return *seen.insert(pairs[p]).first; });
            if (pairs[p] != map.legend->kinds[0].code && !box.contains(strip.origin() + p))
                box = unite(box, rect_at(strip.origin() + p, {1, 1}));
        });
        const std::lock_guard lock(mutex);
        all.merge(seen);
        filled = unite(filled, box);
    };
    stream_cells(
        area_, gather, [](ByteView /*encoded*/) {}, host);
    area_ = filled;
    if (!filled.empty()) pairs_.assign(all.begin(), all.end());
}

Plane<LayerWriter::Pair> LayerWriter::pairs_in(Rect strip) const {
    const Grid codes = layer_.codes.in(strip);
    const Plane<Gid> tiles = layer_.tiles.in(strip);
    return make_plane(strip.size(), [&](Point p) { return Pair{tiles[p]} << 8 | known_codes_[codes[p]]; });
}

int LayerWriter::bits() const {
    return static_cast<int>(std::bit_width(std::max<size_t>(pairs_.size(), 16) - 1));
}

uint64_t LayerWriter::bytes() const {
    return pairs_.size() * GK_LVP_ENTRY_BYTES_ + uint64_t{1} * ceil_div(area_.width * bits(), 8) * area_.height;
}

void LayerWriter::describe(FieldWriter& table, uint64_t offset) const {
    for (const int field : {area_.x, area_.y, area_.width, area_.height}) table.number(field, 4);
    table.number(pairs_.size(), 4);
    table.number(offset, 8);
}

void LayerWriter::write(const std::function<void(ByteView)>& write, Host& host) const {
    FieldWriter entries;
    for (const Pair pair : pairs_) entries.number(pair, GK_LVP_ENTRY_BYTES_);
    write(entries.bytes());
    const auto encode = [&, width = bits()](Rect strip, Bytes& packed) {
        const Plane<Pair> pairs = pairs_in(strip);
        RecentPairs recent;
        for (int y = 0; y < strip.height; ++y) {
            uint64_t pending = 0;
            int count = 0;
            for (const Pair pair : pairs.row(y)) {
                pending |= recent(pair, [&] { return std::ranges::lower_bound(pairs_, pair) - pairs_.begin(); })
                           << count;
                for (count += width; count >= 8; count -= 8, pending >>= 8)
                    packed.push_back(static_cast<uint8_t>(pending));
            }
            if (count > 0) packed.push_back(static_cast<uint8_t>(pending));
        }
    };
    stream_cells(area_, encode, write, host);
}

}  // namespace gk
