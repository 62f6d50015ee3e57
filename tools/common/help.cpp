#include "common/help.hpp"

namespace gk {
namespace {

std::string usage_line(const Tool& tool, const Command& command) {
    std::string line = "  " + tool.name;
    for (const std::string& word : {command.name, command.inputs})
        if (!word.empty()) line += ' ' + word;
    return fmt::format("{} [FLAG]...\n      {}\n", line, command.summary);
}

std::string flag_line(const FlagSpec& flag) {
    constexpr size_t column = 22;
    const std::string spelled = flag.name + (flag.placeholder.empty() ? "" : " ") + flag.placeholder;
    if (spelled.size() < column) return fmt::format("  {:{}}{}\n", spelled, column, flag.help);
    return fmt::format("  {}\n  {:{}}{}\n", spelled, "", column, flag.help);
}

}  // namespace

std::string help_text(const Tool& tool, const Command* command) {
    const bool only_one = command != nullptr && !command->name.empty();
    const std::span<const Command> shown = only_one ? std::span(command, 1) : std::span(tool.commands);
    const auto users_of = [&](const FlagSpec* flag) {
        return std::ranges::count_if(shown,
                                     [&](const Command& one) { return std::ranges::count(one.all_flags(), flag) > 0; });
    };
    std::string text = fmt::format("{}: {}\n\nUsage:\n", tool.name, tool.summary);
    for (const Command& one : shown) text += usage_line(tool, one);
    for (const Command& one : shown) {
        std::string own;
        for (const FlagSpec* flag : one.flags)
            if (users_of(flag) < std::ssize(shown)) own += flag_line(*flag);
        if (!own.empty()) text += fmt::format("\nFlags of {}:\n{}", trim(tool.name + ' ' + one.name), own);
    }
    text += only_one ? "\nFlags:\n" : "\nFlags of every command:\n";
    for (const FlagSpec* flag : shown[0].all_flags())
        if (users_of(flag) == std::ssize(shown)) text += flag_line(*flag);
    text += "\nExamples:\n";
    for (const Command& one : shown)
        for (const std::string& example : one.examples) text += fmt::format("  {} {}\n", tool.name, example);
    return text;
}

}  // namespace gk
