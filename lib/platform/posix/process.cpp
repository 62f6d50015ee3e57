#include "platform/process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <string_view>
#include <system_error>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gk::platform {
namespace {

/// Fresh pages cost more than the work on a small file, so freed blocks are kept for reuse.
void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

/// Fills any that is closed with one that fails the same way, or else a file would take its number and its messages.
void reserve_standard_descriptors() {
    for (int descriptor = 0; descriptor < 3; ++descriptor)
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/// Those that would end the program as it stands, and that any thread can take.
sigset_t fatal_signals() {
    sigset_t signals;
    sigfillset(&signals);
    // The first seven don't end a process; the others report a crash of the thread that gets them.
    for (const int number :
         {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP})
        sigdelset(&signals, number);
#ifdef SIGINFO
    // Nor do these on macOS and the BSDs.
    for (const int number : {SIGINFO, SIGIO}) sigdelset(&signals, number);
#endif
    for (int number = 1; number < NSIG; ++number) {
        struct sigaction current {};
        if (sigaction(number, nullptr, &current) != 0 || current.sa_handler != SIG_DFL) sigdelset(&signals, number);
    }
    return signals;
}

[[noreturn]] void die_on_signal(sigset_t signals, void (*clean_up)()) {
    int number = 0;
    sigwait(&signals, &number);
    clean_up();
    std::signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(number);
    _exit(128 + number);
}

std::string_view environment(const char* name) {
    const char* text = std::getenv(name);
    return text == nullptr ? "" : text;
}

}  // namespace

void prepare_process(void (*clean_up)()) {
    keep_freed_memory();
    reserve_standard_descriptors();
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    const sigset_t signals = fatal_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    try {
        std::thread(die_on_signal, signals, clean_up).detach();
    } catch (const std::system_error&) {
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    }
}

int process_id() {
    return getpid();
}

int core_count() {
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool terminal_takes_color() {
    return isatty(STDERR_FILENO) != 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

void quietly(const std::function<void()>& action) {
    const int kept = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    action();
    dup2(kept, STDERR_FILENO);
    close(nowhere);
    close(kept);
}

}  // namespace gk::platform
