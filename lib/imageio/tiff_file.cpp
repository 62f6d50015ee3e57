#include "imageio/tiff_file.hpp"

#include <cstdio>

#include "base/inflate.hpp"
#include "base/limits.hpp"
#include "platform/shared_library.hpp"

// Where libtiff is a shared library, it is loaded only for a TIFF: it brings ten more, which would double the time of
// a run on a sprite.
#ifdef GRIDKILN_TIFF_SONAME
#define GRIDKILN_FROM_LIBTIFF(function) \
    reinterpret_cast<decltype(&(function))>(platform::shared_function(GRIDKILN_TIFF_SONAME, #function))
#else
#define GRIDKILN_FROM_LIBTIFF(function) function
#endif

namespace gk::tiff {
namespace {

Library load_library([[maybe_unused]] const Location& needed_by) {
#ifdef GRIDKILN_TIFF_SONAME
    if (GRIDKILN_FROM_LIBTIFF(TIFFClientOpenExt) == nullptr)
        fail(needed_by, "a TIFF is read with libtiff; install it, since {} can't be loaded", GRIDKILN_TIFF_SONAME);
#endif
    return {.allocate_options = GRIDKILN_FROM_LIBTIFF(TIFFOpenOptionsAlloc),
            .free_options = GRIDKILN_FROM_LIBTIFF(TIFFOpenOptionsFree),
            .set_error_handler = GRIDKILN_FROM_LIBTIFF(TIFFOpenOptionsSetErrorHandlerExtR),
            .set_warning_handler = GRIDKILN_FROM_LIBTIFF(TIFFOpenOptionsSetWarningHandlerExtR),
            .set_most_bytes = GRIDKILN_FROM_LIBTIFF(TIFFOpenOptionsSetMaxSingleMemAlloc),
            .open = GRIDKILN_FROM_LIBTIFF(TIFFClientOpenExt),
            .close = GRIDKILN_FROM_LIBTIFF(TIFFClose),
            .get_field = GRIDKILN_FROM_LIBTIFF(TIFFGetFieldDefaulted),
            .set_field = GRIDKILN_FROM_LIBTIFF(TIFFSetField),
            .has_codec = GRIDKILN_FROM_LIBTIFF(TIFFIsCODECConfigured),
            .count_pictures = GRIDKILN_FROM_LIBTIFF(TIFFNumberOfDirectories),
            .is_tiled = GRIDKILN_FROM_LIBTIFF(TIFFIsTiled),
            .block_offset = GRIDKILN_FROM_LIBTIFF(TIFFGetStrileOffset),
            .block_bytes = GRIDKILN_FROM_LIBTIFF(TIFFGetStrileByteCount),
            .reverse_bits = GRIDKILN_FROM_LIBTIFF(TIFFReverseBits),
            .read_strip = GRIDKILN_FROM_LIBTIFF(TIFFReadEncodedStrip),
            .read_tile = GRIDKILN_FROM_LIBTIFF(TIFFReadEncodedTile)};
}

const Library& library_for(const Location& file) {
    static const Library library = load_library(file);
    return library;
}

}  // namespace

File::File(ImageBytes& bytes) : bytes_(bytes), library_(library_for(bytes.file())) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(library_.allocate_options(),
                                                                                   library_.free_options);
    if (!options) throw std::bad_alloc();
    library_.set_error_handler(options.get(), take_error, this);
    library_.set_warning_handler(options.get(), take_warning, this);
    library_.set_most_bytes(options.get(), 2 * limit::file_bytes);
    const auto close = [](thandle_t /*self*/) { return 0; };
    const auto size = [](thandle_t self) -> toff_t { return static_cast<File*>(self)->bytes_.all().size(); };
    tiff_.reset(library_.open("TIFF", "rm", this, read, read, seek, close, size, nullptr, nullptr, options.get()));
    if (ran_dry_) bytes_.cut_off();
    if (!tiff_) bytes_.damaged(fmt::format("its tags can't be read ({})", fault_.data()));
    // A bad tag that libtiff can do without is no fault.
    fault_ = {};
}

int64_t File::count_pictures() {
    const int64_t count = library_.count_pictures(tiff_.get());
    check(true);
    return count;
}

void File::check_blocks(uint32_t count) {
    for (uint32_t block = 0; block < count; ++block) {
        const uint64_t length = library_.block_bytes(tiff_.get(), block);
        bytes_.seek(library_.block_offset(tiff_.get(), block));
        if (length > bytes_.left()) bytes_.cut_off();
        if (length == 0 || bytes_.offset() == 0) bytes_.damaged("a part of its pixels is missing");
    }
}

void File::read_block(uint32_t block, std::span<uint8_t> room, size_t wanted) {
    bytes_.seek(library_.block_offset(tiff_.get(), block));
    const int compression = number<uint16_t>(TIFFTAG_COMPRESSION);
    if (compression == COMPRESSION_ADOBE_DEFLATE || compression == COMPRESSION_DEFLATE)
        check_deflated(bytes_.all().subspan(bytes_.offset(), library_.block_bytes(tiff_.get(), block)), room);
    const auto decode = is_tiled() ? library_.read_tile : library_.read_strip;
    check(decode(tiff_.get(), block, room.data(), static_cast<tmsize_t>(wanted)) == static_cast<tmsize_t>(wanted));
}

/// libtiff stops once it has enough pixels, which in a damaged stream is often before the checksum.
void File::check_deflated(ByteView stored, std::span<uint8_t> room) const {
    Bytes stream(stored.begin(), stored.end());
    if (number<uint16_t>(TIFFTAG_FILLORDER) == FILLORDER_LSB2MSB)
        library_.reverse_bits(stream.data(), std::ssize(stream));
    if (inflate_whole(stream, room).outcome != Inflated::whole)
        bytes_.damaged("its pixels can't be decompressed, or have a bad checksum");
}

tmsize_t File::read(thandle_t self, void* into, tmsize_t wanted) {
    File& file = *static_cast<File*>(self);
    const ByteView all = file.bytes_.all();
    const ByteView rest = all.subspan(std::min<uint64_t>(file.at_, all.size()));
    const tmsize_t count = std::min<tmsize_t>(wanted, std::ssize(rest));
    std::copy_n(rest.begin(), count, static_cast<uint8_t*>(into));
    file.at_ += count;
    file.ran_dry_ = file.ran_dry_ || count < wanted;
    return count;
}

toff_t File::seek(thandle_t self, toff_t offset, int from) {
    File& file = *static_cast<File*>(self);
    if (from == SEEK_SET) file.at_ = 0;
    if (from == SEEK_END) file.at_ = file.bytes_.all().size();
    return file.at_ += offset;
}

int File::take_error(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, va_list values) {
    auto& fault = static_cast<File*>(self)->fault_;
    if (fault[0] == 0) std::vsnprintf(fault.data(), fault.size(), format, values);
    return 1;
}

/// These decoders fill in what is missing or wrong, and only mention it.
int File::take_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list values) {
    const std::string_view name = module == nullptr ? "" : module;
    const bool made_up_pixels = name == "JPEGLib" || name == "PackBitsDecode" || name.starts_with("Fax") ||
                                std::string_view(format).starts_with("Improper JPEG");
    return made_up_pixels ? take_error(tiff, self, module, format, values) : 1;
}

void File::check(bool succeeded) const {
    if (ran_dry_) bytes_.cut_off();
    if (fault_[0] != 0) bytes_.damaged(fault_.data());
    if (!succeeded) bytes_.damaged("its pixels can't be decompressed");
}

}  // namespace gk::tiff
