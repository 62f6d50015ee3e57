// A map in the terms of Tiled's JSON, from which its XML and a pack's tree are made too.
#pragma once

#include "base/json_tree.hpp"
#include "tiled/tiled.hpp"

namespace gk {

/// Each spells out more of what could go without saying than the one before.
enum class Dialect { pack, xml, json, none };

class Describer {
public:
    /// With `embed`, nothing is left to a tileset or template file that could be read.
    Describer(Dialect dialect, bool embed, const Referrer& refer) : dialect_(dialect), embed_(embed), refer_(refer) {}

    /// Adds to a layer's description what stands for its cells.
    using DescribeCells = std::function<void(const Layer&, Json&)>;
    using DescribeTileset = std::function<void(const TilesetPtr&, Json&)>;

    Json map(const Map& map, const DescribeTileset& tileset, const DescribeCells& cells) const;
    /// By its `source`, or else in full.
    void add_tileset(Json& json, const Tileset& tileset) const;
    void add_whole_tileset(Json& json, const Tileset& tileset) const;

private:
    /// Leaves out the `usual` value, in dialects before `from`.
    template <class Value>
    void set(Json& json, const char* key, const Value& value, const Value& usual, Dialect from = Dialect::none) const;
    void add_properties(Json& json, const Properties& properties, bool with_inherited = true) const;
    void add_extras(Json& json, const Properties& extras) const;
    Json property(const Property& one) const;
    Json value_of(const Property& one) const;
    void add_picture(Json& json, const PicturePtr& picture, size_t folder_length = 0, Size usual = {}) const;
    Json tile(int id, const Tileset& tileset, size_t folder_length) const;
    Json terrain_set(const TerrainSet& terrains) const;
    Json object(const MapObject& object) const;
    Json layer(const Layer& layer) const;
    void add_lattice(Json& json, const Lattice& lattice) const;

    Dialect dialect_;
    bool embed_;
    const Referrer& refer_;
};

/// The format version that we write, unless a map came with a later one.
inline constexpr const char* tiled_version = "1.8";

/// The XML file for a description in that dialect. A `data` of null comes out as `xml_data_mark`.
std::string xml_text(const char* tag, const Json& description, Losses& losses);
inline constexpr std::string_view xml_data_mark = "&#01;";

/// The file for a description. Warns of any text that the syntax can't hold as it is.
std::string text_in(MapSyntax syntax, const char* tag, const Json& description, const Location& where, Host& host);

}  // namespace gk
