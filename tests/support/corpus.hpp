#pragma once

// Real files for tests: the repository's own, and other people's art in the folder that GRIDKILN_CORPUS names.

#include "base/io.hpp"
#include "support/catch.hpp"

namespace gk {

/// A file of the repository, such as `samples/art/logo.png`.
InputPtr source_file(const std::string& path);

/// For tests tagged `[corpus]`, which CTest runs only where there is one.
InputPtr corpus_file(const std::string& path);
/// The files of `folder` that end in `suffix`, sorted, as `corpus_file` takes them. There must be at least one.
std::vector<std::string> corpus_files(const std::string& folder, std::string_view suffix);

}  // namespace gk
