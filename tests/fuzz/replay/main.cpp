// Runs a fuzz target on each file kept for it, with no need for libFuzzer.

#include <filesystem>

#include "base/limits.hpp"
#include "common/input_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
        fmt::print(stderr, "{}\n", entry.path().string());
        const gk::Bytes bytes = gk::open_input_file(entry.path())->read_all(gk::limit::file_bytes);
        LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
        ++count;
    }
    return count > 0 ? 0 : 1;
}
