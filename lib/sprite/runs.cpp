#include "sprite/runs.hpp"

namespace gk {

Bytes encode_row(std::span<const Color> colors, ByteView indices) {
    Bytes runs;
    for (size_t x = 0; x < colors.size();) {
        const bool visible = colors[x].a != 0;
        size_t length = 1;
        while (length < max_run && x + length < colors.size() && (colors[x + length].a != 0) == visible) ++length;
        runs.push_back(static_cast<uint8_t>(visible ? length : length | transparent_run));
        const ByteView pixels =
            indices.empty() ? view_as<uint8_t>(colors.subspan(x, length)) : indices.subspan(x, length);
        if (visible) runs.insert(runs.end(), pixels.begin(), pixels.end());
        x += length;
    }
    return runs;
}

std::string_view row_fault(ByteView runs, size_t colors, int width) {
    while (width > 0) {
        if (runs.empty()) return "a row runs past the end";
        const int length = runs[0] & max_run;
        if (length == 0 || length > width) return "a run doesn't fit its row";
        const size_t bytes = runs[0] >= transparent_run ? 0 : length * (colors == 0 ? sizeof(Color) : 1);
        if (bytes >= runs.size()) return "a row runs past the end";
        if (colors > 0 && bytes > 0 && std::ranges::max(runs.subspan(1, bytes)) >= colors)
            return "a pixel is not in the palette";
        runs = runs.subspan(1 + bytes);
        width -= length;
    }
    return {};
}

size_t row_length(ByteView runs, int pixel_bytes, int width) {
    size_t at = 0;
    for (; width > 0; ++at) {
        width -= runs[at] & max_run;
        if (runs[at] < transparent_run) at += runs[at] * pixel_bytes;
    }
    return at;
}

void decode_row(ByteView runs, std::span<const Color> palette, std::span<Color> row) {
    for (size_t x = 0, at = 0; x < row.size();) {
        const int control = runs[at++];
        const size_t end = x + (control & max_run);
        if (control >= transparent_run) x = end;
        for (; x < end; ++x, at += palette.empty() ? sizeof(Color) : 1)
            row[x] = palette.empty() ? Color{runs[at], runs[at + 1], runs[at + 2], runs[at + 3]} : palette[runs[at]];
    }
}

}  // namespace gk
