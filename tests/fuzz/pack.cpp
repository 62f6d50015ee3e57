// Both readers refuse the same bytes, and what they accept they read alike and can be written again.

#include "support/host.hpp"
#include "support/pack_readers.hpp"

namespace gk {
namespace {

/// Otherwise nearly every mutation would stop at a checksum.
Bytes with_right_checksums(Bytes file) {
    if (file.size() < 8) return file;
    const ByteView view = file;
    const auto store = [&](size_t at, uint32_t checksum) {
        for (int i = 0; i < 4; ++i) file[at + i] = static_cast<uint8_t>(checksum >> (8 * i));
    };
    const uint64_t count = gk_lvp_number_(&file[file.size() - 8], 4);
    if (12 * count > file.size() - 8) return file;
    const size_t index = file.size() - 8 - 12 * count;
    size_t end = index;
    for (size_t entry = index + 12 * count; entry > index;) {
        entry -= 12;
        const uint64_t start = gk_lvp_number_(&file[entry], 8);
        if (start > end) return file;
        store(entry + 8, crc32(view.subspan(start, end - start)));
        end = start;
    }
    store(file.size() - 4, crc32(view.subspan(index, 12 * count + 4), crc32(view.first(end))));
    return file;
}

void read_and_write(const Bytes& file) {
    const std::optional<LevelSet> ours = read_with_library(file);
    const std::optional<LevelSet> theirs = read_with_c_header(file);
    if (ours.has_value() != theirs.has_value()) std::abort();
    if (!ours || !theirs) return;
    TestHost host;
    const std::optional<LevelSet> again = read_with_library(pack_bytes(*ours, host));
    if (!same_levels(*ours, *theirs) || !again || !same_levels(*ours, *again)) std::abort();
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    gk::read_and_write(gk::with_right_checksums({data, data + size}));
    return 0;
}
