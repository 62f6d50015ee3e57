#include "autotile/tile_codes.hpp"
#include "base/json_tree.hpp"
#include "base/noise.hpp"
#include "pack/tree.hpp"
#include "support/corpus.hpp"
#include "support/pack_readers.hpp"

namespace gk {
namespace {

Packed random_levels(Random& random, int version) {
    Packed packed;
    const int kinds = random.between(1, version == 1 || random.percent(50) ? nibble_kinds : max_kinds);
    for (int code = 0; code < kinds; ++code) packed.legend.kinds.push_back(plain_kind(code));
    packed.legend.kinds[0].symbol = "≈";
    for (int left = random.between(1, 4); left > 0; --left) {
        PackedLevel level{fmt::format("höhle {}", left), {}};
        const Size size{random.between(1, 40), random.between(1, 20)};
        const int tiles = version == 1 || random.percent(30) ? 0 : 1 << random.below(12);
        for (int layers = random.between(1, 3); layers > 0; --layers) {
            level.codes.push_back(make_plane(size, [&](Point) { return random.pick(packed.legend.kinds).code; }));
            if (tiles > 0)
                level.tiles.push_back(
                    make_plane(size, [&](Point p) { return random.below(tiles) + (p.x % 2) * gid::flip_across; }));
        }
        for (int i = random.below(3); i > 0; --i)
            level.objects.push_back({std::string(i - 1, 'x'), {random.below(size.width), 0, 1, 1}});
        for (int i = random.below(3); i > 0; --i) level.properties[std::string(i - 1, 'k')] = std::string(2 - i, 'v');
        packed.levels.push_back(level);
    }
    return packed;
}

Bytes frozen_pack() {
    return source_file("tests/frozen/version-1.lvp")->read_all(1 << 20);
}

/// Its image is missing, so its declared size stands.
Bytes town_pack() {
    TestHost host;
    std::vector maps{TiledReader(host).read_map(*text_input("town.tmx", R"(
        <map orientation="isometric" width="3" height="2" tilewidth="32" tileheight="16">
         <properties><property name="lives" type="int" value="3"/></properties>
         <tileset firstgid="1" name="t" tilewidth="32" tileheight="16" margin="1" spacing="2">
          <image source="art/t.png" width="70" height="38"/><tile id="3" type="lava"/></tileset>
         <layer name="floor" width="3" height="2"><data encoding="csv">1,2,3,4,0,2147483649</data></layer>
         <group name="above"><layer name="walls" width="3" height="2"><data encoding="csv">0,0,4,0,0,0</data></layer></group>
         <objectgroup name="things"><object id="7" name="door" type="exit" x="16.25" y="0.1">
          <properties><property name="to" value="cellar"/><property name="locked" type="bool" value="true"/></properties>
         </object></objectgroup>
        </map>)"))};
    settle_codes(maps, std::nullopt, nibble_kinds, host);
    return pack_bytes(maps, 2, host);
}

bool both_refuse(const Bytes& file) {
    return !read_with_library(file) && !read_with_c_header(file);
}

Json random_json(Random& random, int depth) {
    const std::array<Json, 10> plain{true, false,    0,       -7,     4'294'967'295,
                                     0.1,  -169.544, 1.0 / 3, "name", std::string("a\0b", 3)};
    if (depth == 0 || random.percent(30))
        return random.percent(80) ? random.pick(plain) : Json(std::string(random.below(300), 'x'));
    Json json = random.percent(50) ? Json::array() : Json::object();
    for (int i = random.below(5); i > 0; --i)
        (json.is_array() ? json.emplace_back() : json[fmt::format("key {}", i)]) = random_json(random, depth - 1);
    return json;
}

}  // namespace

TEST_CASE("both pack readers give back any levels of either version, of odd and even widths") {
    Random random(Seed{1});
    TestHost host;
    for (int round = 0; round < 200; ++round) {
        const int version = round % 2 + 1;
        const Packed packed = random_levels(random, version);
        const Bytes file = pack_bytes(maps_of(packed), version, host);
        REQUIRE((packed == read_with_library(file).value()));
        REQUIRE((packed == read_with_c_header(file).value()));
    }
}

TEST_CASE("a level of many strips is packed the same on any number of threads") {
    const Grid grid = make_plane({4097, 300}, [](Point p) { return static_cast<uint8_t>(white_noise({}, p) % 16); });
    const Plane<Gid> tiles = make_plane(grid.size(), [](Point p) -> Gid { return p.y; });
    TestHost one(1);
    TestHost three(3);
    for (const int version : {1, 2}) {
        const std::vector<Map> maps = maps_of({terrain_legend(max_terrains), {{"wide", {grid}, {}, {}, {tiles}}}});
        const Bytes file = pack_bytes(maps, version, three);
        CHECK((file == pack_bytes(maps, version, one)));
        const Rect part{4001, 7, 95, 290};
        CHECK((maps_in_pack(file, one)[0].codes().in(part) == grid.crop(part)));
    }
}

TEST_CASE("a version 2 layer takes four bits a cell for up to 16 values, and then only the bits that it needs") {
    TestHost host;
    const auto bytes_for = [&](int values, int rows) {
        const Plane<Gid> tiles = make_plane({1024, rows}, [&](Point p) -> Gid { return 1 + p.x % values; });
        return pack_bytes(maps_of({terrain_legend(1), {{"a", {Grid(tiles.size())}, {}, {}, {tiles}}}}), 2, host).size();
    };
    for (const auto& [values, bits] : {std::pair{1, 4}, {16, 4}, {17, 5}, {32, 5}, {33, 6}, {1000, 10}})
        CHECK(bytes_for(values, 3) - bytes_for(values, 2) == 1024U * bits / 8);
}

TEST_CASE("a description comes back from its tree as it was") {
    Random random(Seed{2});
    for (int round = 0; round < 300; ++round) {
        const Json json = random_json(random, 4);
        const Bytes tree = encode_tree(json, "a");
        FieldReader fields(tree, "a");
        REQUIRE((decode_tree(fields, "a").tree() == json));
        REQUIRE(fields.left() == 0);
    }
}

TEST_CASE("a tree whose repeats stand for ever more is refused") {
    Bytes tree{GK_LVP_ITEMS_ + 15 * 8, GK_LVP_ITEMS_ + 2 * 8, 0, 0};
    for (int i = 0; i < 14; ++i)
        tree.insert(tree.end(), {GK_LVP_ITEMS_ + 2 * 8, GK_LVP_REPEAT_ + 4 * 8, GK_LVP_REPEAT_ + 5 * 8});
    FieldReader fields(tree, "a");
    CHECK_THAT(error_of([&] { decode_tree(fields, "a"); }), has("a description can't be read"));
    tree[0] = GK_LVP_ITEMS_ + 3 * 8;
    FieldReader few(tree, "a");
    CHECK(one_line(decode_tree(few, "a").tree()) ==
          "[[0, 0], [[0, 0], [0, 0]], [[[0, 0], [0, 0]], [[0, 0], [0, 0]]]]\n");
}

TEST_CASE("a version 1 pack still opens whole in both readers") {
    const Legend legend{
        Game::none,
        {{0, ".", "floor", rgb(0x102030)}, {1, "█", "wall", rgb(0xffffff)}, {15, "$", "coin", rgb(0xffd000)}}};
    const PackedLevel hall{"hall",
                           {Grid({3, 2}, {1, 1, 1, 0, 0, 1}), Grid({3, 2}, {0, 0, 0, 15, 0, 0})},
                           {{"door", {0, 0, 2, 1}}, {"start", {1, 1, 1, 1}}},
                           {{"music", "café"}}};
    const Packed expected{legend, {hall, {"nook", {Grid({2, 1}, {15, 1})}}}};
    CHECK((read_with_library(frozen_pack()) == expected));
    CHECK((read_with_c_header(frozen_pack()) == expected));
}

TEST_CASE("both pack readers refuse every truncation, every changed byte and an added one") {
    for (Bytes file : {frozen_pack(), town_pack()}) {
        REQUIRE((read_with_library(file) && read_with_c_header(file)));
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
}

TEST_CASE("both pack readers refuse a pack whose checksums are right and whose contents are not") {
    TestHost host;
    const auto changed = [&](const std::function<void(Legend&, PackedLevel&)>& change) {
        Packed packed{terrain_legend(2), {{"a", {Grid({3, 3}, 1)}}}};
        change(packed.legend, packed.levels[0]);
        return pack_bytes(maps_of(packed), 1, host);
    };
    CHECK_FALSE(both_refuse(changed([](Legend&, PackedLevel&) {})));
    CHECK(both_refuse(changed([](Legend&, PackedLevel& level) { level.codes[0][{2, 2}] = 2; })));
    CHECK(both_refuse(changed([](Legend&, PackedLevel& level) { level.codes.clear(); })));
    CHECK(both_refuse(changed([](Legend& legend, PackedLevel&) { legend.kinds.clear(); })));
    CHECK(both_refuse(changed([](Legend& legend, PackedLevel&) { legend.kinds[0].code = 1; })));
    CHECK(both_refuse(changed([](Legend& legend, PackedLevel&) { legend.kinds.push_back(plain_kind(16)); })));
    CHECK(both_refuse(changed([](Legend& legend, PackedLevel&) { legend.kinds[0].symbol = "ab"; })));
    CHECK(both_refuse(changed([](Legend& legend, PackedLevel&) { legend.kinds[0].symbol = "\xc0\x80"; })));
    CHECK(both_refuse(changed([](Legend& legend, PackedLevel&) { legend.game = Game{4}; })));

    const auto with_object_width = [&](uint8_t width) {
        Bytes file = changed([](Legend&, PackedLevel& level) { level.objects = {{"tree", {2, 2, 1, 1}}}; });
        file[text_of(file).find("tree") - 8] = width;
        return with_right_checksums(file);
    };
    CHECK_FALSE(both_refuse(with_object_width(1)));
    CHECK(both_refuse(with_object_width(0)));
    CHECK(both_refuse(with_object_width(2)));
}

TEST_CASE("one level of a pack is read without the rest") {
    Bytes file = frozen_pack();
    file[text_of(file).find("hall")] ^= 1;
    TestHost host;
    const PackReader pack(memory_input("a.lvp", file), host);
    CHECK(level_of(pack.level(1)).grid == Grid({2, 1}, {15, 1}));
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
    gk_lvp_look look;
    CHECK(gk_lvp_tile(&level, 0, 0, 0) == 0);
    CHECK(gk_lvp_get_look(&level, 1, &look) == 0);
    CHECK(gk_lvp_find_layer(&level, "ground") == -1);
    CHECK(gk_lvp_find(&pack, "attic", &level) == 0);
    gk_lvp_object object{};
    CHECK(gk_lvp_next_object(&level, &object) == 0);
    CHECK(gk_lvp_get_level(&pack, -1, &level) == 0);
    CHECK(gk_lvp_open(&pack, file.data(), file.size() - 1) == 0);
    CHECK(pack.level_count == 0);
}

TEST_CASE("the C pack reader gives a map's layers, tiles, objects and typed properties") {
    const Bytes file = town_pack();
    gk_lvp pack;
    gk_lvp_level level;
    REQUIRE(gk_lvp_open(&pack, file.data(), file.size()) == 1);
    REQUIRE(gk_lvp_find(&pack, "town", &level) == 1);
    CHECK(gk_lvp_find_layer(&level, "walls") == 1);
    CHECK(gk_lvp_find_layer(&level, "things") == -1);
    CHECK(gk_lvp_tile(&level, 0, 2, 1) == (GK_LVP_FLIP_ACROSS | 1));

    gk_lvp_look look;
    REQUIRE(gk_lvp_get_look(&level, gk_lvp_tile(&level, 1, 2, 0), &look) == 1);
    CHECK(std::string(look.folder) + look.image == "art/t.png");
    CHECK(Rect{look.x, look.y, look.width, look.height} == Rect{35, 19, 32, 16});
    CHECK(gk_lvp_text(gk_lvp_get(look.tile, "type"), "") == std::string("lava"));
    CHECK(gk_lvp_get_look(&level, 5, &look) == 0);
    CHECK(gk_lvp_get_look(&level, 0, &look) == 0);

    const gk_lvp_value door =
        gk_lvp_named(gk_lvp_get(gk_lvp_named(gk_lvp_get(level.map, "layers"), "things"), "objects"), "door");
    const auto property = [](gk_lvp_value owner, const char* name) {
        return gk_lvp_get(gk_lvp_named(gk_lvp_get(owner, "properties"), name), "value");
    };
    CHECK(gk_lvp_number(gk_lvp_get(door, "y"), 0) == 0.1);
    CHECK(gk_lvp_text(property(door, "to"), "") == std::string("cellar"));
    CHECK(property(door, "locked").type == GK_LVP_BOOLEAN);
    CHECK(gk_lvp_number(property(level.map, "lives"), 0) == 3);
    CHECK(gk_lvp_number(property(door, "lives"), -1) == -1);
    CHECK(gk_lvp_property(&level, "lives") == std::string("3"));
    CHECK(gk_lvp_place_cell(&level, 2, 1).x == 32);
    CHECK(gk_lvp_place_cell(&level, 2, 1).y == 24);
    CHECK_THAT(gk_lvp_place_object(&level, door).x, Catch::Matchers::WithinAbs(32 + 16.25 - 0.1, 1e-4));
}

}  // namespace gk
