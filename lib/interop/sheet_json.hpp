#pragma once

// The JSON that Aseprite and TexturePacker export with a sheet, in its hash, array, Phaser and Pixi forms.

#include <map>
#include <set>

#include "base/json.hpp"
#include "sprite/slices.hpp"

namespace gk {

/// Going by its first key.
bool starts_like_sheet_json(Input& input);

/// The frames of all the artwork, which must outlive it, by their names.
class FramesByName {
public:
    explicit FramesByName(std::span<const Artwork> all);
    /// That of the artwork `own`, or else the first.
    std::optional<Step> find(std::string_view name, size_t own) const;

private:
    std::map<std::string_view, Step> first_;
    std::map<std::pair<size_t, std::string_view>, Step> own_;
};

class SheetJson {
public:
    explicit SheetJson(Input& input);

    /// Phaser's form describes several images, and the others one.
    size_t pages() const { return pages_.size(); }
    /// As the file spells them. A page that names no image has an empty name.
    std::vector<std::string> images() const;
    /// The files of the other pages, in Pixi's form.
    std::vector<std::string> related_sheets() const;
    bool is_used() const { return !used_pages_.empty(); }

    /// Cuts `art`, which was read from `image`, and adds Aseprite's tags as animations.
    /// Timed frames with no tags make one animation called `untagged_name`.
    void cut(Artwork& art, std::string_view image, const std::string& untagged_name, ArtUse use, Host& host);

    /// Pixi's animations name their frames, which may lie on any of the sheets, so this comes after all are cut.
    std::vector<Animation> named_animations(const FramesByName& all, size_t own, Host& host) const;

    /// Pixi's form has a file for each page, so this takes the names of all that were given.
    void warn_of_unused_pages(const std::set<std::string>& given_stems, Host& host) const;

private:
    size_t page_for(std::string_view image) const;

    JsonValue root_;
    std::vector<JsonValue> pages_;
    std::set<size_t> used_pages_;
    /// It is an atlas of ours, which lists every animation with its times.
    bool is_own_ = false;
};

}  // namespace gk
