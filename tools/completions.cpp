// Linked with one program's commands at build time, this writes that program's shell completions into a folder.

#include <filesystem>
#include <fstream>

#include "common/tool.hpp"

namespace gk {
namespace {

std::string shell_word(std::string_view text, std::string_view apostrophe = "'\\''") {
    return "'" + join(split(text, '\''), apostrophe) + "'";
}

/// The words that a flag's value may be, if it has only a few.
std::string choices_of(const FlagSpec& flag) {
    return flag.placeholder.find('|') == std::string::npos ? "" : join(split(flag.placeholder, '|'), " ");
}

std::string command_names(const Tool& tool) {
    std::vector<std::string> names;
    for (const Command& command : tool.commands)
        if (!command.name.empty()) names.push_back(command.name);
    return join(names, " ");
}

/// As the arms of a `case` on the first word, with the unnamed command last.
std::string for_each_command(const Tool& tool, const std::function<std::string(const Command&)>& arm) {
    std::string named;
    std::string unnamed;
    for (const Command& command : tool.commands)
        (command.name.empty() ? unnamed : named) +=
            fmt::format("    {})\n{}        ;;\n", command.name.empty() ? "*" : command.name, arm(command));
    return named + unnamed;
}

std::string bash_completions(const Tool& tool) {
    const std::string arms = for_each_command(tool, [](const Command& command) {
        std::vector<std::string> flags;
        std::string values;
        for (const FlagSpec* flag : command.all_flags()) {
            flags.push_back(flag->name);
            if (!choices_of(*flag).empty())
                values += fmt::format("        [[ $3 != {} ]] || words='{}'\n", flag->name, choices_of(*flag));
        }
        return fmt::format("        [[ $2 != -* ]] || words='{}'\n{}", join(flags, " "), values);
    });
    return fmt::format(R"(# shellcheck shell=bash
_{0}() {{
    local words=''
    ((COMP_CWORD > 1)) || words='{1} --help --version'
    case ${{COMP_WORDS[1]}} in
{2}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; ((COMP_CWORD > 1)) || compgen -f -- "$2")
}}
complete -o default -o filenames -F _{0} {0}
)",
                       tool.name, command_names(tool), arms);
}

std::string zsh_completions(const Tool& tool) {
    const std::string arms = for_each_command(tool, [](const Command& command) {
        std::string text = "        _arguments";
        for (const FlagSpec* flag : command.all_flags()) {
            const std::string choices = choices_of(*flag);
            const std::string value = choices.empty() ? ":value:_files" : ":value:(" + choices + ")";
            text +=
                " \\\n            " +
                shell_word(fmt::format("{}{}[{}]{}", flag->occurs == Occurs::repeatedly ? "*" : "", flag->name,
                                       join(split(flag->help, ']'), "\\]"), flag->placeholder.empty() ? "" : value));
        }
        return text + " '*:file:_files'\n";
    });
    return fmt::format("#compdef {}\n((CURRENT > 2)) || compadd {}\ncase $words[2] in\n{}esac\n", tool.name,
                       command_names(tool), arms);
}

std::string fish_completions(const Tool& tool) {
    const std::string none = "not __fish_seen_subcommand_from " + command_names(tool);
    std::string text;
    for (const Command& command : tool.commands) {
        if (!command.name.empty())
            text += fmt::format("complete -c {} -n '{}' -a {} -d {}\n", tool.name, none, command.name,
                                shell_word(command.summary, "\\'"));
        for (const FlagSpec* flag : command.all_flags()) {
            const std::string choices = choices_of(*flag);
            const std::string value = choices.empty() ? " -r" : " -x -a '" + choices + "'";
            text += fmt::format("complete -c {} -n '{}' -{} {}{} -d {}\n", tool.name,
                                command.name.empty() ? none : "__fish_seen_subcommand_from " + command.name,
                                flag->name.starts_with("--") ? 'l' : 's', trim(flag->name, "-"),
                                flag->placeholder.empty() ? "" : value, shell_word(flag->help, "\\'"));
        }
    }
    return text;
}

}  // namespace
}  // namespace gk

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const gk::Tool tool = gk::this_tool();
    const std::filesystem::path folder = argv[1];
    std::filesystem::create_directories(folder);
    const auto write = [&](const std::string& name, const std::string& text) {
        return static_cast<bool>(std::ofstream(folder / name) << text << std::flush);
    };
    const bool written = write(tool.name, gk::bash_completions(tool)) &&
                         write("_" + tool.name, gk::zsh_completions(tool)) &&
                         write(tool.name + ".fish", gk::fish_completions(tool));
    return written ? 0 : 1;
}
