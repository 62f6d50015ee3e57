// What both readers accept they read alike, and it can be written again. Of version 1 they refuse the same bytes; of
// version 2 the library asks more of a description than that it can be walked.
#include "support/pack_readers.hpp"

namespace gk {
namespace {

void walk_values(const gk_lvp_level& level, gk_lvp_value holder, int depth) {
    for (gk_lvp_value item = gk_lvp_first(holder); item.type != GK_LVP_NOTHING && depth < 50;
         item = gk_lvp_next(item)) {
        gk_lvp_find_layer(&level, gk_lvp_text(item, ""));
        gk_lvp_place_object(&level, item);
        gk_lvp_look look;
        const double number = gk_lvp_number(item, 0);
        if (number >= 0 && number < 1e9) gk_lvp_get_look(&level, static_cast<uint32_t>(number), &look);
        walk_values(level, item, depth + 1);
    }
}

/// Does all that a game may, and returns whether the levels are small enough to compare.
bool walk_levels(const gk_lvp& pack) {
    gk_lvp_level level;
    int64_t cells = 0;
    for (int index = 0; gk_lvp_get_level(&pack, index, &level) != 0; ++index) {
        walk_values(level, level.map, 0);
        cells += int64_t{level.width} * level.height * level.layer_count;
    }
    return cells < 1 << 16;
}

void compare_cells(const Bytes& file, int version) {
    const std::optional<Packed> ours = read_with_library(file);
    const std::optional<Packed> theirs = read_with_c_header(file);
    if (version == 1 && ours != theirs) std::abort();
    if (!ours || !theirs) return;
    for (size_t i = 0; i < ours->levels.size(); ++i)
        if (!ours->levels[i].tiles.empty() && ours->levels[i].tiles != theirs->levels[i].tiles) std::abort();
    TestHost host;
    const std::optional<Packed> again = read_with_library(pack_bytes(maps_in_pack(file, host), version, host));
    if (!again || (version == 1 && again != ours)) std::abort();
}

void read_and_write(const Bytes& file) {
    gk_lvp pack;
    if (gk_lvp_open(&pack, file.data(), file.size()) != 0) {
        if (walk_levels(pack)) compare_cells(file, pack.version);
    } else if (file.size() > 4 && file[4] == 1) {
        compare_cells(file, 1);
    } else {
        // It reads cells only on demand, so it may not yet have met the fault.
        try {
            TestHost host;
            maps_in_pack(file, host);
        } catch (const Error&) {
            return;
        }
    }
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    gk::read_and_write(gk::with_right_checksums({data, data + size}));
    return 0;
}
