#pragma once

#include <functional>
#include <vector>

namespace gk {

/// The most threads that a pipeline runs on, which bounds its memory on any machine.
inline constexpr int max_workers = 8;

struct Stage {
    enum Order { any_order, in_order };
    Order order;
    /// `worker`, below `max_workers`, names the buffers that carry an item from stage to stage.
    std::function<void(int item, int worker)> run;
};

/// Each worker carries an item through every stage. An `in_order` stage sees items one at a time, lowest first.
/// Of several failures the lowest item's is thrown, so that the thread count can't change a message.
void run_pipeline(int threads, int items, const std::vector<Stage>& stages);

inline void parallel_for(int threads, int items, const std::function<void(int item)>& run) {
    run_pipeline(threads, items, {{Stage::any_order, [&](int item, int /*worker*/) { run(item); }}});
}

}  // namespace gk
