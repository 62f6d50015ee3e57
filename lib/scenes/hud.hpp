#pragma once

// The panels and text that every mode draws over its world, in one palette.

#include "render/font.hpp"

namespace gk {

namespace palette {
inline constexpr Color night = rgb(0x141726);
inline constexpr Color panel = night.with_alpha(225);
inline constexpr Color rim = rgb(0x566082);
inline constexpr Color text = rgb(0xf0f4fa);
inline constexpr Color dim = rgb(0x9aa5c4);
inline constexpr Color gold = rgb(0xffd23f);
inline constexpr Color red = rgb(0xff5a5a);
inline constexpr Color green = rgb(0x6be06b);
inline constexpr Color cyan = rgb(0x4fe3e3);
}  // namespace palette

/// A name and what goes with it: a key and its use, or a count and its value.
using Entry = std::pair<std::string, std::string>;

/// How many pixels a dot of text takes in a window.
constexpr int hud_scale(Size window) {
    return std::max(1, std::min(window.width / 480, window.height / 320));
}
/// The height of the bar along the top, in dots.
inline constexpr int status_bar_dots = 18;

class Hud {
public:
    Hud(Canvas screen, const Font& typeface) : canvas(screen), font(typeface), scale(hud_scale(screen.size())) {}

    int line_height() const { return (font.height() + 1) * scale; }
    Point middle() const { return {canvas.size().width / 2, canvas.size().height / 2}; }

    void text(std::string_view words, Point at, Color color = palette::text, Align align = Align::left) const;
    void panel(Rect area) const;
    /// Filled to `part` of `whole`.
    void meter(Rect area, int64_t part, int64_t whole, Color color) const;
    void status_bar(const std::vector<Entry>& entries) const;
    /// Two columns on a panel. `anchor` counts halves of the panel's size.
    void table(std::string_view title, const std::vector<Entry>& rows, Point at, Point anchor) const;
    /// A large word in the middle, with a line under it.
    void banner(std::string_view title, std::string_view line, Color color) const;
    /// A wrapped message along the bottom.
    void notice(std::string_view message, Color color) const;

    Canvas canvas;
    const Font& font;
    int scale;
};

}  // namespace gk
