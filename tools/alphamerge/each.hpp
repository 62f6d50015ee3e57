#pragma once

#include "common/command.hpp"

namespace gk {

extern const FlagSpec each;
extern const Flag<std::string> stamp;

/// The flags whose values name files, of any command. The positionals are inputs too.
struct FileFlags {
    Flags inputs;
    Flags outputs;
};

/// With --each, the command then runs once for every set of files that its patterns match.
void allow_each(Command& command, FileFlags files);

}  // namespace gk
