#pragma once

#include <deque>

#include "base/json_tree.hpp"
#include "base/text.hpp"
#include "tiled/tiled.hpp"

namespace gk::ldtk {

/// The identifiers of one kind of thing, which must differ.
class Identifiers {
public:
    /// `name` with nothing but ASCII letters, digits and underscores, or else `usual`. A change beyond spaces is
    /// `lost`.
    std::string take(const std::string& name, std::string_view usual, Losses& lost);

private:
    UniqueNames names_;
};

/// What the parts of a project share while it is written.
class Project {
public:
    Project(const Referrer& refer, bool embed, uint64_t key) : refer(refer), embed_(embed), key_(key) {}

    int next_uid() { return ++last_uid_; }
    /// In the form of a UUID. It follows only from the project's levels and how many came before.
    std::string next_iid();
    /// The members that name a definition: its identifier, its uid, and its full name if that is another.
    Json named(Identifiers& among, const std::string& name, std::string_view usual);
    /// As JSON, with what is not Unicode noted as lost.
    std::string text_of(const Json& json, int indent = -1);

    std::string path_of(const PicturePtr& picture) const;
    /// The definition of the image that holds a tile, which is added if it is new.
    const Json& sheet_of(const Tileset& tileset, int id);
    Json sheets() const;

    const Referrer& refer;
    Losses lost;

private:
    Json custom_data_of(const Tileset& tileset, int columns);

    bool embed_;
    uint64_t key_;
    uint64_t iids_ = 0;
    int last_uid_ = 0;
    Identifiers sheet_names_;
    std::map<std::tuple<const Picture*, int, int, int>, size_t> sheet_indices_;
    std::deque<Json> sheets_;
};

/// How LDtk refers to the part `area` of the image that `sheet` defines.
Json tile_rect(const Json& sheet, Rect area);
/// A property's value as plain JSON.
Json plain_json(const Property& one, const Referrer& refer);
/// Appends the members of the object in `text`, which are the same in every project.
void add_settings(Json& json, const char* text);

}  // namespace gk::ldtk
