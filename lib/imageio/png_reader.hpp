#pragma once

#include "image/rows.hpp"

namespace gk {

/// Whether an indexed image gives its colors or its indices.
enum class Indices { expand, keep };

/// Reads any PNG as 8- or 16-bit rows. Only an interlaced one is held in memory.
RowSourcePtr open_png(InputPtr input, Indices indices, Host& host);

}  // namespace gk
