// bench_inflate PNG...: only inflates each file's pixel data, on a thread of its own. No merge of them can take less.

#include "base/parallel.hpp"
#include "common/job.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/zlib_stream.hpp"

namespace gk {
namespace {

void inflate_png(const InputPtr& input, Host& host) {
    Inflater inflater;
    auto status = Inflater::Status::going;
    Bytes inflated(size_t{256} << 10);
    png::ChunkReader chunks(input, host);
    for (chunks.next(); chunks.type() != "IEND"; chunks.next()) {
        if (chunks.type() != "IDAT") continue;
        Bytes data = chunks.rest(input->size());
        std::span<uint8_t> unread = data;
        for (std::span<uint8_t> room; room.empty() && status == Inflater::Status::going;) {
            room = inflated;
            status = inflater.inflate(unread, room);
        }
    }
    if (status != Inflater::Status::ended) fail(input->where(), "it can't be inflated");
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
