#include "lvlplay/demonstration.hpp"

#include <thread>

#include "search/solver.hpp"

namespace gk {

Demonstration::Demonstration(const RunnerScene& game) : level_(game.level().grid) {
    std::packaged_task<runner::Examination()> search([level = level_, guards = game.has_guards()] {
        return runner::examine(level, {.budget = runner::usual_budget, .with_guards = guards});
    });
    found_ = search.get_future();
    std::thread(std::move(search)).detach();
}

bool Demonstration::is_of(const RunnerScene& game) const {
    return level_ == game.level().grid;
}

void Demonstration::begin(const RunnerScene& game) {
    scene_ = game.level_alone();
    input_.reset();
}

bool Demonstration::is_searching() const {
    return found_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

Sounds Demonstration::tick() {
    if (is_searching()) return {};
    const std::optional<std::vector<Hold>>& solution = found_.get().win;
    if (!solution) return {};
    if (!input_) input_.emplace(*solution);
    return scene_->tick(input_->next());
}

void Demonstration::draw(const Hud& hud, const WindowState& window_state) {
    scene_->resize(hud.canvas.size());
    scene_->draw(hud, window_state);
    const auto tell = [&](std::string_view state) {
        hud.notice(fmt::format("{} F2 goes back to your game.", state), palette::cyan);
    };
    if (is_searching()) return tell("Looking for a solution.");
    const runner::Examination& found = found_.get();
    if (!found.problems.empty()) return tell(fmt::format("There is no solution; {}.", found.problems[0].located()));
    if (!found.win) return tell("No solution was found.");
    if (scene_->outcome() == Outcome::won) tell("Solved. R shows it again, and");
}

}  // namespace gk
