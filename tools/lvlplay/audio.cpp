#include "lvlplay/audio.hpp"

#include <SDL.h>

#include "lvlplay/bundle.hpp"
#include "platform/process.hpp"

namespace gk {

Audio::Audio(bool muted) {
    if (muted) return;
    // The sounds all have one format.
    SDL_AudioSpec spec{};
    for (size_t i = 0; i < samples_.size(); ++i) {
        const Bytes file = open_bundled(fmt::format("{}.wav", sound_names[i]))->read_all(INT32_MAX);
        uint8_t* data = nullptr;
        uint32_t length = 0;
        if (SDL_LoadWAV_RW(SDL_RWFromConstMem(file.data(), static_cast<int>(file.size())), 1, &spec, &data, &length) ==
            nullptr)
            return;
        samples_[i].assign(data, data + length);
        SDL_FreeWAV(data);
    }
    format_ = spec.format;
    spec.samples = 512;
    spec.callback = mix;
    spec.userdata = this;
    // ALSA lists every device that it fails to open.
    platform::quietly([&] {
        if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device_ = SDL_OpenAudioDevice(nullptr, 0, &spec, nullptr, 0);
    });
    SDL_PauseAudioDevice(device_, 0);
}

Audio::~Audio() {
    SDL_CloseAudioDevice(device_);
}

void Audio::play(const Sounds& sounds) {
    SDL_LockAudioDevice(device_);
    for (const Sound sound : sounds) unplayed_[static_cast<int>(sound)] = samples_[static_cast<int>(sound)];
    SDL_UnlockAudioDevice(device_);
}

void Audio::mix(void* audio, uint8_t* stream, int length) {
    auto& self = *static_cast<Audio*>(audio);
    std::fill_n(stream, length, self.format_ == AUDIO_U8 ? 0x80 : 0);
    for (ByteView& sound : self.unplayed_) {
        const auto count = static_cast<uint32_t>(std::min<size_t>(sound.size(), length));
        SDL_MixAudioFormat(stream, sound.data(), self.format_, count, SDL_MIX_MAXVOLUME / 2);
        sound = sound.subspan(count);
    }
}

}  // namespace gk
