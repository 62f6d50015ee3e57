#pragma once

#include "render/canvas.hpp"
#include "sprite/sprite_file.hpp"

namespace gk {

enum class Align { left, center, right };

struct TextStyle {
    int scale = 1;
    Color color = rgb(0xffffff);
    Align align = Align::left;
};

/// A proportional bitmap font. Other characters than ASCII's show as `?`.
class Font {
public:
    /// One frame a character, from the space on.
    explicit Font(const Sprites& glyphs);

    int height() const { return glyphs_[0].height(); }
    int width(std::string_view text) const;
    /// With a dark outline, so that it can be read on anything. `at` is on the top of the line.
    void draw(Canvas canvas, std::string_view text, Point at, const TextStyle& style) const;
    /// Lines no wider than `most`, broken between words where there are any.
    std::vector<std::string> wrap(std::string_view text, int most) const;

private:
    const Image* glyph(char byte) const;

    /// Each cut to its advance.
    std::vector<Image> glyphs_;
};

}  // namespace gk
