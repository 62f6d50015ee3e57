#include "common/command.hpp"

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstdio>

#include "common/help.hpp"
#include "common/job.hpp"
#include "platform/names.hpp"
#include "platform/process.hpp"

namespace gk {
namespace {

bool takes_value(const Tool& tool, const std::string& word) {
    for (const Command& command : tool.commands)
        for (const FlagSpec* flag : command.all_flags())
            if (flag->name == word) return !flag->placeholder.empty();
    return false;
}

/// Finds the command that the first positional names, and takes that word out.
const Command* take_command(const Tool& tool, std::vector<std::string>& words) {
    size_t at = 0;
    while (at < words.size() && words[at].starts_with('-') && words[at] != "-" && words[at] != "--")
        at += takes_value(tool, words[at]) ? 2 : 1;
    const Command* unnamed = nullptr;
    for (const Command& command : tool.commands) {
        if (command.name.empty()) {
            unnamed = &command;
        } else if (at < words.size() && words[at] == command.name) {
            words.erase(words.begin() + static_cast<ptrdiff_t>(at));
            return &command;
        }
    }
    return unnamed;
}

void check_input_count(const Command& command, const std::vector<std::string>& inputs) {
    const size_t named = command.inputs.empty() ? 0 : split(command.inputs, ' ').size();
    const size_t least = command.inputs.ends_with(']') ? named - 1 : named;
    if (inputs.size() < least)
        fail_usage("expected {} but got {}", command.inputs, count_of(std::ssize(inputs), "input"));
    if (inputs.size() > named && !command.inputs.ends_with("..."))
        fail_usage("unexpected argument '{}'; expected {}", inputs[named], named == 0 ? "only flags" : command.inputs);
}

void check_values(const FlagSpec& flag, const std::vector<std::string>& given) {
    for (const std::string& text : given) {
        if (!flag.accepts(text)) fail_usage("{} '{}': expected {}", flag.name, text, flag.expected);
        if (flag.occurs == Occurs::once && !flag.agree(given[0], text))
            fail_usage("{} is given {} times, as '{}' and '{}', but this command takes one", flag.name, given.size(),
                       given[0], text);
    }
}

std::vector<std::string> files_named_by(const std::vector<std::string>& words) {
    std::vector<std::string> files;
    for (const std::string& word : words) {
        std::vector<std::string> matches = platform::expand_wildcards(platform::with_slashes(word));
        std::ranges::sort(matches, natural_less);
        files.insert(files.end(), matches.begin(), matches.end());
    }
    return files;
}

/// CLI11 only splits the words; values stay text, because its own conversions misread some numbers.
Arguments parse(const Command& command, std::vector<std::string> words) {
    Arguments arguments;
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    const Flags flags = command.all_flags();
    for (const FlagSpec* flag : flags) {
        if (flag->placeholder.empty())
            app.add_flag(flag->name)->disable_flag_override();
        else
            app.add_option(flag->name)->expected(1)->take_all();
    }
    const auto dashes = std::ranges::find(words, "--");
    const std::vector<std::string> literal(dashes == words.end() ? dashes : dashes + 1, words.end());
    words.erase(dashes, words.end());
    std::ranges::reverse(words);
    try {
        app.parse(words);
    } catch (const CLI::ParseError& fault) {
        fail_usage("{}", fault.what());
    }
    std::vector<std::string> positionals = app.remaining();
    for (const std::string& word : positionals)
        if (word.starts_with('-') && word != "-") fail_usage("unknown flag '{}'", word);
    positionals.insert(positionals.end(), literal.begin(), literal.end());
    arguments.inputs = files_named_by(positionals);
    for (const FlagSpec* flag : flags) {
        const std::vector<std::string>& given = app.get_option(flag->name)->results();
        if (given.empty()) continue;
        arguments.values[flag->name] = given;
        if (flag->placeholder.empty()) continue;
        check_values(*flag, given);
    }
    check_input_count(command, arguments.inputs);
    return arguments;
}

void run(const Tool& tool, std::vector<std::string> words, Console& console) {
    const auto asks = [&](std::string_view word) {
        return std::ranges::find(words, word) < std::ranges::find(words, "--");
    };
    const Command* command = take_command(tool, words);
    if (asks(flag::help.name) || asks("-h")) return console.report(help_text(tool, command));
    if (asks(flag::version.name)) return console.report(fmt::format("{} (gridkiln) {}\n", tool.name, GRIDKILN_VERSION));
    if (command == nullptr) {
        std::vector<std::string> names;
        for (const Command& known : tool.commands) names.push_back(known.name);
        fail_usage("expected a command, one of {}", join(names));
    }
    const Arguments arguments = parse(*command, words);
    console.set_verbosity(arguments.has(flag::quiet), arguments.has(flag::verbose));
    Job job(arguments, console);
    command->run(arguments, job);
    job.commit();
}

/// Memory can also run out where nothing may be thrown: freeing a JSON document allocates.
void end_cleanly_on_terminate(const Tool& tool) {
    static const std::string message = fmt::format("{}: error: {}\n", tool.name, out_of_memory);
    static const std::terminate_handler usual = std::get_terminate();
    std::set_terminate([] {
        const bool starved = errno == ENOMEM;
        abandon_outputs();
        if (!starved) usual();
        std::fputs(message.c_str(), stderr);
        std::_Exit(1);
    });
}

}  // namespace

Flags Command::all_flags() const {
    return flags + Flags{&flag::depfile, &flag::threads, &flag::quiet, &flag::verbose, &flag::help, &flag::version};
}

int run_tool(const Tool& tool, int argc, char** argv) {
    platform::prepare_process(abandon_outputs);
    end_cleanly_on_terminate(tool);
    Console console(tool.name);
    try {
        run(tool, {argv + 1, argv + argc}, console);
        return 0;
    } catch (const UsageError& fault) {
        console.error(fmt::format("{}; see '{} --help'", fault.what(), tool.name));
        return 2;
    } catch (const std::bad_alloc&) {
        console.error(out_of_memory);
    } catch (const std::exception& fault) {
        console.error(fault.what());
    }
    return 1;
}

}  // namespace gk
