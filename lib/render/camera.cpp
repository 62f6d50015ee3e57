#include "render/camera.hpp"

namespace gk {

void Camera::set_window(Size window, int covered) {
    window_ = window;
    covered_ = std::min(covered, window.height - 1);
    set_zoom(zoom_);
}

View Camera::view() const {
    View view{zoom_};
    const Point middle = view.place_to_screen(center_, unit_, tile_);
    const auto along = [&](int center, int window, int covered, int64_t world) {
        const int most = view.zoomed(world) - window;
        return most < -covered ? (most - covered) / 2 : std::clamp(center - window / 2, -covered, most);
    };
    view.scroll = {along(middle.x, window_.width, 0, pixels_.width),
                   along(middle.y, window_.height, covered_, pixels_.height)};
    if (is_side_on) view.scroll.y = std::min(view.scroll.y, view.zoomed(pixels_.height) - window_.height);
    return view;
}

int Camera::fitting_zoom() const {
    const auto along = [](int64_t window, int pixels) { return window * full_size / pixels; };
    return static_cast<int>(std::clamp<int64_t>(
        std::min(along(window_.width, pixels_.width), along(window_.height - covered_, pixels_.height)), 1,
        closest_zoom()));
}

void Camera::set_zoom(int zoom) {
    zoom_ = std::clamp(zoom, std::min(fitting_zoom(), full_size), std::max(closest_zoom(), full_size));
    look_at(center_);
}

void Camera::zoom_about(Point pointer, int notches) {
    const Point from_middle = pointer - Point{window_.width / 2, window_.height / 2};
    const Point anchor = center_ + to_units(from_middle);
    for (int i = 0; i < std::abs(notches); ++i) set_zoom(notches > 0 ? scale(zoom_, 11, 10) + 1 : scale(zoom_, 10, 11));
    look_at(anchor - to_units(from_middle));
}

void Camera::look_at(Point target) {
    // A pixel short on each side, so that rounding never keeps the world's last pixels out of view.
    const Point before = to_units({window_.width / 2 - 1, window_.height / 2 - covered_ - 1});
    const Point after = to_units({window_.width / 2 - 1, window_.height / 2 - 1});
    const auto along = [](int wanted, int least, int most) {
        return least >= most ? (least + most) / 2 : std::clamp(wanted, least, most);
    };
    const auto extent = [&](int64_t pixels, int tile) {
        return static_cast<int>(std::min<int64_t>(pixels * unit_ / tile, 1 << 29));
    };
    center_ = {along(target.x, before.x, extent(pixels_.width, tile_.width) - after.x),
               along(target.y, before.y, extent(pixels_.height, tile_.height) - after.y)};
}

void Camera::ease_toward(Point target, int ticks_per_second) {
    const Point gap = target - center_;
    look_at(center_ + Point{scale(gap.x, 2, ticks_per_second), scale(gap.y, 2, ticks_per_second)});
}

Point Camera::to_units(Point screen_pixels) const {
    const auto along = [&](int64_t pixels, int64_t tile) {
        return static_cast<int>(std::clamp<int64_t>(pixels * unit_ * full_size / (tile * zoom_), -(1 << 29), 1 << 29));
    };
    return {along(screen_pixels.x, tile_.width), along(screen_pixels.y, tile_.height)};
}

}  // namespace gk
