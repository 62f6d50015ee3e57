// WebP through libwebp, which also draws each frame of an animation over the one before.

#include <webp/demux.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "imageio/animations.hpp"
#include "imageio/exif.hpp"
#include "imageio/profile.hpp"
#include "imageio/whole_readers.hpp"

namespace gk::webp {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view undecodable = "its pixels can't be decompressed";

/// A file's chunks, checked and with nothing decompressed.
class Container {
public:
    explicit Container(ImageBytes& file) : file_(file), data_{file.all().data(), file.all().size()} {
        file.seek(4);
        if (file.little(4) > file.left()) file.cut_off();
        file.seek(12);
        // The canvas comes first, so that one which is too large is refused as that.
        if (text_of(file.take(4)) == "VP8X") {
            file.skip(8);
            const int64_t width = file.little(3) + 1;
            limit::whole_image.check(file.file(), width, file.little(3) + 1);
        }
        file.seek(12);
        chunks_.reset(WebPDemux(&data_));
        if (!chunks_) file.damaged("its chunks don't make a picture");
        size_ = limit::whole_image.check(file.file(), feature(WEBP_FF_CANVAS_WIDTH), feature(WEBP_FF_CANVAS_HEIGHT));
    }

    Size size() const { return size_; }
    int64_t frame_count() const { return feature(WEBP_FF_FRAME_COUNT); }
    bool is_animation() const { return (feature(WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG) != 0; }
    bool loops_for_ever() const { return feature(WEBP_FF_LOOP_COUNT) == 0; }
    bool has_custom_profile() const { return is_custom_profile(chunk("ICCP")); }

    int orientation() const {
        const ByteView exif = chunk("EXIF");
        // Some programs keep the label that it has in a JPEG.
        return exif_orientation(exif.subspan(text_of(exif).starts_with("Exif\0\0"sv) ? 6 : 0));
    }

    Bytes still(Shape& shape) const {
        WebPDecoderConfig config;
        WebPInitDecoderConfig(&config);
        check(WebPGetFeatures(data_.bytes, data_.size, &config.input));
        shape.format.channels = config.input.has_alpha != 0 ? 4 : 3;
        config.output.colorspace = config.input.has_alpha != 0 ? MODE_RGBA : MODE_RGB;
        const std::unique_ptr<WebPDecBuffer, decltype(&WebPFreeDecBuffer)> owner(&config.output, WebPFreeDecBuffer);
        check(WebPDecode(data_.bytes, data_.size, &config));
        return {config.output.u.RGBA.rgba, config.output.u.RGBA.rgba + shape.bytes()};
    }

    std::vector<TimedImage> frames(int64_t count) const {
        const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
            WebPAnimDecoderNew(&data_, nullptr), WebPAnimDecoderDelete);
        if (!decoder) file_.damaged(undecodable);
        std::vector<TimedImage> shown;
        for (int number = 1; number <= count; ++number) {
            WebPIterator frame;
            WebPDemuxGetFrame(chunks_.get(), number, &frame);
            file_.seek(frame.fragment.bytes - data_.bytes);
            uint8_t* canvas = nullptr;
            int end_time = 0;
            if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &end_time) == 0) file_.damaged(undecodable);
            const auto pixels = view_as<Color>(ByteView(canvas, Shape{size_}.bytes()));
            shown.push_back({{size_, {pixels.begin(), pixels.end()}}, frame.duration});
        }
        return shown;
    }

private:
    uint32_t feature(WebPFormatFeature which) const { return WebPDemuxGetI(chunks_.get(), which); }

    ByteView chunk(const char* name) const {
        WebPChunkIterator found;
        if (WebPDemuxGetChunk(chunks_.get(), name, 1, &found) == 0) return {};
        return {found.chunk.bytes, found.chunk.size};
    }

    void check(VP8StatusCode status) const {
        if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
        if (status != VP8_STATUS_OK) file_.damaged(undecodable);
    }

    ImageBytes& file_;
    WebPData data_;
    std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks_{nullptr, WebPDemuxDelete};
    Size size_;
};

}  // namespace
}  // namespace gk::webp

gk::RowSourcePtr gk::read_webp(ImageBytes& file, Host& /*host*/) {
    const webp::Container container(file);
    Shape shape{container.size()};
    Bytes pixels = container.is_animation() ? pixel_bytes(container.frames(1)[0].image) : container.still(shape);
    turn_upright(container.orientation(), shape, pixels);
    RowSourcePtr rows = memory_rows(file.file(), shape, std::move(pixels));
    rows->color_space.custom_profile = container.has_custom_profile();
    rows->unread.add_if(container.frame_count() > 1, count_of(container.frame_count() - 1, "more frame"));
    return rows;
}

bool gk::is_animated_webp(Input& input) {
    constexpr size_t flags_at = 20;
    const std::string start = input.peek(flags_at + 1);
    return start.size() > flags_at && start.substr(12, 4) == "VP8X" && (start[flags_at] & ANIMATION_FLAG) != 0;
}

gk::DecodedAnimation gk::read_webp_frames(const InputPtr& input, int most_frames, Host& /*host*/) {
    ImageBytes file(*input, "WebP");
    const webp::Container container(file);
    check_frame_limits(file.file(), container.frame_count(), container.size(), most_frames);
    DecodedAnimation frames{.shown = container.frames(container.frame_count())};
    frames.unread.add_if(!container.loops_for_ever(), "its loop count");
    frames.unread.add_if(container.has_custom_profile(), "its color profile");
    return frames;
}
