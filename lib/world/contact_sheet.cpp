#include "world/contact_sheet.hpp"

#include "base/math.hpp"

namespace gk {
namespace {

constexpr int gap = 8;
constexpr int dot = 2;
constexpr Size digit_size{3, 5};

/// Five rows of three dots each, one octal digit a row.
constexpr std::array<int, 10> digits{075557, 026227, 071747, 071717, 055711, 074717, 074757, 071122, 075757, 075717};

void draw_number(Image& image, Point at, uint64_t number) {
    for (const char digit : std::to_string(number)) {
        for_each_point(whole(digit_size), [&](Point p) {
            const int bit = 14 - p.y * digit_size.width - p.x;
            if ((digits[digit - '0'] >> bit & 1) != 0) image.fill(rect_at(at + p * dot, {dot, dot}), rgb(0xf0f4fa));
        });
        at.x += (digit_size.width + 1) * dot;
    }
}

}  // namespace

Size thumbnail_size(Size picture) {
    constexpr int most = 256;
    const int side = std::max(picture.width, picture.height);
    const int wanted = side <= most ? most / side * side : most;
    return {std::max(1, picture.width * wanted / side), std::max(1, picture.height * wanted / side)};
}

Image contact_sheet(const std::vector<Image>& thumbnails, uint64_t first_number) {
    const auto count = static_cast<int>(thumbnails.size());
    const int columns = isqrt(count - 1) + 1;
    const Size picture = thumbnails[0].size();
    const auto label_width =
        static_cast<int>(std::to_string(first_number + count - 1).size()) * (digit_size.width + 1) * dot;
    const Point pitch{std::max(picture.width, label_width) + gap, picture.height + (digit_size.height + 2) * dot + gap};
    Image sheet({columns * pitch.x + gap, ceil_div(count, columns) * pitch.y + gap}, rgb(0x0b0d16));
    for (int i = 0; i < count; ++i) {
        const Point corner{gap + i % columns * pitch.x, gap + i / columns * pitch.y};
        sheet.paste(thumbnails[i], corner);
        draw_number(sheet, corner + Point{0, picture.height + 2 * dot}, first_number + i);
    }
    return sheet;
}

}  // namespace gk
