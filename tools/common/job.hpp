#pragma once

#include <set>

#include "base/paths.hpp"
#include "common/command.hpp"
#include "common/console.hpp"
#include "common/output_file.hpp"

namespace gk {

/// One run of a command: it records what is read, and makes all that is written appear at the end or not at all.
class Job : public WritingHost {
public:
    Job(const Arguments& arguments, Console& console) : arguments_(arguments), console_(console) {}

    InputPtr open(const std::string& path) override;
    std::vector<std::string> list(const std::string& folder) override;
    /// A file may be read more than once, but each warning is given once.
    void warn(const Location& where, std::string_view what) override;
    void explain(const Location& where, std::string_view what) override { console_.note(where.part(what).text()); }
    void progress(int64_t done, int64_t total) override { console_.progress(done, total); }
    int threads() const override;

    /// Lists `path` in the depfile.
    void depend_on(const std::string& path);
    const std::vector<std::string>& dependencies() const { return dependencies_; }

    /// Works out the format from the extension, or else from `--format`.
    Target target(const std::string& path, const Formats& formats) const;
    /// The one `-o`.
    Target target(const Formats& formats) const { return target(arguments_.required(flag::output), formats); }
    /// Every `-o`, of which there must be one.
    std::vector<Target> targets(const Formats& formats) const;

    OutputFile& create(const Target& target) override;
    Console& console() { return console_; }

    /// Makes a file that another job writes a target in the depfile.
    void count_as_written(const std::string& path);

    /// Puts the newest output in place at once, so that it stays even if the job fails.
    void commit_newest();
    /// Writes the depfile and puts every output in place.
    void commit();

private:
    InputPtr open_whole(const std::string& path);
    std::vector<std::string> depfile_targets() const;

    const Arguments& arguments_;
    Console& console_;
    std::mutex mutex_;
    /// These can be read only once, however often they are named.
    std::map<std::string, InputPtr> pipes_;
    std::vector<std::string> dependencies_;
    std::set<std::string> known_dependencies_;
    std::set<std::string> warnings_;
    std::vector<std::unique_ptr<OutputFile>> outputs_;
    std::set<FileKey> claimed_;
    /// The outputs that are files, less side files.
    std::vector<std::string> written_;
};

}  // namespace gk
