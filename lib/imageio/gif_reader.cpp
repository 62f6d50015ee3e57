// giflib takes a GIF apart and decompresses it. Drawing each frame over the one before is left to its callers.

#include <gif_lib.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "imageio/animations.hpp"
#include "imageio/whole_readers.hpp"

namespace gk::gif {
namespace {

constexpr GraphicsControlBlock no_control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

/// Goes through a file's frames from its start. After `next`, each must be drawn or skipped.
class Frames {
public:
    explicit Frames(ImageBytes& file) : file_(file) {
        file.seek(0);
        int fault = 0;
        gif_.reset(DGifOpen(this, feed, &fault));
        if (!gif_) fail_with(fault);
    }
    Frames(const Frames&) = delete;
    Frames& operator=(const Frames&) = delete;

    /// False at the end of the file.
    bool next() {
        control_ = no_control;
        while (file_.left() > 0) {
            // Some encoders end a block twice.
            if (file_.all()[file_.offset()] == 0) {
                file_.skip(1);
                continue;
            }
            GifRecordType type = UNDEFINED_RECORD_TYPE;
            check(DGifGetRecordType(gif_.get(), &type));
            has_trailer_ = type == TERMINATE_RECORD_TYPE;
            if (has_trailer_) return false;
            if (type == IMAGE_DESC_RECORD_TYPE) {
                check(DGifGetImageHeader(gif_.get()));
                return true;
            }
            read_extension();
            if (file_.left() == 0) file_.cut_off();
        }
        return false;
    }

    void skip() {
        GifByteType* block = nullptr;
        do check(DGifGetCodeNext(gif_.get(), &block));
        while (block != nullptr);
    }

    void draw(Image& canvas) {
        const Rect place = area();
        if (place.empty()) return skip();
        Bytes indices(place.width);
        for (const int y : row_order()) {
            check(DGifGetLine(gif_.get(), indices.data(), place.width));
            const Rect shown = intersect(canvas.bounds(), {place.x, place.y + y, place.width, 1});
            for_each_point(shown, [&](Point p) {
                const int index = indices[p.x - place.x];
                if (index != control_.TransparentColor) canvas[p] = color_of(index);
            });
        }
    }

    Size screen() const { return {gif_->SWidth, gif_->SHeight}; }
    Rect area() const { return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height}; }
    const GraphicsControlBlock& control() const { return control_; }
    bool has_trailer() const { return has_trailer_; }
    const Losses& unread() const { return unread_; }

private:
    struct Closer {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    static int feed(GifFileType* gif, GifByteType* into, int wanted) {
        Frames& self = *static_cast<Frames*>(gif->UserData);
        self.ran_dry_ = self.ran_dry_ || static_cast<size_t>(wanted) > self.file_.left();
        if (self.ran_dry_) return 0;
        std::ranges::copy(self.file_.take(wanted), into);
        return wanted;
    }

    [[noreturn]] void fail_with(int fault) const {
        if (ran_dry_) file_.cut_off();
        if (fault == D_GIF_ERR_NOT_ENOUGH_MEM) throw std::bad_alloc();
        file_.damaged(fault == D_GIF_ERR_WRONG_RECORD ? "no block starts here" : "a frame can't be decompressed");
    }
    void check(int status) const {
        if (status == GIF_ERROR) fail_with(gif_->Error);
    }

    /// A block's first byte is its length.
    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(gif_.get(), &code, &block));
        if (code == GRAPHICS_EXT_FUNC_CODE &&
            (block == nullptr || DGifExtensionToGCB(block[0], block + 1, &control_) == GIF_ERROR))
            file_.damaged("a frame's control block has the wrong length");
        if (code == PLAINTEXT_EXT_FUNC_CODE) {
            unread_.add("its text captions");
            control_ = no_control;
        }
        const bool is_loop =
            code == APPLICATION_EXT_FUNC_CODE && block != nullptr && text_of({block + 1, block[0]}) == "NETSCAPE2.0";
        while (block != nullptr) {
            // A count of 0 is for ever.
            unread_.add_if(is_loop && block[0] == 3 && (block[2] != 0 || block[3] != 0), "its loop count");
            check(DGifGetExtensionNext(gif_.get(), &block));
        }
    }

    std::vector<int> row_order() const {
        using Passes = std::vector<std::pair<int, int>>;
        std::vector<int> rows;
        for (const auto& [first, step] :
             gif_->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
            for (int y = first; y < gif_->Image.Height; y += step) rows.push_back(y);
        return rows;
    }

    Color color_of(int index) const {
        const ColorMapObject* const map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (map == nullptr) file_.damaged("a frame has no palette");
        if (index >= map->ColorCount)
            file_.damaged(fmt::format("index {} is past its {} colors", index, map->ColorCount));
        return {map->Colors[index].Red, map->Colors[index].Green, map->Colors[index].Blue, 255};
    }

    ImageBytes& file_;
    bool ran_dry_ = false;
    std::unique_ptr<GifFileType, Closer> gif_;
    GraphicsControlBlock control_ = no_control;
    bool has_trailer_ = false;
    Losses unread_;
};

/// What a file holds, found with nothing decompressed.
struct Survey {
    Size canvas;
    int64_t frames = 0;
    Losses unread;
};

Survey survey(ImageBytes& file, Host& host) {
    Frames frames(file);
    Survey found;
    for (; frames.next(); ++found.frames) {
        const Rect area = frames.area();
        // Browsers make room for the first frame, and cut later ones.
        if (found.frames == 0)
            found.canvas = limit::whole_image.check(file.file(), std::max(frames.screen().width, area.right()),
                                                    std::max(frames.screen().height, area.bottom()));
        found.unread.add_if(!area.empty() && intersect(area, whole(found.canvas)) != area,
                            "what lies outside its canvas");
        frames.skip();
    }
    if (found.frames == 0 && !frames.has_trailer()) file.cut_off();
    if (found.frames == 0) file.damaged("it has no frame");
    if (!frames.has_trailer())
        host.warn(file.file().byte(file.offset()),
                  fmt::format("the GIF has no end marker after its {}; if it had more, it is cut off",
                              count_of(found.frames, "whole frame")));
    found.unread.add(frames.unread());
    return found;
}

}  // namespace
}  // namespace gk::gif

gk::RowSourcePtr gk::read_gif(ImageBytes& file, Host& host) {
    const gif::Survey found = gif::survey(file, host);
    gif::Frames frames(file);
    Image canvas(found.canvas);
    frames.next();
    frames.draw(canvas);
    RowSourcePtr rows = memory_rows(file.file(), {found.canvas}, pixel_bytes(canvas));
    rows->unread.add_if(found.frames > 1, count_of(found.frames - 1, "more frame"));
    rows->unread.add(found.unread);
    return rows;
}

gk::DecodedAnimation gk::read_gif_frames(const InputPtr& input, int most_frames, Host& host) {
    ImageBytes file(*input, "GIF");
    const gif::Survey found = gif::survey(file, host);
    check_frame_limits(file.file(), found.frames, found.canvas, most_frames);
    std::vector<TimedImage> shown;
    Image canvas(found.canvas);
    for (gif::Frames frames(file); frames.next();) {
        const GraphicsControlBlock& control = frames.control();
        Image& picture = shown.emplace_back(TimedImage{canvas, 10 * control.DelayTime}).image;
        frames.draw(picture);
        if (control.DisposalMode != DISPOSE_PREVIOUS) canvas = picture;
        // Viewers clear to transparent, and not to the background color.
        if (control.DisposalMode == DISPOSE_BACKGROUND) canvas.fill(frames.area(), {});
    }
    return {std::move(shown), found.unread};
}
