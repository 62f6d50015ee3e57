#include "runtime/gridkiln_rle.h"
#include "sprite/animation.hpp"
#include "sprite/encode.hpp"
#include "sprite/sprite_file.hpp"
#include "support/catch.hpp"
#include "support/host.hpp"

namespace gk {
namespace {

enum Facing { none = -1, n, ne, e, se, s, sw, w, nw };

/// Each animation shows one frame, counting from 1.
Sprites with_animations(const std::vector<std::string>& names) {
    Sprites sprites;
    for (const std::string& name : names)
        sprites.animations.push_back({name, {{static_cast<int>(sprites.animations.size()) + 1, 10}}});
    return sprites;
}

/// Version 1 by hand: two 3x2 frames, the first a red pixel at 1,0 over a row of blue, hole, red.
// clang-format off
const Bytes frozen{
    'G', 'K', 'R', 'L', 1, 1, 1, 2, 2, 0, 2, 0, 1, 0, 2, 0, 0, 0, 9, 0, 0, 0, 6, 0, 2, 0, 0, 0, 0, 0,  // head
    255, 0, 0, 255, 0, 0, 255, 255,  // palette
    3, 2, 1, 0, 2, 0, 0, 0, 3, 2, 0, 0, 3, 2, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0,  // frames
    0, 0, 4, 0,  // row starts
    0x81, 1, 0, 0x81, 1, 1, 0x81, 1, 0,  // runs
    'g', 'o', 0, 2, 0, 1, 0, 30, 0, 0, 0, 0, 0, 70, 0, 0, 0,  // animation
    0x64, 0x25, 0x9c, 0x5d,  // checksum
};
// clang-format on

TEST_CASE("version 1 of the sprite file keeps its bytes and its meaning") {
    const Color red = rgb(0xff0000);
    const Image sheet({6, 2}, {{}, red, {}, {}, {}, {}, rgb(0x0000ff), {}, red, {}, {}, {}});
    const std::vector<Step> steps{{1, 30}, {0, 70}};
    TestHost host;
    Artwork art{"sheet.png", sheet};
    cut_grid(art, {3, 2}, 0, 0);
    art.animations = {{"go", steps}};
    CHECK(sprite_file_bytes(encode_sprites({art}, {}, host), "out.rle") == frozen);

    const Sprites sprites = read_sprites(*memory_input("in.rle", frozen));
    CHECK(sprites.whole_sheet("in.rle") == sheet);
    CHECK(sprites.frames[1].pivot == Point{1, 2});
    CHECK(sprites.animations[0].steps == steps);
}

TEST_CASE("both readers refuse every truncation and every changed byte") {
    std::vector<Bytes> damaged{frozen};
    damaged[0].push_back(0);
    for (size_t at = 0; at < frozen.size(); ++at) {
        damaged.emplace_back(frozen.begin(), frozen.begin() + at);
        for (int flip = 1; flip < 256; ++flip) damaged.emplace_back(frozen)[at] ^= static_cast<uint8_t>(flip);
    }
    const auto refused = [](const Bytes& file) {
        gk_rle rle;
        return gk_rle_open(&rle, file.data(), file.size()) == 0 && rle.frame_count == 0 &&
               error_of([&] { read_sprites(*memory_input("in.rle", file)); }).starts_with("in.rle: ");
    };
    CHECK_FALSE(refused(frozen));
    CHECK(std::ranges::count_if(damaged, refused) == std::ssize(damaged));
}

TEST_CASE("both readers time an animation by its steps") {
    const Sprites sprites = read_sprites(*memory_input("in.rle", frozen));
    gk_rle rle;
    gk_rle_animation go;
    REQUIRE(gk_rle_open(&rle, frozen.data(), frozen.size()) == 1);
    CHECK(gk_rle_find(&rle, "g", &go) == 0);
    CHECK(gk_rle_get_animation(&rle, 1, &go) == 0);
    CHECK(gk_rle_frame_at(&go, 5) == 0);
    REQUIRE(gk_rle_find(&rle, "go", &go) == 1);
    for (const Step at : {Step{1, 0}, {1, 29}, {0, 30}, {0, 99}, {1, 100}, {0, 1030}}) {
        CHECK(find_pose(sprites, "go", none, at.milliseconds).frame == at.frame);
        CHECK(gk_rle_frame_at(&go, at.milliseconds) == at.frame);
    }
    CHECK(find_pose(sprites, "go", none, 100, false).frame == 0);
    CHECK(find_pose(sprites, "go", none, -80).frame == 1);
    CHECK(duration_of(sprites, "go", e) == 100);
    CHECK(duration_of(sprites, "stop", e) == 0);
}

TEST_CASE("both readers know which animations play once, and hold their last frame") {
    Sprites sprites = read_sprites(*memory_input("in.rle", frozen));
    sprites.animations.push_back({"end", {{0, 10}, {1, 20}}, /*loops=*/false});
    const Bytes file = sprite_file_bytes(sprites, "out.rle");
    const Sprites read = read_sprites(*memory_input("in.rle", file));
    CHECK(sprite_file_bytes(read, "out.rle") == file);
    CHECK(find_pose(read, "end", none, 35).frame == 1);
    CHECK(find_pose(read, "go", none, 105).frame == 1);

    gk_rle rle;
    gk_rle_animation animation;
    REQUIRE(gk_rle_open(&rle, file.data(), file.size()) == 1);
    REQUIRE(gk_rle_find(&rle, "go", &animation) == 1);
    CHECK(gk_rle_loops(&rle, &animation) == 1);
    REQUIRE(gk_rle_find(&rle, "end", &animation) == 1);
    CHECK(gk_rle_loops(&rle, &animation) == 0);
    CHECK(gk_rle_frame_at(&animation, 35) == 0);
    for (const Step at : {Step{0, 9}, {1, 10}, {1, 30}, {1, INT32_MAX}})
        CHECK(gk_rle_frame_once(&animation, at.milliseconds) == at.frame);
    CHECK(gk_rle_find(&rle, "none", &animation) == 0);
    CHECK(gk_rle_frame_once(&animation, 5) == 0);
}

TEST_CASE("a missing animation falls back to its mirror, the nearest facing, the plain action, stand and frame 0") {
    const auto pose = [](const std::vector<std::string>& names, int facing) {
        return find_pose(with_animations(names), "walk", facing, 0);
    };
    CHECK(pose({"walk_e", "walk_w"}, w) == Pose{2, false});
    CHECK(pose({"walk_nw", "walk_e"}, w) == Pose{2, true});
    CHECK(pose({"walk_n", "walk_se"}, sw) == Pose{2, true});
    CHECK(pose({"walk_n", "walk_e", "walk_s"}, nw) == Pose{2, true});
    CHECK(pose({"walk_s", "walk_n"}, nw) == Pose{2, false});
    CHECK(pose({"walk", "walk_s"}, n) == Pose{2, false});
    CHECK(pose({"walk_s", "walk"}, none) == Pose{2, false});
    CHECK(pose({"walk_n", "walk_s"}, none) == Pose{2, false});
    CHECK(pose({"stand_w", "walk"}, w) == Pose{2, false});
    CHECK(pose({"walker", "stand_e"}, w) == Pose{2, true});
    CHECK(pose({"walk_fast"}, w) == Pose{0, false});
}

}  // namespace
}  // namespace gk
