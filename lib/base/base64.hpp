#pragma once

#include "base/io.hpp"

namespace gk {

void append_base64(Bytes& text, ByteView bytes);

}  // namespace gk
