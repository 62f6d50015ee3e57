#pragma once

// The level pack, as gridkiln-lvp(5) lays it out.

#include "base/binary.hpp"
#include "level/level.hpp"

namespace gk {

inline constexpr std::string_view pack_magic = "GKLP";
inline constexpr int pack_version = 1;
inline constexpr int max_pack_levels = 1'000'000;

/// Writes front to back, with the index last, so that a pack can go down a pipe.
class PackWriter {
public:
    PackWriter(Output& output, const Legend& legend);
    void add(const LazyLevel& level, Host& host);
    void finish();

private:
    Output& output_;
    FieldWriter index_;
    uint64_t offset_ = 0;
    uint32_t head_checksum_ = 0;
    uint32_t count_ = 0;
};

/// Reads and checks the legend and the index at once, and each level only when it is asked for.
class PackReader {
public:
    explicit PackReader(InputPtr input);

    const Legend& legend() const { return legend_; }
    int count() const { return static_cast<int>(entries_.size()) - 1; }
    /// `index` counts from 0.
    LazyLevel level(int index) const;
    std::vector<LazyLevel> levels() const;

private:
    struct Entry {
        uint64_t offset;
        uint32_t checksum;
    };

    void check_level(int index, const Location& where) const;

    InputPtr input_;
    Legend legend_;
    /// One more than there are levels: the last marks the end.
    std::vector<Entry> entries_;
};

}  // namespace gk
