#pragma once

#include <map>
#include <span>

#include "common/flag.hpp"

namespace gk {

class Job;

/// A command line that was parsed, with every value already checked against its flag.
struct Arguments {
    std::vector<std::string> inputs;
    std::map<std::string, std::vector<std::string>> values;

    bool has(const FlagSpec& flag) const { return values.contains(flag.name); }

    template <class T>
    std::vector<T> all(const Flag<T>& flag) const {
        std::vector<T> parsed;
        if (has(flag))
            for (const std::string& text : values.at(flag.name)) parsed.push_back(flag.parse(text).value());
        return parsed;
    }

    template <class T>
    std::optional<T> operator[](const Flag<T>& flag) const {
        return has(flag) ? flag.parse(values.at(flag.name).back()) : std::nullopt;
    }

    template <class T>
    T required(const Flag<T>& flag) const {
        if (!has(flag)) fail_usage("{} {} is required", flag.name, flag.placeholder);
        return (*this)[flag].value();
    }

    /// Refuses whichever of `flags` was given, with a reason that completes "--flag ...".
    void forbid(std::initializer_list<const FlagSpec*> flags, std::string_view reason) const {
        for (const FlagSpec* flag : flags)
            if (has(*flag)) fail_usage("{} {}", flag->name, reason);
    }
};

using Flags = std::vector<const FlagSpec*>;

inline Flags operator+(Flags first, const Flags& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

struct Command {
    /// Empty for the command that a tool runs when none is named.
    std::string name;
    /// The positionals, which also says how many there are: `COLOR MASK`, `LEVEL...` or `[FILE]`.
    std::string inputs;
    std::string summary;
    Flags flags;
    /// Each without the tool's name.
    std::vector<std::string> examples;
    std::function<void(const Arguments&, Job&)> run;

    /// Its own flags, then those of every tool.
    Flags all_flags() const;
};

struct Tool {
    std::string name;
    std::string summary;
    std::vector<Command> commands;
};

inline constexpr const char* out_of_memory = "out of memory; try a smaller input or fewer threads";

/// Parses the command line, runs the command, reports what went wrong, and returns the exit status.
int run_tool(const Tool& tool, int argc, char** argv);

}  // namespace gk
