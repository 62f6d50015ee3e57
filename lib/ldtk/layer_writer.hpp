#pragma once

#include "ldtk/layer_plan.hpp"
#include "ldtk/project.hpp"

namespace gk::ldtk {

/// A layer as the project defines it, which every level has.
class DefinedLayer {
public:
    DefinedLayer(LayerStyle style, Identifiers& names, Project& project);

    const LayerStyle& style() const { return style_; }
    const Json& definition() const { return definition_; }

    /// All that a level says of it but its values, tiles and entities.
    Json instance(const LayerPlan& plan, Size size, int level_uid, Project& project) const;
    /// These write what goes between the brackets of a list.
    void write_values(Output& output, const LayerPlan& plan, Size size, Host& host) const;
    void write_tiles(Output& output, const LayerPlan& plan, Size size, Host& host) const;

private:
    Json define_values(Project& project) const;
    Json define_rules(Project& project);
    /// LDtk's own number for a tile.
    int id_of(int tile) const;
    /// What stands between a tile's place and the number of its cell.
    std::string middle_of(Gid tile) const;

    LayerStyle style_;
    Json sheet_;
    Json definition_;
    /// By tile, the first that gives it.
    std::map<int, int> rule_uids_;
};

}  // namespace gk::ldtk
