#include "common/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <set>
#include <thread>

#include "common/descriptor.hpp"

namespace gk {
namespace {

namespace fs = std::filesystem;

struct Temporaries {
    std::mutex mutex;
    std::set<std::string> paths;
    /// Those made for an output, each before its parent. Make would take one that was left for a finished target.
    std::set<std::string, std::greater<>> folders;
    int serial = 0;

    bool create_folders(const fs::path& folder, std::error_code& fault) {
        const fs::path real = fs::weakly_canonical(folder, fault);
        for (fs::path up = real; up.has_relative_path() && !fs::exists(up, fault); up = up.parent_path())
            folders.insert(up);
        return fs::create_directories(folder, fault);
    }

    void remove_empty_folders_above(const fs::path& file) {
        for (fs::path up = file.parent_path(); folders.contains(up) && rmdir(up.c_str()) == 0; up = up.parent_path())
            folders.erase(up);
    }
};

/// Never destroyed, since a signal may arrive while the program exits.
Temporaries& temporaries() {
    static auto* const all = new Temporaries;
    return *all;
}

[[noreturn]] void die_on_signal(sigset_t signals) {
    int number = 0;
    sigwait(&signals, &number);
    abandon_outputs();
    std::signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(number);
    _exit(128 + number);
}

/// Follows links even where the last one points at a file that does not exist yet.
fs::path follow_links(fs::path path) {
    std::error_code ignored;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, ignored); ++hops)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

/// Such a name may lead to a regular file that the shell has already opened for us.
bool names_descriptor(std::string_view path) {
    return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

}  // namespace

void abandon_outputs() {
    temporaries().mutex.lock();
    for (const std::string& path : temporaries().paths) unlink(path.c_str());
    for (const std::string& folder : temporaries().folders) rmdir(folder.c_str());
}

void watch_signals() {
    // Made now, since there may be no memory left when it is first needed.
    temporaries();
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t signals;
    sigfillset(&signals);
    // The first seven don't end a process; the others report a crash of the thread that gets them.
    for (const int number :
         {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP})
        sigdelset(&signals, number);
    for (int number = 1; number < NSIG; ++number) {
        struct sigaction current {};
        if (sigaction(number, nullptr, &current) != 0 || current.sa_handler != SIG_DFL) sigdelset(&signals, number);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    try {
        std::thread(die_on_signal, signals).detach();
    } catch (const std::system_error&) {
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    }
}

OutputFile::OutputFile(const std::string& path) : Output(path == "-" ? "standard output" : path) {
    struct stat status {};
    const bool exists = path != "-" && stat(path.c_str(), &status) == 0;
    if (path != "-" && !exists && errno == ELOOP) fail_to("write");
    if ((exists && S_ISDIR(status.st_mode)) || path.ends_with('/')) fail(where(), "this is a folder; give a file name");
    if (path == "-")
        descriptor_ = dup(STDOUT_FILENO);
    else if (names_descriptor(path) || (exists && !S_ISREG(status.st_mode)))
        descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    else
        open_beside_target(path);
    if (descriptor_ < 0) fail_to("write");
    if (exists && !temporary_.empty()) fchmod(descriptor_, status.st_mode & 0777);
}

void OutputFile::open_beside_target(const std::string& path) {
    const fs::path target = fs::absolute(follow_links(path));
    if (target.filename().native().size() > NAME_MAX) fail(where(), "can't write: {}", std::strerror(ENAMETOOLONG));
    std::error_code fault;
    fs::path folder = fs::canonical(target.parent_path() / ".", fault);
    const std::lock_guard lock(temporaries().mutex);
    if (fault) {
        temporaries().create_folders(target.parent_path(), fault);
        if (fault) fail(where(), "can't create its folder: {}", fault.message());
        folder = fs::canonical(target.parent_path(), fault);
        if (fault) fail(where(), "can't reach its folder: {}", fault.message());
    }
    target_ = folder / target.filename();
    std::string candidate;
    do {
        candidate = folder / fmt::format(".gridkiln-{}-{}.tmp", getpid(), temporaries().serial++);
        descriptor_ = open(candidate.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        // A run beside this one may have failed just now, and taken away a folder that it made.
    } while (descriptor_ < 0 && (errno == EEXIST || (errno == ENOENT && temporaries().create_folders(folder, fault))));
    if (descriptor_ < 0) fail_to("write in its folder");
    temporary_ = *temporaries().paths.insert(candidate).first;
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (temporary_.empty()) return;
    const std::lock_guard lock(temporaries().mutex);
    unlink(temporary_.c_str());
    temporaries().paths.erase(temporary_);
    temporaries().remove_empty_folders_above(temporary_);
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
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && !waited_for(descriptor_, POLLOUT)) fail_to("write");
        bytes = bytes.subspan(std::max<ssize_t>(count, 0));
    }
}

void OutputFile::close() {
    if (descriptor_ < 0) return;
    write_now(std::exchange(pending_, {}));
    if (::close(std::exchange(descriptor_, -1)) != 0) fail_to("write");
}

bool OutputFile::is_terminal() const {
    return isatty(descriptor_) != 0;
}

void OutputFile::commit(std::span<const std::unique_ptr<OutputFile>> files) {
    for (const auto& file : files) file->close();
    const std::lock_guard lock(temporaries().mutex);
    for (const auto& file : files) {
        if (file->temporary_.empty()) continue;
        if (std::rename(file->temporary_.c_str(), file->target_.c_str()) != 0) file->fail_to("replace it");
        temporaries().paths.erase(std::exchange(file->temporary_, {}));
    }
}

void OutputFile::fail_to(std::string_view action) const {
    fail(where(), "can't {}: {}", action, std::strerror(errno));
}

}  // namespace gk
