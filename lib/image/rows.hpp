#pragma once

// Images move in strips of rows, so that memory follows width and not area.

#include <functional>

#include "base/losses.hpp"
#include "image/format.hpp"

namespace gk {

/// What a file says about the meaning of its colors. It is carried along and never applied.
struct ColorSpace {
    /// PNG chunks, each its type and then its data.
    std::vector<Bytes> chunks;
    /// A profile made for gray doesn't fit a color image, nor the reverse.
    bool gray = false;
    /// The file has a profile other than sRGB. Only a PNG's is among the chunks.
    bool custom_profile = false;
};

class RowSource {
public:
    virtual ~RowSource() = default;
    /// Fills `rows` with the next whole rows. Reading the last row checks the rest of the file too.
    virtual void read(std::span<uint8_t> rows) = 0;

    Location where;
    Shape shape;
    ColorSpace color_space;
    /// Not empty when the rows are indices into it, which happens only on request.
    std::vector<Color> palette;
    /// What else the file holds, such as more frames.
    Losses unread;
};

using RowSourcePtr = std::unique_ptr<RowSource>;

class RowSink {
public:
    explicit RowSink(Shape rows) : shape(rows) {}
    virtual ~RowSink() = default;
    /// The work on a strip that needs no other strip. Several workers call it at once.
    virtual void prepare(ByteView rows, int top, int worker) = 0;
    /// Called for each prepared strip, top to bottom. The last strip ends the file.
    virtual void append(ByteView rows, int top, int worker) = 0;

    const Shape shape;
};

using RowSinkPtr = std::unique_ptr<RowSink>;

/// The same rows of each source and sink.
struct Strip {
    int top = 0;
    int height = 0;
    /// Below `max_workers`. No two strips in flight have the same.
    int worker = 0;
    std::vector<Bytes> inputs;
    std::vector<Bytes> outputs;

    ByteView input(size_t source, int y) const {
        return ByteView(inputs[source]).subspan(y * (inputs[source].size() / height), inputs[source].size() / height);
    }
    std::span<uint8_t> output(size_t sink, int y) {
        return std::span(outputs[sink]).subspan(y * (outputs[sink].size() / height), outputs[sink].size() / height);
    }
};

/// Reads, transforms and writes images of one height in parallel. Strips are cut by size alone, so that the thread
/// count can't change the bytes.
void stream_rows(const std::vector<RowSource*>& sources, const std::vector<RowSink*>& sinks,
                 const std::function<void(Strip&)>& transform, Host& host);

RowSourcePtr memory_rows(Location where, Shape shape, Bytes pixels);

/// `source` moved down by `top` rows in a picture `height` rows tall. The rows that it doesn't cover are not written.
RowSourcePtr shift_rows(RowSourcePtr source, int top, int height);

/// Fails unless `part` lies within an image of that size.
void check_part(const Location& where, Size size, Rect part);
RowSourcePtr crop_rows(RowSourcePtr source, Rect part);

/// All the rows, converted to `format`.
Bytes read_all_rows(RowSource& source, PixelFormat format);
Image read_image(RowSource& source);

void write_all_rows(ByteView pixels, RowSink& sink, Host& host);

/// Gathers the strips and hands over the whole image, for work that can't stream.
RowSinkPtr gather_rows(const Location& where, Shape shape, std::function<void(Bytes)> finish);

}  // namespace gk
