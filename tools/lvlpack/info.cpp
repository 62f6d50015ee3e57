#include "lvlpack/info.hpp"

#include "base/json_tree.hpp"
#include "base/text.hpp"
#include "grids/legend_file.hpp"

namespace gk {
namespace {

std::vector<std::string> layer_names(const Map& map) {
    std::vector<std::string> names(map.layers.size());
    std::ranges::transform(map.layers, names.begin(), &Layer::name);
    return names;
}

}  // namespace

std::string pack_info_text(const PackReader& pack) {
    std::string text = fmt::format("version {}, game {}, {}\nlegend:\n", pack.version(), name_of(pack.legend().game),
                                   count_of(pack.count(), "level"));
    for (const Kind& kind : pack.legend().kinds)
        text +=
            fmt::format("{:6}  '{}'  {}  {}{}\n", kind.code, printable(kind.symbol), kind.color, printable(kind.name),
                        kind.role == Role::none ? "" : fmt::format(" ({})", name_of(kind.role)));
    if (pack.legend().movement) text += "movement: " + one_line(legend_json(pack.legend()).at("movement"));
    text += "levels:\n";
    for (int index = 0; index < pack.count(); ++index) {
        const Map level = pack.level(index);
        std::vector<std::string> facts{fmt::format("{}", level.size)};
        if (level.lattice.orientation != Orientation::orthogonal)
            facts.emplace_back(orientation_names[static_cast<int>(level.lattice.orientation)]);
        if (const auto layers = std::ssize(level.cell_layers()); layers > 1) facts.push_back(count_of(layers, "layer"));
        if (level.has_tiles) facts.push_back(count_of(std::ssize(level.tilesets), "tileset"));
        if (level.object_count() > 0) facts.push_back(count_of(level.object_count(), "object"));
        for (const auto& [name, value] : texts_of(level.properties)) facts.push_back(fmt::format("{}={}", name, value));
        text += fmt::format("{:6}  {}: {}\n", index + 1, printable(level.name), printable(join(facts)));
        if (level.has_tiles) text += fmt::format("        layers: {}\n", printable(join(layer_names(level))));
    }
    return text;
}

std::string pack_info_json(const PackReader& pack) {
    Json legend{{"game", name_of(pack.legend().game)}};
    legend.update(legend_json(pack.legend()));
    Json levels = Json::array();
    for (int index = 0; index < pack.count(); ++index) {
        const Map level = pack.level(index);
        levels.push_back({{"name", level.name},
                          {"width", level.size.width},
                          {"height", level.size.height},
                          {"layers", level.cell_layers().size()},
                          {"objects", level.object_count()},
                          {"properties", texts_of(level.properties)}});
        if (pack.version() > 1)
            levels.back().update({{"orientation", orientation_names[static_cast<int>(level.lattice.orientation)]},
                                  {"layer_names", layer_names(level)}});
    }
    return one_line({{"version", pack.version()}, {"legend", legend}, {"levels", levels}});
}

}  // namespace gk
