#include "alphamerge/pattern.hpp"

#include <filesystem>
#include <map>

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "common/flag.hpp"
#include "imageio/image_file.hpp"
#include "platform/names.hpp"

namespace gk {
namespace {

namespace fs = std::filesystem;

size_t selector_start(std::string_view text) {
    const size_t colon = text.rfind(':');
    const std::string channel = colon == std::string_view::npos ? "" : lowercase(text.substr(colon + 1));
    if (channel == "auto" || std::ranges::count(channel_names, channel) > 0) text = text.substr(0, colon);
    const size_t at = text.rfind('@');
    return at != std::string_view::npos && value::region(limit::image.side).parse(text.substr(at + 1)) ? at
                                                                                                       : text.size();
}

/// Whether each name is a folder's. They are sorted, so that the file system can't change the order of messages.
std::map<std::string, bool> entries_of(const std::string& folder, std::error_code& fault) {
    std::map<std::string, bool> entries;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, fault))
        entries[entry.path().filename().string()] = entry.is_directory(ignored);
    return entries;
}

}  // namespace

Pattern::Pattern(const std::string& text) : text_(text), selector_(text.substr(selector_start(text))) {
    const std::string name = platform::with_slashes(text.substr(0, text.size() - selector_.size()));
    folder_ = name.substr(0, name.rfind('/', name.find('%')) + 1);
    real_folder_ = path_in(platform::real_path(folder_.empty() ? "." : folder_), "");
    any_extension_ = name.ends_with(".*");
    rest_ = name.substr(folder_.size(), name.size() - folder_.size() - (any_extension_ ? 2 : 0));
    rest_ = fs::path(rest_).generic_string();
    stems_ = std::ranges::count(rest_, '%');
}

std::string Pattern::filled(std::string_view stem) const {
    return join(split(rest_, '%'), stem);
}

std::optional<std::string> Pattern::stem_of(std::string_view real_path) const {
    if (!real_path.starts_with(real_folder_)) return std::nullopt;
    std::string_view name = real_path.substr(real_folder_.size());
    if (any_extension_ && kind_of_name(name) == ImageName::other) return std::nullopt;
    if (any_extension_) name = name.substr(0, name.rfind('.'));
    if (name.size() < rest_.size()) return std::nullopt;
    const std::string_view stem =
        has_stem() ? name.substr(rest_.find('%'), (name.size() - rest_.size()) / stems_ + 1) : "";
    // Such a stem would take an output out of its folder.
    if (stem.starts_with('/') || filled(stem) != name) return std::nullopt;
    return std::string(stem);
}

FoundFile Pattern::file_for(const std::string& stem) const {
    const std::string name = filled(stem) + (any_extension_ ? ".*" : "");
    return {stem, folder_ + name, real_folder_ + name};
}

std::vector<FoundFile> Pattern::find(const std::function<void(const std::string&, const std::string&)>& enter,
                                     Host& host) const {
    const std::string prefix = rest_.substr(0, rest_.find('%'));
    const bool names_hidden = rest_.starts_with('.') || rest_.find("/.") != std::string::npos;
    std::vector<FoundFile> found;
    std::vector<std::string> way_down;
    const std::function<void(const std::string&)> search = [&](const std::string& under) {
        const std::string spelled = (folder_ + under).empty() ? "." : folder_ + under;
        const std::string real = platform::real_path(spelled);
        // A link may lead back up.
        if (std::ranges::count(way_down, real) > 0) return;
        way_down.push_back(real);
        enter(spelled, real);
        const bool is_linked = path_in(real, "") != real_folder_ + under;
        std::error_code fault;
        for (const auto& [name, is_folder] : entries_of(spelled, fault)) {
            const std::string path = under + name;
            if (!path.starts_with(prefix) || (name.starts_with('.') && !names_hidden)) continue;
            if (is_folder) {
                if (has_stem()) search(path + '/');
            } else if (const auto stem = stem_of(real_folder_ + path)) {
                found.push_back({*stem, folder_ + path, real_folder_ + path, is_linked ? path_in(real, name) : ""});
            } else if (const size_t dot = path.rfind('.');
                       dot != std::string::npos &&
                       stem_of(real_folder_ + path.substr(0, dot) + lowercase(path.substr(dot)))) {
                host.warn(folder_ + path,
                          "it is passed over for the case of its extension; end the pattern with .* to take it");
            }
        }
        if (fault && under.empty()) fail(spelled, "can't read the folder: {}", fault.message());
        if (fault) host.warn(spelled, fmt::format("can't read the folder, so it is passed over: {}", fault.message()));
        way_down.pop_back();
    };
    search("");
    return found;
}

}  // namespace gk
