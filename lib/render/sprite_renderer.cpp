#include "render/sprite_renderer.hpp"

#include "image/resample.hpp"
#include "render/sampler.hpp"

namespace gk {
namespace {

constexpr int64_t most_stamp_pixels = 1 << 20;
constexpr int64_t most_kept_pixels = 1 << 24;

Image styled(Image image, bool mirrored, int opacity, int flash) {
    for (int y = 0; mirrored && y < image.height(); ++y) std::ranges::reverse(image.row(y));
    for (Color& color : image.values()) color = mix(color, rgb(0xffffff), flash).with_alpha(color.a * opacity / 255);
    return image;
}

}  // namespace

void SpriteRenderer::draw(Canvas canvas, Pose pose, Point feet, SpriteStyle style) {
    const auto& frame = sprites_.frames[pose.frame];
    const View view{style.zoom};
    const Size size{std::max(1, view.zoomed(frame.size.width)), std::max(1, view.zoomed(frame.size.height))};
    const Point pivot{pose.mirrored ? frame.size.width - frame.pivot.x : frame.pivot.x, frame.pivot.y};
    const Rect target = rect_at(feet - view.to_screen(pivot), size);
    if (intersect(target, canvas.bounds()).empty()) return;
    // Fades move in sixteen steps, so that they share stamps.
    const int opacity = style.opacity / 16 * 17;
    const int flash = style.flash / 16 * 17;
    const auto image = [&] { return styled(sprites_.image_of(pose.frame), pose.mirrored, opacity, flash); };
    if (size.area() > most_stamp_pixels) return draw_sampled(canvas, image(), whole(frame.size), {target});
    if (kept_pixels_ > most_kept_pixels) {
        stamps_.clear();
        kept_pixels_ = 0;
    }
    const auto [entry, added] =
        stamps_.try_emplace({pose.frame, pose.mirrored ? 1 : 0, size.width, size.height, opacity, flash});
    if (added) {
        entry->second = Stamp(resize(image(), size));
        kept_pixels_ += size.area();
    }
    entry->second.draw(canvas, target.origin());
}

}  // namespace gk
