#include "support/corpus.hpp"

#include <filesystem>

#include "common/input_file.hpp"

namespace gk {
namespace {

std::filesystem::path corpus_root() {
    const char* folder = std::getenv("GRIDKILN_CORPUS");
    if (folder == nullptr) fail({}, "GRIDKILN_CORPUS is not set; leave these tests out with ~[corpus]");
    return folder;
}

}  // namespace

InputPtr source_file(const std::string& path) {
    return open_input_file(GRIDKILN_SOURCE "/" + path);
}

InputPtr corpus_file(const std::string& path) {
    return open_input_file(corpus_root() / path);
}

std::vector<std::string> corpus_files(const std::string& folder, std::string_view suffix) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(corpus_root() / folder))
        if (entry.path().string().ends_with(suffix)) paths.push_back(folder + '/' + entry.path().filename().string());
    std::ranges::sort(paths);
    REQUIRE_FALSE(paths.empty());
    return paths;
}

}  // namespace gk
