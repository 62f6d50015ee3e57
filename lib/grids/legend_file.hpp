// A legend as gridkiln-legend(5) lays it out.
#pragma once

#include "base/json.hpp"
#include "level/legend.hpp"

namespace gk {

/// A built-in legend by its name, or else a JSON file.
Legend load_legend(const std::string& name_or_path, Host& host);

Legend parse_legend(const JsonValue& root);
/// Its kinds and movement, as `parse_legend` reads them.
Json legend_json(const Legend& legend);

}  // namespace gk
