#pragma once

#include "base/io.hpp"

namespace gk {

/// What an input holds that does not reach the output, gathered so that one warning names it all.
class Losses {
public:
    /// `what` is a noun such as "object properties". Each is kept once.
    void add(std::string_view what);
    void add_if(bool lost, std::string_view what) {
        if (lost) add(what);
    }
    void add(const Losses& more);

    void remove(const std::string& what) { std::erase(items_, what); }
    bool empty() const { return items_.empty(); }
    /// Says "REASON; left out: A, B", or nothing if nothing was lost.
    void warn(Host& host, const Location& where, std::string_view reason) const;

private:
    std::vector<std::string> items_;
    bool has_more_ = false;
};

}  // namespace gk
