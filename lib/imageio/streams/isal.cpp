#include <isa-l/igzip_lib.h>

#include "imageio/zlib_stream.hpp"

namespace gk {

struct Inflater::State : inflate_state {};

// Zeroing its tables would take as long as inflating a sprite.
Inflater::Inflater() : state_(new State) {
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_ZLIB;
}

Inflater::~Inflater() = default;

Inflater::Status Inflater::inflate(std::span<uint8_t>& stored, std::span<uint8_t>& room) {
    state_->next_in = stored.data();
    state_->avail_in = static_cast<uint32_t>(stored.size());
    state_->next_out = room.data();
    state_->avail_out = static_cast<uint32_t>(room.size());
    const int result = isal_inflate(state_.get());
    if (result == ISAL_INCORRECT_CHECKSUM) return Status::bad_checksum;
    if (result != ISAL_DECOMP_OK) return Status::invalid;
    stored = stored.last(state_->avail_in);
    room = room.last(state_->avail_out);
    return state_->block_state == ISAL_BLOCK_FINISH ? Status::ended : Status::going;
}

struct QuickDeflater::State {
    isal_zstream stream;
    std::array<uint8_t, ISAL_DEF_LVL1_DEFAULT> tables;
};

QuickDeflater::QuickDeflater() = default;
QuickDeflater::~QuickDeflater() = default;

size_t QuickDeflater::deflate_after_first(std::span<uint8_t> bytes, bool ends_stream, std::span<uint8_t> room) {
    if (!state_) state_ = std::make_unique<State>();
    isal_zstream& stream = state_->stream;
    isal_deflate_init(&stream);
    // Level 1 is the highest whose output is both quick and the same on every x86 CPU.
    stream.level = 1;
    stream.level_buf = state_->tables.data();
    stream.level_buf_size = static_cast<uint32_t>(state_->tables.size());
    // With no history, ISA-L hashes its stream's address, which differs from run to run.
    isal_deflate_set_dict(&stream, bytes.data(), 1);
    stream.next_in = bytes.data() + 1;
    stream.avail_in = static_cast<uint32_t>(bytes.size() - 1);
    stream.next_out = room.data();
    stream.avail_out = static_cast<uint32_t>(room.size());
    stream.end_of_stream = ends_stream ? 1 : 0;
    stream.flush = ends_stream ? NO_FLUSH : FULL_FLUSH;
    const bool fits = isal_deflate(&stream) == COMP_OK && stream.avail_in == 0 && stream.avail_out > 0;
    return fits ? room.size() - stream.avail_out : 0;
}

}  // namespace gk
