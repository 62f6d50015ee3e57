#include "scenes/hud.hpp"

#include "base/math.hpp"
#include "render/shapes.hpp"

namespace gk {

void Hud::text(std::string_view words, Point at, Color color, Align align) const {
    font.draw(canvas, words, at, {scale, color, align});
}

void Hud::panel(Rect area) const {
    fill_rect(canvas, area, palette::panel);
    outline_rect(canvas, area, palette::rim, scale);
}

void Hud::meter(Rect area, int64_t part, int64_t whole, Color color) const {
    fill_rect(canvas, area, palette::night);
    Rect filled = area.grown(-scale);
    fill_rect(canvas, filled, mix(palette::night, palette::rim, 110));
    filled.width = gk::scale(filled.width, std::clamp<int64_t>(part, 0, whole), std::max<int64_t>(whole, 1));
    fill_rect(canvas, filled, color);
}

void Hud::status_bar(const std::vector<Entry>& entries) const {
    const int width = canvas.size().width;
    fill_rect(canvas, {0, 0, width, status_bar_dots * scale}, palette::panel);
    fill_rect(canvas, {0, (status_bar_dots - 1) * scale, width, scale}, palette::rim);
    Point pen{6 * scale, 3 * scale};
    for (const auto& [name, value] : entries) {
        text(name, pen, palette::dim);
        pen.x += (font.width(name) + (name.empty() ? 0 : 4)) * scale;
        text(value, pen, palette::gold);
        pen.x += (font.width(value) + 16) * scale;
    }
    if (width - pen.x > 50 * scale) text("H: help", {width - 6 * scale, pen.y}, palette::dim, Align::right);
}

void Hud::table(std::string_view title, const std::vector<Entry>& rows, Point at, Point anchor) const {
    int names = 0;
    int values = 0;
    for (const auto& [name, value] : rows) {
        names = std::max(names, font.width(name));
        values = std::max(values, font.width(value));
    }
    const int margin = 8 * scale;
    const int heading = title.empty() ? 0 : line_height() * 3 / 2;
    const Size size{std::max(names + 12 + values, font.width(title)) * scale + 2 * margin,
                    heading + static_cast<int>(rows.size()) * line_height() + 2 * margin};
    const Point corner = at - Point{size.width * anchor.x / 2, size.height * anchor.y / 2};
    panel(rect_at(corner, size));
    text(title, corner + Point{size.width / 2, margin}, palette::cyan, Align::center);
    Point pen = corner + Point{margin, margin + heading};
    for (const auto& [name, value] : rows) {
        text(name, pen, palette::gold);
        text(value, pen + Point{(names + 12) * scale, 0});
        pen.y += line_height();
    }
}

void Hud::banner(std::string_view title, std::string_view line, Color color) const {
    const Size size{(std::max(2 * font.width(title), font.width(line)) + 40) * scale, line_height() * 9 / 2};
    const Point top = middle() - Point{0, size.height / 2};
    panel(rect_at(top - Point{size.width / 2, 0}, size));
    font.draw(canvas, title, top + Point{0, line_height() / 2}, {2 * scale, color, Align::center});
    text(line, top + Point{0, line_height() * 3}, palette::text, Align::center);
}

void Hud::notice(std::string_view message, Color color) const {
    const Size screen = canvas.size();
    const std::vector<std::string> lines = font.wrap(message.substr(0, 600), screen.width / scale - 16);
    const int height = static_cast<int>(lines.size()) * line_height() + 12 * scale;
    Point pen{8 * scale, screen.height - height + 6 * scale};
    panel({0, screen.height - height, screen.width, height});
    for (const std::string& line : lines) {
        text(line, pen, color);
        pen.y += line_height();
    }
}

}  // namespace gk
