#include "support/simd.hpp"

#include <hwy/targets.h>

#include "support/catch.hpp"

namespace gk {

void for_each_simd_target(const std::function<void()>& body) {
    struct Restore {
        ~Restore() { hwy::SetSupportedTargetsForTest(0); }
    } const restore;
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        INFO("SIMD target " << hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        body();
    }
}

}  // namespace gk
