#pragma once

#include "image/mixing.hpp"
#include "level/cells.hpp"
#include "map/object.hpp"
#include "map/picture.hpp"

namespace gk {

/// How much of a map a job needs. Each takes in the ones before.
enum class Use : uint8_t { description, tiles, pictures, none_so_far };

/// Something wrong in a file, which stops only the jobs that need that part.
struct Flaw {
    /// The whole message.
    std::string text;
    Use spoils = Use::none_so_far;
};

/// How a layer is shown. A group hands it down to its layers.
struct Look {
    bool visible = true;
    double opacity = 1;
    Color tint = rgb(0xffffff);
    Spot offset{};
    /// How fast it moves as the camera does.
    Spot parallax{1, 1};

    /// What pixels are multiplied by, alpha too.
    Color factor() const {
        return tint.with_alpha((tint.a * nearest(std::clamp(opacity, 0.0, 1.0) * 255) + 127) / 255);
    }
};

struct Layer {
    enum Type : uint8_t { of_cells, of_objects, of_image, group };

    Type type = of_cells;
    std::string name{};
    int id = 0;
    /// The index of its group among the map's layers, or -1.
    int parent = -1;
    Look look{};
    Mixing mixing = Mixing::normal;

    /// What cells are to a game. They reach past the map where it is a region of a larger world, or wraps.
    Cells<uint8_t> codes{};
    /// What cells look like.
    Cells<Gid> tiles{};
    /// How a file stored them: nothing for plain numbers, or else base64 with this compression, which may be empty.
    std::optional<std::string> compression{};

    std::vector<MapObject> objects{};
    /// Otherwise objects are drawn from the top down.
    bool in_listed_order = false;

    PicturePtr image{};
    bool repeats_across = false;
    bool repeats_down = false;

    Properties properties{};
    Properties extras{};
    /// They spoil nothing while it is hidden.
    std::vector<Flaw> flaws{};

    std::vector<const MapObject*> objects_as_drawn() const {
        std::vector<const MapObject*> order(objects.size());
        std::ranges::transform(objects, order.begin(), [](const MapObject& object) { return &object; });
        if (!in_listed_order)
            std::ranges::stable_sort(order, {}, [](const MapObject* object) { return object->place.y; });
        return order;
    }
};

/// On a layer whose tiles are flat colors that stand for the values of an IntGrid of LDtk's.
inline const std::string int_grid_property = "int_grid";

inline bool holds_int_grid(const Layer& layer) {
    return layer.type == Layer::of_cells && find_property(layer.properties, int_grid_property) != nullptr;
}

}  // namespace gk
