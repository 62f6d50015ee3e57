#pragma once

#include <string>
#include <vector>

#include "base/io.hpp"

namespace gk {

/// Fails for a name that no depfile can hold.
void check_fit_for_depfile(const std::string& path);

/// A rule that Make and Ninja both read. Each input also gets an empty rule, so that deleting it doesn't stop Make.
std::string depfile_text(const std::vector<std::string>& outputs, std::vector<std::string> inputs, Host& host);

}  // namespace gk
