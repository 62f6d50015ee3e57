#pragma once

#include "games/replay.hpp"
#include "image/format.hpp"

namespace gk {

/// A runner level in icons, with a red ring round each problem. The route of `replay` is a line that turns from cyan
/// through white to pink as time goes by, and each brick that it digs is crossed.
Image runner_picture(const Grid& level, const std::optional<Replay>& replay, std::span<const Problem> problems);

}  // namespace gk
