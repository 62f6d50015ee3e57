// JPEG through libjpeg, which fills in whatever is missing from a file and only mentions it. Here that is an error.

#include <csetjmp>
#include <cstdio>
// These two need FILE, and must come in this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "base/limits.hpp"
#include "base/math.hpp"
#include "image/blend.hpp"
#include "imageio/exif.hpp"
#include "imageio/profile.hpp"
#include "imageio/whole_readers.hpp"

namespace gk::jpeg {
namespace {

using namespace std::string_view_literals;

/// Each scan is a pass over the whole picture, however few bytes it has. Encoders write about ten.
constexpr int most_scans = 200;

class Decoder {
public:
    explicit Decoder(ImageBytes& file) : file_(file) {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = give_up;
        errors_.emit_message = take_message;
        progress_.progress_monitor = count_scans;
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(&info_); }

    RowSourcePtr read(Host& host) {
        read_header();
        const int orientation = exif_orientation(segment(JPEG_APP0 + 1, "Exif\0\0"sv));
        const bool custom_profile = is_custom_profile(segment(JPEG_APP0 + 2, "ICC_PROFILE\0"sv));
        const bool has_more_pictures = !segment(JPEG_APP0 + 2, "MPF\0"sv).empty();
        Shape shape{limit::whole_image.check(file_.file(), info_.image_width, info_.image_height),
                    {info_.num_components == 1 ? 1 : 3, 8}};
        Bytes pixels = read_pixels(shape);
        const std::string_view effect =
            may_be_garbled_ ? "so the picture may be damaged; look at it" : "but all its pixels were found";
        if (flaw_[0] != 0) host.warn(file_.file(), fmt::format("the JPEG has a flaw ({}), {}", flaw_.data(), effect));
        turn_upright(orientation, shape, pixels);
        RowSourcePtr rows = memory_rows(file_.file(), shape, std::move(pixels));
        rows->color_space.custom_profile = custom_profile;
        rows->unread.add_if(has_more_pictures, "the other pictures that it carries");
        return rows;
    }

private:
    static Decoder& of(j_common_ptr info) { return *static_cast<Decoder*>(info->client_data); }

    [[noreturn]] static void give_up(j_common_ptr info) { std::longjmp(of(info).escape_, 1); }

    static void take_message(j_common_ptr info, int level) {
        if (level >= 0) return;
        constexpr std::array harmless{JWRN_JPEG_EOF, JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM,
                                      JWRN_NOT_SEQUENTIAL};
        if (std::ranges::count(harmless, info->err->msg_code) == 0) give_up(info);
        of(info).ran_dry_ = of(info).ran_dry_ || info->err->msg_code == JWRN_JPEG_EOF;
        // Some cameras pad a scan, but bytes are also left over where its decoding went astray.
        if (info->err->msg_code == JWRN_EXTRANEOUS_DATA && of(info).info_.input_scan_number > 0)
            of(info).may_be_garbled_ = true;
        info->err->format_message(info, of(info).flaw_.data());
    }

    static void count_scans(j_common_ptr info) {
        if (of(info).info_.input_scan_number > most_scans) give_up(info);
    }

    /// The SIMD code works past the end of a row, on samples that it then drops. Once they are set, valgrind can see
    /// that.
    static JSAMPARRAY allocate_zeroed_rows(j_common_ptr info, int pool, JDIMENSION samples, JDIMENSION count) {
        const JDIMENSION padded = ceil_div<JDIMENSION>(samples, 64) * 64;
        JSAMPROW* const rows = of(info).allocate_rows_(info, pool, padded, count);
        for (JSAMPLE* const row : std::span(rows, count)) std::fill_n(row, padded, JSAMPLE{0});
        return rows;
    }

    /// libjpeg leaves by longjmp, so `calls` must hold nothing that has a destructor.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(escape_) != 0) report();
        calls();
    }

    [[noreturn]] void report() {
        if (info_.input_scan_number > most_scans)
            fail(file_.file(), "the JPEG is past the limit of {} scans", most_scans);
        switch (errors_.msg_code) {
        case JERR_OUT_OF_MEMORY: throw std::bad_alloc();
        case JERR_BAD_PRECISION: file_.refuse(fmt::format("a {}-bit JPEG", info_.data_precision));
        case JERR_SOF_UNSUPPORTED: file_.refuse("a lossless or hierarchical JPEG");
        case JERR_FRACT_SAMPLE_NOTIMPL: file_.refuse("a JPEG whose sampling factors don't divide each other");
        case JERR_IMAGE_TOO_BIG: limit::whole_image.check(file_.file(), info_.image_width, info_.image_height); break;
        case JWRN_HIT_MARKER:
        case JERR_NO_IMAGE:
        case JERR_SOF_NO_SOS: ends_early();
        default: break;
        }
        if (ran_dry_) file_.cut_off();
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), flaw_.data());
        damaged(flaw_.data());
    }

    [[noreturn]] void ends_early() {
        if (ran_dry_) file_.cut_off();
        damaged("its data ends before the picture is complete");
    }

    [[noreturn]] void damaged(std::string_view fault) {
        if (info_.src != nullptr) file_.seek(file_.all().size() - info_.src->bytes_in_buffer);
        file_.damaged(fault);
    }

    void read_header() {
        guarded([&] {
            jpeg_create_decompress(&info_);
            info_.progress = &progress_;
            allocate_rows_ = std::exchange(info_.mem->alloc_sarray, allocate_zeroed_rows);
            jpeg_mem_src(&info_, file_.all().data(), static_cast<unsigned long>(file_.all().size()));
            for (const int marker : {JPEG_APP0 + 1, JPEG_APP0 + 2}) jpeg_save_markers(&info_, marker, 0xffff);
            jpeg_read_header(&info_, TRUE);
        });
        if (ran_dry_) file_.cut_off();
        // With this coding, data that is cut short can't be told from data that is whole.
        if (info_.arith_code != 0) file_.refuse("an arithmetic-coded JPEG");
        if (info_.data_precision != 8) file_.refuse(fmt::format("a {}-bit JPEG", info_.data_precision));
        if (info_.jpeg_color_space == JCS_UNKNOWN)
            file_.refuse(fmt::format("a JPEG of {} channels", info_.num_components));
    }

    /// What follows `label` in the first such segment.
    ByteView segment(int marker, std::string_view label) const {
        for (jpeg_saved_marker_ptr saved = info_.marker_list; saved != nullptr; saved = saved->next) {
            const ByteView data(saved->data, saved->data_length);
            if (saved->marker == marker && text_of(data).starts_with(label)) return data.subspan(label.size());
        }
        return {};
    }

    /// A file of several scans may end after any of them. They have all been read by now.
    bool has_every_scan() const {
        for (int channel = 0; channel < info_.num_components; ++channel) {
            if (info_.comp_info[channel].quant_table == nullptr) return false;
            if (info_.progressive_mode != 0 && std::ranges::count(info_.coef_bits[channel], 0) < DCTSIZE2) return false;
        }
        return true;
    }

    Bytes read_pixels(Shape shape) {
        guarded([&] { jpeg_start_decompress(&info_); });
        if (!has_every_scan()) ends_early();
        Bytes row(static_cast<size_t>(shape.size.width) * info_.output_components);
        Bytes pixels;
        pixels.reserve(shape.bytes());
        for (int y = 0; y < shape.size.height; ++y) {
            JSAMPROW into = row.data();
            guarded([&] { jpeg_read_scanlines(&info_, &into, 1); });
            if (info_.out_color_space != JCS_CMYK) {
                pixels.insert(pixels.end(), row.begin(), row.end());
                continue;
            }
            // Inks are stored inverted, as Adobe's programs began to.
            for (size_t at = 0; at < row.size(); at += 4)
                for (size_t ink = 0; ink < 3; ++ink) pixels.push_back(multiply(row[at + ink], row[at + 3]));
        }
        guarded([&] { jpeg_finish_decompress(&info_); });
        return pixels;
    }

    ImageBytes& file_;
    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    decltype(jpeg_memory_mgr::alloc_sarray) allocate_rows_ = nullptr;
    std::jmp_buf escape_{};
    std::array<char, JMSG_LENGTH_MAX> flaw_{};
    bool ran_dry_ = false;
    bool may_be_garbled_ = false;
};

}  // namespace
}  // namespace gk::jpeg

gk::RowSourcePtr gk::read_jpeg(ImageBytes& file, Host& host) {
    return jpeg::Decoder(file).read(host);
}
