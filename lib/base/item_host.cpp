#include "base/item_host.hpp"

#include <atomic>

#include "base/parallel.hpp"

namespace gk {
namespace {

class ItemHost : public Host {
public:
    explicit ItemHost(Host& whole) : whole_(whole) {}

    InputPtr open(const std::string& path) override { return whole_.open(path); }
    std::vector<std::string> list(const std::string& folder) override { return whole_.list(folder); }
    void warn(const Location& where, std::string_view what) override { whole_.warn(where, what); }
    void explain(const Location& where, std::string_view what) override { whole_.explain(where, what); }
    void progress(int64_t /*done*/, int64_t /*total*/) override {}
    int threads() const override { return 1; }

private:
    Host& whole_;
};

}  // namespace

void for_each_item(Host& host, int items, const std::function<void(int, Host&)>& work) {
    ItemHost item_host(host);
    std::atomic<int> done = 0;
    parallel_for(host.threads(), items, [&](int item) {
        work(item, item_host);
        host.progress(++done, items);
    });
}

}  // namespace gk
