#pragma once

#include <unordered_map>

#include "godot/spelling.hpp"
#include "tiled/tiled.hpp"

namespace gk::godot {

/// What the head of a file declares for the rest to refer to. Equal resources are declared once.
class Resources {
public:
    Resources(const Referrer& refer, bool embed) : refer_(refer), embed_(embed) {}

    /// Whether images can be written beside the file.
    bool can_house() const { return refer_.house != nullptr; }
    /// These return the reference.
    std::string texture(const PicturePtr& picture);
    std::string add(std::string_view type, const std::string& lines);
    /// For a resource that can have only one owner.
    std::string add_own(std::string_view type, const std::string& lines);

    std::string quoted(std::string_view text) { return in_quotes(text, lost); }
    std::string value_of(const Property& one);
    std::string dictionary_of(const Properties& properties);

    /// `opening` is the start of the first tag, such as `gd_scene`.
    std::string head(std::string_view opening, int format) const;

    /// What the file doesn't hold.
    Losses lost;

private:
    const Referrer& refer_;
    bool embed_;
    std::map<PicturePtr, std::string> textures_;
    std::unordered_map<std::string, std::string> added_;
    int count_ = 0;
    std::string external_;
    std::string internal_;
};

}  // namespace gk::godot
