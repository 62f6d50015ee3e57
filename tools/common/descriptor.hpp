#pragma once

// The odd states in which a parent process may leave the standard descriptors.

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>

namespace gk {

/// Fills any that is closed with one that fails the same way, or else a file would take its number and its messages.
inline void reserve_standard_descriptors() {
    for (int descriptor = 0; descriptor < 3; ++descriptor)
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/// If the last call failed only because a pipe is set not to block, waits for `event` and says to try again.
inline bool waited_for(int descriptor, short event) {
    pollfd request{descriptor, event, 0};
    return errno == EAGAIN && poll(&request, 1, -1) > 0;
}

}  // namespace gk
