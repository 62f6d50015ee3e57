#pragma once

// Art files, cut into frames as the user asks.

#include "formats/sheet_files.hpp"
#include "formats/sprite_art.hpp"

namespace gk {

struct ArtRequest {
    std::vector<std::string> images;
    /// The data that says where the frames are, if it is not a grid.
    std::vector<std::string> sheets{};
    /// Nothing for whole pictures.
    std::optional<Size> frame{};
    int margin = 0;
    int spacing = 0;
    std::vector<std::string> layers{};
    std::optional<Color> key{};
    ArtUse use = ArtUse::sprite_file;
};

class ArtLoader {
public:
    /// Both must outlive it.
    ArtLoader(const ArtRequest& request, Host& host);

    /// The pictures of one image. With no sheets, several threads may each load another.
    std::vector<Artwork> load(size_t image, FrameBudget& budget, Host& host);
    /// Adds what only all the images together settle. Their pixels may be gone by then.
    void finish(std::vector<Artwork>& all);

private:
    struct Found {
        size_t pictures = 0;
        bool key = false;
        std::vector<std::string> layers{};
    };

    const ArtRequest& request_;
    Host& host_;
    SheetFiles sheets_;
    std::vector<Found> found_;
};

/// All of it, for one sprite file.
std::vector<Artwork> load_art(const ArtRequest& request, Host& host);

}  // namespace gk
