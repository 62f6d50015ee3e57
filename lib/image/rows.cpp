#include "image/rows.hpp"

#include "base/limits.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"

namespace gk {
namespace {

/// Touching fresh memory then costs more than the work, so one thread reuses one small strip.
bool is_small(size_t row_bytes, int height) {
    return row_bytes * height <= size_t{512} << 10;
}

int strip_height(size_t row_bytes, int height) {
    const size_t strip_bytes = is_small(row_bytes, height) ? size_t{64} << 10 : size_t{512} << 10;
    return static_cast<int>(std::max<size_t>(1, strip_bytes / row_bytes));
}

class MemoryRows : public RowSource {
public:
    explicit MemoryRows(Bytes pixels) : pixels_(std::move(pixels)) {}
    void read(std::span<uint8_t> rows) override {
        std::copy_n(pixels_.data() + done_, rows.size(), rows.begin());
        done_ += rows.size();
    }

private:
    Bytes pixels_;
    size_t done_ = 0;
};

class ShiftedRows : public RowSource {
public:
    ShiftedRows(RowSourcePtr source, int top, int height) : source_(std::move(source)), top_(top) {
        where = source_->where;
        shape = {{source_->shape.size.width, height}, source_->shape.format};
    }

    void read(std::span<uint8_t> rows) override {
        const int first = std::exchange(next_, next_ + static_cast<int>(rows.size() / shape.row_bytes()));
        const int from = std::max(first, top_);
        const int to = std::min(next_, top_ + source_->shape.size.height);
        if (from < to) {
            skip_to(from - top_);
            source_->read(rows.subspan((from - first) * shape.row_bytes(), (to - from) * shape.row_bytes()));
            source_row_ = to - top_;
        }
        // Damage in rows that were cut off is still damage.
        if (next_ == shape.size.height) skip_to(source_->shape.size.height);
    }

private:
    void skip_to(int row) {
        Bytes unused(shape.row_bytes());
        for (; source_row_ < row; ++source_row_) source_->read(unused);
    }

    RowSourcePtr source_;
    int top_;
    int next_ = 0;
    int source_row_ = 0;
};

class CroppedRows : public RowSource {
public:
    CroppedRows(RowSourcePtr source, Rect part) : RowSource(*source), left_(part.x) {
        shape.size = part.size();
        source_ = shift_rows(std::move(source), -part.y, part.height);
    }

    void read(std::span<uint8_t> rows) override {
        Bytes row(source_->shape.row_bytes());
        for (size_t done = 0; done < rows.size(); done += shape.row_bytes()) {
            source_->read(row);
            std::copy_n(&row[static_cast<size_t>(left_) * shape.format.bytes()], shape.row_bytes(), &rows[done]);
        }
    }

private:
    RowSourcePtr source_;
    int left_;
};

class GatheredRows : public RowSink {
public:
    GatheredRows(Shape rows, std::function<void(Bytes)> finish) : RowSink(rows), finish_(std::move(finish)) {
        // A spare byte a row lets a PNG be filtered in place.
        pixels_.reserve(shape.bytes() + shape.size.height);
    }
    void prepare(ByteView /*rows*/, int /*top*/, int /*worker*/) override {}
    void append(ByteView rows, int /*top*/, int /*worker*/) override {
        pixels_.insert(pixels_.end(), rows.begin(), rows.end());
        if (pixels_.size() == shape.bytes()) finish_(std::exchange(pixels_, {}));
    }

private:
    std::function<void(Bytes)> finish_;
    Bytes pixels_;
};

/// Grows as rows arrive, so that a cut-off file with a huge header fails before it costs memory.
template <class Pixel>
std::vector<Pixel> read_converted(RowSource& source, PixelFormat format) {
    const Size size = limit::whole_image.check(source.where, source.shape.size);
    const size_t row_bytes = Shape{size, format}.row_bytes();
    const int step = strip_height(source.shape.row_bytes(), size.height);
    std::vector<Pixel> pixels;
    pixels.reserve(row_bytes * size.height / sizeof(Pixel));
    Bytes strip;
    for (int top = 0; top < size.height; top += step) {
        const int bottom = std::min(top + step, size.height);
        strip.resize((bottom - top) * source.shape.row_bytes());
        source.read(strip);
        pixels.resize(row_bytes * bottom / sizeof(Pixel));
        convert_pixels(strip, source.shape.format, view_as<uint8_t>(std::span(pixels)).subspan(row_bytes * top),
                       format);
    }
    return pixels;
}

}  // namespace

void stream_rows(const std::vector<RowSource*>& sources, const std::vector<RowSink*>& sinks,
                 const std::function<void(Strip&)>& transform, Host& host) {
    const int height = (sinks.empty() ? sources[0]->shape : sinks[0]->shape).size.height;
    size_t widest = 1;
    for (const RowSource* source : sources) widest = std::max(widest, source->shape.row_bytes());
    for (const RowSink* sink : sinks) widest = std::max(widest, sink->shape.row_bytes());
    const int step = strip_height(widest, height);

    std::array<Strip, max_workers> strips;
    std::vector<Stage> stages;
    stages.push_back({Stage::any_order, [&](int item, int worker) {
                          Strip& strip = strips[worker];
                          strip.worker = worker;
                          strip.top = item * step;
                          strip.height = std::min(step, height - strip.top);
                          strip.inputs.resize(sources.size());
                          strip.outputs.resize(sinks.size());
                          for (size_t i = 0; i < sources.size(); ++i)
                              strip.inputs[i].resize(strip.height * sources[i]->shape.row_bytes());
                          for (size_t i = 0; i < sinks.size(); ++i)
                              strip.outputs[i].resize(strip.height * sinks[i]->shape.row_bytes());
                      }});
    for (size_t i = 0; i < sources.size(); ++i)
        stages.push_back(
            {Stage::in_order, [&, i](int /*item*/, int worker) { sources[i]->read(strips[worker].inputs[i]); }});
    stages.push_back({Stage::any_order, [&](int /*item*/, int worker) {
                          Strip& strip = strips[worker];
                          transform(strip);
                          for (size_t i = 0; i < sinks.size(); ++i)
                              sinks[i]->prepare(strip.outputs[i], strip.top, worker);
                      }});
    stages.push_back({Stage::in_order, [&](int /*item*/, int worker) {
                          const Strip& strip = strips[worker];
                          for (size_t i = 0; i < sinks.size(); ++i)
                              sinks[i]->append(strip.outputs[i], strip.top, worker);
                          host.progress(strip.top + strip.height, height);
                      }});
    // A worker holds a strip of each source, and about four for each sink that it compresses for.
    constexpr int most_strips = 32;
    const int affordable = std::max(2, most_strips / static_cast<int>(sources.size() + 4 * sinks.size()));
    run_pipeline(is_small(widest, height) ? 1 : std::min(host.threads(), affordable), ceil_div(height, step), stages);
}

RowSourcePtr memory_rows(Location where, Shape shape, Bytes pixels) {
    auto rows = std::make_unique<MemoryRows>(std::move(pixels));
    rows->where = std::move(where);
    rows->shape = shape;
    return rows;
}

RowSourcePtr shift_rows(RowSourcePtr source, int top, int height) {
    return std::make_unique<ShiftedRows>(std::move(source), top, height);
}

void check_part(const Location& where, Size size, Rect part) {
    if (intersect(whole(size), part) != part)
        fail(where, "the part {},{} reaches outside the image, which is {}", part.origin(), part.size(), size);
}

RowSourcePtr crop_rows(RowSourcePtr source, Rect part) {
    check_part(source->where, source->shape.size, part);
    return std::make_unique<CroppedRows>(std::move(source), part);
}

Bytes read_all_rows(RowSource& source, PixelFormat format) {
    return read_converted<uint8_t>(source, format);
}

Image read_image(RowSource& source) {
    return {source.shape.size, read_converted<Color>(source, {})};
}

void write_all_rows(ByteView pixels, RowSink& sink, Host& host) {
    stream_rows(
        {}, {&sink},
        [&](Strip& strip) {
            std::copy_n(&pixels[strip.top * sink.shape.row_bytes()], strip.outputs[0].size(), strip.outputs[0].begin());
        },
        host);
}

RowSinkPtr gather_rows(const Location& where, Shape shape, std::function<void(Bytes)> finish) {
    limit::whole_image.check(where, shape.size);
    return std::make_unique<GatheredRows>(shape, std::move(finish));
}

}  // namespace gk
