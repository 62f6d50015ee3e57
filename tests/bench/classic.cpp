// bench_classic SIDE -o FILE.bin: writes the classic preset's masks, one byte a cell.

#include "world/classic.hpp"

#include <cstring>

#include "common/job.hpp"
#include "map/mask.hpp"

namespace gk {
namespace {

void write_masks(const Arguments& arguments, Job& job) {
    const int side = parse_number<uint16_t>(arguments.inputs[0]).value();
    const Map level = map_of(classic_world({side, side}, {}, 3, job), {0, 0, side, side});
    OutputFile& output = job.create(job.target(Formats{"bin"}));
    stream_cells(
        whole(level.size),
        [&](Rect strip, Bytes& bytes) {
            const Plane<Mask> masks =
                make_in_blocks(strip, [&](Rect block) { return neighbor_masks(with_border(level.codes(), block)); });
            bytes.resize(masks.values().size());
            std::memcpy(bytes.data(), masks.values().data(), bytes.size());
        },
        [&](ByteView bytes) { output.write(bytes); }, job);
}

}  // namespace
}  // namespace gk

int main(int argc, char** argv) {
    return gk::run_tool(
        {"bench_classic", "a benchmark", {{"", "SIDE", "write masks", {&gk::flag::output}, {}, gk::write_masks}}}, argc,
        argv);
}
