#include "base/inflate.hpp"

#include <libdeflate.h>

namespace gk {

Inflated inflate_whole(ByteView stored, std::span<uint8_t> room, DeflateWrapper wrapper) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!state) throw std::bad_alloc();
    const auto decompress = wrapper == DeflateWrapper::zlib ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
    size_t length = 0;
    const libdeflate_result result =
        decompress(state.get(), stored.data(), stored.size(), room.data(), room.size(), &length);
    if (result == LIBDEFLATE_SUCCESS) return {Inflated::whole, length};
    return {result == LIBDEFLATE_INSUFFICIENT_SPACE ? Inflated::too_long : Inflated::damaged, 0};
}

}  // namespace gk
