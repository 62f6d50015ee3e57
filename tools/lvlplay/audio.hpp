#pragma once

#include <span>

#include "base/io.hpp"
#include "games/game.hpp"

namespace gk {

/// Plays the bundled sounds. With no device it stays silent and says nothing.
class Audio {
public:
    explicit Audio(bool muted);
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;
    ~Audio();

    /// A sound that is still playing starts again.
    void play(const Sounds& sounds);

private:
    static void mix(void* audio, uint8_t* stream, int length);

    uint32_t device_ = 0;
    uint16_t format_ = 0;
    std::array<Bytes, sound_names.size()> samples_;
    std::array<ByteView, sound_names.size()> unplayed_;
};

}  // namespace gk
