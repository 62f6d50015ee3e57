#include <regex>

#include "base/json_tree.hpp"
#include "base/paths.hpp"
#include "tiled/description.hpp"
#include "tiled/parts.hpp"
#include "tiled/tiled.hpp"

namespace gk {
namespace {

constexpr int farthest_place = 1 << 26;

/// The library's matcher goes back over its tracks, so it is given a bounded number of steps to take.
class CountedSteps {
public:
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = char;
    using difference_type = ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    CountedSteps() = default;
    CountedSteps(const char* at, int* steps_left) : at_(at), steps_left_(steps_left) {}

    reference operator*() const { return *at_; }
    bool operator==(const CountedSteps& other) const {
        if (steps_left_ != nullptr && --*steps_left_ < 0)
            throw std::regex_error(std::regex_constants::error_complexity);
        return at_ == other.at_;
    }
    CountedSteps& operator++() {
        ++at_;
        return *this;
    }
    CountedSteps& operator--() {
        --at_;
        return *this;
    }

private:
    const char* at_ = nullptr;
    int* steps_left_ = nullptr;
};

/// The maps beside the world whose names have two numbers where the pattern says.
void add_matches(const TiledNode& pattern, Host& host, std::vector<WorldEntry>& entries) try {
    constexpr size_t longest = 200;
    const std::string text = pattern.text("regexp");
    if (text.size() > longest) fail(pattern.where(), "the regexp is past the limit of {} characters", longest);
    const std::regex expression(text);
    if (expression.mark_count() != 2) fail(pattern.where(), "the regexp '{}' must capture two numbers, x and y", text);
    const std::string folder = resolve_reference(pattern.file(), ".");
    for (const std::string& name : host.list(folder)) {
        int steps = 100'000;
        std::match_results<CountedSteps> found;
        if (!std::regex_search(CountedSteps(name.data(), &steps), CountedSteps(name.data() + name.size(), &steps),
                               found, expression))
            continue;
        const auto along = [&](int capture, const char* multiplier, const char* offset) {
            const double step = pattern.decimal(multiplier, 1);
            const double place = parse_number<int>(found.str(capture)).value_or(0) * step + pattern.decimal(offset);
            if (std::abs(place) > farthest_place)
                fail(pattern.where(), "{} lies past the limit of {} pixels from 0,0", name, farthest_place);
            return nearest(place);
        };
        entries.push_back({resolve_reference(pattern.file(), name),
                           {along(1, "multiplierX", "offsetX"), along(2, "multiplierY", "offsetY")},
                           pattern.where()});
    }
} catch (const std::regex_error&) {
    fail(pattern.where(), "the regexp '{:.60}' can't be read, or is too involved", pattern.text("regexp"));
}

}  // namespace

bool is_tiled_world(Input& input) {
    if (extension_of(input.name()) == "world") return true;
    const std::string start = input.peek(64);
    return is_tiled(input) && start.find('<') == std::string::npos &&
           (start.find("\"maps\"") != std::string::npos || start.find("\"patterns\"") != std::string::npos);
}

std::vector<WorldEntry> TiledReader::read_world(Input& input) const {
    const TiledNode root = TiledNode::of(JsonValue::read(input), input.name());
    Host& host = files_->host();
    std::vector<WorldEntry> entries;
    for (const TiledNode& node : root.children("", "maps"))
        entries.push_back({resolve_reference(root.file(), node.json()["fileName"].string()),
                           nearest(Spot{node.decimal("x"), node.decimal("y")}), node.where()});
    for (const TiledNode& pattern : root.children("", "patterns")) add_matches(pattern, host, entries);
    if (entries.empty()) fail(input.where(), "the world has no map");
    std::map<std::string, int> uses;
    for (WorldEntry& entry : entries) {
        entry.name = stem_of(entry.path);
        while (++uses[entry.name] > 1) entry.name += fmt::format(" {}", uses[entry.name]);
    }
    entries[0].unread.add_if(root.child("properties").has_value(), "the world's properties");
    entries[0].unread.add_if(root.boolean("onlyShowAdjacentMaps"), "the world's onlyShowAdjacentMaps");
    return entries;
}

Map TiledReader::read_map(const WorldEntry& entry) const {
    Map map = read_map(*follow(entry.where, [&] { return host().open(entry.path); }));
    map.name = entry.name;
    map.place = entry.place;
    map.unread.add(entry.unread);
    return map;
}

void write_world(Output& output, std::span<const Map> maps, std::span<const std::string> files, Host& host) {
    Json entries = Json::array();
    const std::vector<Point> places = places_of(maps);
    for (size_t i = 0; i < maps.size(); ++i) {
        const Rect frame = maps[i].frame();
        const Point place = places[i];
        entries.push_back(
            {{"fileName", files[i]}, {"x", place.x}, {"y", place.y}, {"width", frame.width}, {"height", frame.height}});
    }
    output.print(text_in(MapSyntax::json, "world", {{"maps", entries}, {"type", "world"}}, output.where(), host));
}

}  // namespace gk
