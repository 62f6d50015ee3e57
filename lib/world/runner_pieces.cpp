#include "world/runner_pieces.hpp"

#include "level/flood.hpp"

namespace gk::runner {
namespace {

/// In code order. A space in a piece is whatever is there.
constexpr std::string_view symbols = ".bB?#-G";

struct Piece {
    int grade;
    /// The row that replaces a stretch of brick floor. The others need empty cells.
    int floor;
    std::vector<std::string_view> rows;
};

// clang-format off
const std::vector<Piece> pieces{
    {0, 3, {" ..G.. ",
            ".#bbb#.",
            ".#bbb#.",
            " bbbbb "}},
    {0, 3, {"  .G.  ",
            " .#b#. ",
            ".#bbb#.",
            " bbbbb "}},
    {0, 1, {".----.",
            "b#..Gb",
            "bbbbbb",
            "......"}},
    {0, 3, {"..---G",
            ".#...B",
            ".#....",
            " b    "}},
    {1, 1, {" ... ",
            "bbbbb",
            "b.G.b",
            "bbbbb",
            "....."}},
    {1, 1, {".....",
            "bbbbb",
            " bGb ",
            " ... "}},
    {1, 1, {" ...  ",
            "bbbbb ",
            "bG....",
            "bbbb..",
            "    .."}},
    {2, 3, {" ...... ",
            ".#bbbbb.",
            ".#b.G.b.",
            " bbbbbb ",
            "   ...  "}},
    {2, 1, {".....",
            "bbbbb",
            "bbbbb",
            " bGb ",
            " ... "}},
    {2, 1, {" .... ",
            "bB?BBb",
            " b..Gb",
            " bbbbb",
            " ....."}},
    {3, 2, {" ...... ",
            ".#bbbb#.",
            " bbbbbb ",
            " b.GG.b ",
            " bbbbbb ",
            " ...... "}},
    {3, 1, {"...   ",
            "b#bBBB",
            ".#b.GB",
            ".#BBBB",
            "......"}},
    {3, 4, {" ...... ",
            ".#bbBBB.",
            ".#bbbbB.",
            ".#b..GB.",
            " BBBBBB "}},
    {4, 2, {" ...... ",
            ".#bbbb#.",
            " bbbbbb ",
            " bbbbbb ",
            "  bGbb  ",
            "  ....  "}},
    {4, 3, {" ...... ",
            ".#bbbbb.",
            ".#b.G.b.",
            " bbbbbb ",
            "  bbbbb ",
            "  ..... "}},
    {4, 1, {"....    ",
            "b#bbBBBB",
            ".#bb..GB",
            ".#BBBBBB",
            "........"}},
    {5, 3, {" ....... ",
            ".#bbbbb#.",
            ".#bbbbb#.",
            " bbbbbbb ",
            " bbbbbbb ",
            "  bbGbb  ",
            "  .....  "}},
    {5, 3, {" ....... ",
            ".#bbbbbb.",
            ".#bbbbbb.",
            " Bb.G.GB ",
            " BbbbbbB ",
            " BbbbbbB ",
            "  .....  "}},
    {5, 2, {" .....   ",
            ".#bbbBBB.",
            " #bbbBBB ",
            ".#bbb.GB ",
            ".#BBBBBB ",
            " ....... "}},
};
// clang-format on

struct Placing {
    const Piece* piece;
    Point corner;
    bool mirrored;

    /// Whether `test(cell, symbol)` holds for all but the spaces.
    template <class Test>
    bool all_of(Test&& test) const {
        for (int y = 0; y < std::ssize(piece->rows); ++y) {
            const std::string_view row = piece->rows[y];
            for (int x = 0; x < std::ssize(row); ++x) {
                const char symbol = row[mirrored ? row.size() - 1 - x : x];
                if (symbol != ' ' && !test(corner + Point{x, y}, symbol)) return false;
            }
        }
        return true;
    }
};

/// With the left end of the piece's floor at `cell`.
Placing placing_on(Point cell, const Piece& piece, bool mirrored) {
    const std::string_view floor = piece.rows[piece.floor];
    const size_t margin = mirrored ? floor.size() - 1 - floor.find_last_not_of(' ') : floor.find_first_not_of(' ');
    return {&piece, cell - Point{static_cast<int>(margin), piece.floor}, mirrored};
}

bool fits(const Placing& placing, const Grid& level, const Grid& claimed) {
    return placing.all_of([&](Point p, char symbol) {
        if (!level.contains(p)) return false;
        if (p.y == placing.corner.y + placing.piece->floor) return level[p] == brick && claimed[p] == 0;
        return level[p] == empty && (symbol == '.' || claimed[p] == 0);
    });
}

}  // namespace

bool add_piece(Grid& level, Grid& claimed, int grade, Random& random) {
    std::vector<const Piece*> choices;
    for (const Piece& piece : pieces)
        if (piece.grade == grade) choices.push_back(&piece);
    random.shuffle(choices);
    const std::vector<Point> bricks = find_cells(level, brick);
    for (const Piece* piece : choices) {
        std::vector<Placing> placings;
        for (const Point cell : bricks)
            for (const bool mirrored : {false, true})
                if (const Placing placing = placing_on(cell, *piece, mirrored); fits(placing, level, claimed))
                    placings.push_back(placing);
        if (placings.empty()) continue;
        return random.pick(placings).all_of([&](Point p, char symbol) {
            level[p] = static_cast<uint8_t>(symbols.find(symbol));
            claimed[p] = 1;
            return true;
        });
    }
    return false;
}

}  // namespace gk::runner
