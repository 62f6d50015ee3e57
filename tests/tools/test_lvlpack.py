"""lvlpack as a level designer uses it, judged by packs built from the format's page."""

import json
import os
import shutil
from pathlib import Path

import packs
import pytest
from programs import ROOT, files_in, manual_examples, peak_megabytes, refusal, run, shell

FROZEN = ROOT / "tests/frozen"
VGLC = {".": 0, "b": 1, "B": 2, "#": 4, "-": 5, "G": 6, "E": 7, "M": 8}
ROWS = ["..G--#E", "M.bbb#.", "BBBBBBB"]
TEXT = "".join(row + "\n" for row in ROWS)
CODES = [[VGLC[symbol] for symbol in row] for row in ROWS]
CSV = "".join(",".join(map(str, row)) + "\n" for row in CODES)
FLOOR = [(0, ".", "floor", "000000")]


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def codes_of(name, flags=""):
    run(f"lvlpack pack {flags} -o codes.lvp", name)
    lines = run("lvlpack unpack codes.lvp -o - --format csv").stdout.split()
    return [[int(cell) for cell in line.split(",")] for line in lines]


def info(pack):
    return json.loads(run("lvlpack info --json", pack).stdout)


def checked(flags, status=0):
    return json.loads(run(f"lvlpack check --json {flags}", status=status).stdout)["levels"]


def test_a_pack_has_the_bytes_that_its_page_gives():
    write("legend.json", json.dumps({"kinds": [{"code": 9, "symbol": "█", "name": "wall", "color": "#010203"},
                                               {"code": 0, "symbol": ".", "name": "floor", "color": "a0b0c0"}]}))
    run("lvlpack pack --legend legend.json -o a.lvp", write("odd.txt", "█..\n.██\n"), write("éven.csv", "0,9\n"))
    assert Path("a.lvp").read_bytes() == packs.pack(
        [(0, ".", "floor", "a0b0c0"), (9, "█", "wall", "010203")],
        [packs.level("odd", [[[9, 0, 0], [0, 9, 9]]]), packs.level("éven", [[[0, 9]]])])


@pytest.mark.parametrize("extension", ["txt", "csv", "lvl", "tmx", "tmj"])
def test_all_the_real_levels_come_back_unchanged_through_each_format(corpus, extension):
    originals = files_in(corpus / "runner/levels")
    run("lvlpack pack --legend vglc -o a.lvp", corpus / "runner/levels")
    run(f"lvlpack unpack a.lvp -o middle --format {extension}")
    run("lvlpack pack middle --legend vglc -o b.lvp")
    run("lvlpack unpack b.lvp -o back")
    assert len(originals) == 100
    assert {name: text.split() for name, text in files_in(Path("back")).items()} == {
        name: text.split() for name, text in originals.items()}
    assert Path("a.lvp").read_bytes() == Path("b.lvp").read_bytes()
    assert 100 * 352 < os.path.getsize("a.lvp") <= 100 * (352 + 64)


def test_all_the_real_levels_come_back_unchanged_as_raw_nibbles(corpus):
    for path in (corpus / "runner/levels").iterdir():
        run("lvlpack pack --legend vglc --raw", path, "-o", f"raw/{path.stem}.lvl")
        cells = [VGLC[symbol] for symbol in "".join(path.read_text().split())]
        assert Path(f"raw/{path.stem}.lvl").read_bytes() == packs.nibbles(cells)
    run("lvlpack pack --legend vglc -o a.lvp", corpus / "runner/levels")
    run("lvlpack pack --legend vglc -o b.lvp raw")
    assert Path("a.lvp").read_bytes() == Path("b.lvp").read_bytes()


@pytest.mark.parametrize("order, expected", [("low", "2143658709"), ("high", "1234567890")])
def test_raw_nibbles_run_on_from_row_to_row_in_either_order(order, expected):
    run(f"lvlpack pack --raw --nibble-order {order} -o a.bin", write("a.txt", "123\n456\n789\n"))
    assert Path("a.bin").read_bytes().hex() == expected
    assert codes_of("a.bin", f"--size 3x3 --nibble-order {order}") == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


SAVED = {
    "crlf.txt": TEXT.replace("\n", "\r\n"),
    "cr.txt": TEXT.replace("\n", "\r"),
    "bom.txt": "\ufeff" + TEXT,
    "trailing-blanks.txt": TEXT.replace("\n", " \t\n"),
    "blank-lines.txt": "\n" + TEXT + "\n  \n",
    "no-final-newline.TXT": TEXT.strip(),
    "title.txt": "Level 1: the long way round\n\n" + TEXT,
    "text.lvl": TEXT,
    "comma.csv": CSV,
    "semicolon.csv": CSV.replace(",", ";"),
    "tab.csv": CSV.replace(",", "\t"),
    "tab.txt": CSV.replace(",", "\t"),
    "excel.csv": "\ufeffsep=;\r\nLevel 1;;;\r\n" + CSV.replace(",", ",0;").replace("\n", ";\r\n") + ";;;\r\n",
    "quoted.csv": '"' + CSV.strip().replace(",", '", "').replace("\n", '"\n"') + '"',
    "numpy.csv": "".join(" ".join(f"{code:.18e}" for code in row) + "\n" for row in CODES),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_level_gives_the_same_cells_however_it_was_saved(name):
    assert codes_of(write(name, SAVED[name]), "--legend vglc") == CODES


def test_with_no_legend_digits_keep_their_value_and_symbols_share_the_free_codes():
    run("lvlpack pack -o a.lvp", write("a.txt", "My cave\nz0z\n2zz\n"), write("b.txt", "#.\n"))
    assert [(kind["code"], kind["symbol"]) for kind in info("a.lvp")["legend"]["kinds"]] == [
        (0, "0"), (1, "#"), (2, "2"), (3, "."), (4, "z")]


def test_a_first_row_of_capital_terrain_digits_is_no_title():
    assert codes_of(write("a.txt", "ABC\n9ab\n"), "--legend terrain") == [[10, 11, 12], [9, 10, 11]]


def test_a_title_as_long_as_a_row_is_warned_of():
    message = run("lvlpack pack --legend vglc -o a.lvp", write("a.txt", "Level 1\n" + TEXT)).stderr
    assert "warning: a.txt:1:1: taking this line for a title" in message


def test_where_a_space_is_a_cell_short_rows_are_filled_and_rows_of_spaces_kept():
    assert codes_of(write("a.txt", "   \n #\n\n<.>\n   \n\n"), "--legend dungeon") == [
        [0, 0, 0], [0, 6, 0], [0, 0, 0], [3, 2, 4], [0, 0, 0]]


@pytest.mark.parametrize("text, flags, rows, warned", [
    ("  K  $ E\n  ######\n@         x\n###########\n", "", 4, False),
    ("K  $ E\n#.........#\n###########\n", "--size 11x3", 3, False),
    ("K $ E\n#<       >#\n###########\n", "--legend dungeon", 2, True),
    ("..K$E\n#....#\n#....#\n######\n", "", 3, True),
    (" K  $  E\n#.........#\n###########\n", "", 3, False),
    ("  K  $ E     F\n @  #\n#####\n", "", 3, False),
    ("     \n @  #\n#####\n     \n", "", 4, False),
    ("The cave\n@      #\n#########\n#########\n#########\n", "", 4, True),
    ("KEY\n#...#\n#####\n", "--size 5x2", 2, True),
    ("Level 1: the cave\n#...#\n#####\n", "", 2, False),
    ("Level 1: the cave\n#   #\n#####\n", "--size 5x2", 2, False),
    ("Level 1\n\n#<       >#\n###########\n", "--legend dungeon", 2, False),
])
def test_a_line_is_passed_over_in_silence_only_where_it_could_not_be_a_row(text, flags, rows, warned):
    message = run(f"lvlpack pack {flags} -o a.lvp", write("a.txt", text)).stderr
    assert ("a.txt:1:1: taking this line for a title" in message, bool(message)) == (warned, warned)
    kept = run("lvlpack unpack a.lvp -o -").stdout.splitlines()
    assert [row.rstrip() for row in kept] == [line.rstrip() for line in text.splitlines()[-rows:]]


@pytest.mark.parametrize("line", ["No. 1", "K $ E"])
def test_a_line_with_no_word_that_could_be_a_title_is_kept_with_a_warning(line):
    write("a.txt", line + "\n########\n#  .   #\n########\n")
    assert "a.txt:1:1: taking this line for a row" in run("lvlpack pack a.txt --size 8x4 -o a.lvp").stderr
    assert run("lvlpack unpack a.lvp -o -").stdout.startswith(line)


def test_a_typed_level_as_long_as_raw_nibbles_is_still_text():
    assert codes_of(write("a.lvl", ("1" * 15 + "\n") * 22)) == [[1] * 15] * 22


@pytest.mark.parametrize("first, warned", [("My level", False), ("Level,1", False), ("x,x,1", True), ("a,b,c", True)])
def test_a_csv_line_of_words_is_warned_of_where_it_is_as_long_as_a_row(first, warned):
    message = run("lvlpack pack -o a.lvp", write("a.csv", first + "\n1,2,3\n")).stderr
    assert ("taking this line for a title" in message) == warned and codes_of("a.csv") == [[1, 2, 3]]


@pytest.mark.parametrize("gids", ["2,0,2147483652,1073741827,536870914,3758096389", "30,31,30,4,40,31",
                                  "0,0,20,0,2,0"])
def test_tileds_csv_export_gives_the_cells_of_its_map(gids):
    run("convert -size 8x8 xc:red t.png")
    write("a.tmx", '<map orientation="orthogonal" width="3" height="2" tilewidth="1" tileheight="1">'
                   '<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>'
                   f'<layer width="3" height="2"><data encoding="csv">{gids}</data></layer></map>')
    run("tiled --export-map csv a.tmx a.csv")
    shutil.copy("a.csv", "unnamed")
    assert codes_of("a.csv") == codes_of("unnamed") == codes_of("a.tmx")


@pytest.mark.parametrize("name, content, expected", [
    ("a.lvl", b"\n\n\n\r", [[10, 10], [10, 13]]), ("a.bin", b"\t\t\t\t", [[9, 9], [9, 9]]),
    ("a.lvl", b"!\n", [[1, 2], [10, 0]]), ("a.raw", b"BM", [[2, 4], [13, 4]])])
def test_a_binary_level_is_binary_whatever_its_bytes_spell(name, content, expected):
    assert codes_of(write(name, content), "--size 2x2") == expected


def test_size_pads_ragged_rows():
    assert codes_of(write("a.txt", "12\n3\n"), "--size 3x3") == [[1, 2, 0], [3, 0, 0], [0, 0, 0]]


BAD_LEVELS = [
    ("a.txt", "123\n12\n", "", "a.txt:2:3: row has 2 cells but the first row has 3"),
    ("a.csv", "1,2\n1,2,3\n", "", "a.csv:2:6: row has 3 cells but the first row has 2"),
    ("a.txt", "..G\n.x.\n", "--legend vglc", "a.txt:2:2: 'x' is not in the legend"),
    ("a.txt", ".x.\n..G\n", "--legend vglc", "a.txt:1:2: 'x' is not in the legend"),
    ("a.csv", "0,3\n", "--legend vglc", "a.csv:1:3: code 3 is not in the legend"),
    ("a.csv", "0,16\n", "", "a.csv:1:3: '16' is not a cell code"),
    ("a.csv", "0,-2\n", "", "a.csv:1:3: '-2' is not a cell code"),
    ("a.csv", "0,1.5\n", "", "a.csv:1:3: '1.5' is not a cell code"),
    ("a.csv", "0,,1\n", "", "a.csv:1:3: the cell is empty"),
    ("a.txt", ".\t.\n", "", "a.txt:1:2: a tab or control character"),
    ("a.txt", " \n\n", "", "a.txt: the file has no cells"),
    ("a.txt", TEXT.encode("utf-16"), "", "a.txt:1:1: this is not UTF-8"),
    ("a.txt", "123\n", "--size 2x2", "a.txt:1:4: the level is 3x1, which doesn't fit --size 2x2"),
    ("a.txt", "1" * 65537, "", "past the limit of 65536 cells a side"),
    ("a.txt", "1", "--size 65536x65536", "past the limit of 67108864 cells"),
    ("a.lvl", bytes(703), "", "a.lvl: the file has 703 bytes but a 32x22 level has 704, or 352 as nibbles"),
    ("a.lvl", bytes(700) + b"\x10\0\0\0", "", "a.lvl: byte 700: 16 is not a cell code"),
    ("a.lvl", bytes(352), "", "pass --size"),
    ("a.txt", b"\x89PNG\r\n\x1a\n", "", "a.txt: this is an image"),
    ("a.txt", b"GKLP\1\0", "", "a.txt: this is a pack"),
    ("a.txt", TEXT, "--legend vgcl", "a legend is runner, vglc, dungeon, terrain or a JSON file"),
]


@pytest.mark.parametrize("name, content, flags, expected", BAD_LEVELS, ids=[case[3] for case in BAD_LEVELS])
def test_a_bad_level_is_refused_with_its_place_and_cause(name, content, flags, expected):
    write("old.lvp", "old")
    assert expected in refusal(f"lvlpack pack {flags} -o old.lvp", write(name, content))


def test_more_than_16_kinds_across_a_pack_make_it_version_2():
    run("lvlpack pack -o a.lvp", write("a.txt", "abcdefghijklmnop\n" * 2), write("b.txt", "aa\nb?\n"))
    assert info("a.lvp")["version"] == 2 and len(info("a.lvp")["legend"]["kinds"]) == 17
    run("lvlpack unpack a.lvp -o out")
    assert files_in(Path("out")) == {name: Path(name).read_bytes() for name in ("a.txt", "b.txt")}


@pytest.mark.parametrize("legend, expected", [
    ({"kinds": []}, "kinds: the list is empty"),
    ({"kinds": [{"code": 256, "symbol": "a"}]}, "kinds[0].code"),
    ({"kinds": [{"code": 1, "symbol": "ab"}]}, "kinds[0].symbol: expected one printable character"),
    ({"kinds": [{"code": 1, "symbol": "a", "color": "red"}]}, "kinds[0].color: expected a color"),
    ({"kinds": [{"code": 1, "symbol": "a"}, {"code": 1, "symbol": "b"}]}, "kinds[1]: code 1 is listed twice"),
    ({"kinds": [{"code": 1, "symbol": "a"}, {"code": 2, "symbol": "a"}]}, "kinds[1]: the symbol 'a' is listed twice"),
    ({"game": "chess", "kinds": []}, "game: unknown game"),
    ({"game": "dungeon", "kinds": [{"code": 7, "symbol": "a"}]}, "kinds[0]: dungeon has no code 7"),
])
def test_a_bad_legend_is_refused_with_its_place_and_cause(legend, expected):
    write("legend.json", json.dumps(legend))
    message = refusal("lvlpack pack --legend legend.json -o a.lvp", write("a.txt", "a"))
    assert "legend.json:1:" in message and f": {expected}" in message


def test_a_legend_may_have_comments_and_trailing_commas():
    write("legend.json", '{"kinds": [\n{"symbol": "]"}, // A wall.\n{"symbol": ",",},\n],}')
    assert run("lvlpack convert --legend legend.json --format csv -o -", write("a.txt", "],]")).stdout == "0,1,0\n"


def test_a_legend_with_a_game_takes_its_names_and_its_checks():
    write("legend.json", '{"game": "runner", "kinds": [{"code": 8, "symbol": "@"}]}')
    run("lvlpack pack --legend legend.json -o a.lvp", write("a.txt", "@@"))
    assert info("a.lvp")["legend"]["kinds"][0]["name"] == "hero"
    assert "cell 1,0: another hero" in refusal("lvlpack check a.lvp")


def test_a_folder_is_its_level_files_in_natural_order_and_the_command_line_keeps_its_own():
    for name in ["a10.txt", "A9.csv", "a09b.TXT", "b.txt", "a.txt", ".hidden.txt", "notes.md"]:
        write(f"levels/{name}", "1\n")
    run("lvlpack pack -o a.lvp --depfile a.d", write("z.txt", "1\n"), "levels")
    assert [level["name"] for level in info("a.lvp")["levels"]] == ["z", "a", "A9", "a09b", "a10", "b"]
    assert {"levels:", "levels/a10.txt:", "z.txt:"} <= set(Path("a.d").read_text().split())


def test_two_levels_with_one_name_are_an_error():
    message = refusal("lvlpack pack -o a.lvp", write("a/x.txt", "1"), write("b/x.csv", "1"))
    assert "b/x.csv: this level and a/x.txt are both named 'x'" in message
    write("twins.lvp", packs.pack(FLOOR, [packs.level("x", [[[0]]])] * 2))
    assert "would both be out/x.txt" in refusal("lvlpack unpack twins.lvp -o out")


def test_no_name_makes_unpack_write_outside_its_folder(tmp_path):
    names = ["../x", str(tmp_path / "y"), "..", "", "a\\..\\b"]
    run("lvlpack unpack -o deep/out", write("a.lvp", packs.pack(FLOOR, [packs.level(one, [[[0]]]) for one in names])))
    assert [Path(name).parent for name in files_in(Path()) if name != "a.lvp"] == [Path("deep/out")] * len(names)


def test_unpack_to_a_name_with_an_extension_writes_files_and_not_a_folder():
    run("lvlpack pack -o a.lvp", write("a.txt", "12\n"), write("b.txt", "34\n"))
    assert "put %d in the name" in refusal("lvlpack unpack a.lvp -o out.csv", status=2)
    assert "there is no level 3; the pack has 2 levels" in refusal("lvlpack unpack a.lvp --level 3 -o out.csv")
    run("lvlpack unpack a.lvp -o out/%d.csv")
    run("lvlpack unpack a.lvp --level 2 -o out/b.lvl")
    assert files_in(Path("out")) == {"1.csv": b"1,2\n", "2.csv": b"3,4\n", "b.lvl": b"\3\4"}


def test_unpack_refuses_a_format_that_would_lose_cells():
    assert "holds one layer and the level has 2" in refusal("lvlpack unpack -o out", FROZEN / "version-1.lvp")
    write("a.lvp", packs.pack([*FLOOR, (1, ".", "trap", "000000")], [packs.level("a", [[[0, 1]]])]))
    assert "code 1 has no symbol of its own" in refusal("lvlpack unpack a.lvp -o out")


@pytest.mark.parametrize("extension", ["tmx", "tmj"])
def test_layers_objects_properties_and_the_legend_survive_tiled_itself(extension):
    run(f"lvlpack unpack -o ours --format {extension}", FROZEN / "version-1.lvp")
    for name in ("hall", "nook"):
        run(f"tiled --export-map ours/{name}.{extension} {name}.{extension}")
    run(f"lvlpack pack hall.{extension} nook.{extension} -o a.lvp")
    assert Path("a.lvp").read_bytes() == (FROZEN / "version-1.lvp").read_bytes()


def test_a_map_whose_empty_cells_and_first_tile_would_merge_is_warned_of():
    shutil.copy(ROOT / "samples/art/runner-tiles.png", "t.png")
    write("a.tmx", '<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">'
                   '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>'
                   '<layer width="3" height="1"><data encoding="csv">0,1,3</data></layer></map>')
    assert "empty cells and tile 0 both become code 0" in run("lvlpack pack a.tmx -o a.lvp").stderr
    assert codes_of("a.tmx") == [[0, 0, 2]]


@pytest.mark.parametrize("command", ["info a.lvp", "check a.lvp", "unpack a.lvp -o out --format tmx"])
def test_each_command_refuses_a_pack_that_is_cut_off_changed_or_newer(command):
    good = (FROZEN / "version-1.lvp").read_bytes()
    for bad, expected in [(good[:-1], "cut off"), (good.replace(b"nook", b"hook"), "level 2: the pack is damaged"),
                          (good[:4] + b"\3" + good[5:], "the pack is version 3")]:
        write("a.lvp", bad)
        assert expected in refusal(f"lvlpack {command}")


@pytest.mark.unsanitized
def test_a_huge_world_is_written_read_and_checked_in_little_memory():
    for command in ["worldgen island --size 8192x10240 -j2 -o w.lvp", "lvlpack info w.lvp",
                    "lvlpack check w.lvp -j2", "lvlpack unpack w.lvp -j2 --level 1 -o w.lvl"]:
        assert peak_megabytes(command) < 32
    assert os.path.getsize("w.lvl") == 8192 * 10240
    Path("w.lvl").unlink()


def test_a_broken_level_fails_the_check_and_the_others_are_still_reported():
    write("levels/good.txt", "M.G\n")
    write("levels/sealed.txt", "M.BGB\n")
    assert checked("levels --legend vglc", status=1) == [
        {"name": "good", "verdict": "ok", "problems": []},
        {"name": "sealed", "verdict": "broken",
         "problems": ["cell 3,0: this gold can't be reached; it is sealed in solid blocks"]}]


def test_every_real_level_passes_and_is_broken_once_a_gold_is_sealed_in(corpus):
    sealed = {}
    for path in (corpus / "runner/levels").iterdir():
        rows = [list(row) for row in path.read_text().split()]
        cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        rings = {(x, y): cells.keys() & {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j}
                 for (x, y), symbol in cells.items() if symbol == "G"}
        gold = [cell for cell, ring in rings.items() if all(cells[near] != "M" for near in ring)][-1]
        for x, y in rings[gold]:
            rows[y][x] = "B"
        write(f"sealed/{path.name}", "\n".join(map("".join, rows)))
        sealed[path.stem] = "cell {},{}: this gold".format(*gold)
    os.symlink(corpus / "runner/levels", "levels")
    assert [level["verdict"] for level in checked("levels --legend vglc")] == ["ok"] * 100
    assert [(level["verdict"], sealed[level["name"]] in " ".join(level["problems"]))
            for level in checked("sealed --legend vglc --solve", status=1)] == [("broken", True)] * 100


def test_a_missing_terrain_transition_is_named_even_between_strips():
    rows = ["111"] * 63 + ["011", "121", "111"]
    assert checked(write("a.txt", "\n".join(rows)) + " --legend terrain", status=1)[0]["problems"] == [
        "cell 1,64: terrain 2 touches terrain 0, and no tile joins them; put terrain 1 between"]


def test_levels_of_no_game_are_warned_of_and_cannot_be_solved():
    assert "warning: a.txt: no game's rules apply" in run("lvlpack check", write("a.txt", TEXT)).stderr
    assert "name the game with --legend" in refusal("lvlpack check a.txt --solve")
    assert "needs --solve" in refusal("lvlpack check a.txt --replays out", status=2)


def test_a_version_1_replay_still_wins_its_level_past_a_guard():
    command = f"lvlplay {FROZEN}/runner-1.lvp --headless --replay {FROZEN}/runner-1.replay"
    report = json.loads(run(command).stdout)
    assert (report["result"], report["ticks"], report["score"]) == ("won", 244, 500)


@pytest.mark.parametrize("compiler", ["cc -std=c99", "c++ -std=c++11 -x c++"])
def test_the_c_example_prints_a_level_from_a_generated_header(compiler):
    run("lvlpack unpack -o maps --format tmx", FROZEN / "version-1.lvp")
    run("lvlpack pack maps -o game.h")
    run(f"{compiler} -Wall -Wextra -Wconversion -pedantic -Werror -o print_level -I.", f"-I{ROOT}/lib/runtime",
        ROOT / "samples/c/print_level.c")
    assert run("./print_level").stdout == "███\n..█\ndoor at 0,0\nstart at 1,1\n"
    assert run("./print_level nook").stdout == "$█\n"
    assert "no such level" in run("./print_level attic", status=1).stderr
    assert "#define GAME_LVP_LEVEL_NOOK 1\n" in Path("game.h").read_text()


def test_the_examples_in_the_manual_run():
    printed = shell("\n".join(manual_examples("lvlpack.1"))).stdout
    assert "cave: winnable" in printed and '"won"' in printed
