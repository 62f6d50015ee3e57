#include "common/depfile.hpp"

#include <algorithm>

namespace gk {
namespace {

std::string escaped(const std::string& path) {
    if (path.find_first_of("\r\n\t;") != std::string::npos)
        fail(path, "Make can't read a line break, tab or semicolon in a depfile; rename the file");
    std::string text;
    size_t backslashes = 0;
    for (const char c : path) {
        if (c == ' ' || c == '#' || c == ':' || c == '|') text.append(backslashes + 1, '\\');
        if (c == '$') text += '$';
        text += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

bool lacks_equals(const std::string& path) {
    return path.find('=') == std::string::npos;
}

}  // namespace

std::string depfile_text(const std::vector<std::string>& outputs, std::vector<std::string> inputs, Host& host) {
    // Make takes a line for an assignment if a target or the first prerequisite has an equals sign, escaped or not.
    std::stable_partition(inputs.begin(), inputs.end(), lacks_equals);
    const auto check = [&](const std::string& path) {
        if (!lacks_equals(path)) host.warn(path, "Make will misread the equals sign in the depfile; rename the file");
    };
    std::ranges::for_each(outputs, check);
    if (!inputs.empty()) check(inputs[0]);
    // Ninja doesn't know Make's escape for it.
    for (const std::string& output : outputs)
        if (output.find('%') != std::string::npos)
            host.warn(output, "Make will misread the percent sign in the depfile; rename the file");
    std::string text;
    for (const std::string& output : outputs) text += (text.empty() ? "" : " ") + escaped(output);
    text += ':';
    for (const std::string& input : inputs) text += " \\\n " + escaped(input);
    text += '\n';
    for (const std::string& input : inputs)
        if (lacks_equals(input)) text += escaped(input) + ":\n";
    return text;
}

}  // namespace gk
