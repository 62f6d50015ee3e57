#include "autotile/icons.hpp"

#include "base/math.hpp"
#include "image/resample.hpp"

namespace gk {
namespace {

/// By role. `#` is the kind's color, `+` and `-` its light and shade, `o` the outline and `w` a gleam.
constexpr std::array<std::string_view, role_names.size()> drawings{
    // none
    "................"
    "................"
    "................"
    "......oooo......"
    "....oo++++oo...."
    "...o++++####o..."
    "..o++########o.."
    "..o+#o####o##o.."
    "..o+#o####o##o.."
    ".o+###########o."
    ".o+###########o."
    ".o###########-o."
    ".o-#########--o."
    "..o----------o.."
    "...oooooooooo..."
    "................",
    // solid
    "++++++++++++++++"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "+##############-"
    "----------------",
    // hazard
    "................"
    "................"
    "................"
    "...oo......oo..."
    "...oo......oo..."
    "..o+-o....o+-o.."
    "..o+-o....o+-o.."
    "..o+-o....o+-o.."
    ".o+##-o..o+##-o."
    ".o+##-o..o+##-o."
    ".o+##-o..o+##-o."
    "o+####-oo+####-o"
    "o+####-oo+####-o"
    "o+####-oo+####-o"
    "o------oo------o"
    "oooooooooooooooo",
    // platform
    "++++++++++++++++"
    "#######-########"
    "#######-########"
    "----------------"
    "oooooooooooooooo"
    "..o-o......o-o.."
    "...o........o..."
    "................"
    "................"
    "................"
    "................"
    "................"
    "................"
    "................"
    "................"
    "................",
    // ladder
    ".o+#o......o+#o."
    ".o+#oooooooo+#o."
    ".o+#+++++++++#o."
    ".o+#--------+#o."
    ".o+#oooooooo+#o."
    ".o+#o......o+#o."
    ".o+#o......o+#o."
    ".o+#o......o+#o."
    ".o+#o......o+#o."
    ".o+#oooooooo+#o."
    ".o+#+++++++++#o."
    ".o+#--------+#o."
    ".o+#oooooooo+#o."
    ".o+#o......o+#o."
    ".o+#o......o+#o."
    ".o+#o......o+#o.",
    // start
    "................"
    ".....oooooo....."
    "....o++++##o...."
    "....o+#####o...."
    "....o#o##o#o...."
    "....o######o...."
    ".....o----o....."
    "...ooo++##ooo..."
    "..o+#o+###o#-o.."
    "..o#o+####-o-o.."
    "..o#o+####-o-o.."
    "...oo+#--#-oo..."
    "....o+#oo#-o...."
    "....o+#oo#-o...."
    "....o--oo--o...."
    "....oooooooo....",
    // goal
    "..ooo..........."
    "..owooooo......."
    "..owo++++ooo...."
    "..owo####+++oo.."
    "..owo#######++o."
    "..owo#########o."
    "..owo######--o.."
    "..owo###---oo..."
    "..owo---ooo....."
    "..owoooo........"
    "..owo..........."
    "..owo..........."
    "..owo..........."
    ".oowoo.........."
    "owwwwwo........."
    "ooooooo.........",
    // collect
    "................"
    "................"
    "......oooo......"
    ".....o++++o....."
    "....o+w####o...."
    "...o+w#--##-o..."
    "...o+##-+##-o..."
    "...o+##-+##-o..."
    "...o+##-+##-o..."
    "...o+##-+##-o..."
    "...o+##++##-o..."
    "....o#####-o...."
    ".....o----o....."
    "......oooo......"
    "................"
    "................",
    // key
    "................"
    "................"
    "................"
    "..oooo.........."
    ".o++++o........."
    "o+#oo##ooooooooo"
    "o+o..o#++++++++o"
    "o+o..o#-----#-#o"
    "o##oo#-oooo#o#-o"
    ".o----o...o-o--o"
    "..oooo....oooooo"
    "................"
    "................"
    "................"
    "................"
    "................",
    // door
    "oooooooooooooooo"
    "o+++++++++++++-o"
    "o+##-######-##-o"
    "o+##-######-##-o"
    "o+##-##oo##-##-o"
    "o+##-#oooo#-##-o"
    "o+##-#oooo#-##-o"
    "o+##-##oo##-##-o"
    "o+##-##oo##-##-o"
    "o+##-#oooo#-##-o"
    "o+##-######-##-o"
    "o+##-######-##-o"
    "o+##-######-##-o"
    "o+##-######-##-o"
    "o--------------o"
    "oooooooooooooooo",
};

Color ink(char mark, Color color) {
    constexpr Color white = rgb(0xf4f6fa);
    constexpr Color dark = rgb(0x141726);
    if (mark == '+') return mix(color, white, 70);
    if (mark == '-') return mix(color, dark, 75);
    if (mark == 'o') return mix(color, dark, 205);
    if (mark == 'w') return white;
    return mark == '#' ? color : Color{};
}

}  // namespace

Image icon_of(const Kind& kind, bool is_ground, Size size) {
    if (kind.role == Role::none && is_ground) return Image(size, kind.color);
    const std::string_view drawing = drawings[static_cast<int>(kind.role)];
    return resize(make_plane(icon_size, [&](Point p) { return ink(drawing[p.y * icon_size.width + p.x], kind.color); }),
                  size);
}

Tileset icon_tileset(std::span<const Kind> kinds, uint8_t ground, Size size) {
    constexpr int most_columns = 16;
    const auto count = static_cast<int>(kinds.size());
    const int columns = std::min(count, most_columns);
    Tileset tileset{"icons", size};
    tileset.properties = {{icons_property, "true"}};
    Image sheet({columns * size.width, ceil_div(count, columns) * size.height});
    for (int id = 0; id < count; ++id) {
        sheet.paste(icon_of(kinds[id], kinds[id].code == ground || !kinds[id].terrain.empty(), size),
                    {id % columns * size.width, id / columns * size.height});
        tileset.tiles[id].kind = kinds[id].name;
    }
    tileset.sheet = std::make_shared<const Picture>(std::move(sheet));
    return tileset;
}

}  // namespace gk
