#include "platform/process.hpp"

#include <windows.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace gk::platform {

void prepare_process(void (*clean_up)()) {
    static void (*const before_the_end)() = clean_up;
    // Windows calls this on a thread of its own, and ends the program once it declines the event.
    const PHANDLER_ROUTINE on_event = [](DWORD /*event*/) -> BOOL {
        before_the_end();
        return FALSE;
    };
    SetConsoleCtrlHandler(on_event, TRUE);
}

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

int core_count() {
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool terminal_takes_color() {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return std::getenv("NO_COLOR") == nullptr && GetConsoleMode(errors, &mode) != FALSE &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

void quietly(const std::function<void()>& action) {
    action();
}

}  // namespace gk::platform
