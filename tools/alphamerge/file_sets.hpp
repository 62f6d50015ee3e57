#pragma once

#include "alphamerge/pattern.hpp"
#include "common/job.hpp"

namespace gk {

/// The files of one run of a command.
struct FileSet {
    std::string stem;
    /// One for each input's pattern, unless there is a fault.
    std::vector<std::string> inputs{};
    /// Why it can't be run, such as a part that is missing.
    std::string fault{};
};

struct Search {
    std::vector<FileSet> sets;
    /// How each folder that was read is spelled, by its real path.
    std::map<std::string, std::string> folders;
};

/// A set for each file that the first input with a % matches, in natural order, less those that another pattern matches
/// more closely. Fails, after naming each, if any output would be written twice or would replace another set's input.
Search find_file_sets(std::span<const Pattern> inputs, std::span<const Pattern> outputs, Job& job);

}  // namespace gk
