#include "common/image_part.hpp"

#include <filesystem>

#include "base/limits.hpp"
#include "common/flag.hpp"
#include "imageio/image_file.hpp"

namespace gk {
namespace {

class PartInput : public Input {
public:
    PartInput(InputPtr image, Rect area) : Input(image->name()), image_(std::move(image)), area_(area) {}

    size_t read_at(uint64_t offset, std::span<uint8_t> into) override { return image_->read_at(offset, into); }
    uint64_t size() override { return image_->size(); }
    std::optional<Rect> part() const override { return area_; }

private:
    InputPtr image_;
    Rect area_;
};

}  // namespace

std::optional<ImagePart> parse_image_part(const std::string& name) {
    const size_t at = name.rfind('@');
    std::error_code ignored;
    if (at == std::string::npos || std::filesystem::exists(name, ignored)) return std::nullopt;
    const std::string path = name.substr(0, at);
    const std::optional<Rect> area = value::region(limit::image.side).parse(name.substr(at + 1));
    return area || std::filesystem::is_regular_file(path, ignored) ? std::optional(ImagePart{path, area})
                                                                   : std::nullopt;
}

InputPtr part_of(InputPtr image, std::optional<Rect> area) {
    if (!area)
        fail(image->where(), "what follows the @ is not a part of an image; expected {}", value::region(0).expected);
    if (!is_image(*image)) fail(image->where(), "@X,Y,WxH takes a part of an image, and this is none that can be read");
    return std::make_shared<PartInput>(std::move(image), *area);
}

}  // namespace gk
