#include "lvlplay/demonstration.hpp"

#include <thread>

#include "search/runner_check.hpp"
#include "search/solver.hpp"

namespace gk {

Demonstration::Demonstration(const RunnerScene& game) : level_(game.level().grid) {
    std::packaged_task<std::optional<std::vector<Hold>>()> search([level = level_, guards = game.has_guards()] {
        return runner::examine(level, {.budget = runner::usual_budget, .with_guards = guards}).win;
    });
    solution_ = search.get_future();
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
    return solution_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

Sounds Demonstration::tick() {
    if (is_searching()) return {};
    const std::optional<std::vector<Hold>>& solution = solution_.get();
    if (!solution) return {};
    if (!input_) input_.emplace(*solution);
    return scene_->tick(input_->next());
}

void Demonstration::draw(const Hud& hud, const WindowState& window_state) {
    scene_->resize(hud.canvas.size());
    scene_->draw(hud, window_state);
    std::string_view state = "Looking for a solution.";
    if (!is_searching()) state = solution_.get() ? "This is a solution." : "No solution was found.";
    hud.notice(fmt::format("{} F2 goes back to your game.", state), palette::cyan);
}

}  // namespace gk
