#include "interop/c_header.hpp"

#include <set>

#include "base/text.hpp"

namespace gk {
namespace {

/// ASCII letters and digits, with one underscore for each run of anything else: C++ reserves double ones.
std::string identifier(std::string_view text) {
    std::string name;
    for (const char c : lowercase(text)) {
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
            name += c;
        else if (!name.empty() && name.back() != '_')
            name += '_';
    }
    return std::string(trim(name, "_"));
}

std::string uppercase(std::string name) {
    for (char& c : name)
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    return name;
}

}  // namespace

void write_c_header(Output& output, const CHeader& header) {
    std::string stem = identifier(header.name);
    // The drop-in readers own the names that start with gk and gridkiln.
    if (stem.empty() || stem[0] <= '9' || stem == "gk" || stem == "gridkiln") stem = identifier("data_" + stem);
    const std::string array = fmt::format("{}_{}", stem, header.kind);
    const std::string macro = uppercase(array);
    output.print(
        fmt::format("/* Made by gridkiln. Do not edit. */\n#ifndef {0}_H\n#define {0}_H\n\n#define {0}_SIZE {1}u\n",
                    macro, header.bytes.size()));
    std::set<std::string> taken;
    for (size_t i = 0; i < header.items.size(); ++i) {
        std::string name = uppercase(identifier(fmt::format("{}_{}", header.item_label, header.items[i])));
        while (!taken.insert(name).second) name += fmt::format("_{}", i);
        output.print(fmt::format("#define {}_{} {}\n", macro, name, i));
    }
    output.print(fmt::format("\nstatic const unsigned char {}[{}_SIZE] = {{", array, macro));
    for (size_t i = 0; i < header.bytes.size(); ++i)
        output.print(fmt::format("{}{},", i % 24 == 0 ? "\n    " : "", header.bytes[i]));
    output.print("\n};\n\n#endif\n");
}

}  // namespace gk
