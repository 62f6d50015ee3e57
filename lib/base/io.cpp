#include "base/io.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

class MemoryInput : public Input {
public:
    MemoryInput(std::string name, Bytes bytes) : Input(std::move(name)), bytes_(std::move(bytes)) {}

    size_t read_at(uint64_t offset, std::span<uint8_t> into) override {
        if (offset >= bytes_.size()) return 0;
        const size_t count = std::min<size_t>(into.size(), bytes_.size() - offset);
        std::copy_n(&bytes_[offset], count, into.begin());
        return count;
    }
    uint64_t size() override { return bytes_.size(); }

private:
    Bytes bytes_;
};

}  // namespace

InputPtr memory_input(std::string name, Bytes bytes) {
    return std::make_shared<MemoryInput>(std::move(name), std::move(bytes));
}

std::string Input::peek(size_t count) {
    Bytes start(count);
    start.resize(read_at(0, start));
    return std::string(text_of(start));
}

std::string Input::peek_text(size_t count) {
    return std::string(trim(peek(count), " \t\r\n\xef\xbb\xbf"));
}

Bytes Input::read_all(uint64_t most_bytes) {
    // Probing past the limit, instead of asking for the size, ends an endless pipe too.
    std::array<uint8_t, 1> probe{};
    if (read_at(most_bytes, probe) > 0)
        fail(where(), "the file is past the limit of {} MiB for its kind", most_bytes >> 20);
    Bytes bytes(size());
    bytes.resize(read_at(0, bytes));
    return bytes;
}

std::string Input::read_text() {
    std::string text(text_of(read_all(limit::text_bytes)));
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    uint8_t unusual = 0;
    for (const uint8_t byte : bytes_of(text)) unusual |= byte | static_cast<uint8_t>(byte - 1);
    // Only a NUL or a byte past ASCII sets the top bit.
    if (unusual < 0x80) return text;
    for (size_t at = 0; at < text.size();) {
        const size_t length = text[at] == 0 ? 0 : character_length(std::string_view(text).substr(at));
        if (length == 0) fail(where().in_text(text, at), "this is not UTF-8 text; if it is text, save it as UTF-8");
        at += length;
    }
    return text;
}

}  // namespace gk
