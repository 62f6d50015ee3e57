#include "lvlplay/window.hpp"

#include <SDL.h>

#include <algorithm>

#include "base/math.hpp"

namespace gk {
namespace {

/// A dense display may have fewer points than the usual window, such as 1280x720 on a laptop of 1920x1080 pixels.
void fit_to_display(SDL_Window* window, Size size) {
    constexpr int room_for_borders = 64;
    SDL_Rect usable;
    if (SDL_GetDisplayUsableBounds(0, &usable) != 0) return;
    SDL_SetWindowSize(window, std::min(size.width, usable.w - room_for_borders),
                      std::min(size.height, usable.h - room_for_borders));
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

}  // namespace

Window::Window(Size size, bool fullscreen) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Windows then counts in points, as macOS and Wayland do, and leaves the picture unstretched.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    // With no display SDL falls back to a driver that shows nothing, unless that is what was asked for.
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    if (!started || ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr))
        fail({}, "there is no display to open a window on; use --headless, with --screenshot for a picture");
    window_ = SDL_CreateWindow(
        "lvlplay", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    if (window_ != nullptr) renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
    if (renderer_ == nullptr) fail({}, "can't open a window: {}; use --headless", SDL_GetError());
    if (!fullscreen && frame().size().width > size.width) fit_to_display(window_, size);
    SDL_StopTextInput();
}

Window::~Window() {
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

Image& Window::frame() {
    Size size;
    SDL_GetRendererOutputSize(renderer_, &size.width, &size.height);
    if (size != frame_.size()) {
        frame_ = Image(size);
        SDL_DestroyTexture(texture_);
        texture_ =
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, size.width, size.height);
        if (texture_ == nullptr) fail({}, "can't show a {} picture: {}", size, SDL_GetError());
    }
    return frame_;
}

Point Window::pixel_at(Point point) const {
    Size points;
    SDL_GetWindowSize(window_, &points.width, &points.height);
    return {scale(point.x, frame_.size().width, points.width), scale(point.y, frame_.size().height, points.height)};
}

void Window::show() {
    SDL_UpdateTexture(texture_, nullptr, frame_.values().data(), static_cast<int>(frame_.row(0).size_bytes()));
    // SDL leaves the back buffer undefined after each frame, and asks for this even if every pixel is drawn.
    SDL_RenderClear(renderer_);
    SDL_RenderCopy(renderer_, texture_, nullptr, nullptr);
    SDL_RenderPresent(renderer_);
    // A window that takes no events while a world loads would be marked as hung.
    SDL_PumpEvents();
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(window_, title.c_str());
}

void Window::toggle_fullscreen() {
    const bool full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

}  // namespace gk
