#include "common/console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <cstring>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

using namespace std::chrono_literals;

std::string_view environment(const char* name) {
    const char* text = std::getenv(name);
    return text == nullptr ? "" : text;
}

}  // namespace

Console::Console(const std::string& tool)
    : logger_(std::make_unique<spdlog::logger>(tool, std::make_shared<spdlog::sinks::stderr_sink_st>())),
      terminal_(isatty(STDERR_FILENO) != 0),
      colored_(terminal_ && environment("NO_COLOR").empty() && environment("TERM") != "dumb"),
      next_bar_(std::chrono::steady_clock::now() + 500ms) {
    logger_->set_pattern("%n: %v");
}

Console::~Console() {
    erase_bar();
}

void Console::set_verbosity(bool quiet, bool verbose) {
    logger_->set_level(quiet ? spdlog::level::err : verbose ? spdlog::level::info : spdlog::level::warn);
}

void Console::report(std::string_view text) {
    const std::lock_guard lock(mutex_);
    erase_bar();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        fail("standard output", "can't write: {}", std::strerror(errno));
}

void Console::error(std::string_view what) {
    say(spdlog::level::err, "error", 31, what);
}
void Console::warning(std::string_view what) {
    say(spdlog::level::warn, "warning", 33, what);
}
void Console::note(std::string_view what) {
    say(spdlog::level::info, "note", 36, what);
}

void Console::say(int level, std::string_view label, int color, std::string_view what) {
    const std::lock_guard lock(mutex_);
    erase_bar();
    const std::string prefix = colored_ ? fmt::format("\033[1;{}m{}:\033[0m", color, label) : fmt::format("{}:", label);
    logger_->log(static_cast<spdlog::level::level_enum>(level), "{} {}", prefix, printable(what));
}

void Console::progress(int64_t done, int64_t total) {
    if (!terminal_ || total <= 0) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_bar_ || !logger_->should_log(spdlog::level::warn)) return;
    next_bar_ = now + 50ms;
    constexpr int width = 30;
    const std::string filled(scale(done, width, total), '#');
    std::fputs(fmt::format("\r{} [{:{}}] {:3}%", logger_->name(), filled, width, scale(done, 100, total)).c_str(),
               stderr);
    bar_shown_ = true;
}

void Console::erase_bar() {
    if (std::exchange(bar_shown_, false)) std::fprintf(stderr, "\r%60s\r", "");
}

}  // namespace gk
