#pragma once

#include <functional>

namespace gk {

/// Runs `body` once for each Highway target that is compiled in and that this CPU has.
void for_each_simd_target(const std::function<void()>& body);

}  // namespace gk
