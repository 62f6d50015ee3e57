#include "common/output_file.hpp"

#include <filesystem>
#include <mutex>
#include <set>

#include "base/paths.hpp"
#include "platform/names.hpp"
#include "platform/process.hpp"

namespace gk {
namespace {

namespace fs = std::filesystem;
using platform::File;

struct Temporaries {
    std::mutex mutex;
    std::set<fs::path> paths;
    /// Those made for an output, each before its parent. Make would take one that was left for a finished target.
    std::set<fs::path, std::greater<>> folders;
    int serial = 0;

    bool create_folders(const fs::path& folder, std::error_code& fault) {
        for (fs::path up = folder; up.has_relative_path() && !fs::exists(up, fault); up = up.parent_path())
            folders.insert(up);
        return fs::create_directories(folder, fault);
    }

    void remove(const fs::path& file) {
        std::error_code ignored;
        fs::remove(file, ignored);
        paths.erase(file);
        for (fs::path up = file.parent_path(); folders.contains(up) && fs::remove(up, ignored); up = up.parent_path())
            folders.erase(up);
    }
};

/// Never destroyed, since a signal may arrive while the program exits, and made at the start, since there may be no
/// memory left when it is first needed.
Temporaries& temporaries = *new Temporaries;

/// Follows links even where the last one points at a file that does not exist yet.
fs::path follow_links(fs::path path) {
    std::error_code ignored;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, ignored); ++hops)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

}  // namespace

void abandon_outputs() {
    std::error_code ignored;
    temporaries.mutex.lock();
    for (const fs::path& path : temporaries.paths) fs::remove(path, ignored);
    for (const fs::path& folder : temporaries.folders) fs::remove(folder, ignored);
}

bool is_direct_output(const std::string& path) {
    std::error_code ignored;
    return path == "-" || platform::names_stream(path) || fs::is_other(path, ignored);
}

OutputFile::OutputFile(const std::string& path) : Output(path == "-" ? "standard output" : path) {
    std::error_code fault;
    if (path != "-" && (fs::is_directory(path, fault) || path.ends_with('/')))
        fail(where(), "this is a folder; give a file name");
    if (fault == std::errc::too_many_symbolic_link_levels || fault == std::errc::filename_too_long)
        fail(where(), "can't write: {}", fault.message());
    if (path == "-")
        file_ = File::standard(platform::Stream::output);
    else if (is_direct_output(path))
        file_ = trying(where(), "write", [&] { return File::to_append(path); });
    else
        open_beside_target(path);
}

void OutputFile::open_beside_target(const std::string& path) {
    const fs::path target = follow_links(path);
    const std::string folder = real_folder_of(target.string());
    target_ = path_in(folder, target.filename().string());
    std::error_code fault;
    const std::lock_guard lock(temporaries.mutex);
    temporaries.create_folders(folder, fault);
    if (fault) fail(where(), "can't create its folder: {}", fault.message());
    while (!file_.is_open()) {
        const std::string candidate =
            path_in(folder, fmt::format(".gridkiln-{}-{}.tmp", platform::process_id(), temporaries.serial++));
        try {
            file_ = File::create(candidate, target_);
            temporaries.paths.emplace(temporary_ = candidate);
        } catch (const std::system_error& refusal) {
            // A run beside this one may have failed just now, and taken away a folder that it made.
            const bool is_mended =
                refusal.code() == std::errc::no_such_file_or_directory && temporaries.create_folders(folder, fault);
            if (!is_mended && refusal.code() != std::errc::file_exists)
                fail(where(), "can't write in its folder: {}", refusal.code().message());
        }
    }
}

OutputFile::~OutputFile() {
    file_ = {};
    if (temporary_.empty()) return;
    const std::lock_guard lock(temporaries.mutex);
    temporaries.remove(temporary_);
}

void OutputFile::write(ByteView bytes) {
    constexpr size_t block = 1 << 16;
    if (pending_.size() + bytes.size() > block) {
        write_now(pending_);
        pending_.clear();
    }
    if (bytes.size() > block)
        write_now(bytes);
    else
        pending_.insert(pending_.end(), bytes.begin(), bytes.end());
}

void OutputFile::write_now(ByteView bytes) {
    trying(where(), "write", [&] { file_.write(bytes); });
}

void OutputFile::close() {
    if (!file_.is_open()) return;
    write_now(std::exchange(pending_, {}));
    trying(where(), "write", [&] { file_.close(); });
}

void OutputFile::commit(std::span<const std::unique_ptr<OutputFile>> files) {
    for (const auto& file : files) file->close();
    for (const auto& file : files)
        if (file->is_file())
            trying(file->where(), "replace it", [&] { platform::wait_until_replaceable(file->target_); });
    const std::lock_guard lock(temporaries.mutex);
    for (const auto& file : files) {
        if (file->temporary_.empty()) continue;
        trying(file->where(), "replace it", [&] { platform::replace_file(file->target_, file->temporary_); });
        temporaries.paths.erase(std::exchange(file->temporary_, {}));
    }
}

}  // namespace gk
