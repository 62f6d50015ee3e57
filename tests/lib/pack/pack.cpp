#include "base/noise.hpp"
#include "support/corpus.hpp"
#include "support/host.hpp"
#include "support/pack_readers.hpp"

namespace gk {
namespace {

LevelSet random_levels(Random& random) {
    LevelSet set{terrain_legend(random.between(1, max_kinds)), {}};
    set.legend.kinds[0].symbol = "≈";
    for (int left = random.between(1, 4); left > 0; --left) {
        Level level{{fmt::format("höhle {}", left), {random.between(1, 9), random.between(1, 6)}}, {}};
        for (int layers = random.between(1, 3); layers > 0; --layers)
            level.layers.push_back(make_plane(level.size, [&](Point) { return random.pick(set.legend.kinds).code; }));
        for (int i = random.below(3); i > 0; --i)
            level.objects.push_back({std::string(i - 1, 'x'), rect_at(random.point_in(whole(level.size)), {1, 1})});
        for (int i = random.below(3); i > 0; --i) level.properties[std::string(i - 1, 'k')] = std::string(2 - i, 'v');
        set.levels.push_back(level);
    }
    return set;
}

Bytes frozen_pack() {
    return source_file("tests/frozen/version-1.lvp")->read_all(1 << 20);
}

bool both_refuse(const Bytes& file) {
    return !read_with_library(file) && !read_with_c_header(file);
}

}  // namespace

TEST_CASE("both pack readers give back any levels, of odd and even widths") {
    Random random(Seed{1});
    TestHost host;
    for (int round = 0; round < 200; ++round) {
        const LevelSet set = random_levels(random);
        const Bytes file = pack_bytes(set, host);
        REQUIRE(same_levels(set, read_with_library(file).value()));
        REQUIRE(same_levels(set, read_with_c_header(file).value()));
    }
}

TEST_CASE("a level of many strips is packed the same on any number of threads") {
    const Grid grid = make_plane({4097, 300}, [](Point p) { return static_cast<uint8_t>(white_noise({}, p) % 16); });
    const LevelSet set{terrain_legend(max_kinds), {make_level("wide", grid)}};
    TestHost one(1);
    TestHost three(3);
    const Bytes file = pack_bytes(set, three);
    CHECK((file == pack_bytes(set, one)));
    const Rect part{4001, 7, 95, 290};
    CHECK((PackReader(memory_input("a.lvp", file)).level(0).cells(0, part) == grid.crop(part)));
}

TEST_CASE("a version 1 pack still opens whole in both readers") {
    const Legend legend{
        Game::none,
        {{0, ".", "floor", rgb(0x102030)}, {1, "█", "wall", rgb(0xffffff)}, {15, "$", "coin", rgb(0xffd000)}}};
    const Level hall{{"hall", {3, 2}, {{"door", {0, 0, 2, 1}}, {"start", {1, 1, 1, 1}}}, {{"music", "café"}}},
                     {Grid({3, 2}, {1, 1, 1, 0, 0, 1}), Grid({3, 2}, {0, 0, 0, 15, 0, 0})}};
    const LevelSet expected{legend, {hall, make_level("nook", Grid({2, 1}, {15, 1}))}};
    CHECK(same_levels(read_with_library(frozen_pack()).value(), expected));
    CHECK(same_levels(read_with_c_header(frozen_pack()).value(), expected));
}

TEST_CASE("both pack readers refuse every truncation, every changed byte and an added one") {
    Bytes file = frozen_pack();
    REQUIRE_FALSE(both_refuse(file));
    for (size_t at = 0; at < file.size(); ++at) {
        CAPTURE(at);
        REQUIRE(both_refuse({file.data(), file.data() + at}));
        for (const uint8_t flip : Bytes{1, 2, 4, 8, 16, 32, 64, 128, 255}) {
            file[at] ^= flip;
            REQUIRE(both_refuse(file));
            file[at] ^= flip;
        }
    }
    file.push_back(0);
    CHECK(both_refuse(file));
}

TEST_CASE("both pack readers refuse a pack whose checksums are right and whose contents are not") {
    TestHost host;
    const auto changed = [&](const std::function<void(Legend&, Level&)>& change) {
        LevelSet set{terrain_legend(2), {make_level("a", Grid({3, 3}, 1))}};
        change(set.legend, set.levels[0]);
        return pack_bytes(set, host);
    };
    CHECK_FALSE(both_refuse(changed([](Legend&, Level&) {})));
    CHECK(both_refuse(changed([](Legend&, Level& level) { level.layers[0][{2, 2}] = 2; })));
    CHECK(both_refuse(changed([](Legend&, Level& level) { level.layers.clear(); })));
    CHECK(both_refuse(changed([](Legend&, Level& level) { level.objects = {{"tree", {2, 2, 2, 1}}}; })));
    CHECK(both_refuse(changed([](Legend&, Level& level) { level.objects = {{"tree", {0, 0, 0, 1}}}; })));
    CHECK(both_refuse(changed([](Legend& legend, Level&) { legend.kinds.clear(); })));
    CHECK(both_refuse(changed([](Legend& legend, Level&) { legend.kinds[0].code = 1; })));
    CHECK(both_refuse(changed([](Legend& legend, Level&) { legend.kinds[0].symbol = "ab"; })));
    CHECK(both_refuse(changed([](Legend& legend, Level&) { legend.kinds[0].symbol = "\xc0\x80"; })));
    CHECK(both_refuse(changed([](Legend& legend, Level&) { legend.game = Game{4}; })));
}

TEST_CASE("one level of a pack is read without the rest") {
    Bytes file = frozen_pack();
    file[text_of(file).find("hall")] ^= 1;
    const PackReader pack(memory_input("a.lvp", file));
    CHECK(load_level(pack.level(1)).grid() == Grid({2, 1}, {15, 1}));
    CHECK_THAT(error_of([&] { pack.level(0); }), has("a.lvp: level 1: the pack is damaged"));
}

TEST_CASE("the C pack reader finds levels and properties by name, and answers for what is not there") {
    const Bytes file = frozen_pack();
    gk_lvp pack;
    gk_lvp_level level;
    REQUIRE(gk_lvp_open(&pack, file.data(), file.size()) == 1);
    REQUIRE(gk_lvp_find(&pack, "nook", &level) == 1);
    CHECK(gk_lvp_cell(&level, 0, 0, 0) == 15);
    for (const Point p : {Point{-1, 0}, {2, 0}, {0, -1}, {0, 1}}) CHECK(gk_lvp_cell(&level, 0, p.x, p.y) == -1);
    CHECK(gk_lvp_cell(&level, 1, 0, 0) == -1);
    CHECK(gk_lvp_property(&level, "music") == nullptr);
    CHECK(gk_lvp_find(&pack, "attic", &level) == 0);
    gk_lvp_object object{};
    CHECK(gk_lvp_next_object(&level, &object) == 0);
    CHECK(gk_lvp_get_level(&pack, -1, &level) == 0);
    CHECK(gk_lvp_open(&pack, file.data(), file.size() - 1) == 0);
    CHECK(pack.level_count == 0);
}

}  // namespace gk
