#include "imageio/image_bytes.hpp"

#include "base/limits.hpp"

namespace gk {

ImageBytes::ImageBytes(Input& input, std::string_view format)
    : bytes_(input.read_all(limit::file_bytes)), file_(input.where()), format_(format) {}

ByteView ImageBytes::take(uint64_t count) {
    if (count > left()) cut_off();
    at_ += count;
    return all().subspan(at_ - count, count);
}

void ImageBytes::seek(uint64_t offset) {
    if (offset > bytes_.size()) cut_off();
    at_ = offset;
}

uint32_t ImageBytes::big(int width) {
    uint32_t value = 0;
    for (const uint8_t next : take(width)) value = value << 8 | next;
    return value;
}

void ImageBytes::cut_off() const {
    fail(file_.byte(bytes_.size()), "the {} is cut off; save or copy it again", format_);
}

void ImageBytes::damaged(std::string_view fault) const {
    fail(file_.byte(at_), "the {} is damaged: {}; save or copy it again", format_, fault);
}

void ImageBytes::refuse(std::string_view form, std::string_view advice) const {
    fail(file_, "{} can't be read; {}", form, advice);
}

}  // namespace gk
