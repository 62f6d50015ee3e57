// Animated PNG. Each frame is made a still PNG of its own for the usual reader, and then drawn over the one before.

#include "base/math.hpp"
#include "image/kernels.hpp"
#include "imageio/animations.hpp"
#include "imageio/png_header.hpp"
#include "imageio/png_reader.hpp"

namespace gk::png {
namespace {

enum class Disposal : uint8_t { none, background, previous };

struct StoredFrame {
    Location where;
    Rect area;
    int milliseconds = 0;
    Disposal disposal = Disposal::none;
    bool blends = false;
    /// One IDAT chunk with all of the frame's data.
    Bytes pixels = chunk_of("IDAT");
};

/// Takes a file apart, with nothing decompressed.
class FrameChunks {
public:
    FrameChunks(const InputPtr& input, const Header& header, Host& host) : chunks_(input, host), header_(header) {
        for (chunks_.next(); chunks_.type() != "IEND"; chunks_.next()) take_chunk();
        chunks_.rest(0);
        if (frames_.size() != header.frames)
            chunks_.damaged(fmt::format("it has {} of its {} frames", frames_.size(), header.frames));
        if (frames_.empty()) chunks_.damaged("it has no frame");
    }

    const std::vector<StoredFrame>& frames() const { return frames_; }
    const Losses& unread() const { return unread_; }

    InputPtr as_still(const StoredFrame& frame) const {
        Bytes header = chunk_of("IHDR");
        append_be32(header, frame.area.width);
        append_be32(header, frame.area.height);
        header.insert(header.end(), pixel_form_.begin(), pixel_form_.end());
        MemoryOutput chunks("");
        write_chunk(chunks, header);
        chunks.write(shared_chunks_.bytes());
        write_chunk(chunks, frame.pixels);
        write_chunk(chunks, chunk_of("IEND"));
        Bytes file(signature.begin(), signature.end());
        file.insert(file.end(), chunks.bytes().begin(), chunks.bytes().end());
        return memory_input(frame.where.text(), std::move(file));
    }

private:
    void take_chunk() {
        constexpr std::array<std::string_view, 7> needed{"IHDR", "PLTE", "tRNS", "acTL", "fcTL", "IDAT", "fdAT"};
        const std::string& type = chunks_.type();
        if (std::ranges::count(needed, type) == 0) return;
        const Bytes data = chunks_.rest(limit::file_bytes);
        if (type == "IHDR" && pixel_form_.empty()) {
            pixel_form_.assign(data.begin() + 8, data.end());
        } else if (type == "PLTE" || type == "tRNS") {
            write_chunk(shared_chunks_, chunk_of(type, data));
        } else if (type == "acTL") {
            unread_.add_if(data.size() >= 8 && load_be32(&data[4]) != 0, "its loop count");
        } else if (type == "fcTL") {
            start_frame(after_sequence_number(data));
        } else if (type == "IDAT" && frames_.empty()) {
            unread_.add("the still picture that stands in for it");
        } else {
            if (frames_.empty()) chunks_.damaged("a frame has no control chunk");
            const ByteView more = type == "fdAT" ? after_sequence_number(data) : ByteView(data);
            frames_.back().pixels.insert(frames_.back().pixels.end(), more.begin(), more.end());
        }
    }

    ByteView after_sequence_number(ByteView data) {
        if (data.size() < 4 || load_be32(data.data()) != sequence_++) chunks_.damaged("its frames are out of order");
        return data.subspan(4);
    }

    void start_frame(ByteView control) {
        if (frames_.size() == header_.frames)
            chunks_.damaged(fmt::format("it has more than its {} frames", header_.frames));
        if (control.size() != 22 || Disposal{control[20]} > Disposal::previous || control[21] > 1)
            chunks_.damaged("a frame's control chunk is malformed");
        const auto number = [&](size_t at) { return static_cast<int>(std::min(load_be32(&control[at]), 1U << 16)); };
        const Rect area{number(8), number(12), number(0), number(4)};
        if (area.empty() || intersect(area, whole(header_.size)) != area)
            chunks_.damaged("a frame lies outside the canvas");
        const int ticks = control[16] << 8 | control[17];
        const int rate = control[18] << 8 | control[19];
        frames_.push_back({.where = chunks_.file().part(fmt::format("frame {}", frames_.size())),
                           .area = area,
                           .milliseconds = round_div(1000 * ticks, rate == 0 ? 100 : rate),
                           .disposal = Disposal{control[20]},
                           .blends = control[21] == 1});
    }

    ChunkReader chunks_;
    const Header& header_;
    /// What IHDR says after the size.
    Bytes pixel_form_;
    MemoryOutput shared_chunks_{""};
    std::vector<StoredFrame> frames_;
    uint32_t sequence_ = 0;
    Losses unread_;
};

}  // namespace
}  // namespace gk::png

bool gk::is_animated_png(Input& input) {
    std::array<uint8_t, 12> chunk{};
    for (uint64_t at = png::signature.size(); input.read_at(at, chunk) == chunk.size();
         at += chunk.size() + png::load_be32(chunk.data())) {
        const std::string_view type = text_of(chunk).substr(4, 4);
        if (type == "acTL") return png::load_be32(&chunk[8]) > 1;
        if (type == "IDAT" || chunk[4] < 'A') break;
    }
    return false;
}

gk::DecodedAnimation gk::read_png_frames(const InputPtr& input, int most_frames, Host& host) {
    png::ChunkReader start(input, host);
    const png::Header header = png::read_header(start);
    check_frame_limits(input->where(), header.frames, header.size, most_frames);
    const png::FrameChunks stored(input, header, host);
    DecodedAnimation animation{.unread = stored.unread()};
    animation.unread.add_if(header.depth > 8, "the low 8 bits of its 16-bit samples");
    animation.unread.add_if(header.color_space.custom_profile, "its color profile");
    Image canvas(header.size);
    for (const png::StoredFrame& frame : stored.frames()) {
        const Image patch = read_image(*open_png(stored.as_still(frame), Indices::expand, host));
        Image& picture = animation.shown.emplace_back(TimedImage{canvas, frame.milliseconds}).image;
        if (!frame.blends) picture.paste(patch, frame.area.origin());
        for (int y = 0; frame.blends && y < patch.height(); ++y)
            draw_over(patch.row(y), &picture[frame.area.origin() + Point{0, y}]);
        if (frame.disposal != png::Disposal::previous) canvas = picture;
        if (frame.disposal == png::Disposal::background) canvas.fill(frame.area, {});
    }
    return animation;
}
