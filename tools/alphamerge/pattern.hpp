#pragma once

// The names that --each takes, such as art/%_mask.*

#include <functional>

#include "base/io.hpp"

namespace gk {

struct FoundFile {
    /// What the % stands for.
    std::string stem;
    /// Spelled as the pattern is.
    std::string path;
    /// Absolute, with links followed as far as the pattern's folder, so that two spellings of one file are equal.
    std::string real_path;
    /// Where it really is, if it is in a linked folder below that.
    std::string linked_path{};
};

class Pattern {
public:
    /// Every % stands for the same text. An input may end in .* and then in a part of an image or a channel.
    explicit Pattern(const std::string& text);

    const std::string& text() const { return text_; }
    bool has_stem() const { return stems_ > 0; }
    bool takes_any_extension() const { return any_extension_; }

    /// The stem with which it matches a file's real path.
    std::optional<std::string> stem_of(std::string_view real_path) const;
    /// With .* left as it is.
    FoundFile file_for(const std::string& stem) const;
    /// What a command is given for the file at `path`.
    std::string argument_for(const std::string& path) const { return path + selector_; }

    /// Every file that matches, less hidden ones. `enter` is told each folder that is read, as spelled and as it really
    /// is.
    std::vector<FoundFile> find(const std::function<void(const std::string&, const std::string&)>& enter,
                                Host& host) const;

private:
    std::string filled(std::string_view stem) const;

    std::string text_;
    /// Up to the last slash before the first %.
    std::string folder_;
    /// With a slash at its end.
    std::string real_folder_;
    /// From there to the extension, where that is .*, or else to the selector.
    std::string rest_;
    bool any_extension_ = false;
    /// Such as @0,0,16x16 or :alpha.
    std::string selector_;
    size_t stems_ = 0;
};

}  // namespace gk
