#pragma once

#include <optional>

#include "base/io.hpp"

namespace gk {

void append_base64(Bytes& text, ByteView bytes);
/// Blanks and padding are passed over.
std::optional<Bytes> parse_base64(std::string_view text);

}  // namespace gk
