#include "base/parallel.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace gk {
namespace {

class Pipeline {
public:
    Pipeline(int items, const std::vector<Stage>& stages) : stages_(stages), turns_(stages.size()), end_(items) {}

    void work(int worker) {
        std::unique_lock lock(mutex_);
        while (next_ < end_) carry(next_++, worker, lock);
    }

    void rethrow() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    void carry(int item, int worker, std::unique_lock<std::mutex>& lock) {
        for (size_t i = 0; i < stages_.size(); ++i) {
            if (stages_[i].order == Stage::in_order)
                changed_.wait(lock, [&] { return turns_[i] == item || item >= end_; });
            if (item >= end_) return;
            lock.unlock();
            std::exception_ptr failure;
            try {
                stages_[i].run(item, worker);
            } catch (...) {
                failure = std::current_exception();
            }
            lock.lock();
            if (failure && item < end_) {
                failure_ = failure;
                end_ = item;
            }
            ++turns_[i];
            changed_.notify_all();
        }
    }

    const std::vector<Stage>& stages_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<int> turns_;
    int next_ = 0;
    int end_;
    std::exception_ptr failure_;
};

}  // namespace

void run_pipeline(int threads, int items, const std::vector<Stage>& stages) {
    Pipeline pipeline(items, stages);
    std::array<std::thread, max_workers> others;
    for (int worker = 1; worker < std::min({threads, items, max_workers}); ++worker) {
        try {
            others[worker] = std::thread([&pipeline, worker] { pipeline.work(worker); });
        } catch (const std::exception&) {
            // Under a cap on memory or processes, the threads that did start do all the work.
            break;
        }
    }
    pipeline.work(0);
    for (std::thread& other : others)
        if (other.joinable()) other.join();
    pipeline.rethrow();
}

}  // namespace gk
