#include "rleencode/atlas_inputs.hpp"

#include <filesystem>
#include <set>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "common/input_file.hpp"
#include "imageio/image_file.hpp"
#include "platform/names.hpp"

namespace gk {
namespace {

namespace fs = std::filesystem;
using platform::real_path;

/// The last name that `folder` spells out, if any, so that it is the same wherever the project is.
std::string last_name_in(const fs::path& folder) {
    const std::string name = (folder / "").lexically_normal().parent_path().filename().string();
    return name == "." || name == ".." ? "" : name;
}

class ImageFinder {
public:
    ImageFinder(const std::string& output, Host& host) : output_(real_path(output)), host_(host) {}

    void add(const std::string& input) {
        std::error_code ignored;
        const fs::path path(input);
        if (!fs::is_directory(path, ignored)) {
            const std::string name = input == "-" ? "default" : path.filename().string();
            return found_.push_back({input, {name, last_name_in(path.parent_path())}});
        }
        const size_t before = found_.size();
        add_folder(input, {"", last_name_in(path)});
        passed_over_.warn(host_, input, "some images are of formats that can't be read");
        passed_over_ = {};
        if (found_.size() == before) fail(input, "the folder holds no image that can be read");
    }

    std::vector<FoundImage> found() && { return std::move(found_); }

private:
    bool is_earlier_page(const std::string& path) {
        if (extension_of(path) == "png") {
            // Opening it through the host would make the atlas depend on itself.
            return open_input_file(path)->peek(128).find(page_mark) != std::string::npos;
        }
        host_.warn(path, "it is named as a page is, and so is left out of the atlas");
        return true;
    }

    bool is_named_as_page(const std::string& path) const {
        const size_t number = output_.rfind('%');
        if (number >= path.size() || !path.starts_with(std::string_view(output_).substr(0, number)))
            return path == output_;
        size_t page = 0;
        std::from_chars(path.data() + number, path.data() + path.size(), page);
        return path == numbered(output_, page).value_or(output_);
    }

    void add_folder(const std::string& folder, const ImageTitle& title) {
        const std::string real = real_path(folder);
        // A link may lead back to a folder that holds it.
        if (!open_folders_.insert(real).second) return;
        for (const std::string& name : host_.list(folder)) {
            if (name.starts_with('.')) continue;
            std::error_code ignored;
            const std::string path = path_in(folder, name);
            const ImageName kind = kind_of_name(name);
            if (fs::is_directory(path, ignored))
                add_folder(path, {title.name + name + '/', title.folder});
            else if (kind == ImageName::unreadable)
                passed_over_.add(title.name + name);
            else if (kind != ImageName::other && !(is_named_as_page(path_in(real, name)) && is_earlier_page(path)))
                found_.push_back({path, {title.name + name, title.folder}});
            if (found_.size() > max_frames)
                fail(folder, "the images are past the limit of {} for one atlas", max_frames);
        }
        open_folders_.erase(real);
    }

    std::string output_;
    Host& host_;
    std::set<std::string> open_folders_;
    Losses passed_over_;
    std::vector<FoundImage> found_;
};

}  // namespace

void check_spares_art(std::span<const std::string> pages, std::span<const FoundImage> images) {
    std::set<fs::path> replaced;
    std::error_code ignored;
    for (const std::string& page : pages)
        if (fs::is_regular_file(page, ignored)) replaced.insert(real_path(page));
    if (replaced.empty()) return;
    // A size is quicker to find than a real path, and a link doesn't hide it as it does a name.
    std::set<uintmax_t> sizes;
    for (const fs::path& page : replaced) sizes.insert(fs::file_size(page, ignored));
    for (const FoundImage& image : images)
        if (sizes.contains(fs::file_size(image.path, ignored)) && replaced.contains(real_path(image.path)))
            fail_usage("{} is in the atlas, and a page would replace it; give the pages another name", image.path);
}

std::vector<FoundImage> find_images(std::span<const std::string> inputs, const std::string& output, Host& host) {
    ImageFinder finder(output, host);
    for (const std::string& input : inputs) finder.add(input);
    return std::move(finder).found();
}

}  // namespace gk
