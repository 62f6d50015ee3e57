#include "image/composition.hpp"

#include "image/blend.hpp"

namespace gk {
namespace {

template <class Sample>
void premultiply(std::span<uint8_t> row) {
    for (auto& p : view_as<Rgba<Sample>>(row)) p = premultiplied(p);
}

}  // namespace

void write_composition(const Composition& picture, Alpha kind, RowSink& color, RowSink* alpha, Host& host) {
    const PixelFormat format = picture.shape.format;
    std::vector<RowSource*> sources;
    for (const auto& source : picture.sources) sources.push_back(source.get());
    std::vector<RowSink*> sinks{&color};
    if (alpha != nullptr) sinks.push_back(alpha);
    const bool direct = color.shape.format == format;
    stream_rows(
        sources, sinks,
        [&](Strip& strip) {
            Bytes own_row(direct ? 0 : picture.shape.row_bytes());
            Bytes scratch;
            for (int y = 0; y < strip.height; ++y) {
                const std::span<uint8_t> row = direct ? strip.output(0, y) : own_row;
                picture.make_row(strip, y, row, scratch);
                if (kind == Alpha::premultiplied)
                    format.depth == 8 ? premultiply<uint8_t>(row) : premultiply<uint16_t>(row);
                if (!direct) convert_pixels(row, format, strip.output(0, y), color.shape.format);
                if (alpha != nullptr)
                    extract_channel(row, format, Channel::alpha, strip.output(1, y), alpha->shape.format.depth);
            }
        },
        host);
}

}  // namespace gk
