#include "image/indexing.hpp"

#include "support/catch.hpp"
#include "support/host.hpp"
#include "support/random_bytes.hpp"
#include "support/simd.hpp"

namespace gk {
namespace {

TEST_CASE("every SIMD target and thread count reduces to the same colors") {
    const size_t most = GENERATE(2, 17, 256);
    const Dither dither = GENERATE(Dither::none, Dither::floyd_steinberg);
    const Bytes bytes = random_bytes(size_t{4} * 40 * 30);
    const auto pixels = view_as<Color>(ByteView(bytes));
    const Image image({40, 30}, {pixels.begin(), pixels.end()});
    TestHost one(1);
    TestHost two(2);
    const IndexedImage first = reduce_colors(image, most, dither, one);
    CHECK(first.palette.size() <= most);
    for_each_simd_target([&] {
        const IndexedImage again = reduce_colors(image, most, dither, two);
        CHECK((again.indices == first.indices && again.palette == first.palette));
    });
}

}  // namespace
}  // namespace gk
