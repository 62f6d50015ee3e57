#include "tileart/texture.hpp"

#include "base/text.hpp"
#include "tileart/tile_noise.hpp"

namespace gk {
namespace {

/// A mark is rows of pixels with `/` between them. A digit is one of the kind's tones, darkest first, a letter is one
/// of the `accents`, and `.` leaves the pixel alone.
using Marks = std::vector<std::string_view>;
using Drawing = Plane<char>;

constexpr int tone_count = 7;
constexpr int middle_tone = 3;

struct Accent {
    char letter;
    uint32_t color;
    /// What stands in for it among a user's own colors.
    char tone;
};

constexpr std::array<Accent, 10> accents{{{'w', 0xfffbf0, '6'},
                                          {'y', 0xffd447, '5'},
                                          {'o', 0xf08a4b, '5'},
                                          {'r', 0xc9483f, '1'},
                                          {'p', 0xf7a8c4, '6'},
                                          {'l', 0xc2c6d2, '6'},
                                          {'m', 0x9298ab, '4'},
                                          {'d', 0x62667e, '1'},
                                          {'g', 0x7dbb4c, '5'},
                                          {'f', 0x478a42, '1'}}};

enum class Ground { patches, cobbles, crust };

struct Recipe {
    std::array<uint32_t, tone_count> tones;
    Ground ground;
    /// Pixels across a patch or a cobble.
    Size feature;
    /// The clumps of pixels that fray a patch's edge.
    Size grain;
    /// Pixels between marks.
    int spacing;
    Marks marks;
    /// What would give a repeat away, so that only some seeds have one.
    Marks details;
};

const Recipe& recipe_for(TextureKind kind) {
    // clang-format off
    static const std::array<Recipe, texture_kind_names.size()> recipes{{
        {{0x235ca3, 0x2a6db6, 0x2f7bc3, 0x3282c8, 0x398cd0, 0x62b3e4, 0xd2f0fa}, Ground::patches, {11, 3}, {4, 1}, 11,
         {"..555../55...55/..111..", "5....5/.5555./..11..", ".44..44./4..44..4", "4444/.1111", "555/.11", "44", "."},
         {"...666..../.55...55../5..111..55/.11...11..", "..5../..6../56665/..6../..5..",
          "..66....66../55..5555..55/.11......11."}},
        {{0xb8925c, 0xd6b676, 0xe4c887, 0xebd293, 0xf0daa0, 0xf7e7b8, 0xfff6da}, Ground::patches, {8, 4}, {3, 1}, 7,
         {"1", "5", "6/1", "..555../55111../11...11", ".55./5115/1..1", "1../..1", "55/11", ".", "5../..5"},
         {"...o.../...o.../oooyooo/.rooor./.oorro./.or11or/.11..11", ".www./wpwpw/wpwpw/1ppp1/.101.",
          ".ll..../lmmd.../mmdd.lm/1111.dd/.....11"}},
        {{0x2f7040, 0x458f3f, 0x56a243, 0x60ac46, 0x6bb64a, 0x88ca55, 0xb2e070}, Ground::patches, {5, 5}, {1, 3}, 7,
         {"5.5/1.1", "..5../5.4.5/41414/.111.", "1.1/.1.", ".6./.5.5/51.1/1...", "5/1", "1...1/.1.1.", "5../15./.1.", "."},
         {".w......../wyw......./.w1....w../.1....wyw./.......w1./...w...1../..wyw...../...w1...../...1......",
          "...6...6.../.6.5.6.5.../.5.5.5.4.6./.4545454.5./.14141414../..0101010..",
          ".p....../pyp...../.p1..p../.1..pyp./.....p1./.....1..",
          ".y...../yoy..../.y1..y./.1..yoy/.....y1/.....1."}},
        {{0x553828, 0x78523a, 0x8a6142, 0x946b48, 0x9e754e, 0xb48a5e, 0xd0aa7a}, Ground::patches, {6, 5}, {2, 1}, 7,
         {"65/10", "5/1", "11.../..111", ".55./5441/.11.", "1", ".65./5541/.000", "555/.11", "."},
         {"..lll../.llmmd./lmmmmdd/mmmdddd/.00000.", "g...g/.g.gf/.fgf./..f../.101.",
          "0....../.00..../.5.00.0/...5.0./....05./....0.."}},
        {{0x4b4f68, 0x686e86, 0x7e8499, 0x8a90a3, 0x969cad, 0xb0b6c4, 0xd0d4de}, Ground::cobbles, {11, 8}, {}, 9,
         {"2", "22", ".", "4"},
         {"..gg./gggfg/.ffff/..f..", "1.../.1../.511/...1", "g.g/fgf/.f."}},
        {{0xa5b8dc, 0xc9d8ee, 0xdbe6f6, 0xe9f0fa, 0xf2f6fd, 0xfafcff, 0xffffff}, Ground::patches, {8, 5}, {3, 1}, 10,
         {"..6666../66....66/..1111..", "6", ".666./61116/1...1", "66/11", "...66../1166.../..1111.", "1", "."},
         {"..666../.66666./.m666d./mmmdddd/.11111.", "10...../11...../...10../...11../10...../11.....",
          "..1../..6../16661/..6../..1.."}},
        {{0x33191f, 0x4f2328, 0x75302b, 0xb5321f, 0xea5f1e, 0xfb9a2b, 0xffdf66}, Ground::crust, {11, 8}, {}, 16,
         {"."},
         {".55./5665/4554/.44.", "5../.../..6", ".4./464/.4."}},
    }};
    // clang-format on
    return recipes[static_cast<int>(kind)];
}

/// What reaches a texture's border comes from `shared`, so that the textures of any two seeds join.
struct Seeds {
    Seed shared;
    Seed own;
    Seeds derive(int purpose) const { return {shared.derive(purpose), own.derive(purpose)}; }
};

char tone(int level) {
    return static_cast<char>('0' + level);
}

Size cells_across(int size, Size feature) {
    return {std::max(2, round_div(size, feature.width)), std::max(2, round_div(size, feature.height))};
}

Drawing draw_patches(const Recipe& recipe, int size, Seeds seeds) {
    // A small tile with only a patch or two would repeat as stripes.
    const TileNoise noise(cells_across(std::max(size, 32), recipe.feature), seeds.shared, seeds.own);
    return make_plane({size, size}, [&](Point p) {
        const Point clump{(p.x + p.y * 2) / recipe.grain.width, (p.y + p.x * 2) / recipe.grain.height};
        const Point grain = recipe.grain.width > 1 ? Point{clump.x, p.y} : Point{p.x, clump.y};
        const int height =
            noise({p.x * fixed_one / size, p.y * fixed_one / size}) + signed_noise(seeds.own.derive(0), grain) / 5;
        return tone(middle_tone + std::clamp(height * 3 / fixed_one, -1, 1));
    });
}

struct Cobble {
    /// Sixteenths of a pixel to its rounded edge.
    int depth = 0;
    /// Whether that edge faces the light, at the top left.
    bool lit = false;
    uint32_t choice = 0;
};

/// Voronoi cells round a staggered, jittered lattice whose first row and column lie on the border.
Cobble cobble_at(Point pixel, int size, Size cells, Seeds seeds) {
    struct Site {
        Point offset;
        uint32_t choice;
    };
    std::array<Site, 16> sites{};
    for (int i = 0; i < 16; ++i) {
        const Point cell{pixel.x * cells.width / size - 1 + i % 4, pixel.y * cells.height / size - 1 + i / 4};
        const Point at{wrap(cell.x, cells.width), wrap(cell.y, cells.height)};
        const uint32_t bits = white_noise(at.x == 0 || at.y == 0 ? seeds.shared : seeds.own, at);
        const auto place = [&](int percent, uint32_t jitter, int count) {
            return floor_div((percent - 26 + static_cast<int>(jitter % 53)) * size * 16, count * 100);
        };
        const Point site{place(cell.x * 100 + (at.y % 2 == 0 ? -22 : 22), bits >> 16, cells.width),
                         place(cell.y * 100, bits & 0xffff, cells.height)};
        sites[i] = {site - pixel * 16, at.x == 0 || at.y == 0 ? 1 : mix32(bits)};
    }
    const Site own = std::ranges::min(sites, {}, [](const Site& site) { return length_squared(site.offset); });
    int nearest = INT16_MAX;
    int second = INT16_MAX;
    bool lit = false;
    for (const Site& other : sites) {
        const Point apart = other.offset - own.offset;
        if (apart == Point{}) continue;
        const auto distance = static_cast<int>((length_squared(other.offset) - length_squared(own.offset)) /
                                               (2 * ihypot(apart.x, apart.y) + 1));
        if (distance < nearest) lit = apart.x + 2 * apart.y < 0;
        second = std::min(second, std::max(nearest, distance));
        nearest = std::min(nearest, distance);
    }
    constexpr int rounding = 32;
    const int overlap = std::max(0, rounding - (second - nearest));
    return {nearest - overlap * overlap / (4 * rounding), lit, own.choice};
}

int stone_tone(const Cobble& cobble) {
    const int face = 2 + static_cast<int>(cobble.choice % 3);
    if (cobble.depth < 7) return cobble.lit && cobble.depth > 2 ? 1 : 0;
    if (cobble.depth < 23) return cobble.lit ? std::min(face + 2, 5) : face - 1 - face / 3;
    return face;
}

int lava_tone(const Cobble& cobble) {
    const bool melted = cobble.choice % 5 == 0;
    if (melted) return 4 + int{cobble.depth >= 16} + int{cobble.depth >= 44};
    constexpr std::array rims{-5, 2, 9, 17};
    const auto heat = std::ranges::count_if(rims, [&](int rim) { return cobble.depth < rim; });
    if (heat > 0) return 2 + static_cast<int>(heat);
    if (cobble.depth > 33) return 1;
    return cobble.lit ? 2 : 0;
}

Drawing parse_mark(std::string_view mark) {
    const std::vector<std::string_view> rows = split(mark, '/');
    const auto width = static_cast<int>(std::ranges::max(rows, {}, &std::string_view::size).size());
    return make_plane({width, static_cast<int>(rows.size())},
                      [&](Point p) { return p.x < std::ssize(rows[p.y]) ? rows[p.y][p.x] : '.'; });
}

void stamp(Drawing& drawing, const Drawing& mark, Point at) {
    for_each_point(mark.bounds(), [&](Point p) {
        if (mark[p] != '.') drawing[{(at.x + p.x) % drawing.width(), (at.y + p.y) % drawing.height()}] = mark[p];
    });
}

/// One mark in each square of a lattice, so that they are spread evenly and don't line up.
void scatter_marks(Drawing& drawing, const Recipe& recipe, Seeds seeds) {
    const int size = drawing.width();
    const Size cells = cells_across(size, {recipe.spacing, recipe.spacing});
    for_each_point(whole(cells), [&](Point cell) {
        for (const bool shared : {true, false}) {
            Random random(Seed{white_noise(shared ? seeds.shared : seeds.own, cell)});
            const Drawing mark = parse_mark(random.pick(recipe.marks));
            const Point jitter = random.point_in({0, 0, size * 3 / 4, size * 3 / 4});
            const Point at{(cell.x * size + jitter.x) / cells.width, (cell.y * size + jitter.y) / cells.height};
            const bool crosses = at.x + mark.width() > size || at.y + mark.height() > size;
            if (crosses != shared) continue;
            stamp(drawing, mark, at);
            break;
        }
    });
}

void add_detail(Drawing& drawing, const Marks& details, Seed seed) {
    constexpr uint64_t rarity = 4;
    if (seed.value % rarity != 0) return;
    const Drawing detail = parse_mark(details[(seed.value / rarity - 1) % details.size()]);
    const Rect room{1, 1, drawing.width() - detail.width() - 1, drawing.height() - detail.height() - 1};
    if (!room.empty()) stamp(drawing, detail, Random(seed).point_in(room));
}

/// The drawing at an angle of its loop. Waves of light cross it, and water sways. They repeat from tile to tile.
Drawing stirred(const Drawing& still, TextureKind kind, int angle) {
    const int size = still.width();
    const int waves = std::max(1, size / 16);
    return make_plane(still.size(), [&](Point p) {
        const int sway =
            kind == TextureKind::water ? isin(angle + p.y * full_turn / size * waves) * 13 / 8 / fixed_one : 0;
        const Point from{wrap(p.x + sway, size), p.y};
        const char symbol = still[from];
        const int light =
            isin(angle - (from.x + from.y * waves) * full_turn / size + isin(from.x * full_turn / size * waves) / 6);
        const char dimmest = tone(kind == TextureKind::lava ? 3 : 5);
        if (symbol < dimmest || symbol > tone(tone_count - 1)) return symbol;
        const int change = int{light > fixed_one * 3 / 4} - int{light < -fixed_one / 2};
        return tone(std::min(symbol - '0' + change, tone_count - 1));
    });
}

Color color_of(char symbol, const Recipe& recipe, std::span<const Color> colors) {
    const auto* const accent = std::ranges::find(accents, symbol, &Accent::letter);
    if (accent != accents.end() && colors.empty()) return rgb(accent->color);
    const size_t level = (accent == accents.end() ? symbol : accent->tone) - '0';
    return colors.empty() ? rgb(recipe.tones[level])
                          : colors[round_div<size_t>(level * (colors.size() - 1), tone_count - 1)];
}

}  // namespace

std::vector<TimedImage> make_texture(TextureKind kind, int size, Seed seed, std::span<const Color> colors, int frames) {
    const Recipe& recipe = recipe_for(kind);
    const Seeds seeds = Seeds{Seed{}, seed.derive(0)}.derive(static_cast<int>(kind) + 1);
    const auto paved = [&](Point p) {
        const Cobble cobble = cobble_at(p, size, cells_across(size, recipe.feature), seeds);
        return tone(recipe.ground == Ground::cobbles ? stone_tone(cobble) : lava_tone(cobble));
    };
    Drawing drawing =
        recipe.ground == Ground::patches ? draw_patches(recipe, size, seeds) : make_plane({size, size}, paved);
    scatter_marks(drawing, recipe, seeds.derive(1));
    add_detail(drawing, recipe.details, seed);
    // Whatever the count, a loop takes as long, in the hundredths of a second that a GIF counts in.
    constexpr int loop = 160;
    std::vector<TimedImage> pictures;
    for (int frame = 0; frame < frames; ++frame) {
        const Drawing now = frames == 1 ? drawing : stirred(drawing, kind, frame * full_turn / frames);
        pictures.push_back({make_plane(now.size(), [&](Point p) { return color_of(now[p], recipe, colors); }),
                            10 * ((frame + 1) * loop / frames - frame * loop / frames)});
    }
    return pictures;
}

}  // namespace gk
