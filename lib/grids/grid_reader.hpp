#pragma once

// Levels as people type, export and dump them.

#include "level/nibbles.hpp"
#include "map/spelling.hpp"

namespace gk {

struct GridOptions {
    std::optional<Legend> legend{};
    /// The size of a binary level, and what a short text or CSV level is padded to.
    std::optional<Size> size{};
    NibbleOrder order = NibbleOrder::low;
    /// With no legend, a CSV of tile ids then gives tiles, which count from 1 in that tileset, in place of codes.
    bool has_tileset = false;

    /// A larger number is a code only where the legend has such codes.
    int codes() const { return legend && !legend->fits_nibbles() ? max_kinds : nibble_kinds; }
};

/// Whether the file's extension says that it is a grid, whatever its first bytes look like.
bool is_named_as_grid(const Input& input);

/// Reads text, CSV, one byte a cell or raw nibbles, going by the extension and then by the content.
Map read_grid(Input& input, const GridOptions& options, Host& host);

Map read_text_grid(std::string_view text, const Location& file, const GridOptions& options, Host& host);
Map read_csv_grid(std::string_view text, const Location& file, const GridOptions& options, Host& host);

/// Says that a line is passed over as a title: only with -v, unless it could be a row.
void pass_title(const Location& line, bool could_be_row, std::string_view cure, Host& host);

/// Collects rows of spellings, and settles their size.
class RowCollector {
public:
    RowCollector(Location file, size_t likely_cells);

    Map& map() { return map_; }
    /// `end_column` is just past the row's last cell.
    void add_row(ByteView spellings, int64_t line, int64_t end_column);
    /// Short rows are filled with `filler` where there is one, and are an error otherwise.
    Map finish(std::optional<Size> size, std::optional<Spelling> filler);

private:
    struct Row {
        int width;
        int64_t line;
        int64_t end_column;
    };

    Location file_;
    Map map_{};
    Bytes cells_;
    std::vector<Row> rows_;
};

}  // namespace gk
