#include "lvlplay/player.hpp"

#include <chrono>
#include <future>
#include <thread>

#include "base/text.hpp"
#include "lvlplay/audio.hpp"
#include "lvlplay/demonstration.hpp"
#include "lvlplay/input.hpp"
#include "lvlplay/watching_host.hpp"
#include "lvlplay/window.hpp"
#include "render/shapes.hpp"
#include "scenes/menu_scene.hpp"
#include "scenes/quest_scene.hpp"

namespace gk {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto tick_length = Clock::duration(1s) / ticks_per_second;
/// After a longer stall the game goes on from where it was, instead of racing to catch up.
constexpr auto longest_stall = 250ms;
constexpr int ticks_between_file_checks = ticks_per_second / 4;

const std::vector<Entry> shared_keys{{"Wheel, + and -", "zoom"}, {"P", "pause"},        {"R", "restart"},
                                     {"F3", "debug overlay"},    {"F11", "fullscreen"}, {"Esc, Q", "back, quit"}};

class Player {
public:
    Player(const PlayOptions& options, Host& job)
        : options_(options), host_(job), window_(options.window, options.fullscreen), audio_(options.muted) {}

    Played run() {
        load(options_.launch);
        while (!quit_) {
            for (const Order order : input_.poll(window_)) obey(order);
            due_ = std::max(due_, Clock::now() - longest_stall);
            for (; due_ <= Clock::now() && !quit_; due_ += tick_length) tick();
            // Keys that came just before the one that quits still count.
            while (quit_ && input_.has_more()) tick();
            draw();
            std::this_thread::sleep_until(due_);
        }
        return {recording_, scene_->outcome(), scene_->status(), recording_.ticks(), window_.frame()};
    }

private:
    void load(const Launch& launch) {
        launch_ = launch;
        auto loading = std::async(std::launch::async, start, launch, window_.frame().size(), std::ref(host_));
        while (loading.wait_for(50ms) != std::future_status::ready) {
            const Hud hud(window_.frame(), font_);
            clear(hud.canvas, hud.canvas.bounds(), palette::night);
            hud.text("Loading", hud.middle() - Point{0, 2 * hud.line_height()}, palette::text, Align::center);
            hud.meter(rect_at(hud.middle() - Point{100 * hud.scale, 0}, {200 * hud.scale, 8 * hud.scale}),
                      host_.thousandths_done(), 1000, palette::gold);
            window_.show();
        }
        Started started = loading.get();
        scene_ = std::move(started.scene);
        if (!launch.is_menu() || recording_.input.empty()) recording_ = {started.setup};
        if (options_.input) replay_.emplace(*options_.input);
        window_.set_title("lvlplay: " + printable(launch.file.value_or(
                                            launch.is_menu() ? "menu" : std::string(name_of(started.setup.mode)))));
        if (demonstration_) demonstration_->end();
        paused_ = helping_ = false;
        error_.clear();
        due_ = Clock::now();
    }

    void obey(Order order) {
        if (order == Order::back && helping_) order = Order::help;
        if (order == Order::back && is_demonstrating()) order = Order::solution;
        if (order == Order::back && options_.launch.is_menu() && !launch_.is_menu()) return load(options_.launch);
        if (order == Order::quit || order == Order::back) quit_ = true;
        if (order == Order::pause) paused_ = !paused_;
        if (order == Order::help) helping_ = !helping_;
        if (order == Order::debug) window_state_.debug = !window_state_.debug;
        if (order == Order::fullscreen) window_.toggle_fullscreen();
        if (order == Order::restart) restart();
        if (order == Order::solution) toggle_demonstration();
    }

    bool is_demonstrating() const { return demonstration_ && demonstration_->is_showing(); }

    void toggle_demonstration() {
        const auto* const game = dynamic_cast<RunnerScene*>(scene_.get());
        if (game == nullptr) return;
        // The game comes back paused, so that no guard takes the player unawares.
        paused_ = is_demonstrating() && game->outcome() == Outcome::playing;
        if (is_demonstrating()) return demonstration_->end();
        if (!demonstration_ || !demonstration_->is_of(*game)) demonstration_ = std::make_unique<Demonstration>(*game);
        demonstration_->begin(*game);
    }

    /// A user's own game goes on from the level in play, until it is won.
    void restart() {
        if (is_demonstrating()) return demonstration_->begin(dynamic_cast<RunnerScene&>(*scene_));
        Launch again = launch_;
        if (const auto* const quest = dynamic_cast<QuestScene*>(scene_.get()); quest != nullptr && !replay_)
            again.level = quest->outcome() == Outcome::won ? options_.launch.level : quest->number() - 1;
        surviving_errors([&] { load(again); });
    }

    /// A file that broke while it was open shows its error over the last good picture.
    void surviving_errors(const std::function<void()>& action) {
        try {
            action();
            error_.clear();
        } catch (const Error& fault) {
            error_ = printable(fault.what());
        }
    }

    void tick() {
        auto* const viewer = dynamic_cast<ViewScene*>(scene_.get());
        const bool follows_files = viewer != nullptr || dynamic_cast<QuestScene*>(scene_.get()) != nullptr;
        if (follows_files && ++unchecked_ticks_ % ticks_between_file_checks == 0 && host_.files_changed()) {
            if (viewer == nullptr) return restart();
            surviving_errors([&] { viewer->reload(open_content(launch_, host_).document(!launch_.level)); });
        }
        Controls controls = input_.next_tick();
        controls.aim = scene_->aim_of(input_.pointer());
        const bool over = scene_->outcome() != Outcome::playing;
        if (options_.ticks && scene_->ticks() >= *options_.ticks) {
            quit_ = true;
            return;
        }
        if (paused_ || helping_) return;
        if (is_demonstrating()) return audio_.play(demonstration_->tick());
        if (replay_ && replay_->ended() && !over && !options_.ticks) return;
        if (replay_) controls = replay_->next();
        if (!over && !launch_.is_menu() && scene_->ticks() < max_ticks) recording_.add(controls);
        try {
            audio_.play(scene_->tick(controls, input_.pointer()));
        } catch (const Error& fault) {
            error_ = printable(fault.what());
        }
        if (const auto* const menu = dynamic_cast<MenuScene*>(scene_.get()); menu != nullptr && menu->chosen()) {
            Launch game = options_.launch;
            game.mode = menu->chosen();
            input_.release_all();
            load(game);
        }
    }

    void draw() {
        const Hud hud(window_.frame(), font_);
        scene_->resize(hud.canvas.size());
        window_state_.pointer = input_.pointer();
        if (is_demonstrating()) {
            demonstration_->draw(hud, window_state_);
        } else {
            scene_->draw(hud, window_state_);
            if (replay_ && replay_->ended() && scene_->outcome() == Outcome::playing)
                hud.notice("The replay has ended. R plays it again.", palette::text);
        }
        if (!error_.empty()) hud.notice(error_, palette::red);
        if (helping_) {
            std::vector<Entry> keys = scene_->help();
            for (Entry& entry : keys) entry.first = input_.keyboard().with_key_names(entry.first);
            keys.insert(keys.end(), shared_keys.begin(), shared_keys.end());
            hud.table("Keys", keys, hud.middle(), {1, 1});
        } else if (paused_) {
            hud.banner("Paused", "Press P to go on", palette::cyan);
        }
        window_.show();
        ++frames_;
        if (Clock::now() - counted_since_ < 1s) return;
        window_state_.frames_per_second = std::exchange(frames_, 0);
        counted_since_ = Clock::now();
    }

    const PlayOptions& options_;
    WatchingHost host_;
    Window window_;
    Audio audio_;
    InputQueue input_;
    const Font font_ = bundled_font();
    Launch launch_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<Demonstration> demonstration_;
    Replay recording_;
    std::optional<ReplayCursor> replay_;
    WindowState window_state_;
    std::string error_;
    bool quit_ = false;
    bool paused_ = false;
    bool helping_ = false;
    Clock::time_point due_;
    Clock::time_point counted_since_ = Clock::now();
    int frames_ = 0;
    int64_t unchecked_ticks_ = 0;
};

}  // namespace

Played play_in_window(const PlayOptions& options, Host& host) {
    return Player(options, host).run();
}

}  // namespace gk
