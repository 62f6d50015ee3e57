#include "common/console.hpp"

#include "base/io.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "platform/process.hpp"

namespace gk {

using namespace std::chrono_literals;

Console::Console(std::string tool)
    : tool_(std::move(tool)),
      terminal_(errors_.is_terminal()),
      colored_(platform::terminal_takes_color()),
      next_bar_(std::chrono::steady_clock::now() + 500ms) {}

Console::~Console() {
    erase_bar();
}

void Console::set_verbosity(bool quiet, bool verbose) {
    quiet_ = quiet;
    verbose_ = verbose && !quiet;
}

void Console::report(std::string_view text) {
    const std::lock_guard lock(mutex_);
    erase_bar();
    trying("standard output", "write",
           [&] { platform::File::standard(platform::Stream::output).write(bytes_of(text)); });
}

void Console::error(std::string_view what) {
    say("error", 31, what);
}
void Console::warning(std::string_view what) {
    if (!quiet_) say("warning", 33, what);
}
void Console::note(std::string_view what) {
    if (verbose_) say("note", 36, what);
}

void Console::say(std::string_view label, int color, std::string_view what) {
    const std::lock_guard lock(mutex_);
    erase_bar();
    const std::string prefix = colored_ ? fmt::format("\033[1;{}m{}:\033[0m", color, label) : fmt::format("{}:", label);
    show(fmt::format("{}: {} {}\n", tool_, prefix, printable(what)));
}

void Console::progress(int64_t done, int64_t total) {
    if (!terminal_ || quiet_ || total <= 0) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_bar_) return;
    next_bar_ = now + 50ms;
    constexpr int width = 30;
    const std::string filled(scale(done, width, total), '#');
    show(fmt::format("\r{} [{:{}}] {:3}%", tool_, filled, width, scale(done, 100, total)));
    bar_shown_ = true;
}

void Console::erase_bar() {
    if (std::exchange(bar_shown_, false)) show(fmt::format("\r{:60}\r", ""));
}

void Console::show(std::string_view text) {
    try {
        errors_.write(bytes_of(text));
    } catch (const std::system_error&) {
        // There is nowhere left to say so, and the outputs are no worse for it.
    }
}

}  // namespace gk
