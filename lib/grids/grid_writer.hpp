#pragma once

#include "level/level.hpp"
#include "level/nibbles.hpp"

namespace gk {

// These formats hold the cells of the first layer and nothing else.
void write_text_grid(Output& output, const LazyLevel& level, const Legend& legend, Host& host);
void write_csv_grid(Output& output, const LazyLevel& level, Host& host);
void write_byte_grid(Output& output, const LazyLevel& level, Host& host);
void write_nibble_grid(Output& output, const LazyLevel& level, NibbleOrder order, Host& host);

}  // namespace gk
