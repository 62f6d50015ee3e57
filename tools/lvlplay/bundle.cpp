#include "lvlplay/bundle.hpp"

namespace gk {

InputPtr open_bundled(const std::string& name) {
    const auto file = std::ranges::find(bundled_files, name, &BundledFile::name);
    if (file == bundled_files.end()) fail(name, "this file is not among the bundled ones");
    return memory_input(name, {file->bytes.begin(), file->bytes.end()});
}

}  // namespace gk
