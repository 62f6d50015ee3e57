#include "lvlpack/info.hpp"

#include "base/json.hpp"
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
    std::vector<JsonText> kinds;
    for (const Kind& kind : pack.legend().kinds)
        kinds.push_back(JsonText::object({{"code", +kind.code},
                                          {"symbol", kind.symbol},
                                          {"name", kind.name},
                                          {"color", fmt::format("{}", kind.color)}}));
    std::vector<JsonText> levels;
    for (int index = 0; index < pack.count(); ++index) {
        const LazyLevel level = pack.level(index);
        levels.push_back(
            JsonText::object({{"name", level.name},
                              {"width", level.size.width},
                              {"height", level.size.height},
                              {"layers", level.layers},
                              {"objects", level.objects.size()},
                              {"properties", JsonText::object({level.properties.begin(), level.properties.end()})}}));
    }
    const JsonText legend =
        JsonText::object({{"game", name_of(pack.legend().game)}, {"kinds", JsonText::array(kinds)}});
    return JsonText::object({{"version", pack_version}, {"legend", legend}, {"levels", JsonText::array(levels)}})
               .text() +
           '\n';
}

}  // namespace gk
