#include "common/depfile.hpp"

#include "base/error.hpp"

namespace gk {
namespace {

std::string escaped(const std::string& path) {
    if (path.find_first_of("\r\n\t;") != std::string::npos)
        fail(path, "Make can't read a line break, tab or semicolon in a depfile; rename the file");
    std::string text;
    size_t backslashes = 0;
    for (const char c : path) {
        if (c == ' ' || c == '#' || c == ':' || c == '=' || c == '|') text.append(backslashes + 1, '\\');
        if (c == '$') text += '$';
        text += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

}  // namespace

std::string depfile_text(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
    std::string text;
    for (const std::string& output : outputs) text += (text.empty() ? "" : " ") + escaped(output);
    text += ':';
    for (const std::string& input : inputs) text += " \\\n " + escaped(input);
    text += '\n';
    // Make would take the empty rule of a name with an equals sign for an assignment.
    for (const std::string& input : inputs)
        if (input.find('=') == std::string::npos) text += escaped(input) + ":\n";
    return text;
}

}  // namespace gk
