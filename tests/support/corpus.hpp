#pragma once

// Real files for tests: the repository's own, and other people's art in the folder that GRIDKILN_CORPUS names.

#include "base/io.hpp"
#include "support/catch.hpp"

namespace gk {

/// A file of the repository, such as `samples/art/logo.png`.
InputPtr source_file(const std::string& path);

bool has_corpus();
InputPtr corpus_file(const std::string& path);
/// The files of `folder` that end in `suffix`, sorted, as `corpus_file` takes them. There must be at least one.
std::vector<std::string> corpus_files(const std::string& folder, std::string_view suffix);

}  // namespace gk

/// Leaves the test, saying so, when there is no corpus.
#define NEEDS_CORPUS()                               \
    if (!gk::has_corpus()) {                         \
        WARN("skipped: GRIDKILN_CORPUS is not set"); \
        SUCCEED();                                   \
        return;                                      \
    }
