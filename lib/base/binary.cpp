#include "base/binary.hpp"

#include <libdeflate.h>

#include "base/text.hpp"

namespace gk {

uint32_t crc32(ByteView bytes, uint32_t before) {
    // Given no buffer, libdeflate starts anew.
    return bytes.empty() ? before : libdeflate_crc32(before, bytes.data(), bytes.size());
}

ByteView FieldReader::raw(uint64_t count) {
    expect(count <= left(), "a record runs past its end");
    at_ += count;
    return bytes_.subspan(at_ - count, count);
}

std::string FieldReader::string() {
    const size_t length = text_of(bytes_.subspan(at_)).find('\0');
    expect(length != std::string_view::npos, "a name has no end");
    return std::string(text_of(raw(length + 1).first(length)));
}

void FieldReader::seek(uint64_t offset) {
    expect(offset <= bytes_.size(), "an offset points past the end");
    at_ = offset;
}

void FieldReader::expect(bool sound, std::string_view fault) const {
    if (!sound) fail(file_.byte(base_ + at_), "the file is damaged: {}; build it again", fault);
}

}  // namespace gk
