#pragma once

#include "image/rows.hpp"

namespace gk::png {

/// Writes the IDAT chunks and the end of a large PNG as its rows come, quickly and in little memory.
RowSinkPtr create_strip_writer(Output& output, Shape shape);

}  // namespace gk::png
