#include "level/nibbles.hpp"
#include "pack/pack_file.hpp"

namespace gk {

PackWriter::PackWriter(Output& output, const Legend& legend) : output_(output) {
    FieldWriter head;
    head.raw(bytes_of(pack_magic));
    head.number(pack_version, 2);
    head.number(legend.game, 1);
    head.number(legend.kinds.size(), 1);
    for (const Kind& kind : legend.kinds) {
        head.raw(std::array{kind.code, kind.color.r, kind.color.g, kind.color.b});
        head.string(kind.symbol);
        head.string(kind.name);
    }
    output_.write(head.bytes());
    offset_ = head.size();
    head_checksum_ = crc32(head.bytes());
}

void PackWriter::add(const LazyLevel& level, Host& host) {
    if (++count_ > max_pack_levels) fail(level.where, "past the limit of {} levels in a pack", max_pack_levels);
    index_.number(offset_, 8);
    uint32_t checksum = 0;
    const auto write = [&](ByteView bytes) {
        output_.write(bytes);
        offset_ += bytes.size();
        checksum = crc32(bytes, checksum);
    };
    FieldWriter start;
    start.number(level.size.width, 4);
    start.number(level.size.height, 4);
    start.number(level.layers, 1);
    write(start.bytes());
    for (int layer = 0; layer < level.layers; ++layer)
        stream_cells(
            level.size,
            [&](Rect strip, Bytes& packed) {
                const Grid cells = level.cells(layer, strip);
                packed.reserve(nibble_bytes(strip.width) * strip.height);
                for (int y = 0; y < strip.height; ++y) pack_nibbles(cells.row(y), packed);
            },
            write, host);
    FieldWriter rest;
    rest.string(level.name);
    rest.number(level.properties.size(), 4);
    for (const auto& [name, value] : level.properties) {
        rest.string(name);
        rest.string(value);
    }
    rest.number(level.objects.size(), 4);
    for (const Object& object : level.objects) {
        for (const int field : {object.cells.x, object.cells.y, object.cells.width, object.cells.height})
            rest.number(field, 4);
        rest.string(object.kind);
    }
    write(rest.bytes());
    index_.number(checksum, 4);
}

void PackWriter::finish() {
    index_.number(count_, 4);
    index_.number(crc32(index_.bytes(), head_checksum_), 4);
    output_.write(index_.bytes());
}

}  // namespace gk
