// Where a platformer's hero can get to between one rest and the next.
//
// His speed across changes at once, so the places that he can have with one `Motion` are spans, and each tick widens
// them by a step. A span is cut wherever the cells round him change, and the real rules move each part as one.
#pragma once

#include <deque>
#include <map>

#include "search/quest_proof.hpp"

namespace gk::quest {

/// Places of the left side of the body, both ends included.
struct Span {
    int low = 0;
    int high = 0;

    bool empty() const { return low > high; }
    int length() const { return high - low; }
    int nearest(int x) const { return std::clamp(x, low, high); }
    /// Less `by` at each end, or its middle if it is too short.
    Span inset(int by) const { return {low + std::min(by, length() / 2), high - std::min(by, length() / 2)}; }
    Span operator&(Span other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
};

/// States that differ only in their place across.
struct Band {
    Motion motion;
    /// Keys, doors and watched coins, as `Sky::things` numbers them.
    int held = 0;
    Span span{};
};

/// Which coins a search tells states apart by. It only notes that the others were touched.
struct Watch {
    Things coins{};
    /// Whether play ends at a goal once they are taken. If not, the search is for ways to take the most.
    bool can_win = false;
};

/// All that the searches of one course share.
class Sky {
public:
    Sky(const Course& played, Budget& states);

    const Things& things(int held) const { return *inventories_[held].things; }
    int number(const Things& things);
    int without_coins(int held) const { return inventories_[held].without_coins; }
    Things coins_in(int held) const { return things(held) - things(without_coins(held)); }

    /// One tick of the first part of a band, as far as that fares alike.
    struct Part {
        Band band;
        Tick tick;
        bool has_won = false;
    };
    Part settle_first(const Band& band, Action action, const Watch& watch);

    const Course& course;
    Budget& budget;

private:
    struct Inventory {
        const Things* things;
        int without_coins;
    };

    int end_of_part(const Band& band, Action action) const;

    std::map<Things, int> numbers_;
    std::vector<Inventory> inventories_;
    /// The next column in which each cell's row has something else.
    Plane<int> next_change_;
};

/// Every flight from one band, until it rests or ends.
class Flights {
public:
    struct Ending {
        Band band;
        int ticks = 0;
        /// The arrivals that it is made of.
        int first = 0;
        int last = 0;
    };

    /// One that is traced to its input starts and ends at these places.
    struct Flight {
        int takeoff;
        std::vector<Controls> input;
    };

    /// Marks what the hero touches in `reach`, if there is one.
    Flights(Sky& sky, const Band& from, Watch watch, Grid* reach = nullptr);
    ~Flights() { sky_.budget.release(kept_); }
    Flights(const Flights&) = delete;
    Flights& operator=(const Flights&) = delete;

    /// Goes back from that place, and keeps well inside where he can be, so that the flight grazes nothing if it can.
    Flight trace(const Ending& ending, int place) const;

    std::vector<Ending> landings;
    /// One touch of a goal for each inventory.
    std::map<int, Ending> goals;
    /// The coins that any flight touches.
    Things touched;

private:
    struct Arrival {
        int held;
        Span span;
        Action action = Action::none;
        int ticks = 0;
        /// The arrivals that it was one tick before.
        int first = 0;
        int last = 0;
    };

    Flight trace_toward(const Ending& ending, int place, std::optional<int> takeoff) const;
    Span span_before(const Arrival& arrival) const;
    void spread(const Ending& from);
    void arrive(const Sky::Part& part, Action action, const Ending& from);
    std::vector<Ending> merge(const Motion& motion, std::vector<Arrival> arrivals);
    void drop_dominated(std::vector<Ending>& bands) const;

    Sky& sky_;
    Watch watch_;
    Grid* reach_;
    std::map<Motion, std::vector<Arrival>> waiting_;
    std::deque<Arrival> arrivals_;
    size_t kept_ = 0;
};

/// What moves the hero across by so much in one tick.
Controls moving_by(int distance, const Physics& physics);

}  // namespace gk::quest
