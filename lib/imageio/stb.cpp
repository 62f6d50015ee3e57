// Compiles in only the stb codecs that are used: the others have known out-of-bounds reads.
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_ONLY_PSD
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include "imageio/stb.hpp"

/// stb's own loop reads out of bounds to restore an earlier frame, and restores where it should clear.
void gk::play_gif(ByteView gif, const std::function<void(std::span<const Color>, int)>& show) {
    struct State : stbi__gif {
        ~State() {
            for (stbi_uc* plane : {out, background, history}) stbi_image_free(plane);
        }
    } state{};
    stbi__context context;
    stbi__start_mem(&context, gif.data(), static_cast<int>(gif.size()));
    // With no older frame given, stb goes back to the canvas as it was before the last one.
    while (const stbi_uc* canvas = stbi__gif_load_next(&context, &state, nullptr, 4, nullptr)) {
        if (canvas != state.out) break;
        show({reinterpret_cast<const Color*>(canvas), static_cast<size_t>(state.w) * state.h}, state.delay);
        constexpr int disposal_bits = 7 << 2;
        constexpr int clear_afterward = 2 << 2;
        if ((state.eflags & disposal_bits) != clear_afterward) continue;
        for (int row = state.start_y; row < state.max_y; row += state.line_size)
            std::fill(state.out + row + state.start_x, state.out + row + state.max_x, 0);
        state.eflags &= ~disposal_bits;
    }
}
