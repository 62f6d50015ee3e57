#include <zlib.h>

#include "imageio/zlib_stream.hpp"

namespace gk {
namespace {

void aim(z_stream& stream, std::span<uint8_t> from, std::span<uint8_t> into) {
    stream.next_in = from.data();
    stream.avail_in = static_cast<uInt>(from.size());
    stream.next_out = into.data();
    stream.avail_out = static_cast<uInt>(into.size());
}

}  // namespace

struct Inflater::State : z_stream {};

Inflater::Inflater() : state_(std::make_unique<State>()) {
    if (inflateInit(state_.get()) != Z_OK) throw std::bad_alloc();
}

Inflater::~Inflater() {
    inflateEnd(state_.get());
}

Inflater::Status Inflater::inflate(std::span<uint8_t>& stored, std::span<uint8_t>& room) {
    aim(*state_, stored, room);
    const int result = ::inflate(state_.get(), Z_NO_FLUSH);
    stored = stored.last(state_->avail_in);
    room = room.last(state_->avail_out);
    if (result == Z_MEM_ERROR) throw std::bad_alloc();
    if (result == Z_STREAM_END) return Status::ended;
    if (result == Z_OK || result == Z_BUF_ERROR) return Status::going;
    const bool is_checksum = state_->msg != nullptr && std::string_view(state_->msg) == "incorrect data check";
    return is_checksum ? Status::bad_checksum : Status::invalid;
}

struct QuickDeflater::State : z_stream {};

QuickDeflater::QuickDeflater() = default;

QuickDeflater::~QuickDeflater() {
    if (state_) deflateEnd(state_.get());
}

size_t QuickDeflater::deflate_after_first(std::span<uint8_t> bytes, bool ends_stream, std::span<uint8_t> room) {
    if (!state_) {
        state_ = std::make_unique<State>();
        // A negative window size leaves out zlib's header and checksum.
        if (deflateInit2(state_.get(), Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
            throw std::bad_alloc();
    }
    deflateReset(state_.get());
    aim(*state_, bytes.subspan(1), room);
    deflate(state_.get(), ends_stream ? Z_FINISH : Z_SYNC_FLUSH);
    return state_->avail_in == 0 && state_->avail_out > 0 ? room.size() - state_->avail_out : 0;
}

}  // namespace gk
