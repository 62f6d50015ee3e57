#pragma once

#include <memory>

#include "render/canvas.hpp"

struct SDL_Window;
struct SDL_Renderer;
struct SDL_Texture;

namespace gk {

/// A resizable window that shows an image pixel for pixel. With no display it is an error that points to --headless.
class Window {
public:
    Window(Size size, bool fullscreen);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// The image to draw the next frame on, with a pixel for each of the display's in the window.
    Image& frame();
    /// Events count in points, which on a high-density display are larger than pixels.
    Point pixel_at(Point point) const;
    void show();
    void set_title(const std::string& title);
    void toggle_fullscreen();

private:
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* texture_ = nullptr;
    Image frame_;
};

}  // namespace gk
