#pragma once

#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include "base/geometry.hpp"

namespace gk {

/// Where a fault is, as the user reads it: a file, and optionally a place in it.
class Location {
public:
    Location() = default;
    Location(std::string file) : text_(std::move(file)) {}
    Location(const char* file) : text_(file) {}

    Location line(int64_t line, int64_t column = 1) const { return fmt::format("{}:{}:{}", text_, line, column); }
    /// The line and column of the byte at `offset` in the file's `text`.
    Location in_text(std::string_view text, size_t offset) const;
    Location part(std::string_view name) const { return fmt::format("{}{}{}", text_, text_.empty() ? "" : ": ", name); }
    Location byte(uint64_t offset) const { return part(fmt::format("byte {}", offset)); }
    Location cell(Point p) const { return part(fmt::format("cell {}", p)); }
    Location pixel(Point p) const { return part(fmt::format("pixel {}", p)); }

    const std::string& text() const { return text_; }

private:
    std::string text_;
};

/// Bad input, a passed limit or an I/O fault.
class Error : public std::runtime_error {
public:
    Error(const Location& where, std::string_view what) : std::runtime_error(where.part(what).text()) {}
};

template <class... Args>
[[noreturn]] void fail(const Location& where, fmt::format_string<Args...> what, Args&&... args) {
    throw Error(where, fmt::format(what, std::forward<Args>(args)...));
}

/// Runs a call on the system, and makes its fault an error that says "can't <action>" and why.
template <class Call>
auto trying(const Location& where, std::string_view action, Call call) {
    try {
        return call();
    } catch (const std::system_error& fault) {
        fail(where, "can't {}: {}", action, fault.code().message());
    }
}

/// A wrong command line: exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail_usage(fmt::format_string<Args...> what, Args&&... args) {
    throw UsageError(fmt::format(what, std::forward<Args>(args)...));
}

}  // namespace gk
