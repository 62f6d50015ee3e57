#pragma once

#include <string>
#include <vector>

#include "base/io.hpp"

namespace gk {

/// A rule that Make and Ninja both read. Each input also gets an empty rule, so that deleting it doesn't stop Make.
std::string depfile_text(const std::vector<std::string>& outputs, std::vector<std::string> inputs, Host& host);

}  // namespace gk
