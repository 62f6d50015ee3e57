#include "common/depfile.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"

namespace gk {
namespace {

bool has(std::string_view path, char c) {
    return path.find(c) != std::string_view::npos;
}

bool lacks_equals(const std::string& path) {
    return !has(path, '=');
}

/// Make would take it for a member of an archive, or run it into what follows.
bool has_odd_end(std::string_view path) {
    return (path.ends_with(')') && has(path, '(')) || path.ends_with(' ') || path.ends_with('\\');
}

/// Another spelling of the same file, where Make would misread the plain one.
std::string respelled(const std::string& path) {
    constexpr std::array<std::string_view, 19> directives{
        "define",   "endef",    "undefine", "ifdef",  "ifndef",   "ifeq",    "ifneq", "else", "endif", "include",
        "-include", "sinclude", "override", "export", "unexport", "private", "vpath", "load", "-load"};
    if (std::ranges::count(directives, path) > 0) return "./" + path;
    std::error_code ignored;
    return has_odd_end(path) && std::filesystem::is_directory(path, ignored) ? path + '/' : path;
}

/// What Make would misread in a name and Ninja wouldn't, if anything.
std::string_view hazard_in(std::string_view path, bool is_target, bool is_first) {
    while (path.starts_with("./")) path.remove_prefix(2);
    if ((is_target || is_first) && has(path, '=')) return "the equals sign";
    // Ninja doesn't know Make's escape for it.
    if (is_target && has(path, '%')) return "the percent sign";
    if (path.starts_with('~')) return "the leading tilde";
    if (has_odd_end(path)) return "the end of this name";
    if (has(path, '\v') || has(path, '\f')) return "the control character";
    const bool special =
        path.size() > 1 && path[0] == '.' && trim(path.substr(1), "ABCDEFGHIJKLMNOPQRSTUVWXYZ_").empty();
    return special ? "this name, which is like its special targets," : "";
}

std::string escaped(const std::string& path) {
    check_fit_for_depfile(path);
    // On Windows, Make and Ninja know a drive's colon, and Make takes no escape before it.
    std::string text = std::filesystem::path(path).root_name().string();
    size_t backslashes = 0;
    for (const char c : path.substr(text.size())) {
        if (c == ' ' || c == '#' || c == ':' || c == '|') text.append(backslashes + 1, '\\');
        if (c == '$') text += '$';
        text += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

/// `&:` would group the targets.
std::string with_colon(const std::string& targets) {
    return targets + (targets.ends_with('&') ? " :" : ":");
}

}  // namespace

void check_fit_for_depfile(const std::string& path) {
    if (path.find_first_of("\r\n\t;") != std::string::npos)
        fail(path, "Make can't read a line break, tab or semicolon in a depfile; rename the file");
}

std::string depfile_text(const std::vector<std::string>& outputs, std::vector<std::string> inputs, Host& host) {
    // Make takes a line for an assignment if a target or the first prerequisite has an equals sign, escaped or not.
    std::stable_partition(inputs.begin(), inputs.end(), lacks_equals);
    const auto check = [&](const std::string& path, bool is_target, bool is_first) {
        const std::string_view hazard = hazard_in(path, is_target, is_first);
        if (!hazard.empty())
            host.warn(path, fmt::format("Make will misread {} in the depfile; rename the file", hazard));
    };
    std::vector<std::string> targets;
    for (const std::string& output : outputs) {
        check(output, true, false);
        targets.push_back(escaped(has_odd_end(output) ? output : respelled(output)));
    }
    std::string rule = with_colon(join(targets, " "));
    std::string empty_rules;
    for (const std::string& input : inputs) {
        const std::string name = respelled(input);
        check(name, false, &input == inputs.data());
        rule += " \\\n " + escaped(name);
        if (lacks_equals(name)) empty_rules += with_colon(escaped(name)) + '\n';
    }
    return rule + '\n' + empty_rules;
}

}  // namespace gk
