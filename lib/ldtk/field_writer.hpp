#pragma once

#include "ldtk/project.hpp"

namespace gk::ldtk {

/// The fields of one kind of entity, or of the levels: a field for each property that any of them has.
class Fields {
public:
    /// Every owner is noted before the fields are defined, and they are defined before any is written.
    void note(const Properties& properties);
    Json define(Project& project);
    Json instances(const Properties& properties, Project& project) const;

private:
    struct Field {
        std::string name;
        /// As in `Int`. Empty while only empty lists were met.
        std::string type;
        bool is_list = false;
        /// Its values don't have one type, so each is held as text.
        bool is_mixed = false;
        std::string identifier{};
        int uid = 0;

        std::string full_type() const { return is_list ? fmt::format("Array<{}>", type) : type; }
    };

    std::vector<Field> fields_;
    std::map<std::string, size_t> indices_;
};

/// The definition of a field that shows an entity as a tile of that sheet.
Json tile_field(Project& project, int sheet_uid);

}  // namespace gk::ldtk
