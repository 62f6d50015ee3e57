#pragma once

// What every command does with its picture: the flags that finish it, and the files that it goes to.

#include "common/job.hpp"
#include "image/composition.hpp"

namespace gk {

extern const Flag<std::string> palette_file;
Flags finishing_flags();

/// Made first, so that wrong usage is reported before any file is read.
class Destination {
public:
    Destination(const Arguments& arguments, Job& job);

    /// The work is done at least this deep; sources that are deeper raise it.
    int least_depth() const;

    bool scales_smoothly() const;
    /// Says that the picture has only these colors. It keeps them as its palette unless a flag makes others.
    void keep_palette(std::vector<Color> palette);

    /// The depth, unless asked for, and the color space are those of the picture's first source.
    void write(Composition picture, int channels, const std::optional<Target>& mask = {});
    void write(Composition picture, PixelFormat format, const ColorSpace& space,
               const std::optional<Target>& mask = {});

private:
    bool is_indexed() const;
    void warn_of_losses(const Target& target, PixelFormat format, const ColorSpace& space);
    IndexedImage index(const Image& image, const Location& source);
    RowSinkPtr create_plain(const Target& target, Shape shape, const ColorSpace& space);
    RowSinkPtr create_indexed(Shape shape, const ColorSpace& space, const Location& source);

    const Arguments& arguments_;
    Job& job_;
    Target target_;
    std::vector<Color> kept_palette_;
};

}  // namespace gk
