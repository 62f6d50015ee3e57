"""A user's own game, from one legend: checked, played, drawn and generated."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from games import box_of, make_hero, make_tiles, play, shade, write_replay
from legends import PLATFORMER, TOPDOWN, write_corpus_legend
from pictures import load, save
from programs import ROOT, manual_examples, refusal, run, shell
from tiled_samples import element, image, layer, objects, tileset, tmx

RED, LIT, WHITE = (0xff, 0x5a, 0x5a), (0x24, 0x50, 0x6b), (0xf0, 0xf4, 0xfa)


@pytest.fixture(autouse=True)
def legends(own_folder):
    shutil.copy(TOPDOWN, "topdown.json")
    shutil.copy(PLATFORMER, "platformer.json")
    shutil.copy(TOPDOWN.with_name("crypt.txt"), ".")
    shutil.copy(PLATFORMER.with_name("meadow.txt"), ".")


def typed(*rows, name="level.txt"):
    Path(name).write_text("".join(row + "\n" for row in rows))
    return name


def changed(game, change):
    legend = json.loads(Path(f"{game}.json").read_text())
    change(legend)
    Path("changed.json").write_text(json.dumps(legend))
    return "changed.json"


def without_terrains(legend):
    for kind in legend["kinds"]:
        kind.pop("terrain", None)


def findings(arguments, status=0):
    return json.loads(run(f"lvlpack check {arguments} --solve --json", status=status).stdout)["levels"]


def verdicts(arguments):
    return [level["verdict"] for level in findings(arguments + " --strict")]


def cells_of(path, game):
    return run(f"lvlpack convert {path} --legend {game} --format txt -o -").stdout


@pytest.mark.parametrize("game, rows, problem", [
    ("platformer", ["@..........!", "##.........#"], "cell 2,1: the gap at 2,1 is 9 cells wide, and the jump clears 7"),
    ("platformer", ["...!", *["...#"] * 4, "@..#", "####"], "is 5 cells high, and the jump clears 4"),
    ("platformer", ["." * 13, "@.^^^^^^^^^.!", "#" * 13], "2,1 is 9 cells wide, and the jump clears less than 8"),
    ("platformer", ["@..", "===", "...", "..!", "###"], "the platform at 2,1 can't be dropped through"),
    ("topdown", ["rB.@.Rb>"], "the blue key at 6,0 is behind the red door at 5,0, whose key is behind a door"),
    ("topdown", ["rR.@.R>"], "the red key at 0,0 is behind its own door, at 1,0"),
    ("topdown", ["@.R.r.>"], "the red key at 4,0 is behind its own door, at 2,0"),
    ("topdown", ["@.#.>"], "the wall at 2,0 has no opening"),
    ("topdown", ["@.@>"], "cell 2,0: this is a second start, after that at cell 0,0"),
    ("topdown", ["...>"], "there is no start; put one player in it"),
    ("topdown", ["@..."], "nothing wins this level")])
def test_a_failed_build_says_where_to_look_and_what_to_change(game, rows, problem):
    message = refusal(f"lvlpack check {typed(*rows)} --legend {game}.json --solve --replays replays")
    assert message.startswith("lvlpack: error: level.txt: ") and problem in message


@pytest.mark.parametrize("game, rows", [("platformer", ["@....!", "##.###", *["##.###"] * 5, "######"]),
                                        ("topdown", [".R.@rR>"])])
def test_a_trap_is_a_warning_and_fails_strict(game, rows):
    command = f"lvlpack check {typed(*rows)} --legend {game}.json --solve"
    done = run(command)
    assert re.search(r"winnable\n    cell \d+,\d+: a trap", done.stdout) and "warning" in done.stderr
    assert "no enemies" in done.stdout
    assert "a trap" in refusal(command, "--strict")


def test_a_margin_fails_a_jump_that_needs_a_perfect_press_and_goes_with_its_replays():
    level = typed("@........!", "##.......#") + " --legend platformer.json"
    assert verdicts(level) == ["winnable"]
    assert "the jump clears 6, so the flag at 9,0 can't be reached (with a margin of 10%)" in refusal(
        f"lvlpack check {level} --solve --margin 10")
    run("lvlpack check meadow.txt --legend platformer.json --solve --margin 10 --replays .")
    assert "margin 10" in Path("meadow.replay").read_text()
    assert play("meadow.txt --legend platformer.json --replay meadow.replay")["result"] == "won"


def test_a_tall_hero_is_told_which_opening_is_too_small():
    legend = changed("platformer", lambda one: one["movement"].update(body=[0.75, 1.8]))
    assert "the opening at 2,2 is too small for a body of 0.75 by 1.8" in refusal(
        "lvlpack check --solve --legend", legend, typed("#####", "..#..", "@...!", "#####"))


def test_a_route_over_a_wall_above_the_map_is_a_warning():
    command = "lvlpack check --solve --strict --legend platformer.json"
    assert "cell 2,0: the route goes over this cell" in run(command, typed("..D...", "@.D.k!", "######")).stderr
    assert not run(command, typed("......", "@.D.k!", "######")).stderr


def test_a_spreadsheet_may_hold_the_symbols():
    typed("My level", ";;;", '"@";;o;!', "#;#;.;#", name="sheet.csv")
    assert cells_of("sheet.csv", "platformer.json") == "....\n@.o!\n##.#\n"


@pytest.mark.parametrize("rows, problem", [
    ([",,o,,needs a jump", "@,,,!,", "#,#,#,#,"], "sheet.csv:1:6: 'needs a jump' is more than one symbol"),
    (["@,,,!", "#,##,#,#", "#,#,#,#"], "sheet.csv:2:3: '##' is more than one symbol")])
def test_a_row_of_a_spreadsheet_with_words_in_it_is_not_taken_for_a_title(rows, problem):
    assert problem in refusal("lvlpack check --legend platformer.json", typed(*rows, name="sheet.csv"))


def test_quotes_and_the_separator_may_be_symbols_in_a_spreadsheet():
    legend = changed("topdown", lambda one: one["kinds"].extend({"symbol": s, "role": "hazard"} for s in "\"',"))
    typed('@,"""",\',",","",>', '"#",#,#,#,#,#', name="sheet.csv")
    assert cells_of("sheet.csv", legend) == "@\"',.>\n######\n"


@pytest.mark.parametrize("rows, edge, cells", [
    (["@,!,", "#,#,"], "column", "@!.\n##.\n"), (["@,!", "#,#", ","], "row", "@!\n##\n..\n")])
def test_an_empty_last_row_or_column_of_a_spreadsheet_draws_a_warning(rows, edge, cells):
    done = run("lvlpack convert --legend platformer.json --format txt -o -", typed(*rows, name="sheet.csv"))
    assert done.stdout == cells and f"taking the empty last {edge} for open space" in done.stderr


def test_kinds_with_one_role_and_no_names_stay_apart_in_a_map():
    legend = changed("topdown", lambda one: one["kinds"].extend({"symbol": s, "role": "solid"} for s in "Qq"))
    run(f"worldgen autotile {typed('@Qq#>')} --legend {legend} -o map.tmx")
    assert cells_of("map.tmx", legend) == "@Qq#>\n"


def test_past_the_budget_the_verdict_is_unknown():
    for level in ("meadow.txt --legend platformer.json", "crypt.txt --legend topdown.json"):
        assert findings(level + " --budget 20")[0]["verdict"] == "unknown"
        assert "larger --budget" in refusal(f"lvlpack check {level} --solve --strict --budget 20")


def test_pictures_show_reach_route_and_problems_and_outlast_a_failed_check():
    typed("." * 20, "." * 20, "@..................!", "######.........#####", name="far.txt")
    run("lvlpack check far.txt meadow.txt --legend platformer.json --solve --pictures proofs --replays proofs",
        status=1)
    assert sorted(path.name for path in Path("proofs").iterdir()) == ["far.png", "meadow.png"]
    far, meadow = load("proofs/far.png", "RGB"), load("proofs/meadow.png", "RGB")
    left, _, right, _ = box_of(far, RED)
    assert (left + right) // 2 // 32 == 6 and box_of(far, LIT)[2] <= 16 * 32 and not box_of(far, WHITE)
    assert box_of(meadow, WHITE)[2] > 68 * 16 and not box_of(meadow, RED)


@pytest.mark.parametrize("change, message", [
    (lambda legend: legend["movement"].update(speed=300), "movement.speed: expected 0.1 to 60 cells a second"),
    (lambda legend: legend["movement"].update(gravity=0), "movement.gravity: expected 1 to"),
    (lambda legend: legend["movement"].update(jump=-1), "movement.jump: expected 0 to"),
    (lambda legend: legend["movement"].update(jump=-400), "if that is a velocity, the height is its square"),
    (lambda legend: legend["movement"].update(body=[1]), "movement.body: expected a width and a height"),
    (lambda legend: legend["kinds"][1].update(role="soild"), 'did you mean "solid"'),
    (lambda legend: legend["kinds"][-1].update(lock="red"), "kinds[10]: no kind of key opens the gate"),
    (lambda legend: legend["kinds"][1].update(lock="red"), "only a key or a door has a lock"),
    (lambda legend: legend.pop("movement"), "doesn't say how the hero moves")])
def test_a_faulty_legend_is_refused_with_its_place(change, message):
    assert message in refusal("lvlpack check meadow.txt --solve --legend", changed("platformer", change))


def test_an_unknown_key_suggests_the_nearest():
    legend = changed("platformer", lambda legend: legend["movement"].update(air_jump=1))
    assert "air_jumps" in run("lvlpack check meadow.txt --legend", legend).stderr


@pytest.mark.parametrize("level, game, textures", [
    ("crypt", "topdown", ""), ("meadow", "platformer", ""),
    ("crypt", "topdown", "floor=a.png wall=b.png"), ("crypt", "topdown", "wall=b.png paving=a.png"),
    ("crypt", "topdown", "floor=a.png wall=b.png --overlay"), ("meadow", "platformer", "none earth=b.png"),
    ("meadow", "platformer", "sky=a.png earth=b.png --overlay --solid earth")])
def test_a_finished_map_is_the_same_level_in_every_format(level, game, textures):
    run("tilegen texture sand --size 16 -o a.png")
    run("tilegen texture stone --size 16 -o b.png")
    if textures:
        run(f"tilegen {textures} -o set.png -o set.tsx")
    run(f"lvlpack check {level}.txt --legend {game}.json --solve --replays .")
    run(f"worldgen autotile {level}.txt --legend {game}.json {'--tileset set.tsx' * bool(textures)}",
        *(f"-o{level}.{extension}" for extension in ("tmx", "tmj", "ldtk", "lvp", "csv")))
    run(f"tiled --export-map json {level}.tmx saved.tmj")
    for path in [f"{level}.{extension}" for extension in ("tmx", "tmj", "ldtk", "lvp", "csv")] + ["saved.tmj"]:
        assert cells_of(path, f"{game}.json") == Path(f"{level}.txt").read_text(), path
        assert play(f"{path} --legend {game}.json --replay {level}.replay")["result"] == "won", path
        run(f"lvlpack check {path} --legend {game}.json --strict")
    assert verdicts(f"{level}.lvp") == ["winnable"]
    assert play(f"{level}.lvp --replay {level}.replay")["result"] == "won"
    classes = [one["type"] for one in json.loads(Path("saved.tmj").read_text())["layers"][-1]["objects"]]
    assert classes.count("player") == 1 and len(set(classes)) >= 5


def test_a_kind_shows_its_tile_and_a_missing_tile_or_terrain_is_named():
    make_tiles(0, 1, 2, 3)
    Path("set.tsx").write_text(tileset(image("tiles.png"), element("tile", id=3, type="Treasure"), tilewidth=16,
                                       tileheight=16))

    def by_tile(legend, wall=1):
        without_terrains(legend)
        legend["kinds"][0]["tile"], legend["kinds"][1]["tile"] = 0, wall

    command = f"worldgen autotile {typed('#.$@')} --tileset set.tsx -o map.tmx --legend"
    run(command, changed("topdown", by_tile))
    run("lvlplay render map.tmx -o map.png")
    assert [tuple(pixel) for pixel in load("map.png", "RGB")[0, ::16]] == [shade(1), shade(0), shade(3), shade(0)]
    assert cells_of("map.tmx", "changed.json") == "#.$@\n"
    assert "as tile 9, and this tileset has 4" in refusal(command, changed("topdown", lambda one: by_tile(one, 9)))
    assert "the terrain 'wall', and this tileset has no terrain set" in refusal(command, "topdown.json")


@pytest.mark.parametrize("tiles", [1, 2])
def test_a_class_does_not_pass_to_the_tileset_that_has_its_tiles_number(tiles):
    save("first.png", np.zeros((8, 8 * tiles, 3)))
    save("sheet.png", np.zeros((8, 8, 3)))
    row = {"width": 2, "height": 1}
    walls = [element("tile", id=tile, type="wall") for tile in (0, 1)]
    Path("map.tmx").write_text(tmx(tileset(image("first.png"), *walls), tileset(firstgid=2), layer([1, 2], **row),
                                   **row))
    assert cells_of("map.tmx", "topdown.json") == "#.\n"


@pytest.mark.parametrize("yes", ["true", "1"])
def test_a_map_is_read_by_classes_layers_and_objects_in_any_spelling(yes):
    save("sheet.png", np.zeros((8, 32, 3)))
    row = {"width": 8, "height": 1}
    tag = element("property", name="SPIKES", type="bool", value=yes)
    Path("map.tmx").write_text(tmx(
        tileset(image("sheet.png"), element("tile", element("properties", tag), id=1),
                element("tile", id=2, type="red_key")),
        layer([1, 1, 1, 1, 1, 1, 1, 1], name="decoration", **row),
        layer([0, 0, 2, 0, 0, 0, 0, 0], name="more", **row),
        layer([4, 0, 0, 0, 0, 0, 4, 0], name="Wall", visible=0, **row),
        objects({"type": "Player", "x": 12, "y": 8}, {"gid": 3, "x": 25, "y": 9, "width": 8, "height": 8},
                {"name": "exit", "x": 33, "y": 1, "width": 15, "height": 7}, {"type": "torch", "x": 60, "y": 4},
                {"type": "red-door", "x": 48, "y": 0, "width": 8, "height": 8}), **row))
    assert "#@^r>>" in cells_of("map.tmx", "topdown.json")
    assert "hazard at 2,0" in refusal("lvlpack check map.tmx --legend topdown.json --solve")
    Path("bare.tmx").write_text(Path("map.tmx").read_text().replace('"Wall"', '"stone"'))
    assert "nothing in it is solid" in run("lvlpack check bare.tmx --legend topdown.json").stderr


@pytest.mark.parametrize("more, doubt", [
    ({"type": "Red Dor", "x": 20, "y": 4}, "the object 'Red Dor' is taken for decoration; did you mean 'red door'?"),
    ({"type": "treasure", "x": 90, "y": 4}, "the treasure at pixel 90,4 is outside the map"),
    ({"type": "treasure", "x": 20, "y": 4}, "cell 2,0: a cell holds one thing, so the red key is left out")])
def test_a_map_that_may_not_be_what_was_meant_is_a_warning_and_fails_strict(more, doubt):
    save("sheet.png", np.zeros((8, 8, 3)))
    row = {"width": 4, "height": 1}
    things = [{"type": kind, "x": x, "y": 4} for kind, x in (("player", 12), ("red key", 20), ("exit", 28), ("dog", 4))]
    for name, placed in (("sound.tmx", things), ("doubtful.tmx", [*things, more])):
        Path(name).write_text(tmx(tileset(image("sheet.png")), layer([1, 0, 0, 0], name="wall", **row),
                                  objects(*placed), **row))
    assert verdicts("sound.tmx --legend topdown.json") == ["winnable"]
    assert doubt in run("lvlpack check doubtful.tmx --legend topdown.json").stderr
    assert doubt in refusal("lvlpack check doubtful.tmx --legend topdown.json --strict")


def test_a_value_of_a_real_int_grid_that_has_no_kind_is_named(corpus):
    def for_the_sample(legend):
        legend["kinds"] = [{"name": name, "role": role} for name, role in (
            ("dirt", "solid"), ("ladder", "ladder"), ("player", "start"), ("item", "collect"))]

    run(f"lvlpack convert {corpus}/ldtk/Typical_2D_platformer_example.ldtk --level 1 -o room.ldtk")
    assert "the IntGrid value 'stone' is taken for decoration" in refusal(
        "lvlpack check room.ldtk --strict --legend", changed("platformer", for_the_sample))


def test_a_legend_may_have_more_than_16_kinds_and_a_pack_keeps_it_whole():
    more = [{"symbol": letter, "role": "solid"} for letter in "ABCEFGIJKLMN"]
    legend = changed("platformer", lambda one: one["kinds"].extend(more))
    run(f"lvlpack pack {typed('@...!', 'ABMN#')} --legend {legend} -o game.lvp")
    kept = json.loads(run("lvlpack info game.lvp --json").stdout)["legend"]
    assert kept["movement"] == json.loads(Path(legend).read_text())["movement"] and len(kept["kinds"]) == 23
    assert verdicts("game.lvp") == ["winnable"]
    assert "and no roles" in refusal("lvlpack pack crypt.txt --legend topdown.json --pack-version 1 -o old.lvp")


def test_the_player_loses_on_a_hazard_goes_on_to_the_next_level_and_hides_what_is_taken():
    typed("^@$>", name="a.txt")
    typed("@>", name="b.txt")
    run("lvlpack pack a.txt b.txt --legend topdown.json -o game.lvp")
    assert play(f"game.lvp --replay {write_replay('topdown', '1 left')}")["result"] == "lost"
    report = play(f"game.lvp --replay {write_replay('topdown', '200 right')}")
    assert (report["result"], report["level"], report["score"]) == ("won", 2, 1)
    make_hero("stand")
    gold = (0xff, 0xd2, 0x3f)
    for moves, is_shown in ((["1 wait"], True), (["1 right", "9 wait", "1 left", "9 wait"], False)):
        play(f"game.lvp --sprites hero.rle --replay {write_replay('topdown', *moves)} --screenshot shot.png")
        picture = load("shot.png", "RGB")[100:]
        assert bool(box_of(picture, gold)) == is_shown and box_of(picture, shade(1))
    assert "this is no platformer game" in refusal("lvlplay game.lvp --mode platformer --headless")


def test_the_bundled_games_are_those_of_the_samples_at_any_seed():
    run("worldgen dungeon --legend topdown.json --size 40x26 --border 2 --floors 5 --locks 3 --scatter treasure=8 "
        "--scatter spikes=10 --seed 7 -o seven.lvp")
    run("lvlpack check seven.lvp --solve --replays .")
    replay = Path("floor2.replay")
    replay.write_text(replay.read_text().replace("mode topdown", "mode topdown\nseed 7"))
    assert play("--replay floor2.replay")["score"] == 8
    run("lvlpack check meadow.txt --legend platformer.json --solve --replays .")
    assert play("--replay meadow.replay")["result"] == "won"


@pytest.mark.parametrize("style", ["scatter", "caves", "rooms"])
def test_a_dungeon_in_the_users_kinds_is_the_same_dungeon(style):
    command = f"worldgen dungeon --style {style} --floors 2 --seed 5"
    run(f"{command} -o plain-%d.txt")
    run(f"{command} --legend topdown.json -o own-%d.txt -o own.lvp")
    assert Path("plain-1.txt").read_text().translate(str.maketrans('"T<', ".#@")) == Path("own-1.txt").read_text()
    assert verdicts("own.lvp") == ["winnable"] * 2


@pytest.mark.parametrize("style, size, locks", [("rooms", "32x32", 3), ("caves", "64x40", 7), ("scatter", "40x64", 1),
                                                ("rooms", "11x7", 5), ("rooms", "4x40", 2)])
def test_each_lock_must_be_opened_and_none_is_a_trap(style, size, locks):
    run(f"worldgen dungeon --style {style} --size {size} --locks {locks} --border 0 --floors 12 --scatter treasure=4 "
        "--legend topdown.json -o made.lvp -o floor-%d.txt")
    assert verdicts("made.lvp") == ["winnable"] * 12
    Path("shut").mkdir()
    for floor in Path().glob("floor-*.txt"):
        text = floor.read_text()
        doors = [found.start() for found in re.finditer("[RGB]", text)]
        assert (len(doors), len(re.findall("[rgb]", text)), text.count("$")) == (locks, locks, 4)
        for door in doors:
            Path(f"shut/{floor.stem}-{door}.txt").write_text(text[:door].replace("$", ".") + "#" +
                                                             text[door + 1:].replace("$", "."))
    assert {level["verdict"] for level in findings("shut --legend topdown.json", status=1)} == {"broken"}


def test_what_is_scattered_thickens_away_from_the_start_and_cuts_nothing_off():
    run("worldgen dungeon --size 90x90 --style caves --floors 1 --legend topdown.json --scatter spikes=250 "
        "--scatter treasure=300 --scatter goblin=20 -o made.lvp -o made.txt -o made.tmj")
    assert verdicts("made.lvp") == ["winnable"]
    rows = Path("made.txt").read_text().splitlines()
    (start,) = [(row.index("@"), y) for y, row in enumerate(rows) if "@" in row]
    walk = [start]
    seen = {start}
    for x, y in walk:
        steps = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        walk += [(x, y) for x, y in steps if rows[y][x] != "#" and (x, y) not in seen and not seen.add((x, y))]
    cells = "".join(rows[y][x] for x, y in walk)
    assert set(cells[:12]) == {"@", "."}
    assert 3 * cells[:len(cells) // 2].count("$") < 2 * cells[len(cells) // 2:].count("$")
    assert Path("made.tmj").read_text().count('"goblin"') == 20


def test_a_scattered_name_that_is_nearly_a_kind_is_a_warning():
    assert "did you mean 'treasure'" in run("worldgen dungeon --locks 1 --scatter treasures=2 -o made.lvp").stderr


@pytest.mark.parametrize("arguments, message, status", [
    ("dungeon --locks 9 --size 8x8", "has room for 3 locks", 1),
    ("dungeon --legend topdown.json --scatter treasure=9000", "has room for only", 1),
    ("dungeon --legend topdown.json --scatter player=2", "a start is not scattered", 2),
    ("dungeon --legend platformer.json", "use 'worldgen platformer'", 1),
    ("dungeon --legend vglc", "this legend has none", 1),
    ("platformer", "--legend", 2),
    ("platformer --legend topdown.json", "made to fit a jump", 1),
    ("platformer --legend platformer.json --size 5x3", "the smallest is 12x4", 1),
    ("platformer --legend platformer.json --size 60000x20", "past the limit", 1)])
def test_a_generator_refuses_what_it_cannot_make(arguments, message, status):
    assert message in refusal(f"worldgen {arguments} -o made.lvp", status=status)


@pytest.mark.parametrize("numbers", [{}, {"jump": 2.3, "speed": 6, "gravity": 40}, {"body": [1.4, 1.8]},
                                     {"jump": 2.5, "air_jumps": 1}, {"jump": 0.4}])
def test_generated_platformers_fit_the_jump_with_a_margin_and_have_no_trap(numbers):
    legend = changed("platformer", lambda one: one["movement"].update(numbers))
    size = "40x18" if "air_jumps" in numbers else "90x18"
    run(f"worldgen platformer --legend {legend} --count 2 --size {size} --difficulty 5 -o made.lvp -o level-%d.txt")
    assert verdicts("made.lvp --margin 10") == verdicts("made.lvp") == ["winnable"] * 2
    assert "o" in Path("level-1.txt").read_text()
    run(f"worldgen platformer --legend {legend} --size {size} --difficulty 5 -j 1 -o alone.txt")
    assert Path("alone.txt").read_text() == Path("level-1.txt").read_text()


def test_a_harder_platformer_has_less_ground():
    def pits(difficulty):
        run(f"worldgen platformer --legend platformer.json --count 3 --difficulty {difficulty} -o level-%d.txt")
        return sum(path.read_text().split()[-1].count(".") for path in Path().glob("level-*.txt"))

    assert pits(1) * 2 < pits(5)


def test_a_scenes_objects_have_the_roles_and_locks_of_their_kinds():
    run("worldgen autotile --legend topdown.json -o one.tscn", typed("@rR>"))
    nodes = Path("one.tscn").read_text().split("[node ")
    rules = [dict(re.findall(r"metadata/(role|lock|spent) = (.*)", node)) for node in nodes if "groups=" in node]
    assert rules == [{"role": '"start"'}, {"role": '"key"', "lock": '"red"', "spent": "true"},
                     {"role": '"door"', "lock": '"red"'}, {"role": '"goal"'}]


def test_the_examples_of_the_legend_page_run():
    page = (ROOT / "man/gridkiln-legend.5").read_text()
    Path("game.json").write_text(re.search(r'(?s)\{"movement".*?\]\}\n\.Ed', page)[0].removesuffix(".Ed"))
    done = shell("\n".join(line + " --headless" * line.startswith("lvlplay")
                           for line in manual_examples("gridkiln-legend.5")))
    assert "one: winnable" in done.stdout and Path("one.tscn").exists()


def test_real_platform_levels_are_winnable_and_their_replays_win(corpus):
    write_corpus_legend("real.json")
    found = findings(f"{corpus}/platformer/levels --legend real.json --replays .")
    assert [level["verdict"] for level in found] == ["winnable"] * 15
    for level in (corpus / "platformer/levels").glob("*.txt"):
        assert play(f"{level} --legend real.json --replay {level.stem}.replay")["result"] == "won"
