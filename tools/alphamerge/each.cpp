#include "alphamerge/each.hpp"

#include <filesystem>

#include "alphamerge/file_sets.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "common/depfile.hpp"
#include "imageio/image_file.hpp"

namespace gk {

const FlagSpec each{"--each", "run for every file that matches; % in the names stands for any text"};
const Flag<std::string> stamp{"--stamp", value::path(),
                              "with --each, list the outputs here, as the depfile's one target"};

namespace {

using Run = decltype(Command::run);

/// The words of a command line that name files.
struct FileWords {
    FileWords(Arguments& arguments, const FileFlags& files) {
        for (std::string& input : arguments.inputs) inputs.push_back(&input);
        for (const FlagSpec* flag : files.inputs)
            if (arguments.has(*flag)) inputs.push_back(&arguments.values[flag->name].back());
        for (const FlagSpec* flag : files.outputs)
            if (arguments.has(*flag)) outputs.push_back(&arguments.values[flag->name].back());
    }

    std::vector<std::string*> inputs;
    std::vector<std::string*> outputs;
};

std::vector<Pattern> patterns_of(const std::vector<std::string*>& words) {
    std::vector<Pattern> patterns;
    patterns.reserve(words.size());
    for (const std::string* word : words) patterns.emplace_back(*word);
    return patterns;
}

struct Message {
    enum Kind { note, warning, error };
    Kind kind;
    std::string text;
};

/// One set's run. What it says is held back, to be said in the order of the sets.
class SetJob : public Job {
public:
    SetJob(const Arguments& arguments, Job& whole, int threads, std::vector<Message>& said)
        : Job(arguments, whole.console()), whole_(whole), threads_(threads), said_(said) {}

    InputPtr open(const std::string& path) override { return whole_.open(path); }
    void warn(const Location& where, std::string_view what) override { say(Message::warning, where.part(what)); }
    void explain(const Location& where, std::string_view what) override { say(Message::note, where.part(what)); }
    void progress(int64_t /*done*/, int64_t /*total*/) override {}
    int threads() const override { return threads_; }

private:
    void say(Message::Kind kind, const Location& text) {
        const std::lock_guard lock(saying_);
        said_.push_back({kind, text.text()});
    }

    Job& whole_;
    int threads_;
    std::mutex saying_;
    std::vector<Message>& said_;
};

/// Says what each set said as soon as all before it are done, so that no thread waits for a slow one.
class Transcript {
public:
    Transcript(Job& job, size_t sets) : job_(job), sets_(static_cast<int64_t>(sets)) {}

    void add(int set, std::vector<Message> said) {
        const std::lock_guard lock(mutex_);
        waiting_[set] = std::move(said);
        for (; waiting_.contains(next_); waiting_.erase(next_++))
            for (const Message& message : waiting_[next_]) say(message);
        job_.progress(next_ + std::ssize(waiting_), sets_);
    }

    int failures() const { return failures_; }

private:
    void say(const Message& message) {
        if (message.kind == Message::note) return job_.explain({}, message.text);
        if (message.kind == Message::warning) return job_.warn({}, message.text);
        ++failures_;
        // A file that all the sets share fails them all alike.
        if (errors_.insert(message.text).second) job_.console().error(message.text);
    }

    Job& job_;
    int64_t sets_;
    std::mutex mutex_;
    std::map<int, std::vector<Message>> waiting_;
    std::set<std::string> errors_;
    int next_ = 0;
    int failures_ = 0;
};

void check_patterns(std::span<const Pattern> inputs, std::span<const Pattern> outputs) {
    if (std::ranges::none_of(inputs, &Pattern::has_stem)) fail_usage("--each needs a % in an input, as in 'art/%.png'");
    for (const Pattern& output : outputs)
        if (!output.has_stem()) fail_usage("{}: with --each, an output needs a %, as in 'out/%.png'", output.text());
}

std::vector<Message> run_set(const Run& run, Arguments arguments, const FileFlags& files, const FileSet& set,
                             std::span<const Pattern> outputs, int threads, Job& whole) {
    if (!set.fault.empty()) return {{Message::error, set.fault}};
    arguments.values.erase(flag::depfile.name);
    const FileWords words(arguments, files);
    for (size_t i = 0; i < words.inputs.size(); ++i) *words.inputs[i] = set.inputs[i];
    for (size_t i = 0; i < words.outputs.size(); ++i) *words.outputs[i] = outputs[i].file_for(set.stem).path;
    std::vector<Message> said;
    try {
        SetJob job(arguments, whole, threads, said);
        run(arguments, job);
        job.commit();
    } catch (const Error& fault) {
        said.push_back({Message::error, fault.what()});
    } catch (const std::bad_alloc&) {
        said.push_back({Message::error, Location(*words.outputs[0]).part(out_of_memory).text()});
    }
    return said;
}

void plan_depfile(const Arguments& arguments, const std::vector<std::string>& outputs,
                  std::map<std::string, std::string> folders, Job& job) {
    // A stamp depends on the outputs, so that a deleted one is made again.
    for (const std::string& output : outputs) {
        check_fit_for_depfile(output);
        if (arguments.has(stamp))
            job.depend_on(output);
        else
            job.count_as_written(output);
    }
    // A folder that is written in at the end would always seem newer than the targets.
    for (const std::string& target : arguments.has(stamp) ? arguments.all(stamp) : outputs)
        folders.erase(real_folder_of(target));
    folders.erase(real_folder_of(arguments.required(flag::depfile)));
    for (const auto& [real, spelled] : folders)
        job.depend_on(std::filesystem::path(spelled + '/').parent_path().string());
}

void run_each(const Run& run, Arguments arguments, const FileFlags& files, Job& job) {
    arguments.required(flag::output);
    const FileWords words(arguments, files);
    const std::vector<Pattern> inputs = patterns_of(words.inputs);
    const std::vector<Pattern> outputs = patterns_of(words.outputs);
    check_patterns(inputs, outputs);
    if (const auto path = arguments[stamp]; path && kind_of_name(*path) != ImageName::other)
        fail_usage("--stamp {}: it is a list of names; don't name it as an image", *path);
    const Search search = find_file_sets(inputs, outputs, job);
    const std::vector<FileSet>& sets = search.sets;
    const Formats formats = image_extensions();
    std::vector<std::string> written;
    for (const FileSet& set : sets)
        for (const Pattern& output : outputs)
            written.push_back(job.target(output.file_for(set.stem).path, formats).path);
    if (arguments.has(flag::depfile)) plan_depfile(arguments, written, search.folders, job);

    const int count = static_cast<int>(sets.size());
    const int threads = std::min(job.threads(), max_workers);
    Transcript transcript(job, sets.size());
    parallel_for(threads, count, [&](int i) {
        transcript.add(i, run_set(run, arguments, files, sets[i], outputs, std::max(1, threads / count), job));
    });
    if (transcript.failures() == 0) {
        if (const auto path = arguments[stamp]) job.create({*path, "txt"}).print(join(written, "\n") + '\n');
        return;
    }
    // An older stamp and its depfile stay, and are still out of date.
    if (!arguments.has(stamp)) job.commit();
    fail({}, "{} of {} failed, and {} written", transcript.failures(), count_of(count, "set"),
         count - transcript.failures() == 1 ? "1 was" : fmt::format("{} were", count - transcript.failures()));
}

void notice_a_missing_flag(const Arguments& arguments) {
    std::error_code ignored;
    for (const std::string& input : arguments.inputs)
        if (input.find('%') != std::string::npos &&
            arguments[flag::output].value_or("").find('%') != std::string::npos &&
            !std::filesystem::exists(input.substr(0, input.rfind('@')), ignored) &&
            !std::filesystem::exists(input, ignored))
            fail(input, "there is no such file; if % stands for any text, pass --each");
}

}  // namespace

void allow_each(Command& command, FileFlags files) {
    const auto is_foreign = [&](const FlagSpec* flag) { return std::ranges::count(command.flags, flag) == 0; };
    std::erase_if(files.inputs, is_foreign);
    std::erase_if(files.outputs, is_foreign);
    command.run = [run = command.run, files](const Arguments& arguments, Job& job) {
        if (arguments.has(each)) return run_each(run, arguments, files, job);
        arguments.forbid({&stamp}, "needs --each");
        notice_a_missing_flag(arguments);
        run(arguments, job);
    };
}

}  // namespace gk
