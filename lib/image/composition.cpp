#include "image/composition.hpp"

#include "image/bleed.hpp"
#include "image/blend.hpp"
#include "image/compose.hpp"

namespace gk {
namespace {

template <class Sample>
void premultiply(std::span<uint8_t> row) {
    for (auto& p : view_as<Rgba<Sample>>(row)) p = {multiply(p.r, p.a), multiply(p.g, p.a), multiply(p.b, p.a), p.a};
}

}  // namespace

void write_composition(const Composition& picture, Finish finish, RowSink& color, RowSink* alpha, Host& host) {
    const PixelFormat format = picture.shape.format;
    const Location where = picture.sources[0]->where;
    if (finish.bleed && !finish.premultiply) {
        // Rounding to the output's depth comes first, since it can make a faint pixel transparent.
        const Shape shape{picture.shape.size, {4, color.shape.format.depth}};
        Bytes pixels;
        const auto gathered = gather_rows(where, shape, [&](Bytes all) { pixels = std::move(all); });
        write_composition(picture, {}, *gathered, nullptr, host);
        bleed(pixels, shape);
        return write_composition(unchanged(memory_rows(where, shape, std::move(pixels)), 8), {}, color, alpha, host);
    }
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
                if (finish.premultiply) format.depth == 8 ? premultiply<uint8_t>(row) : premultiply<uint16_t>(row);
                if (!direct) convert_pixels(row, format, strip.output(0, y), color.shape.format);
                if (alpha != nullptr)
                    extract_channel(row, format, Channel::alpha, strip.output(1, y), alpha->shape.format.depth);
            }
        },
        host);
}

}  // namespace gk
