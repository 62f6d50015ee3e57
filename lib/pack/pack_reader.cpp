#include "base/limits.hpp"
#include "base/text.hpp"
#include "level/nibbles.hpp"
#include "pack/pack_file.hpp"

namespace gk {
namespace {

constexpr uint64_t fixed_head_bytes = 8;
constexpr uint64_t trailer_bytes = 8;
constexpr uint64_t entry_bytes = 12;
constexpr uint64_t level_head_bytes = 9;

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

void check_magic(Input& input) {
    const std::string start = input.peek(fixed_head_bytes);
    if (start.empty()) fail(input.where(), "the file is empty; expected a level pack");
    if (!pack_magic.starts_with(start.substr(0, pack_magic.size())))
        fail(input.where(), "not a level pack; make one with 'lvlpack pack' or worldgen");
    if (input.size() < fixed_head_bytes + trailer_bytes)
        fail_damaged(input.where().byte(input.size()), "it is too short");
    const auto version = FieldReader(bytes_of(start).subspan(4), input.where()).number<uint16_t>();
    if (version != pack_version)
        fail(input.where().byte(4), "the pack is version {} but this release reads version {}; upgrade gridkiln",
             version, pack_version);
}

Legend parse_legend(FieldReader head) {
    head.seek(6);
    Legend legend{Game{head.number<uint8_t>()}, {}};
    head.expect(legend.game <= Game::terrain, "its game is unknown");
    for (int left = head.number<uint8_t>(); left > 0; --left) {
        const ByteView fixed = head.raw(4);
        const Kind kind{fixed[0], head.string(), head.string(), {fixed[1], fixed[2], fixed[3], 255}};
        head.expect(kind.code < max_kinds && (legend.kinds.empty() || legend.kinds.back().code < kind.code),
                    "its legend is out of order");
        head.expect(!kind.symbol.empty() && character_length(kind.symbol) == kind.symbol.size(),
                    "a symbol is not one character");
        legend.kinds.push_back(kind);
    }
    head.expect(!legend.kinds.empty() && head.left() == 0, "its legend has the wrong length");
    return legend;
}

void parse_details(FieldReader fields, LevelInfo& level) {
    level.name = fields.string();
    for (auto left = fields.number<uint32_t>(); left > 0; --left) {
        const std::string name = fields.string();
        level.properties.emplace(name, fields.string());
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
        level.objects.push_back({fields.string(), cells});
    }
    fields.expect(fields.left() == 0, "a level has bytes to spare");
}

}  // namespace

PackReader::PackReader(InputPtr input) : input_(std::move(input)) {
    check_magic(*input_);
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
    legend_ = parse_legend({head, file});
}

void PackReader::check_level(int index, const Location& where) const {
    const uint64_t end = entries_[index + 1].offset;
    uint32_t checksum = 0;
    for (uint64_t at = entries_[index].offset; at < end; at += 1 << 20)
        checksum = crc32(read_range(*input_, at, std::min(end, at + (1 << 20))), checksum);
    if (checksum != entries_[index].checksum) fail_damaged(where, "it has a bad checksum");
}

LazyLevel PackReader::level(int index) const {
    if (index >= count())
        fail(input_->where(), "there is no level {}; the pack has {}", index + 1, count_of(count(), "level"));
    LevelInfo info{"", {}, {}, {}, input_->where().part(fmt::format("level {}", index + 1))};
    check_level(index, info.where);
    const uint64_t cells_start = entries_[index].offset + level_head_bytes;
    const Bytes head = read_range(*input_, entries_[index].offset, cells_start);
    FieldReader fields(head, info.where);
    const auto width = fields.number<uint32_t>();
    info.size = limit::map.check(info.where, width, fields.number<uint32_t>());
    const int layers = fields.number<uint8_t>();
    fields.expect(layers > 0, "it has no layer");
    const uint64_t row_bytes = nibble_bytes(width);
    const uint64_t layer_bytes = row_bytes * info.size.height;
    const uint64_t cells_end = cells_start + layers * layer_bytes;
    parse_details({read_range(*input_, cells_end, entries_[index + 1].offset), info.where, cells_end}, info);

    uint32_t known_codes = 0;
    for (const Kind& kind : legend_.kinds) known_codes |= 1U << kind.code;
    return {info,
            [=, input = input_, where = info.where](int layer, Rect area) {
                const uint64_t from = cells_start + layer * layer_bytes + area.y * row_bytes;
                Grid rows({static_cast<int>(width), area.height});
                for (int y = 0; y < area.height; y += 256) {
                    const int count = std::min(256, area.height - y);
                    const Bytes packed = read_range(*input, from + y * row_bytes, from + (y + count) * row_bytes);
                    for (int i = 0; i < count; ++i)
                        unpack_nibbles(ByteView(packed).subspan(i * row_bytes), rows.row(y + i));
                }
                uint32_t used_codes = 0;
                for (const uint8_t code : rows.values()) used_codes |= 1U << code;
                if ((used_codes & ~known_codes) != 0) fail_damaged(where, "a cell's code is not in the legend");
                return area.width == rows.width() ? rows : rows.crop({area.x, 0, area.width, area.height});
            },
            layers};
}

std::vector<LazyLevel> PackReader::levels() const {
    std::vector<LazyLevel> all;
    all.reserve(count());
    for (int index = 0; index < count(); ++index) all.push_back(level(index));
    return all;
}

}  // namespace gk
