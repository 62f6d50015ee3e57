#include "lvlpack/level_files.hpp"

#include <filesystem>
#include <unordered_map>

#include "base/item_host.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "common/input_file.hpp"
#include "map/spelling.hpp"
#include "pack/pack_file.hpp"

namespace gk {
namespace {

namespace fs = std::filesystem;

const Flag size{"--size", value::size(limit::map.side), "the size of binary levels (default 32x22); pads smaller text"};
const Flag nibble_order{"--nibble-order", value::choice<NibbleOrder>({"low", "high"}),
                        "which half of a raw byte holds its first cell"};

const Formats level_extensions = loose_level_extensions();

struct LevelFile {
    std::string path;
    bool in_folder;
};

bool is_level_name(std::string_view name) {
    return !name.starts_with('.') && std::ranges::count(level_extensions, extension_of(name)) > 0;
}

/// Art, tilesets and legends may lie beside the levels, and are no loss.
bool may_hold_levels(const fs::directory_entry& entry) {
    std::error_code ignored;
    if (entry.is_directory(ignored))
        return std::ranges::any_of(fs::directory_iterator(entry, ignored), [](const fs::directory_entry& inner) {
            return is_level_name(inner.path().filename().string());
        });
    const std::string extension = extension_of(entry.path().string());
    if (extension == "tsv" || extension == "ldtk" || extension == "bin" || extension == "raw") return true;
    if ((extension != "json" && extension != "xml") || !entry.is_regular_file(ignored)) return false;
    const std::string start = open_input_file(entry.path().string())->peek(4096);
    return start.find("\"layers\"") != std::string::npos || start.find("<map ") != std::string::npos;
}

std::vector<std::string> level_files_in(const std::string& folder, Host& host) {
    std::vector<std::string> paths;
    std::set<std::string> passed_over;
    std::error_code fault;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, fault)) {
        const std::string name = entry.path().filename().string();
        if (is_level_name(name))
            paths.push_back(name);
        else if (!name.starts_with('.') && may_hold_levels(entry))
            passed_over.insert(name);
    }
    Losses losses;
    for (const std::string& name : passed_over) losses.add(name);
    losses.warn(host, folder, fmt::format("a folder stands only for its own .{} files", join(level_extensions, ", .")));
    if (fault) fail(folder, "can't read the folder: {}", fault.message());
    if (paths.empty()) fail(folder, "the folder has no .{} file", join(level_extensions, ", ."));
    std::ranges::sort(paths, natural_less);
    const std::string prefix = path_in(folder, "");
    for (std::string& path : paths) path.insert(0, prefix);
    return paths;
}

}  // namespace

const Flags level_file_flags{&flag::legend, &size, &nibble_order};

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return path != "-" && fs::is_directory(path, ignored);
}

Formats loose_level_extensions() {
    return map_extensions("txt", &MapFormat::is_loose_level);
}

GridOptions grid_options(const std::optional<Legend>& legend, const Arguments& arguments) {
    return {legend, arguments[size], arguments[nibble_order].value_or(NibbleOrder::low)};
}

std::vector<Map> read_level_files(const std::optional<Legend>& legend, const Arguments& arguments, Job& job) {
    const MapReading reading(job, grid_options(legend, arguments));
    std::vector<LevelFile> files;
    for (const std::string& input : arguments.inputs) {
        if (!is_folder(input)) {
            files.push_back({input, false});
            continue;
        }
        // The folder is listed too, so that a level added to it or taken from it causes a rebuild.
        job.depend_on(input);
        for (std::string& path : level_files_in(input, job)) files.push_back({std::move(path), true});
    }
    if (files.size() > max_pack_levels) fail({}, "{} levels are past the limit of {}", files.size(), max_pack_levels);
    // The job's bookkeeping costs as much as reading a small level, and in a folder only a depfile needs it.
    const bool tracked = arguments.has(flag::depfile);
    const auto shared = legend ? std::make_shared<const Legend>(*legend) : nullptr;
    std::vector<std::vector<Map>> read(files.size());
    for_each_item(job, static_cast<int>(files.size()), [&](int item, Host& host) {
        const LevelFile& file = files[item];
        const InputPtr input = file.in_folder && !tracked ? open_input_file(file.path) : host.open(file.path);
        read[item] = read_loose_maps(input, reading, host);
        // While its cells are at hand, and on every thread.
        if (shared && !read[item][0].has_tiles) settle_spellings(read[item][0], shared);
    });
    std::vector<Map> maps;
    maps.reserve(read.size());
    for (std::vector<Map>& some : read) std::ranges::move(std::exchange(some, {}), std::back_inserter(maps));
    return maps;
}

void refuse_shared_names(std::span<const Map> levels) {
    std::unordered_map<std::string_view, const Map*> named;
    for (const Map& level : levels)
        if (const auto [first, added] = named.try_emplace(level.name, &level); !added)
            fail(level.where, "this level and {} are both named '{}'; rename one", first->second->where.text(),
                 level.name);
}

}  // namespace gk
