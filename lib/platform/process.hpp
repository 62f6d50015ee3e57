#pragma once

// What the systems do differently with a running program.

#include <functional>

namespace gk::platform {

/// Call before any thread starts. From then on `clean_up` runs before Ctrl-C or a fatal signal ends the program, and a
/// closed pipe or a file size limit is a write error.
void prepare_process(void (*clean_up)());

int process_id();
/// Those that this program may run on.
int core_count();

/// Whether standard error is a terminal that shows ANSI colors, and its user wants them.
bool terminal_takes_color();
/// Hides what the system's sound libraries print on standard error while `action` runs.
void quietly(const std::function<void()>& action);

}  // namespace gk::platform
