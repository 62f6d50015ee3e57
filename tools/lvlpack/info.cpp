#include "lvlpack/info.hpp"

#include "base/json_tree.hpp"
#include "base/text.hpp"

namespace gk {

std::string pack_info_text(const PackReader& pack) {
    std::string text = fmt::format("version {}, game {}, {}\nlegend:\n", pack_version, name_of(pack.legend().game),
                                   count_of(pack.count(), "level"));
    for (const Kind& kind : pack.legend().kinds)
        text +=
            fmt::format("{:6}  '{}'  {}  {}\n", kind.code, printable(kind.symbol), kind.color, printable(kind.name));
    text += "levels:\n";
    for (int index = 0; index < pack.count(); ++index) {
        const LazyLevel level = pack.level(index);
        std::vector<std::string> facts{fmt::format("{}", level.size)};
        if (level.layers > 1) facts.push_back(count_of(level.layers, "layer"));
        if (!level.objects.empty()) facts.push_back(count_of(std::ssize(level.objects), "object"));
        for (const auto& [name, value] : level.properties) facts.push_back(fmt::format("{}={}", name, value));
        text += fmt::format("{:6}  {}: {}\n", index + 1, printable(level.name), printable(join(facts)));
    }
    return text;
}

std::string pack_info_json(const PackReader& pack) {
    const Json kinds = json_list(pack.legend().kinds, [](const Kind& kind) -> Json {
        return {{"code", kind.code},
                {"symbol", kind.symbol},
                {"name", kind.name},
                {"color", fmt::format("{}", kind.color)}};
    });
    Json levels = Json::array();
    for (int index = 0; index < pack.count(); ++index) {
        const LazyLevel level = pack.level(index);
        levels.push_back({{"name", level.name},
                          {"width", level.size.width},
                          {"height", level.size.height},
                          {"layers", level.layers},
                          {"objects", level.objects.size()},
                          {"properties", level.properties}});
    }
    return one_line({{"version", pack_version},
                     {"legend", {{"game", name_of(pack.legend().game)}, {"kinds", kinds}}},
                     {"levels", levels}});
}

}  // namespace gk
