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

    /// The depth, unless asked for, and the color space are those of the picture's first source.
    void write(Composition picture, int channels, const std::optional<Target>& mask = {});
    void write(Composition picture, PixelFormat format, const ColorSpace& space,
               const std::optional<Target>& mask = {});

private:
    bool is_indexed() const;
    void warn_of_losses(const Target& target, PixelFormat format, const ColorSpace& space);
    RowSinkPtr create_plain(const Target& target, Shape shape, const ColorSpace& space);
    RowSinkPtr create_indexed(Shape shape, const ColorSpace& space, const Location& source);

    const Arguments& arguments_;
    Job& job_;
    Target target_;
};

}  // namespace gk
