#pragma once

#include "base/io.hpp"
#include "platform/file.hpp"

namespace gk {

/// For a program about to end with no unwinding: removes the temporary files, and lets no thread make another.
void abandon_outputs();

/// Standard output (`-`), a pipe or a device, which is written as it is and not replaced.
bool is_direct_output(const std::string& path);

/// An output that appears whole or not at all: it is written beside its target and renamed by `commit`.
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

    bool is_terminal() const { return file_.is_terminal(); }
    /// The file that will be replaced, with links followed; empty for a direct output.
    const std::string& target() const { return target_; }

    /// Closes them all and sees that each can be replaced, and only then renames them, with no signal let in between.
    static void commit(std::span<const std::unique_ptr<OutputFile>> files);

private:
    void open_beside_target(const std::string& path);
    void write_now(ByteView bytes);

    std::string target_;
    std::string temporary_;
    platform::File file_;
    Bytes pending_;
};

}  // namespace gk
