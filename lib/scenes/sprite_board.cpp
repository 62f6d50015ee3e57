#include "scenes/sprite_board.hpp"

#include "base/paths.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

constexpr int label_height = 14;
/// More would put a board of the largest frames past what a pixel's place can count.
constexpr int most_rows = 4096;

constexpr size_t most_letters = 16;
/// How long an animation that plays once rests on its last frame before it starts again.
constexpr int rest_milliseconds = 700;

/// Its name less any extension, or else its number.
std::string label_of(const Sprites& sprites, size_t frame) {
    if (sprites.frame_names.empty() || sprites.frame_names[frame].empty()) return std::to_string(frame);
    const std::string& name = sprites.frame_names[frame];
    return extension_of(name).empty() ? name : name.substr(0, name.rfind('.'));
}

/// The end is kept, since that is where names differ.
std::string shortened(const std::string& label, const Font& font, int room) {
    if (font.width(label) <= room) return label;
    std::string end = label.substr(label.size() - std::min<size_t>(label.size(), 64));
    while (!end.empty() && font.width(".." + end) > room) end.erase(0, 1);
    return ".." + end;
}

Pose pose_on_card(const Sprites& sprites, const Animation& animation, int64_t milliseconds) {
    if (!animation.loops) milliseconds %= duration_of(sprites, animation.name, -1) + rest_milliseconds;
    return find_pose(sprites, animation.name, -1, milliseconds);
}

Size card_for(const Sprites& sprites) {
    constexpr int letter_width = 6;
    Size card{24, 16};
    for (const Frame& frame : sprites.frames)
        card = {std::max(card.width, frame.size.width), std::max(card.height, frame.size.height)};
    const auto make_room_for = [&](const std::string& label) {
        card.width = std::max(card.width, static_cast<int>(std::min(label.size(), most_letters)) * letter_width);
    };
    for (const Animation& animation : sprites.animations) make_room_for(animation.name);
    for (size_t frame = 0; frame < sprites.frame_names.size(); ++frame) make_room_for(label_of(sprites, frame));
    return {card.width + 8, card.height + 8 + label_height};
}

}  // namespace

std::unique_ptr<Setting> board_for(const Sprites& sprites, Size window) {
    const Size card = card_for(sprites);
    const auto count = static_cast<int>(sprites.animations.size() + sprites.frames.size());
    const int dot = hud_scale(window);
    const auto cells_at = [&](int zoom) {
        const int columns = std::clamp(window.width / (card.width * zoom), ceil_div(count, most_rows), count);
        return Size{columns, ceil_div(count, columns)};
    };
    int zoom = 2 * dot;
    while (zoom > dot && cells_at(zoom).height * card.height * zoom > window.height - status_bar_dots * dot) --zoom;
    while (zoom > 1 && card.width * zoom > window.width) --zoom;
    auto board = std::make_unique<Setting>(Map{cells_at(zoom), card}, window);
    board->camera.set_zoom(card.width > window.width ? scale(window.width, full_size, card.width) : zoom * full_size);
    board->camera.look_at({});
    return board;
}

int draw_board(const Hud& hud, const Setting& board, SpriteRenderer& renderer, int64_t milliseconds) {
    const Sprites& sprites = renderer.sprites();
    const auto animations = static_cast<int>(sprites.animations.size());
    const View view{board.camera.zoom()};
    const int dot = std::clamp(view.zoom / full_size, 1, hud.scale);
    int drawn = 0;
    for_each_point(board.cells_in_view(), [&](Point cell) {
        const int item = cell.y * board.map.size.width + cell.x;
        if (item >= animations + std::ssize(sprites.frames)) return;
        const bool animated = item < animations;
        const std::string name = animated ? sprites.animations[item].name : label_of(sprites, item - animations);
        const Pose pose =
            animated ? pose_on_card(sprites, sprites.animations[item], milliseconds) : Pose{item - animations, false};
        const Frame& frame = sprites.frames[pose.frame];
        const Rect card = board.cell_on_screen(cell).grown(-dot);
        fill_rect(hud.canvas, card, mix(palette::night, palette::rim, animated ? 200 : 110));
        const Point middle{card.x + card.width / 2, card.y + (card.height - view.zoomed(label_height)) / 2};
        const Point from_middle = frame.pivot - Point{frame.size.width / 2, frame.size.height / 2};
        renderer.draw(hud.canvas, pose, middle + view.to_screen(from_middle), {view.zoom});
        if (view.zoom >= full_size || hud.font.width(name) < card.width / 2)
            hud.font.draw(hud.canvas, shortened(name, hud.font, card.width / dot),
                          {middle.x, card.bottom() - label_height * dot},
                          {dot, animated ? palette::gold : palette::dim, Align::center});
        ++drawn;
    });
    return drawn;
}

}  // namespace gk
