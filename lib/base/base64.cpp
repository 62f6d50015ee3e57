#include "base/base64.hpp"

#include <cstring>

namespace gk {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The two letters for each twelve bits.
constexpr auto letter_pairs = [] {
    std::array<std::array<char, 2>, 4096> pairs{};
    for (size_t bits = 0; bits < pairs.size(); ++bits) pairs[bits] = {alphabet[bits >> 6], alphabet[bits & 63]};
    return pairs;
}();

void encode_group(const uint8_t* three, uint8_t* four) {
    const int bits = three[0] << 16 | three[1] << 8 | three[2];
    std::memcpy(four, letter_pairs[bits >> 12].data(), 2);
    std::memcpy(four + 2, letter_pairs[bits & 4095].data(), 2);
}

}  // namespace

void append_base64(Bytes& text, ByteView bytes) {
    const size_t start = text.size();
    text.resize(start + (bytes.size() + 2) / 3 * 4);
    uint8_t* out = text.data() + start;
    for (; bytes.size() >= 3; bytes = bytes.subspan(3), out += 4) encode_group(bytes.data(), out);
    if (bytes.empty()) return;
    const std::array<uint8_t, 3> padded{bytes[0], bytes.size() > 1 ? bytes[1] : uint8_t{0}, 0};
    encode_group(padded.data(), out);
    std::fill(out + bytes.size() + 1, out + 4, '=');
}

std::optional<Bytes> parse_base64(std::string_view text) {
    std::array<int8_t, 256> values;
    for (size_t c = 0; c < values.size(); ++c) values[c] = static_cast<int8_t>(alphabet.find(static_cast<char>(c)));
    Bytes bytes;
    uint32_t bits = 0;
    int count = 0;
    for (const uint8_t c : bytes_of(text)) {
        if (c <= ' ' || c == '=') continue;
        if (values[c] < 0) return std::nullopt;
        bits = bits << 6 | values[c];
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes.push_back(static_cast<uint8_t>(bits >> count));
    }
    return bytes;
}

}  // namespace gk
