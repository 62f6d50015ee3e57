// Every top-down step can be taken back, and a door never shuts. So the hero may as well take all that he can reach,
// and the only choice that he has is which doors to spend his keys on.

#include <map>
#include <set>

#include "level/flood.hpp"
#include "search/obstacle.hpp"
#include "search/quest_proof.hpp"
#include "search/tour.hpp"

namespace gk::quest {
namespace {

/// The areas between doors, and each door as one more.
struct Rooms {
    struct Room {
        int door = Course::no_thing;
        Things things{};
        std::set<int> neighbors{};
    };

    explicit Rooms(const Course& course) {
        Areas areas = find_areas(make_plane(course.size(), [&](Point p) -> uint8_t {
            const Role role = course.role_at(p);
            return role == Role::solid || role == Role::hazard || role == Role::door ? 0 : 1;
        }));
        index = std::move(areas.index);
        all.resize(areas.sizes.size());
        for (int i = 0; i < std::ssize(course.things); ++i) {
            const Thing& thing = course.things[i];
            int& room = index[thing.cell()];
            if (thing.role() != Role::door) {
                if (room != unreached) all[room].things.push_back(i);
                continue;
            }
            room = static_cast<int>(all.size());
            all.push_back({i});
            for (const Point step : neighbors4) {
                const int next = index.value_or(thing.cell() + step, unreached);
                if (next == unreached) continue;
                all[room].neighbors.insert(next);
                all[next].neighbors.insert(room);
            }
        }
    }

    Plane<int> index;
    std::vector<Room> all;
};

/// All that the hero comes to have, and to see, once he has chosen some doors.
struct Territory {
    std::vector<bool> entered;
    /// In the order of their opening.
    std::vector<int> doors{};
    /// Doors that he has a key for, though not for all others of their lock.
    std::vector<int> choices{};
    int coins = 0;
    bool has_goal = false;
};

class Expansion {
public:
    Expansion(const Course& course, const Rooms& rooms)
        : course_(course), rooms_(rooms), territory_{std::vector<bool>(rooms.all.size())} {
        for (const Thing& thing : course.things) locks_[thing.lock].shut += thing.role() == Role::door ? 1 : 0;
        enter(rooms.index[course.start]);
    }

    /// Opens a door that he has a key for, and then those that need no choosing.
    void open(int door) {
        pay_for(door);
        enter(room_of(door));
    }

    Territory finish() && {
        for (const auto& [number, lock] : locks_)
            if (lock.ring.unspent > 0) std::ranges::copy(lock.seen, std::back_inserter(territory_.choices));
        return std::move(territory_);
    }

private:
    struct Lock {
        KeyRing ring;
        int shut = 0;
        /// The shut doors that he has come to.
        std::set<int> seen;
    };

    int room_of(int door) const { return rooms_.index[course_.things[door].cell()]; }

    void pay_for(int door) {
        Lock& lock = locks_[course_.things[door].lock];
        lock.seen.erase(door);
        --lock.shut;
        --lock.ring.unspent;
        territory_.doors.push_back(door);
        territory_.entered[room_of(door)] = true;
    }

    void open_freely(const Lock& lock) {
        while (!lock.seen.empty() && (lock.ring.opens_all || lock.ring.unspent >= lock.shut)) {
            waiting_.push_back(room_of(*lock.seen.begin()));
            pay_for(*lock.seen.begin());
        }
    }

    void take(const Thing& thing) {
        territory_.has_goal |= thing.role() == Role::goal;
        territory_.coins += thing.role() == Role::collect ? 1 : 0;
        if (thing.role() != Role::key) return;
        Lock& lock = locks_[thing.lock];
        ++lock.ring.unspent;
        lock.ring.opens_all |= !thing.kind->spent;
        open_freely(lock);
    }

    void come_to(int room) {
        if (territory_.entered[room]) return;
        const int door = rooms_.all[room].door;
        if (door == Course::no_thing) {
            territory_.entered[room] = true;
            waiting_.push_back(room);
            return;
        }
        Lock& lock = locks_[course_.things[door].lock];
        lock.seen.insert(door);
        open_freely(lock);
    }

    void enter(int first) {
        territory_.entered[first] = true;
        waiting_ = {first};
        while (!waiting_.empty()) {
            const Rooms::Room& room = rooms_.all[waiting_.back()];
            waiting_.pop_back();
            for (const int thing : room.things) take(course_.things[thing]);
            for (const int next : room.neighbors) come_to(next);
        }
    }

    const Course& course_;
    const Rooms& rooms_;
    Territory territory_;
    std::map<int, Lock> locks_;
    std::vector<int> waiting_;
};

/// A depth-first search of the sets of doors that can be chosen.
class DoorSearch {
public:
    DoorSearch(const Course& course, Budget& budget, Proof& proof)
        : course_(course), budget_(budget), proof_(proof), rooms_(course), ever_entered_(rooms_.all.size()) {}

    void run() {
        if (visit().has_value()) return mark(ever_entered_, proof_.reach);
        while (!path_.empty()) {
            Fork& fork = path_.back();
            if (fork.tried == fork.choices.size()) {
                leave();
                continue;
            }
            chosen_.push_back(fork.choices[fork.tried++]);
            if (const auto wins = visit()) report(*wins);
        }
        mark(ever_entered_, proof_.reach);
        if (!proof_.route) proof_.problems = {what_stops_the_best()};
    }

private:
    struct Fork {
        Things doors;
        std::vector<int> choices;
        size_t tried = 0;
        bool wins = false;
        std::vector<int> wrong_doors{};
    };

    /// Whether the chosen doors lead to a win, if that is known without more choices.
    std::optional<bool> visit() {
        budget_.spend(std::ssize(rooms_.all) + std::ssize(course_.things));
        Expansion expansion(course_, rooms_);
        for (const int door : chosen_) expansion.open(door);
        Territory territory = std::move(expansion).finish();
        Things doors = territory.doors;
        std::ranges::sort(doors);
        if (const auto known = wins_.find(doors); known != wins_.end()) return known->second;

        budget_.keep(100 + doors.size() * sizeof(int));
        for (size_t i = 0; i < ever_entered_.size(); ++i) ever_entered_[i] = ever_entered_[i] || territory.entered[i];
        if (territory.coins == std::ssize(course_.coins) && (territory.has_goal || !course_.has_goal)) {
            if (!proof_.route) proof_.route = route_through(territory.doors, course_, budget_);
            wins_[doors] = true;
            return true;
        }
        path_.push_back({std::move(doors), territory.choices});
        const auto merit = [](const Territory& one) { return std::pair(one.coins, one.doors.size()); };
        if (!best_ || merit(territory) > merit(*best_)) best_ = std::move(territory);
        return std::nullopt;
    }

    /// Tells the last fork what its last choice leads to.
    void report(bool wins) {
        path_.back().wins |= wins;
        if (!wins) path_.back().wrong_doors.push_back(chosen_.back());
        chosen_.pop_back();
    }

    void leave() {
        const Fork fork = std::move(path_.back());
        path_.pop_back();
        wins_[fork.doors] = fork.wins;
        if (!path_.empty()) report(fork.wins);
        if (!fork.wins) return;
        for (const int door : fork.wrong_doors)
            if (const Thing& thing = course_.things[door]; traps_.insert(door).second)
                proof_.problems.push_back(
                    {thing.cell(), fmt::format("a trap: a key that is spent on this {} is needed for another; add a "
                                               "key behind it, or give it a lock of its own",
                                               thing.kind->name)});
    }

    void mark(const std::vector<bool>& entered, Grid& cells) const {
        cells = make_plane(course_.size(), [&](Point p) -> uint8_t {
            return rooms_.index[p] != unreached && entered[rooms_.index[p]] ? 1 : 0;
        });
    }

    Problem what_stops_the_best() const {
        Grid reach;
        mark(best_.value().entered, reach);
        for (const int coin : course_.coins)
            if (const Point cell = course_.things[coin].cell(); reach[cell] == 0)
                return obstacle_before(course_, reach, reach, {cell});
        return obstacle_before(course_, reach, reach, goal_cells(course_));
    }

    const Course& course_;
    Budget& budget_;
    Proof& proof_;
    Rooms rooms_;
    std::vector<int> chosen_;
    std::vector<Fork> path_;
    std::map<Things, bool> wins_;
    std::set<int> traps_;
    std::vector<bool> ever_entered_;
    std::optional<Territory> best_;
};

}  // namespace

void prove_topdown(const Course& course, Budget& budget, Proof& proof) {
    DoorSearch(course, budget, proof).run();
}

}  // namespace gk::quest
