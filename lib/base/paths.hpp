#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gk {

/// A real path as the key of a set or a map, in which two names that the system takes for one file are the same.
class FileKey {
public:
    FileKey(const std::string& real_path);

    bool operator<(const FileKey& other) const { return folded_ < other.folded_; }

private:
    std::string folded_;
};

/// In lower case, without the dot.
std::string extension_of(std::string_view path);
std::string stem_of(std::string_view path);

/// Joined by a slash on every system. An absolute `name` stands alone.
std::string path_in(std::string_view folder, std::string_view name);
/// The folder that holds `path`, absolute and with links followed.
std::string real_folder_of(const std::string& path);

/// The file that `holder` means by the relative or absolute `reference`.
std::string resolve_reference(std::string_view holder, std::string_view reference);

/// How the output at `holder` refers to `path`: relative, so that a project can move.
std::string reference_from(const std::string& holder, const std::string& path);

/// The nearest folder round where the file `path` really is that has a file called `name`, or nothing.
std::string folder_above_with(const std::string& path, std::string_view name);

/// `pattern` with its last `%d` or `%0Nd` replaced, if it has one. With no number it is dropped.
std::optional<std::string> numbered(const std::string& pattern, std::optional<size_t> number);

/// `text` made safe as one file name: it can't leave its folder, hide or be a device.
std::string safe_file_name(std::string_view text);

}  // namespace gk
