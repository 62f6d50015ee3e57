#include "common/job.hpp"

#include <filesystem>

#include "common/depfile.hpp"
#include "common/image_part.hpp"
#include "common/input_file.hpp"
#include "platform/names.hpp"
#include "platform/process.hpp"

namespace gk {
namespace {

namespace fs = std::filesystem;

bool is_text(std::string_view format) {
    constexpr std::array<std::string_view, 13> text_formats{"tscn", "ldtk", "json", "world", "tmx",    "tmj", "tsx",
                                                            "tres", "csv",  "txt",  "h",     "replay", "d"};
    return std::ranges::count(text_formats, format) > 0;
}

}  // namespace

InputPtr Job::open(const std::string& path) {
    const std::optional<ImagePart> part = parse_image_part(path);
    return part ? part_of(open_whole(part->path), part->area) : open_whole(path);
}

InputPtr Job::open_whole(const std::string& path) {
    if (path != "-") depend_on(path);
    std::error_code ignored;
    if (const auto depfile = arguments_[flag::depfile];
        depfile && fs::is_regular_file(*depfile, ignored) && fs::equivalent(path, *depfile, ignored))
        fail_usage("--depfile would replace the input {}; give it its own name", path);
    if (path != "-" && !fs::is_other(path, ignored)) return open_input_file(path);
    const std::lock_guard lock(mutex_);
    InputPtr& pipe = pipes_[path];
    if (!pipe) pipe = open_input_file(path);
    return pipe;
}

std::vector<std::string> Job::list(const std::string& folder) {
    depend_on(folder);
    std::vector<std::string> names;
    std::error_code fault;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, fault))
        names.push_back(entry.path().filename().string());
    if (fault) fail(folder, "can't read the folder: {}", fault.message());
    std::ranges::sort(names, natural_less);
    return names;
}

void Job::warn(const Location& where, std::string_view what) {
    const std::lock_guard lock(mutex_);
    if (const auto [text, added] = warnings_.insert(where.part(what).text()); added) console_.warning(*text);
}

void Job::depend_on(const std::string& path) {
    const std::lock_guard lock(mutex_);
    if (known_dependencies_.insert(path).second) dependencies_.push_back(path);
}

int Job::threads() const {
    return arguments_[flag::threads].value_or(platform::core_count());
}

Target Job::target(const std::string& path, const Formats& formats) const {
    const auto known = [&](const std::string& format) { return std::ranges::count(formats, format) > 0; };
    const std::string extension = extension_of(path);
    const std::string asked = lowercase(trim(arguments_[flag::format].value_or(""), "."));
    if (!asked.empty() && !known(asked)) fail_usage("--format '{}': expected one of {}", asked, join(formats));
    if (known(extension)) return {path, extension};
    if (!asked.empty()) return {path, asked};
    if (is_direct_output(path) || path.starts_with("/dev/")) return {path, std::string(formats[0])};
    fail_usage("{}: can't write this format; end the name with one of .{}", path, join(formats, ", ."));
}

std::vector<Target> Job::targets(const Formats& formats) const {
    arguments_.required(flag::outputs);
    std::vector<Target> all;
    for (const std::string& path : arguments_.all(flag::outputs)) all.push_back(target(path, formats));
    return all;
}

OutputFile& Job::create(const Target& target) {
    auto file = std::make_unique<OutputFile>(target.path);
    if (file->is_terminal() && !is_text(target.format))
        fail_usage("{} is a terminal and .{} is binary; redirect it or name a file", file->name(), target.format);
    if ((target.path == "-" || !file->target().empty()) && !claimed_.insert(file->target()).second)
        fail_usage("{} would be written twice; give each output its own name", file->name());
    if (!file->target().empty() && !target.side_file) written_.push_back(target.path);
    return *outputs_.emplace_back(std::move(file));
}

void Job::count_as_written(const std::string& path) {
    claimed_.insert(platform::real_path(path));
    written_.push_back(path);
}

/// Ninja refuses a target that its rule doesn't list, and wants the rule's first one first. So they follow the `-o`
/// flags, of which a folder stands for all that is written in it.
std::vector<std::string> Job::depfile_targets() const {
    std::vector<std::string> targets;
    std::vector<std::string> rest = written_;
    for (const std::string& path : arguments_.all(flag::outputs))
        if (std::erase_if(rest, [&](const std::string& file) { return file == path || file.starts_with(path + '/'); }) >
            0)
            targets.push_back(path);
    targets.insert(targets.end(), rest.begin(), rest.end());
    return targets;
}

void Job::commit_newest() {
    OutputFile::commit(std::span(outputs_).last(1));
    outputs_.pop_back();
}

void Job::commit() {
    if (const auto path = arguments_[flag::depfile]) {
        std::vector<std::string> written = depfile_targets();
        // With no file written, the depfile itself serves as the stamp.
        if (written.empty()) written.push_back(*path);
        std::vector<std::string> read;
        std::error_code ignored;
        for (const std::string& input : dependencies_)
            if (fs::exists(input, ignored) && !fs::is_other(input, ignored) &&
                !claimed_.contains(platform::real_path(input)))
                read.push_back(input);
        // Threads open files in any order.
        std::ranges::sort(read);
        create({*path, "d"}).print(depfile_text(written, read, *this));
    }
    OutputFile::commit(outputs_);
}

}  // namespace gk
