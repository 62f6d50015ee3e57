#pragma once

// What the systems do differently with the names of files. A name is UTF-8, with a slash between its folders.

#include <string>
#include <string_view>
#include <vector>

namespace gk::platform {

/// A name as a user or std::filesystem spelled it, with a slash for each separator.
std::string with_slashes(std::string path);

/// Absolute, with links followed as far as it exists, so that two spellings of one file are equal.
std::string real_path(const std::string& path);

/// Equal for two real paths that differ only in letter case, where the system takes those for one file.
std::string case_folded(const std::string& path);

/// Whether it starts with a drive or a share, on a system that has neither.
bool is_foreign(std::string_view path);

/// Where the shell leaves `*` and `?` to the program, the files that match. Otherwise, or if none does, just `word`.
std::vector<std::string> expand_wildcards(const std::string& word);

/// Such as /dev/stdout or NUL, which can't be replaced by a file, whatever they lead to.
bool names_stream(const std::string& path);

/// What no part of a name may hold, besides control characters.
extern const std::string_view reserved_characters;

}  // namespace gk::platform
