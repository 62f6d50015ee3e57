#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "platform/file.hpp"

namespace gk {

/// What a tool says: reports on standard output; diagnostics and the progress bar on standard error.
class Console {
public:
    explicit Console(std::string tool);
    ~Console();

    void set_verbosity(bool quiet, bool verbose);
    void report(std::string_view text);
    void error(std::string_view what);
    void warning(std::string_view what);
    void note(std::string_view what);
    void progress(int64_t done, int64_t total);

private:
    void say(std::string_view label, int color, std::string_view what);
    void erase_bar();
    void show(std::string_view text);

    std::string tool_;
    platform::File errors_ = platform::File::standard(platform::Stream::errors);
    std::mutex mutex_;
    bool terminal_;
    bool colored_;
    bool quiet_ = false;
    bool verbose_ = false;
    bool bar_shown_ = false;
    std::chrono::steady_clock::time_point next_bar_;
};

}  // namespace gk
