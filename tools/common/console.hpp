#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>

namespace spdlog {
class logger;
}

namespace gk {

/// What a tool says: reports on standard output; diagnostics and the progress bar on standard error.
class Console {
public:
    explicit Console(const std::string& tool);
    ~Console();

    void set_verbosity(bool quiet, bool verbose);
    void report(std::string_view text);
    void error(std::string_view what);
    void warning(std::string_view what);
    void note(std::string_view what);
    void progress(int64_t done, int64_t total);

private:
    void say(int level, std::string_view label, int color, std::string_view what);
    void erase_bar();

    std::unique_ptr<spdlog::logger> logger_;
    std::mutex mutex_;
    bool terminal_;
    bool colored_;
    bool bar_shown_ = false;
    std::chrono::steady_clock::time_point next_bar_;
};

}  // namespace gk
