#include "common/level_output.hpp"

#include <filesystem>

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "grids/grid_writer.hpp"
#include "imageio/image_file.hpp"
#include "interop/c_header.hpp"
#include "pack/pack_file.hpp"
#include "tiled/tiled.hpp"
#include "world/painted.hpp"

namespace gk {
namespace {

/// `pattern` with its last `%d` or `%0Nd` replaced, if it has one. With no number it is dropped.
std::optional<std::string> numbered(const std::string& pattern, std::optional<size_t> number) {
    const size_t at = pattern.rfind('%');
    const size_t end = pattern.find('d', at);
    if (end == std::string::npos) return std::nullopt;
    const auto width = end == at + 1 ? 1 : parse_number<uint8_t>(pattern.substr(at + 1, end - at - 1));
    if (!width || (end > at + 1 && pattern[at + 1] != '0')) return std::nullopt;
    return pattern.substr(0, at) + (number ? fmt::format("{:0{}}", *number, +*width) : "") + pattern.substr(end + 1);
}

void write_pack(Output& output, const Legend& legend, const std::vector<LazyLevel>& levels, Host& host) {
    PackWriter pack(output, legend);
    for (const LazyLevel& level : levels) pack.add(level, host);
    pack.finish();
}

void write_pack_header(const Target& target, const Legend& legend, const std::vector<LazyLevel>& levels, Job& job) {
    MemoryOutput pack(target.path);
    const std::string name = target.path == "-" ? "game" : stem_of(target.path);
    std::vector<std::string> names;
    for (const LazyLevel& level : levels) {
        limit::whole_map.check(level.where, level.size);
        names.push_back(level.name);
    }
    write_pack(pack, legend, levels, job);
    write_c_header(job.create(target), {name, "lvp", pack.bytes(), "level", names});
}

}  // namespace

Losses beyond_cells(const LevelInfo& level) {
    constexpr std::array<std::string_view, 12> settings{"generator", "seed",  "size",   "preset",
                                                        "shape",     "land",  "region", "scatter",
                                                        "terrains",  "style", "floors", "difficulty"};
    const bool generated = level.properties.contains("generator");
    Losses losses;
    losses.add_if(!level.objects.empty(), "objects");
    for (const auto& [name, value] : level.properties)
        losses.add_if(!generated || std::ranges::count(settings, name) == 0, "properties");
    return losses;
}

LevelWriter::LevelWriter(const Legend& legend, std::optional<Tiler> tiler, Job& job)
    : legend_(legend), flat_(!tiler), tiler_(tiler ? std::move(*tiler) : Tiler(flat_tileset(legend))), job_(job) {}

void LevelWriter::write_all(const std::vector<LazyLevel>& levels, const Target& target) {
    if (target.format == "lvp") return write_pack(job_.create(target), legend_, levels, job_);
    if (target.format == "h") return write_pack_header(target, legend_, levels, job_);
    const auto unnumbered = numbered(target.path, std::nullopt);
    if (levels.size() > 1 && !unnumbered)
        fail_usage("{}: a .{} file holds one level and there are {}; put %d in the name, or write .lvp", target.path,
                   target.format, levels.size());
    for (size_t i = 0; i < levels.size(); ++i)
        write_one(levels[i], {numbered(target.path, i + 1).value_or(target.path), target.format},
                  unnumbered.value_or(target.path));
    warn_of_losses(target.path);
}

void LevelWriter::warn_of_losses(const Location& where) {
    std::exchange(losses_, {}).warn(job_, where, "this format holds only cells, where .tmx, .tmj and .lvp hold all");
}

void LevelWriter::write_one(const LazyLevel& level, const Target& target, const std::string& beside) {
    const std::string& format = target.format;
    if (format != "tmx" && format != "tmj") losses_.add(beyond_cells(level));
    losses_.add_if(format == "png" && level.layers > 1, "every layer but the first");
    if (format == "png")
        return write_made_image(
            target, {level.size},
            [&](Rect strip, std::span<uint8_t> rows) {
                std::ranges::copy(paint_cells(level, legend_, strip).values(), view_as<Color>(rows).begin());
            },
            job_);
    OutputFile& output = job_.create(target);
    if (format == "tmx" || format == "tmj") {
        if (flat_) write_flat_tiles(output.target().empty() ? "" : beside);
        const auto refer = [&](const std::string& path) {
            return reference_from(output.target().empty() ? "-" : target.path, path);
        };
        write_map(output, format == "tmx" ? MapSyntax::xml : MapSyntax::json, level, tiler_, refer, job_);
    } else {
        if (level.layers > 1)
            fail(level.where, "a .{} file holds one layer and the level has {}; write .tmx", format, level.layers);
        if (format == "txt") write_text_grid(output, level, legend_, job_);
        if (format == "csv") write_csv_grid(output, level, job_);
        if (format == "lvl") write_byte_grid(output, level, job_);
    }
    output.close();
}

void LevelWriter::write_flat_tiles(const std::string& beside) {
    ImageFile& image = tiler_.tileset().sheet;
    std::filesystem::path stem = beside;
    // Nothing is left of a name such as %d.tmx once its number is dropped.
    if (stem.empty() || stem.filename().string().starts_with('.')) stem.replace_filename("gridkiln");
    image.path = stem.replace_extension().string() + ".tiles.png";
    if (!images_written_.insert(image.path).second) return;
    if (beside.empty()) job_.warn(image.path, "the map has no folder of its own, so its tiles are written here");
    save_image(job_.create({image.path, "png", true}), "png", image.pixels, job_);
}

void write_made_image(const Target& target, Shape shape, const std::function<void(Rect, std::span<uint8_t>)>& rows,
                      Job& job) {
    limit::image.check(target.path, shape.size);
    OutputFile& output = job.create(target);
    const RowSinkPtr sink = create_image(output, target.format, shape);
    stream_rows(
        {}, {sink.get()},
        [&](Strip& strip) {
            rows({0, strip.top, shape.size.width, strip.height}, strip.outputs[0]);
        },
        job);
    output.close();
}

}  // namespace gk
