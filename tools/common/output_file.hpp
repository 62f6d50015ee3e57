#pragma once

#include <functional>

#include "base/io.hpp"

namespace gk {

/// Call before any thread starts. From then on a fatal signal first removes the temporary files, and a closed pipe or
/// a file size limit is a write error.
void watch_signals();

/// For a program about to end with no unwinding: removes the temporary files, and lets no thread make another.
void abandon_outputs();

/// An output that appears whole or not at all: it is written beside its target and renamed by `commit`.
/// Standard output (`-`), pipes and devices are written directly.
class OutputFile : public Output {
public:
    explicit OutputFile(const std::string& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile() override;

    void write(ByteView bytes) override;
    /// Ends the writing and frees the descriptor, of which a process has few.
    void close() override;
    bool is_file() const override { return !target_.empty(); }

    bool is_terminal() const;
    /// The file that will be replaced, with links followed; empty for a direct output.
    const std::string& target() const { return target_; }

    /// Closes them all, and only then renames them, with no signal let in between.
    static void commit(std::span<const std::unique_ptr<OutputFile>> files);

private:
    void open_beside_target(const std::string& path);
    void write_now(ByteView bytes);
    [[noreturn]] void fail_to(std::string_view action) const;

    std::string target_;
    std::string temporary_;
    int descriptor_ = -1;
    Bytes pending_;
};

}  // namespace gk
