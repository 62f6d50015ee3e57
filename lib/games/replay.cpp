#include "games/replay.hpp"

#include "base/binary.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

constexpr std::string_view signature = "gridkiln replay";

/// Spaces, control characters and `%` as `%XX`, so that any text is one word.
std::string escape(std::string_view text) {
    std::string word;
    for (size_t i = 0; i < text.size();) {
        const auto byte = static_cast<uint8_t>(text[i]);
        const size_t length =
            byte <= ' ' || byte == 127 || byte == '%' || byte == '#' ? 0 : character_length(text.substr(i));
        word += length == 0 ? fmt::format("%{:02X}", byte) : text.substr(i, length);
        i += std::max<size_t>(length, 1);
    }
    return word;
}

/// One line's words, taken in order.
class Words {
public:
    Words(std::string_view line, Location file, int64_t number)
        : line_(line.substr(0, line.find('#'))), file_(std::move(file)), number_(number) {}

    bool empty() const { return line_.find_first_not_of(" \t", end_) == std::string_view::npos; }
    std::string_view take() {
        start_ = std::min(line_.find_first_not_of(" \t", end_), line_.size());
        end_ = std::min(line_.find_first_of(" \t", start_), line_.size());
        return line_.substr(start_, end_ - start_);
    }

    [[noreturn]] void refuse(std::string_view expected) const {
        const std::string_view word = line_.substr(start_, std::min<size_t>(end_ - start_, 40));
        fail(where(), "expected {} but found {}", expected, word.empty() ? "nothing" : fmt::format("'{}'", word));
    }
    Location where() const { return file_.line(number_, static_cast<int64_t>(start_) + 1); }

    int number(std::string_view text, int least, int most) const {
        const auto value = parse_number<int>(text);
        if (!value || *value < least || *value > most) refuse(fmt::format("a number from {} to {}", least, most));
        return *value;
    }
    Point pair(char separator, int least, int most) {
        const std::string text = lowercase(take());
        const size_t at = text.find(separator);
        if (at == std::string::npos) refuse(fmt::format("two numbers with '{}' between", separator));
        return {number(text.substr(0, at), least, most), number(text.substr(at + 1), least, most)};
    }
    template <class Names>
    int choice(std::string_view word, const Names& names) const {
        const auto found = std::ranges::find(names, lowercase(word));
        if (found == names.end()) refuse("one of " + join(names));
        return static_cast<int>(found - names.begin());
    }
    std::string text() {
        const std::string_view word = take();
        std::string plain;
        for (size_t i = 0; i < word.size(); i += word[i] == '%' ? 3 : 1) {
            const auto byte = word[i] != '%' ? word[i] : parse_number<uint8_t>(word.substr(i + 1, 2), 16).value_or(0);
            if (byte == 0 || (word[i] == '%' && i + 2 >= word.size())) refuse("two hexadecimal digits after each %");
            plain += static_cast<char>(byte);
        }
        return plain;
    }

private:
    std::string_view line_;
    Location file_;
    int64_t number_;
    size_t start_ = 0;
    size_t end_ = 0;
};

int read_version(Words& words, std::string_view of, int newest) {
    const int version = words.number(words.take(), 1, INT32_MAX);
    if (version > newest)
        fail(words.where(), "the {} version is {} but this release knows {}; upgrade gridkiln", of, version, newest);
    return version;
}

void read_setting(std::string_view key, Words& words, Setup& setup) {
    if (key == "rules") setup.rules = read_version(words, "rules", rules_version);
    if (key == "mode") setup.mode = static_cast<Mode>(words.choice(words.take(), mode_names));
    if (key == "level") setup.level = words.text();
    if (key == "levels") setup.levels = words.number(words.take(), 1, INT32_MAX);
    if (key == "seed") setup.seed = words.text();
    if (key == "guards") setup.guards = words.choice(words.take(), std::array<std::string_view, 2>{"off", "on"}) == 1;
    if (key == "enemies") setup.enemies = words.number(words.take(), 0, max_enemies);
    if (key == "margin") setup.margin = words.number(words.take(), 0, max_margin);
    if (key == "checksum") {
        setup.checksum = parse_number<uint32_t>(words.take(), 16);
        if (!setup.checksum) words.refuse("eight hexadecimal digits");
    }
    if (key == "window") {
        const Point size = words.pair('x', 1, max_window_side);
        setup.window = {size.x, size.y};
    }
}

Controls read_controls(Words& words) {
    constexpr int most = 1 << 20;
    Controls controls;
    while (!words.empty()) {
        const std::string word = lowercase(words.take());
        if (word == "aim")
            controls.aim = words.pair(',', -most, most);
        else if (word == "wheel")
            controls.wheel = words.number(words.take(), -100, 100);
        else if (word != "wait")
            controls = controls.with(static_cast<Button>(words.choice(word, button_names)));
    }
    return controls;
}

std::string controls_text(const Controls& controls) {
    std::string text;
    for (size_t i = 0; i < button_names.size(); ++i)
        if (controls.has(static_cast<Button>(i))) text += fmt::format(" {}", button_names[i]);
    if (controls.aim != Point{}) text += fmt::format(" aim {}", controls.aim);
    if (controls.wheel != 0) text += fmt::format(" wheel {}", controls.wheel);
    return text.empty() ? " wait" : text;
}

}  // namespace

void Replay::add(const Controls& controls, int ticks) {
    if (ticks == 0) return;
    if (input.empty() || input.back().controls != controls) input.push_back({controls});
    input.back().ticks += ticks;
}

int Replay::ticks() const {
    int total = 0;
    for (const Hold& hold : input) total += hold.ticks;
    return total;
}

Controls ReplayCursor::next() {
    if (ended()) return {};
    const Hold& hold = input_[hold_];
    if (++used_ == hold.ticks) {
        used_ = 0;
        ++hold_;
    }
    return hold.controls;
}

uint32_t checksum_of(const Grid& grid, uint32_t before) {
    FieldWriter size;
    size.number(grid.width(), 4);
    size.number(grid.height(), 4);
    return crc32(grid.values(), crc32(size.bytes(), before));
}

Setup setup_for(Mode mode, std::span<const Level> levels) {
    uint32_t checksum = 0;
    for (const Level& level : levels) checksum = checksum_of(level.grid, checksum);
    return {.mode = mode, .level = levels[0].name, .levels = static_cast<int>(levels.size()), .checksum = checksum};
}

std::string replay_text(const Replay& replay) {
    const Setup& setup = replay.setup;
    std::string text =
        fmt::format("{} {}\nrules {}\nmode {}\n", signature, replay_version, setup.rules, name_of(setup.mode));
    if (!setup.level.empty()) text += fmt::format("level {}\n", escape(setup.level));
    if (setup.levels) text += fmt::format("levels {}\n", *setup.levels);
    if (setup.checksum) text += fmt::format("checksum {:08x}\n", *setup.checksum);
    if (setup.seed) text += fmt::format("seed {}\n", escape(*setup.seed));
    if (!setup.guards) text += "guards off\n";
    if (setup.enemies) text += fmt::format("enemies {}\n", *setup.enemies);
    if (setup.margin != 0) text += fmt::format("margin {}\n", setup.margin);
    if (setup.window) text += fmt::format("window {}\n", *setup.window);
    for (const Hold& hold : replay.input) text += fmt::format("{}{}\n", hold.ticks, controls_text(hold.controls));
    return text + "end\n";
}

Replay read_replay(Input& input) {
    constexpr std::array<std::string_view, 11> keys{"rules",  "mode",    "level",  "levels", "checksum", "seed",
                                                    "guards", "enemies", "margin", "window", "end"};
    const std::string text = input.read_text();
    Replay replay;
    std::vector<std::string_view> given;
    const auto has = [&](std::string_view key) { return std::ranges::count(given, key) > 0; };
    int64_t number = 0;
    int ticks = 0;
    for (const std::string_view line : split_lines(text)) {
        Words words(line, input.where(), ++number);
        if (words.empty()) continue;
        const std::string_view first = words.take();
        if (has("end")) words.refuse("nothing after 'end'");
        if (given.empty()) {
            if (lowercase(fmt::format("{} {}", first, words.take())) != signature)
                fail(input.where().line(number), "not a replay; the first line must be '{} {}'", signature,
                     replay_version);
            read_version(words, "format", replay_version);
            given.push_back(signature);
        } else if (first[0] >= '0' && first[0] <= '9') {
            const int held = words.number(first, 1, max_ticks);
            ticks += held;
            if (ticks > max_ticks) fail(words.where(), "past the limit of {} ticks, a day of play", max_ticks);
            replay.add(read_controls(words), held);
        } else {
            const std::string_view key = keys[words.choice(first, keys)];
            if (has(key)) fail(words.where(), "'{}' is given twice; keep one", key);
            given.push_back(key);
            read_setting(key, words, replay.setup);
        }
        if (!words.take().empty()) words.refuse("the end of the line");
    }
    if (given.empty()) fail(input.where(), "the file is empty; expected a replay");
    if (!has("end")) fail(input.where().line(number), "the replay is cut off; its last line must be 'end'");
    for (const std::string_view key : {"rules", "mode"})
        if (!has(key)) fail(input.where(), "the replay has no '{}' line", key);
    return replay;
}

}  // namespace gk
