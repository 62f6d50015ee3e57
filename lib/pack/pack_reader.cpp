#include "autotile/overworld_rules.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "grids/legend_file.hpp"
#include "level/nibbles.hpp"
#include "map/footprint.hpp"
#include "pack/pack_file.hpp"
#include "pack/tree.hpp"
#include "runtime/gridkiln_lvp.h"
#include "tiled/parts.hpp"

namespace gk {
namespace {

constexpr uint64_t fixed_head_bytes = 8;
constexpr uint64_t trailer_bytes = 8;
constexpr uint64_t entry_bytes = 12;
constexpr uint64_t size_bytes = 8;

[[noreturn]] void fail_damaged(const Location& where, std::string_view fault) {
    fail(where, "the pack is damaged or cut off: {}; build it again", fault);
}

Bytes read_range(Input& input, uint64_t from, uint64_t to) {
    if (from > to || to - from > limit::file_bytes)
        fail_damaged(input.where().byte(from), "a record has an impossible length");
    Bytes bytes(to - from);
    if (input.read_at(from, bytes) < bytes.size()) fail_damaged(input.where().byte(from), "a record runs past the end");
    return bytes;
}

int version_of(Input& input) {
    const std::string start = input.peek(fixed_head_bytes);
    if (start.empty()) fail(input.where(), "the file is empty; expected a level pack");
    if (!pack_magic.starts_with(start.substr(0, pack_magic.size())))
        fail(input.where(), "not a level pack; make one with 'lvlpack pack' or worldgen");
    if (input.size() < fixed_head_bytes + trailer_bytes)
        fail_damaged(input.where().byte(input.size()), "it is too short");
    const auto version = FieldReader(bytes_of(start).subspan(4), input.where()).number<uint16_t>();
    if (version < 1 || version > newest_pack_version)
        fail(input.where().byte(4), "the pack is version {} but this release reads up to version {}; upgrade gridkiln",
             version, newest_pack_version);
    return version;
}

Legend parse_kinds(FieldReader& head, int version) {
    head.seek(6);
    Legend legend{Game{head.number<uint8_t>()}, {}};
    head.expect(legend.game <= Game::terrain, "its game is unknown");
    const int count = head.number<uint8_t>();
    for (int left = count == 0 && version > 1 ? max_kinds : count; left > 0; --left) {
        const ByteView fixed = head.raw(4);
        const Kind kind{fixed[0], head.string(), head.string(), {fixed[1], fixed[2], fixed[3], 255}};
        head.expect(
            (kind.code < nibble_kinds || version > 1) && (legend.kinds.empty() || legend.kinds.back().code < kind.code),
            "its legend is out of order");
        head.expect(!kind.symbol.empty() && character_length(kind.symbol) == kind.symbol.size(),
                    "a symbol is not one character");
        legend.kinds.push_back(kind);
    }
    head.expect(!legend.kinds.empty(), "its legend is empty");
    return legend;
}

/// In version 2 these only repeat a part of the description.
void name_layers(Map& level) {
    const std::string text = property(level.properties, layer_names_property);
    const std::vector<std::string_view> names = split(text, '\n');
    if (text.empty() || names.size() != level.layers.size()) return;
    remove_property(level.properties, layer_names_property);
    for (size_t i = 0; i < names.size(); ++i) {
        level.layers[i].name = names[i];
        level.layers[i].look.visible = names[i] != collision_layer;
    }
}

void parse_details(FieldReader fields, int version, Map& level) {
    std::map<std::string, std::string> properties;
    std::vector<Footprint> footprints;
    level.name = fields.string();
    for (auto left = fields.number<uint32_t>(); left > 0; --left) {
        const std::string name = fields.string();
        properties.emplace(name, fields.string());
    }
    for (auto left = fields.number<uint32_t>(); left > 0; --left) {
        const auto field = [&] {
            const auto value = fields.number<uint32_t>();
            fields.expect(value <= limit::map.side, "an object lies outside its level");
            return static_cast<int>(value);
        };
        const Rect cells{field(), field(), field(), field()};
        fields.expect(!cells.empty() && intersect(cells, whole(level.size)) == cells,
                      "an object lies outside its level");
        footprints.push_back({fields.string(), cells});
    }
    fields.expect(fields.left() == 0, "a level has bytes to spare");
    if (version > 1) return;
    for (const auto& [name, text] : properties) level.properties.push_back({name, text});
    if (is_overworld(level)) name_layers(level);
    add_footprints(level, footprints);
}

/// Calls `visit(int y, ByteView row)` for the rows of `area`, counting from 0.
template <class Visit>
void for_each_stored_row(Input& input, uint64_t first_row, uint64_t row_bytes, int rows, const Visit& visit) {
    constexpr int step = 256;
    for (int y = 0; y < rows; y += step) {
        const int count = std::min(step, rows - y);
        const Bytes packed = read_range(input, first_row + y * row_bytes, first_row + (y + count) * row_bytes);
        for (int i = 0; i < count; ++i) visit(y + i, ByteView(packed).subspan(i * row_bytes));
    }
}

/// The cells of a version 2 layer, each as the one of `values` that it has the index of.
template <class T>
Cells<T> indexed_cells(const InputPtr& input, uint64_t level_start, const gk_lvp_layer_& layer, std::vector<T> values,
                       const Location& where) {
    const Rect area{static_cast<int>(layer.x), static_cast<int>(layer.y), static_cast<int>(layer.width),
                    static_cast<int>(layer.height)};
    return {area, [=, values = std::make_shared<const std::vector<T>>(std::move(values))](Rect part) {
                Plane<T> cells(part.size());
                const uint64_t first_row = level_start + layer.offset + layer.entries * GK_LVP_ENTRY_BYTES_ +
                                           (part.y - area.y) * layer.row_bytes;
                for_each_stored_row(*input, first_row, layer.row_bytes, part.height, [&](int y, ByteView row) {
                    for (int x = 0; x < part.width; ++x) {
                        const uint64_t index = gk_lvp_index_(row.data(), layer.bits, part.x - area.x + x);
                        if (index >= values->size()) fail_damaged(where, "a cell has no entry");
                        cells[{x, y}] = (*values)[index];
                    }
                });
                return cells;
            }};
}

/// `codes` over `area`, with `blank` where they don't reach.
Cells<uint8_t> padded(const Cells<uint8_t>& codes, Rect area, uint8_t blank) {
    if (codes.area() == area) return codes;
    return {area, [=](Rect part) {
                Grid grid(part.size(), blank);
                const Rect known = intersect(part, codes.area());
                if (!known.empty()) grid.paste(codes.in(known), known.origin() - part.origin());
                return grid;
            }};
}

void parse_packed(const JsonValue& root, Map& map) {
    const auto numbers = [&](const char* key, size_t count, int most) {
        std::vector<int> all;
        for (const JsonValue& item : root["packed"][key].items()) all.push_back(item.integer(-most, most));
        if (all.size() != count) fail_damaged(map.where, "a place has the wrong length");
        return all;
    };
    const auto has = [&](const char* key) { return root.find("packed") && root["packed"].find(key); };
    map.coarse = has("coarse");
    if (has("place")) {
        const std::vector<int> place = numbers("place", 2, 1 << 26);
        map.place = {place[0], place[1]};
    }
    if (!map.infinite) return;
    const std::vector<int> first = numbers("first", 2, limit::map.side);
    const std::vector<int> filled = numbers("filled", 4, limit::map.side + 2 * chunk_side);
    map.infinite->first_cell = {first[0], first[1]};
    map.infinite->filled = {filled[0], filled[1], std::max(1, filled[2]), std::max(1, filled[3])};
}

}  // namespace

PackReader::PackReader(InputPtr input, Host& host)
    : input_(std::move(input)), version_(version_of(*input_)), files_(std::make_shared<TiledFiles>(host, false)) {
    const Location file = input_->where();
    const uint64_t end = input_->size() - trailer_bytes;
    const auto count = FieldReader(read_range(*input_, end, end + 4), file).number<uint32_t>();
    if (count == 0 || count > max_pack_levels || count * entry_bytes > end)
        fail_damaged(file.byte(end), "its index is missing");
    const uint64_t index_start = end - count * entry_bytes;
    const Bytes index = read_range(*input_, index_start, end + trailer_bytes);
    FieldReader fields(index, file, index_start);
    for (uint32_t i = 0; i < count; ++i) entries_.push_back({fields.number<uint64_t>(), fields.number<uint32_t>()});
    entries_.push_back({index_start, 0});
    if (!std::ranges::is_sorted(entries_, {}, &Entry::offset))
        fail_damaged(file.byte(index_start), "its index is out of order");
    const Bytes head = read_range(*input_, 0, entries_[0].offset);
    fields.raw(4);
    if (fields.number<uint32_t>() != crc32(ByteView(index).first(index.size() - 4), crc32(head)))
        fail_damaged(file.byte(end + 4), "its legend or index has a bad checksum");
    FieldReader parts(head, file);
    legend_ = std::make_shared<const Legend>(parse_kinds(parts, version_));
    if (version_ > 1)
        for (const JsonValue& tileset : decode_tree(parts, file.part("tilesets")).items())
            tilesets_.push_back(files_->tileset(TiledNode::of(tileset, input_->name())));
    if (version_ > 1 && parts.left() > 0) {
        Legend rules = parse_legend(decode_tree(parts, file.part("rules")));
        parts.expect(
            rules.describes_game() && std::ranges::equal(rules.kinds, legend_->kinds, {}, &Kind::code, &Kind::code),
            "its rules don't fit its legend");
        legend_ = std::make_shared<const Legend>(std::move(rules));
    }
    parts.expect(parts.left() == 0, "its legend has the wrong length");
}

void PackReader::check_level(int index, const Location& where) const {
    const uint64_t end = entries_[index + 1].offset;
    uint32_t checksum = 0;
    for (uint64_t at = entries_[index].offset; at < end; at += 1 << 20)
        checksum = crc32(read_range(*input_, at, std::min(end, at + (1 << 20))), checksum);
    if (checksum != entries_[index].checksum) fail_damaged(where, "it has a bad checksum");
}

uint64_t PackReader::read_nibbles(Map& map, uint64_t start) const {
    const int layers = read_range(*input_, start + size_bytes, start + size_bytes + 1)[0];
    if (layers == 0) fail_damaged(map.where, "it has no layer");
    uint32_t known_codes = 0;
    for (const Kind& kind : legend_->kinds) known_codes |= 1U << kind.code;
    const uint64_t row_bytes = nibble_bytes(map.size.width);
    uint64_t at = start + size_bytes + 1;
    for (int layer = 0; layer < layers; ++layer, at += row_bytes * map.size.height)
        add_layer(map, {whole(map.size), [=, input = input_, where = map.where, width = map.size.width](Rect area) {
                            Grid rows({width, area.height});
                            for_each_stored_row(*input, at + area.y * row_bytes, row_bytes, area.height,
                                                [&](int y, ByteView row) { unpack_nibbles(row, rows.row(y)); });
                            uint32_t used_codes = 0;
                            for (const uint8_t code : rows.values()) used_codes |= 1U << code;
                            if ((used_codes & ~known_codes) != 0)
                                fail_damaged(where, "a cell's code is not in the legend");
                            return area.width == width ? rows : rows.crop({area.x, 0, area.width, area.height});
                        }});
    return at;
}

uint64_t PackReader::read_layers(Map& map, uint64_t start) const {
    const Location where = map.where;
    const uint64_t table_start = start + size_bytes + 2;
    const auto count = FieldReader(read_range(*input_, start + size_bytes, table_start), where).number<uint16_t>();
    const Bytes table = read_range(*input_, table_start, table_start + uint64_t{count} * GK_LVP_LAYER_BYTES_);
    std::vector<Layer> stored(count);
    if (count == 0) fail_damaged(where, "it has no layer");
    const uint64_t trees_end = gk_lvp_read_layer_(table.data()).offset;
    uint64_t offset = trees_end;
    for (size_t i = 0; i < count; ++i) {
        const gk_lvp_layer_ layer = gk_lvp_read_layer_(&table[i * GK_LVP_LAYER_BYTES_]);
        const bool fits = std::max({std::abs(layer.x), std::abs(layer.y)}) <= 2 * int64_t{limit::map.side} &&
                          std::max(layer.width, layer.height) <= limit::map.side;
        if (!fits || layer.offset != offset || offset > input_->size() || layer.bytes > input_->size() - offset)
            fail_damaged(where, "a layer is out of place");
        offset += layer.bytes;
        const Bytes entries =
            read_range(*input_, start + layer.offset, start + layer.offset + layer.entries * GK_LVP_ENTRY_BYTES_);
        Bytes codes;
        std::vector<Gid> tiles;
        for (FieldReader fields(entries, where); fields.left() > 0;) {
            codes.push_back(fields.number<uint8_t>());
            fields.expect(legend_->find(codes.back()) != nullptr, "a cell's code is not in the legend");
            tiles.push_back(fields.number<Gid>());
        }
        stored[i].codes = indexed_cells(input_, start, layer, std::move(codes), where);
        stored[i].tiles = indexed_cells(input_, start, layer, std::move(tiles), where);
    }

    const Bytes trees = read_range(*input_, table_start + table.size(), start + trees_end);
    FieldReader fields(trees, where);
    // The first says only what follows from the second.
    decode_tree(fields, where);
    const JsonValue root = decode_tree(fields, where);
    fields.expect(fields.left() == 0, "a description has bytes to spare");
    const bool has_tiles = root.find("tilesets").has_value();
    const auto tileset = [&](const TiledNode& node) {
        return tilesets_[node.integer("tileset", 0, static_cast<int>(tilesets_.size()) - 1)];
    };
    const bool is_infinite = root.find("infinite").has_value();
    const Size size = map.size;
    int next = 0;
    const auto cells = [&](const TiledNode& node, Layer& layer) {
        fields.expect(next < count && node.integer("cells", 0, count) == next, "its layers are out of order");
        layer.codes = padded(stored[next].codes, whole(size), legend_->kinds[0].code);
        const int most = limit::map.side;
        const Rect area{node.integer("x", -most, most, 0), node.integer("y", -most, most, 0),
                        node.integer("width", 1, most, size.width), node.integer("height", 1, most, size.height)};
        if (has_tiles)
            layer.tiles = is_infinite ? stored[next].tiles
                                      : Cells<Gid>(area, std::bind_front(&Cells<Gid>::in, stored[next].tiles));
        layer.compression = node.find("compression");
        ++next;
    };
    map = parse_map(TiledNode::of(root, input_->name()), {*files_, tileset, cells});
    fields.expect(std::max(next, 1) == count && (map.infinite || map.size == size),
                  "its description doesn't fit its cells");
    map.size = size;
    map.where = where;
    map.has_tiles = has_tiles;
    parse_packed(root, map);
    return start + offset;
}

Map PackReader::level(int index) const {
    if (index >= count())
        fail(input_->where(), "there is no level {}; the pack has {}", index + 1, count_of(count(), "level"));
    Map map{.size = {}, .where = input_->where().part(fmt::format("level {}", index + 1))};
    check_level(index, map.where);
    const uint64_t start = entries_[index].offset;
    const Bytes head = read_range(*input_, start, start + size_bytes);
    FieldReader fields(head, map.where);
    const auto width = fields.number<uint32_t>();
    map.size = limit::map.check(map.where, width, fields.number<uint32_t>());
    const uint64_t details = version_ == 1 ? read_nibbles(map, start) : read_layers(map, start);
    parse_details({read_range(*input_, details, entries_[index + 1].offset), map.where, details}, version_, map);
    map.legend = legend_;
    return map;
}

}  // namespace gk
