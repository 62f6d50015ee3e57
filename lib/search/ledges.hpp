#pragma once

#include "search/flights.hpp"

namespace gk::quest {

/// A band at rest that the hero can walk all along, and gain nothing that is watched.
struct Ledge {
    struct Hop {
        int to;
        /// Its ticks, and more if it has little room to land.
        int cost;
    };

    Band band;
    std::vector<Flights::Ending> landings{};
    std::vector<Hop> hops{};
    /// What flights from it touch.
    Things coins{};
    bool reaches_goal = false;
};

/// Every ledge that the hero can come to. The first is the start, which is not at rest.
class Ledges {
public:
    /// Marks what the hero touches in `reach`. `plain` watches no coins, and spares the flights that touch none of
    /// these.
    Ledges(Sky& sky, Watch watch, Grid* reach, const Ledges* plain = nullptr);
    ~Ledges() { sky_.budget.release(kept_); }
    Ledges(const Ledges&) = delete;
    Ledges& operator=(const Ledges&) = delete;

    const Ledge& operator[](int index) const { return all_[index]; }
    int count() const { return static_cast<int>(all_.size()); }
    /// Of ledges that watch no coins: those that a band at rest lies on, whatever coins it holds.
    std::vector<int> under(const Band& band) const;
    /// The one that the hero is in when he stands on the middle of a ledge.
    Point cell_of(int index) const;

private:
    using Key = std::tuple<int, int, int>;

    std::optional<int> find(int held, int feet, int left) const;
    int add(const Band& place);
    const Ledge* twin_of(const Band& band) const;
    void fly_from(Ledge& ledge, Grid* reach);
    void explore(int index, Grid* reach);

    Sky& sky_;
    Watch watch_;
    const Ledges* plain_;
    std::deque<Ledge> all_;
    /// By what is held, the feet and the right end.
    std::map<Key, int> indices_;
    size_t kept_ = 0;
};

}  // namespace gk::quest
