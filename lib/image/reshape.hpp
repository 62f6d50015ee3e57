#pragma once

#include "image/composition.hpp"
#include "image/resample.hpp"

namespace gk {

/// `Reshaping::scale` counts millionths.
inline constexpr int same_scale = 1'000'000;

/// The steps that need the whole picture, in the order that they are taken.
struct Reshaping {
    bool trim = false;
    int scale = same_scale;
    Sampling sampling = Sampling::nearest;
    bool bleed = false;
};

/// Rounding to the output's `depth` comes first, since it can make a faint pixel transparent. With no step to take, the
/// picture still streams.
Composition reshaped(Composition picture, const Reshaping& steps, int depth, Host& host);

}  // namespace gk
