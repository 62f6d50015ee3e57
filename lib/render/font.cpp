#include "render/font.hpp"

#include "render/shapes.hpp"

namespace gk {

Font::Font(const Sprites& glyphs) {
    for (int frame = 0; frame < std::ssize(glyphs.frames); ++frame) {
        const Image image = glyphs.image_of(frame);
        Rect ink;
        for_each_point(image.bounds(), [&](Point p) { ink = image[p].a == 0 ? ink : unite(ink, rect_at(p, {1, 1})); });
        glyphs_.push_back(image.crop({ink.x, 0, ink.empty() ? image.width() / 2 : ink.width + 1, image.height()}));
    }
}

const Image* Font::glyph(char byte) const {
    const auto code = static_cast<uint8_t>(byte);
    if (code >> 6 == 2) return nullptr;
    return &glyphs_[(code >= ' ' && code < 128 ? code : '?') - ' '];
}

int Font::width(std::string_view text) const {
    int total = 0;
    for (const char byte : text)
        if (const Image* shape = glyph(byte)) total += shape->width();
    return total;
}

void Font::draw(Canvas canvas, std::string_view text, Point at, const TextStyle& style) const {
    at.x -= width(text) * style.scale * static_cast<int>(style.align) / 2;
    for (const bool outline : {true, false}) {
        Point pen = at;
        for (const char byte : text) {
            const Image* const shape = glyph(byte);
            if (shape == nullptr) continue;
            if (pen.x > canvas.size().width) break;
            for_each_point(shape->bounds(), [&](Point p) {
                if ((*shape)[p].a == 0) return;
                const Rect dot = rect_at(pen + p * style.scale, {style.scale, style.scale});
                clear(canvas, outline ? dot.grown(style.scale) : dot, outline ? rgb(0x141726) : style.color);
            });
            pen.x += shape->width() * style.scale;
        }
    }
}

std::vector<std::string> Font::wrap(std::string_view text, int most) const {
    std::vector<std::string> lines;
    while (!text.empty()) {
        size_t end = 1;
        while (end < text.size() && width(text.substr(0, end + 1)) <= most) ++end;
        const size_t space = end < text.size() ? text.rfind(' ', end) : std::string_view::npos;
        lines.emplace_back(text.substr(0, std::min(space, end)));
        text.remove_prefix(space <= end ? space + 1 : end);
    }
    return lines;
}

}  // namespace gk
