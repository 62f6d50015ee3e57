#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/geometry.hpp"

namespace gk {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

inline ByteView bytes_of(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}
inline std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Bytes that can be read in any order, and again.
class Input {
public:
    explicit Input(std::string name) : name_(std::move(name)) {}
    virtual ~Input() = default;

    /// Fills `into` unless the input ends first, and returns how many bytes it read.
    virtual size_t read_at(uint64_t offset, std::span<uint8_t> into) = 0;
    virtual uint64_t size() = 0;
    /// Of an image: the pixels that the user asked for, if not all.
    virtual std::optional<Rect> part() const { return std::nullopt; }

    const std::string& name() const { return name_; }
    Location where() const { return name_; }

    /// Up to `count` bytes from the start.
    std::string peek(size_t count);
    /// The same, less a byte-order mark and the blanks round it.
    std::string peek_text(size_t count);
    Bytes read_all(uint64_t most_bytes);
    /// UTF-8 text, less any byte-order mark.
    std::string read_text();

private:
    std::string name_;
};

using InputPtr = std::shared_ptr<Input>;

InputPtr memory_input(std::string name, Bytes bytes);

class Output {
public:
    explicit Output(std::string name) : name_(std::move(name)) {}
    virtual ~Output() = default;

    virtual void write(ByteView bytes) = 0;
    /// Says that nothing more will be written.
    virtual void close() {}
    /// False for a pipe or a device, which has no folder.
    virtual bool is_file() const { return false; }

    void print(std::string_view text) { write(bytes_of(text)); }

    const std::string& name() const { return name_; }
    Location where() const { return name_; }

private:
    std::string name_;
};

class MemoryOutput : public Output {
public:
    using Output::Output;
    void write(ByteView more) override { bytes_.insert(bytes_.end(), more.begin(), more.end()); }
    const Bytes& bytes() const { return bytes_; }

private:
    Bytes bytes_;
};

/// All that the library asks of the program round it: files, a place for messages, and threads.
class Host {
public:
    virtual ~Host() = default;
    virtual InputPtr open(const std::string& path) = 0;
    /// The names in a folder, in natural order.
    virtual std::vector<std::string> list(const std::string& /*folder*/) { return {}; }
    virtual void warn(const Location& where, std::string_view what) = 0;
    /// A decision that the user may want to know the reason for.
    virtual void explain(const Location& where, std::string_view what) = 0;
    virtual void progress(int64_t done, int64_t total) = 0;
    virtual int threads() const = 0;
};

/// An output as the command line names it.
struct Target {
    std::string path;
    /// A lower-case extension.
    std::string format;
    /// A file that comes with another, which no build rule would list.
    bool side_file = false;
};

/// Extensions that a command can write, its own first.
using Formats = std::vector<std::string_view>;

/// A host for work that decides by itself which files to write.
class WritingHost : public Host {
public:
    virtual Output& create(const Target& target) = 0;
};

}  // namespace gk
