#include <libdeflate.h>

#include "imageio/deflate_parse.hpp"
#include "support/catch.hpp"
#include "support/random_bytes.hpp"

namespace gk {
namespace {

Bytes inflated_by_libdeflate(const Bytes& stream, size_t size) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    Bytes data(size);
    REQUIRE(libdeflate_deflate_decompress(inflater.get(), stream.data(), stream.size(), data.data(), size, nullptr) ==
            LIBDEFLATE_SUCCESS);
    return data;
}

TEST_CASE("a part is parsed with matches into the part before it") {
    const deflate::Effort effort = GENERATE(deflate::Effort::quick, deflate::Effort::thorough);
    const size_t period = GENERATE(1, 2, 259, 32768);
    Bytes data = random_bytes(period);
    for (size_t at = 0; at < 20'000; ++at) data.push_back(data[at]);
    deflate::Parser parser;
    Bytes stream;
    const ByteView first = ByteView(data).first(period);
    deflate::write_block(first, parser.parse(first, 0, effort), false, stream);
    const size_t before = stream.size();
    deflate::write_block(ByteView(data).subspan(period), parser.parse(data, period, effort), true, stream);
    CHECK((inflated_by_libdeflate(stream, data.size()) == data));
    CHECK(stream.size() - before < 300);
}

TEST_CASE("codes stay within deflate's 15 bits where a Huffman tree would be deeper") {
    Bytes data;
    for (int byte = 0, count = 1, before = 1; byte < 22; ++byte, count += std::exchange(before, count))
        data.insert(data.end(), count, static_cast<uint8_t>(byte));
    Bytes stream;
    deflate::write_block(data, std::vector<deflate::Token>(data.size()), true, stream);
    CHECK((inflated_by_libdeflate(stream, data.size()) == data));
}

TEST_CASE("a block of literals holds bytes that its sample lacked") {
    const Bytes data = random_bytes(GENERATE(1, 4096, 9001), 1, GENERATE(2, 256));
    Bytes stream;
    deflate::write_literal_block(data, deflate::fit_literal_codes(random_bytes(40'000, 2, 2)).lengths, true, stream);
    CHECK((inflated_by_libdeflate(stream, data.size()) == data));
}

}  // namespace
}  // namespace gk
