"""Runner proofs with the guards on. The player judges each replay."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from programs import ROOT, peak_megabytes, refusal, run

FROZEN = ROOT / "tests/frozen"
PAST_A_GUARD = "M........E.G BBBBbBBBBBBB"
NO_WAY_PAST = "M........E.G BBBBBBBBBBBB"


def write(picture, name="level"):
    Path(f"{name}.txt").write_text("\n".join(picture.split()) + "\n")
    return f"{name}.txt --legend vglc"


def verdicts(arguments, *more, status=0):
    report = json.loads(run(f"lvlpack check --solve --guards --json {arguments}", *more, status=status).stdout)
    return [level["verdict"] for level in report["levels"]]


def result(levels, replay):
    return json.loads(run(f"lvlplay {levels} --headless --replay", replay).stdout)["result"]


def texts(folder):
    return {path.name: path.read_text() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("picture", [PAST_A_GUARD, "M", "M.E BBB", "M.G BBB", "M.. ... G.E", "M....GE"])
def test_a_replay_wins_in_the_player_with_the_guards_on(picture):
    level = write(picture)
    assert verdicts(f"{level} --replays .") == ["winnable"]
    assert "guards off" not in Path("level.replay").read_text() and result(level, "level.replay") == "won"


def test_a_level_that_only_the_guards_stop_is_unknown_and_says_so():
    level = write(NO_WAY_PAST)
    assert "level: winnable" in run(f"lvlpack check {level} --solve --strict").stdout
    done = run(f"lvlpack check {level} --solve --guards --strict", status=1)
    assert done.stdout == "level: unknown\n1 unknown\n" and "it can be won with guards off" in done.stderr


def test_only_the_flag_brings_the_closer_proof():
    level = write("BMB BbB BGB")
    assert "level: unknown" in run(f"lvlpack check {level} --solve").stdout
    assert verdicts(level, status=1) == ["broken"]


def test_the_search_stops_at_its_budget():
    assert verdicts(f"{write(PAST_A_GUARD)} --budget 20") == ["unknown"]


def test_the_flag_needs_solve_and_the_runner():
    assert "--guards needs --solve" in refusal(f"lvlpack check {write(PAST_A_GUARD)} --guards", status=2)
    run("worldgen dungeon --floors 1 -o floors.lvp")
    assert "is for runner levels" in refusal("lvlpack check floors.lvp --solve --guards", status=2)


def test_a_level_past_the_limit_is_named():
    level = write(" ".join(["M.GE" + "." * 253] + ["B" * 257] * 255))
    assert "it has 65792 cells, and the search with guards takes up to 65536" in run(
        f"lvlpack check {level} --solve --guards").stderr


@pytest.mark.unsanitized
@pytest.mark.parametrize("rows", [["M" + "." * 254 + "E"] + ["#bbb" * 64, "#.G." * 64] * 127 + ["B" * 256],
                                  ["#G#."] + ["#.#."] * 16382 + ["M##E"]], ids=["full of gold", "of long falls"])
def test_the_largest_level_takes_little_memory(rows):
    assert peak_megabytes(f"lvlpack check {write(' '.join(rows))} --solve --guards --budget 300000") < 250


def test_a_replay_with_guards_off_does_not_wait_for_holes_that_are_not_in_its_way():
    level = write("M.. bbb ... bbb ... bbb ..G")
    run(f"lvlpack check {level} --solve --replays .")
    assert "wait" not in Path("level.replay").read_text() and result(level, "level.replay") == "won"


def test_the_bundled_levels_are_won_in_the_bundled_game():
    levels = ROOT / "samples/levels"
    assert verdicts("--replays replays --legend", levels / "legend.json", levels) == ["winnable"] * 10
    assert [result("", path) for path in Path("replays").iterdir()] == ["won"] * 10


def test_real_levels_are_won_alike_on_any_number_of_threads(corpus):
    files = [corpus / f"runner/levels/Level {n}.txt" for n in (1, 2, 4, 5)]
    for threads in (1, 3):
        assert verdicts(f"--legend vglc -j {threads} --replays {threads}", *files) == ["winnable"] * 4
    assert texts("1") == texts("3")


def test_real_levels_with_gold_that_no_one_can_get_are_broken(corpus):
    files = [corpus / f"runner/levels/Level {n}.txt" for n in (7, 75, 86, 98)]
    assert verdicts("--legend vglc", *files, status=1) == ["broken"] * 4


def test_generated_levels_are_proved_and_frozen():
    def levels(difficulty, flags=""):
        run(f"worldgen runner {flags} --difficulty {difficulty} --count 2 --seed 3 -o made.lvp -o made%d.txt")
        return [Path(f"made{number}.txt").read_text() for number in (1, 2)]

    made = []
    for difficulty in range(1, 6):
        made += levels(difficulty, "--guards")
        assert verdicts("made.lvp --strict") == ["winnable"] * 2
    assert "guards" in run("lvlpack info made.lvp").stdout
    assert [level in made for level in levels(5)] == [False, True]
    assert hashlib.sha256("".join(made).encode()).hexdigest()[:16] == "859134594f4d136c"


def test_the_search_that_picks_the_generators_levels_is_frozen():
    assert verdicts("--replays .", FROZEN / "guards-1.lvp") == ["winnable"]
    assert Path("level1.replay").read_text() == (FROZEN / "guards-1.replay").read_text()


def test_a_stored_replay_still_wins_past_five_guards():
    assert result(FROZEN / "guards-1.lvp", FROZEN / "guards-1.replay") == "won"


def test_the_picture_shows_the_route_the_digging_and_the_problems():
    def cell_of(name, x, y):
        return np.asarray(Image.open(f"pictures/{name}.png").convert("RGB"))[y * 32:y * 32 + 32, x * 32:x * 32 + 32]

    def has(cell, color):
        return (np.abs(cell.astype(int) - color).max(axis=2) < 40).any()

    cyan, pink, red = (0x4f, 0xe3, 0xe3), (0xff, 0x5a, 0xd2), (0xff, 0x5a, 0x5a)
    write("M.BG BBBB", "sealed")
    run(f"lvlpack check sealed.txt {write('M' + '.' * 19 + ' ' + 'B' * 9 + 'b' + 'B' * 10 + ' ' + '.' * 19 + 'G')} "
        "--solve --pictures pictures", status=1)
    assert has(cell_of("level", 1, 0), cyan) and has(cell_of("level", 18, 2), pink)
    assert not has(cell_of("level", 15, 0), cyan) and not has(cell_of("level", 15, 0), pink)
    assert cell_of("level", 9, 1).min(axis=2).max() > 190
    assert has(cell_of("sealed", 2, 0), red) and not has(cell_of("sealed", 0, 0), red)
