#include "image/resample.hpp"

#include "base/math.hpp"
#include "base/parallel.hpp"

namespace gk {
namespace {

/// The source samples behind one target sample, from `first` on, with fixed-point weights that sum to one.
struct Taps {
    int first = 0;
    std::vector<uint32_t> weights;
};

Taps taps_for(int64_t index, int64_t from, int64_t to) {
    if (to > from) {
        const int64_t center =
            std::clamp<int64_t>(((2 * index + 1) * from - to) * fixed_one / (2 * to), 0, (from - 1) * fixed_one);
        const auto fraction = static_cast<uint32_t>(center % fixed_one);
        Taps taps{static_cast<int>(center / fixed_one), {fixed_one - fraction}};
        if (fraction > 0) taps.weights.push_back(fraction);
        return taps;
    }
    const int64_t start = index * from;
    Taps taps{static_cast<int>(start / to), {}};
    const auto covered = [&](int64_t sample) {
        return scale(std::clamp<int64_t>(sample * to - start, 0, from), fixed_one, from);
    };
    for (int64_t sample = taps.first; sample * to < start + from; ++sample)
        taps.weights.push_back(covered(sample + 1) - covered(sample));
    return taps;
}

/// The source sample under the center of a target sample.
int nearest_sample(int index, int from, int to) {
    return scale(2 * index + 1, from, int64_t{2} * to);
}

/// Sums are exact, and even at 16 bits they fit, so each sample is rounded once.
template <class Sample>
void mix_row(std::span<const Rgba<Sample>> pixels, size_t width, const Taps& rows, std::span<const Taps> columns,
             std::span<Rgba<Sample>> out) {
    using Sum = Rgba<uint64_t>;
    const auto add = [](Sum& sum, Sum more, uint64_t weight) {
        sum = {sum.r + more.r * weight, sum.g + more.g * weight, sum.b + more.b * weight, sum.a + more.a * weight};
    };
    std::vector<Sum> mixed(width);
    pixels = pixels.subspan(rows.first * width);
    for (size_t i = 0; i < rows.weights.size(); ++i)
        for (size_t x = 0; x < width; ++x) {
            const Rgba<Sample> p = pixels[i * width + x];
            add(mixed[x], {p.r, p.g, p.b, 1}, uint64_t{rows.weights[i]} * p.a);
        }
    for (size_t x = 0; x < out.size(); ++x) {
        Sum sum;
        for (size_t i = 0; i < columns[x].weights.size(); ++i)
            add(sum, mixed[columns[x].first + i], columns[x].weights[i]);
        const auto mean = [](uint64_t total, uint64_t weight) { return static_cast<Sample>(round_div(total, weight)); };
        const Sample alpha = mean(sum.a, uint64_t{fixed_one} * fixed_one);
        if (alpha != 0) out[x] = {mean(sum.r, sum.a), mean(sum.g, sum.a), mean(sum.b, sum.a), alpha};
    }
}

template <class Pixel>
void resample_pixels(std::span<const Pixel> pixels, Size from, std::span<Pixel> out, Size to, Sampling sampling,
                     int threads) {
    std::vector<Taps> columns;
    columns.reserve(to.width);
    for (int x = 0; x < to.width; ++x)
        columns.push_back(sampling == Sampling::smooth ? taps_for(x, from.width, to.width)
                                                       : Taps{nearest_sample(x, from.width, to.width), {}});
    parallel_for(threads, to.height, [&](int y) {
        const std::span<Pixel> row = out.subspan(static_cast<size_t>(y) * to.width, to.width);
        if (sampling == Sampling::smooth)
            return mix_row(pixels, from.width, taps_for(y, from.height, to.height), columns, row);
        const auto source = pixels.subspan(static_cast<size_t>(nearest_sample(y, from.height, to.height)) * from.width);
        for (size_t x = 0; x < row.size(); ++x) row[x] = source[columns[x].first];
    });
}

class ResampledChannel : public RowSource {
public:
    ResampledChannel(RowSourcePtr source, Channel channel, Size size)
        : source_(std::move(source)),
          channel_(channel),
          stored_(source_->shape.row_bytes()),
          wide_(source_->shape.size.width) {
        where = source_->where;
        shape = {size, {1, 16}};
        for (int x = 0; x < size.width; ++x) columns_.push_back(taps_for(x, source_->shape.size.width, size.width));
    }

    void read(std::span<uint8_t> rows) override {
        std::vector<uint32_t> sums;
        for (auto out = view_as<uint16_t>(rows); !out.empty(); out = out.subspan(sums.size())) {
            sums.assign(shape.size.width, fixed_one / 2);
            const Taps taps = taps_for(next_++, source_->shape.size.height, shape.size.height);
            int y = taps.first;
            for (const uint32_t weight : taps.weights) {
                const std::vector<uint32_t>& row = source_row(y++);
                for (size_t x = 0; x < sums.size(); ++x) sums[x] += row[x] * weight;
            }
            for (size_t x = 0; x < sums.size(); ++x) out[x] = static_cast<uint16_t>(sums[x] >> 16);
        }
    }

private:
    /// Taps never reach back by more than one row, so two are kept.
    const std::vector<uint32_t>& source_row(int y) {
        for (; loaded_ <= y; ++loaded_) {
            source_->read(stored_);
            extract_channel(stored_, source_->shape.format, channel_, view_as<uint8_t>(std::span(wide_)), 16);
            std::vector<uint32_t>& row = recent_[loaded_ % 2];
            row.clear();
            for (const Taps& taps : columns_) {
                uint32_t sum = fixed_one / 2;
                for (size_t i = 0; i < taps.weights.size(); ++i) sum += taps.weights[i] * wide_[taps.first + i];
                row.push_back(sum >> 16);
            }
        }
        return recent_[y % 2];
    }

    RowSourcePtr source_;
    Channel channel_;
    Bytes stored_;
    std::vector<uint16_t> wide_;
    std::vector<Taps> columns_;
    std::array<std::vector<uint32_t>, 2> recent_;
    int loaded_ = 0;
    int next_ = 0;
};

}  // namespace

RowSourcePtr resample_channel(RowSourcePtr source, Channel channel, Size size) {
    return std::make_unique<ResampledChannel>(std::move(source), channel, size);
}

Bytes resample(ByteView pixels, Shape shape, Size size, Sampling sampling, int threads) {
    Bytes out(Shape{size, shape.format}.bytes());
    if (shape.format.depth == 8)
        resample_pixels(view_as<Color>(pixels), shape.size, view_as<Color>(std::span(out)), size, sampling, threads);
    else
        resample_pixels(view_as<Rgba<uint16_t>>(pixels), shape.size, view_as<Rgba<uint16_t>>(std::span(out)), size,
                        sampling, threads);
    return out;
}

Color average_color(const Image& image, Rect area) {
    Rgba<uint64_t> sum;
    for_each_point(area, [&](Point p) {
        const Color c = image[p];
        const uint64_t weight = c.a;
        sum = {sum.r + c.r * weight, sum.g + c.g * weight, sum.b + c.b * weight, sum.a + weight};
    });
    if (sum.a == 0) return {};
    const auto mean = [](uint64_t total, uint64_t count) { return static_cast<uint8_t>(round_div(total, count)); };
    return {mean(sum.r, sum.a), mean(sum.g, sum.a), mean(sum.b, sum.a), mean(sum.a, area.size().area())};
}

Image resize(const Image& image, Size size) {
    if (size == image.size()) return image;
    const auto spans = [](int from, int to) {
        std::vector<std::pair<int, int>> all;
        for (int i = 0; i < to; ++i) {
            const int start = to >= from ? nearest_sample(i, from, to) : scale(i, from, to);
            all.emplace_back(start, to >= from ? 1 : scale(i + 1, from, to) - start);
        }
        return all;
    };
    const auto columns = spans(image.width(), size.width);
    const auto rows = spans(image.height(), size.height);
    return make_plane(size, [&](Point p) {
        const Rect area{columns[p.x].first, rows[p.y].first, columns[p.x].second, rows[p.y].second};
        return area.size().area() == 1 ? image[area.origin()] : average_color(image, area);
    });
}

}  // namespace gk
