#pragma once

#include <deque>

#include "base/text.hpp"
#include "godot/resources.hpp"

namespace gk::godot {

/// A node that may be given children.
struct Parent {
    /// From the root, which is ".". Empty before there is one.
    std::string path{};
    /// Of its children.
    UniqueNames names{};
};

/// What a node stands for in the map.
struct Subject {
    std::string name{};
    /// The node's name if it has none.
    std::string_view usual{};
    /// It becomes a group.
    std::string kind{};
    Properties properties{};
};

/// The nodes of a scene, as text.
class Nodes {
public:
    explicit Nodes(Resources& resources) : resources(resources) {}

    /// `lines` set its own properties, and those of the subject become metadata.
    Parent add(Parent& parent, std::string_view type, const Subject& subject, const std::string& lines);
    /// Takes the text of those that were added since the last call, in pieces.
    std::deque<std::string> take() { return std::exchange(text_, {}); }

    Resources& resources;

private:
    std::string metadata_of(const Subject& subject, const std::string& name);

    std::deque<std::string> text_;
};

}  // namespace gk::godot
