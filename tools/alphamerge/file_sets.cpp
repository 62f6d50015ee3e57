#include "alphamerge/file_sets.hpp"

#include <filesystem>
#include <map>

#include "base/paths.hpp"
#include "imageio/image_file.hpp"

namespace gk {
namespace {

/// Lower is closer. A shorter stem is, as in Make, and after that an extension that is spelled out.
std::pair<size_t, bool> looseness(const Pattern& pattern, const std::string& stem) {
    return {stem.size(), pattern.takes_any_extension()};
}

bool by_stem(const FoundFile& a, const FoundFile& b) {
    return a.stem != b.stem ? natural_less(a.stem, b.stem) : a.path < b.path;
}

class SetFinder {
public:
    SetFinder(std::span<const Pattern> inputs, std::span<const Pattern> outputs, Job& job)
        : inputs_(inputs), outputs_(outputs), job_(job), first_(*std::ranges::find_if(inputs, &Pattern::has_stem)) {}

    Search find() {
        std::vector<FoundFile> left_out;
        for (FoundFile& file : matches_of(first_))
            (rival_for(file, first_) ? left_out : leaders_).push_back(std::move(file));
        if (leaders_.empty() && left_out.empty()) fail(first_.text(), "no file matches");
        if (leaders_.empty())
            fail(first_.text(),
                 "each file that matches, such as {}, is passed over, since {} matches it more closely; use another "
                 "folder",
                 left_out[0].path, rival_for(left_out[0], first_).value().pattern->text());
        for (const FoundFile& leader : leaders_) claim_outputs(leader);
        std::vector<FileSet> sets;
        sets.reserve(leaders_.size());
        for (const FoundFile& leader : leaders_) sets.push_back(set_of(leader));
        if (has_clash_) fail({}, "names clash, so nothing was written");
        for (const FoundFile& file : left_out) warn_if_unused(file);
        return {std::move(sets), std::move(folders_)};
    }

private:
    /// In order. An artist's working file, of a format that isn't read, counts only if it has no export beside it.
    std::vector<FoundFile> matches_of(const Pattern& pattern) {
        std::vector<FoundFile> files =
            pattern.find([&](const std::string& spelled, const std::string& real) { folders_[real] = spelled; }, job_);
        std::set<std::string> exported;
        for (const FoundFile& file : files)
            if (pattern.takes_any_extension() && kind_of_name(file.path) == ImageName::readable)
                exported.insert(file.stem);
        std::erase_if(files, [&](const FoundFile& file) {
            const ImageName kind = kind_of_name(file.path);
            return (kind == ImageName::unreadable || kind == ImageName::source) && exported.contains(file.stem);
        });
        std::ranges::sort(files, by_stem);
        return files;
    }

    struct Rival {
        const Pattern* pattern = nullptr;
        std::string stem;
        bool is_output = false;
    };

    /// The pattern that matches a file most closely, unless that is its `own`.
    std::optional<Rival> rival_for(const FoundFile& file, const Pattern& own) const {
        Rival closest{&own, file.stem};
        for (const bool is_output : {false, true})
            for (const Pattern& other : is_output ? outputs_ : inputs_)
                for (const std::string* path : {&file.real_path, &file.linked_path})
                    if (const auto stem = other.stem_of(*path);
                        stem && looseness(other, *stem) < looseness(*closest.pattern, closest.stem))
                        closest = {&other, *stem, is_output};
        return closest.pattern == &own ? std::nullopt : std::optional(closest);
    }

    void clash(const Location& where, std::string_view what) {
        job_.console().error(where.part(what).text());
        has_clash_ = true;
    }

    void claim_outputs(const FoundFile& leader) {
        for (const Pattern& pattern : outputs_) {
            const FoundFile output = pattern.file_for(leader.stem);
            const auto [earlier, is_new] = sources_.try_emplace(output.real_path, &leader);
            if (!is_new && earlier->second == &leader)
                fail_usage("{} would be written twice; give each output its own name", output.path);
            if (!is_new)
                clash(output.path, fmt::format("both {} and {} would be written to it; rename one",
                                               earlier->second->path, leader.path));
        }
    }

    /// The files that `pattern` has for a stem. One whose name is spelled out is taken to be there.
    std::vector<FoundFile> parts_for(const Pattern& pattern, const std::string& stem) {
        if (!pattern.takes_any_extension()) return {pattern.file_for(stem)};
        const auto [listing, is_new] = listings_.try_emplace(&pattern);
        if (is_new) listing->second = matches_of(pattern);
        std::vector<FoundFile> parts;
        const FoundFile least{.stem = pattern.has_stem() ? stem : "", .path = "", .real_path = ""};
        for (auto file = std::ranges::lower_bound(listing->second, least, by_stem);
             file != listing->second.end() && file->stem == least.stem; ++file)
            if (!sources_.contains(file->real_path) || !rival_for(*file, pattern)) parts.push_back(*file);
        return parts;
    }

    FileSet set_of(const FoundFile& leader) {
        FileSet set{.stem = leader.stem};
        for (const Pattern& pattern : inputs_) {
            const std::vector<FoundFile> parts =
                &pattern == &first_ ? std::vector{leader} : parts_for(pattern, leader.stem);
            std::error_code ignored;
            if (parts.empty() ||
                (pattern.has_stem() && &pattern != &first_ && !std::filesystem::exists(parts[0].path, ignored)))
                set.fault =
                    fmt::format("{}: there is no {} to go with it", leader.path, pattern.file_for(leader.stem).path);
            else if (parts.size() > 1)
                set.fault = fmt::format("{}: either {} or {} could go with it; rename one", leader.path, parts[0].path,
                                        parts[1].path);
            else
                set.inputs.push_back(pattern.argument_for(parts[0].path));
            for (const FoundFile& part : parts)
                if (const auto source = sources_.find(part.real_path);
                    source != sources_.end() && source->second->stem != leader.stem)
                    clash(part.path,
                          fmt::format("it is an input, and what {} makes would replace it; write to another folder",
                                      source->second->path));
        }
        return set;
    }

    /// Such as a mask whose color image is missing or misnamed. Older outputs are no news.
    void warn_if_unused(const FoundFile& file) {
        const Rival rival = rival_for(file, first_).value();
        if (!rival.pattern->has_stem() ||
            std::ranges::binary_search(leaders_, rival.stem, natural_less, &FoundFile::stem))
            return;
        if (!rival.is_output)
            job_.warn(file.path,
                      fmt::format("it is passed over, since it matches {} and no set needs it", rival.pattern->text()));
        else if (rival.stem == file.stem)
            job_.warn(file.path,
                      "it has the name of an output, so it is passed over; to take it too, write to another folder");
    }

    std::span<const Pattern> inputs_;
    std::span<const Pattern> outputs_;
    Job& job_;
    const Pattern& first_;
    /// The first input of each set.
    std::vector<FoundFile> leaders_;
    std::map<const Pattern*, std::vector<FoundFile>> listings_;
    /// By real path: each output's first input, and how each folder that was read is spelled.
    std::map<FileKey, const FoundFile*> sources_;
    std::map<std::string, std::string> folders_;
    bool has_clash_ = false;
};

}  // namespace

Search find_file_sets(std::span<const Pattern> inputs, std::span<const Pattern> outputs, Job& job) {
    return SetFinder(inputs, outputs, job).find();
}

}  // namespace gk
