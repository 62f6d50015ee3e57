// frames MAP ZOOM... prints the microseconds of one plain copy of a 1920x1080 frame, and then of drawing that frame at
// each zoom while the camera moves. A zoom is in millionths, and is held to what the camera allows.

#include <chrono>
#include <cstring>

#include "common/input_file.hpp"
#include "scenes/scene.hpp"
#include "support/host.hpp"
#include "tiled/tiled.hpp"

namespace gk {
namespace {

class FileHost : public TestHost {
public:
    InputPtr open(const std::string& path) override { return open_input_file(path); }
};

double median_microseconds(const std::function<void(int)>& frame) {
    std::vector<double> times;
    for (int tick = 0; tick < 120; ++tick) {
        const auto start = std::chrono::steady_clock::now();
        frame(tick);
        times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void time_frames(const std::string& path, std::span<char*> zooms) {
    FileHost host;
    Image frame({1920, 1080});
    Image copy(frame.size());
    Setting setting(TiledReader(host).read_map(*host.open(path)), frame.size());
    setting.draw(frame, 0);
    fmt::print("{}\n", median_microseconds([&](int /*tick*/) {
                   std::memcpy(copy.values().data(), frame.values().data(), frame.values().size_bytes());
               }));
    if (copy != frame) std::abort();
    for (const char* zoom : zooms) {
        setting.camera.set_zoom(std::stoi(zoom));
        setting.camera.look_at(center_of({setting.map.size.width / 2, setting.map.size.height / 2}));
        fmt::print("{}\n", median_microseconds([&](int tick) {
                       setting.camera.pan({7, 3});
                       setting.draw(frame, tick);
                   }));
    }
}

}  // namespace
}  // namespace gk

int main(int argc, char** argv) {
    if (argc < 2) return 2;
    gk::time_frames(argv[1], std::span(argv, argc).subspan(2));
}
