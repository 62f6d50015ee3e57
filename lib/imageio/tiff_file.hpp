#pragma once

// A TIFF's tags and blocks through libtiff, with whatever it complains of made an error of ours.

#include <tiffio.h>

#include "imageio/image_bytes.hpp"

namespace gk::tiff {

/// The functions of libtiff that are used.
struct Library {
    decltype(&TIFFOpenOptionsAlloc) allocate_options;
    decltype(&TIFFOpenOptionsFree) free_options;
    decltype(&TIFFOpenOptionsSetErrorHandlerExtR) set_error_handler;
    decltype(&TIFFOpenOptionsSetWarningHandlerExtR) set_warning_handler;
    decltype(&TIFFOpenOptionsSetMaxSingleMemAlloc) set_most_bytes;
    decltype(&TIFFClientOpenExt) open;
    decltype(&TIFFClose) close;
    decltype(&TIFFGetFieldDefaulted) get_field;
    decltype(&TIFFSetField) set_field;
    decltype(&TIFFIsCODECConfigured) has_codec;
    decltype(&TIFFNumberOfDirectories) count_pictures;
    decltype(&TIFFIsTiled) is_tiled;
    decltype(&TIFFGetStrileOffset) block_offset;
    decltype(&TIFFGetStrileByteCount) block_bytes;
    decltype(&TIFFReverseBits) reverse_bits;
    decltype(&TIFFReadEncodedStrip) read_strip;
    decltype(&TIFFReadEncodedTile) read_tile;
};

/// The first picture of a file.
class File {
public:
    explicit File(ImageBytes& bytes);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    /// `T` must be the type that libtiff gives that tag. 0 if the file lacks it and it has no default.
    template <class T>
    T number(uint32_t tag) const {
        T value{};
        get(tag, &value);
        return value;
    }
    template <class Count, class T>
    std::span<const T> list(uint32_t tag) const {
        Count count = 0;
        const T* items = nullptr;
        return get(tag, &count, &items) ? std::span(items, count) : std::span<const T>();
    }
    template <class... Values>
    bool get(uint32_t tag, Values*... values) const {
        return library_.get_field(tiff_.get(), tag, values...) != 0;
    }

    bool is_tiled() const { return library_.is_tiled(tiff_.get()) != 0; }
    bool can_decompress() const { return library_.has_codec(number<uint16_t>(TIFFTAG_COMPRESSION)) != 0; }
    void decode_jpeg_as_rgb() { library_.set_field(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB); }
    int64_t count_pictures();

    /// Fails unless the file holds that many blocks, which are its strips or its tiles.
    void check_blocks(uint32_t count);
    /// `room` holds a whole block, though the last strip may need fewer bytes.
    void read_block(uint32_t block, std::span<uint8_t> room, size_t wanted);

private:
    static tmsize_t read(thandle_t self, void* into, tmsize_t wanted);
    static toff_t seek(thandle_t self, toff_t offset, int from);
    static int take_error(TIFF* tiff, void* self, const char* module, const char* format, va_list values);
    static int take_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list values);
    void check_deflated(ByteView stored, std::span<uint8_t> room) const;
    void check(bool succeeded) const;

    ImageBytes& bytes_;
    const Library& library_;
    uint64_t at_ = 0;
    bool ran_dry_ = false;
    std::array<char, 200> fault_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, library_.close};
};

}  // namespace gk::tiff
