// bench_inflate PNG...: only inflates each file's pixel data, on a thread of its own. No merge of them can take less.

#include <isa-l/igzip_lib.h>

#include "base/parallel.hpp"
#include "common/job.hpp"
#include "imageio/png_chunks.hpp"

namespace gk {
namespace {

void inflate_png(const InputPtr& input, Host& host) {
    const auto state = std::make_unique<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    Bytes inflated(size_t{256} << 10);
    png::ChunkReader chunks(input, host);
    for (chunks.next(); chunks.type() != "IEND"; chunks.next()) {
        if (chunks.type() != "IDAT") continue;
        Bytes data = chunks.rest(input->size());
        state->next_in = data.data();
        state->avail_in = static_cast<uint32_t>(data.size());
        do {
            state->next_out = inflated.data();
            state->avail_out = static_cast<uint32_t>(inflated.size());
            if (isal_inflate(state.get()) != ISAL_DECOMP_OK) fail(input->where(), "it can't be inflated");
        } while (state->avail_out == 0);
    }
    if (state->block_state != ISAL_BLOCK_FINISH) fail(input->where(), "its pixel data ends early");
}

void inflate_all(const Arguments& arguments, Job& job) {
    parallel_for(job.threads(), static_cast<int>(arguments.inputs.size()),
                 [&](int i) { inflate_png(job.open(arguments.inputs[i]), job); });
}

}  // namespace
}  // namespace gk

int main(int argc, char** argv) {
    const gk::Command inflate{"", "PNG...", "inflate PNGs", {}, {}, gk::inflate_all};
    return gk::run_tool({"bench_inflate", "time inflating alone", {inflate}}, argc, argv);
}
