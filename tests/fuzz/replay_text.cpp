// Any bytes are either refused with an Error, or give a replay that survives being written and read again.

#include "games/replay.hpp"
#include "support/host.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    gk::Replay replay;
    try {
        replay = gk::read_replay(*gk::memory_input("fuzz.replay", {data, data + size}));
    } catch (const gk::Error&) {
        return 0;
    }
    if (gk::read_replay(*gk::text_input("copy.replay", gk::replay_text(replay))) != replay) std::abort();
    return 0;
}
