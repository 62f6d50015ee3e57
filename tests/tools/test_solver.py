"""The runner's solver and generator. The player judges each replay."""

import hashlib
import json
from itertools import combinations
from pathlib import Path

import pytest
from programs import peak_megabytes, run

SYMBOLS = ".bB?#-GEMH"
SKILLS = {
    "nothing to do": "M",
    "a fall at the start": "M. G. .G",
    "a rope and a drop": "M--- B..G B... BBBB",
    "a false brick": "M... b?bB BGBB",
    "five bricks deep": "M...... bbbbbbb bbbbbbb bbbbbbb bbbbbbb bbbbbbb BBBGBBB",
    "a vault opened from a ladder": "M.... #bBBB #b.GB #BBBB .BBBB GBBBB",
    "the pit comes last": "G.M....G .BBBBBBB GBBBBBBB",
    "a way out dug before the way in": "#M..... #bBBB.B #bBBB.B #b...GB #BBBBBB .BBBBBB GBBBBBB",
    "the last gold brings the way out": "....H G.M.H BBB.H BBBGH",
}


def write_level(picture, mirrored=False):
    rows = [row[::-1] if mirrored else row for row in picture.split()]
    Path("level.txt").write_text("\n".join(rows).translate(str.maketrans(SYMBOLS, "0123456789")) + "\n")
    run("lvlpack pack level.txt --legend runner -o level.lvp")


def verdicts(arguments, *more):
    report = json.loads(run(f"lvlpack check --solve --json {arguments}", *more).stdout)
    return [level["verdict"] for level in report["levels"]]


def generate(difficulty, count, flags=""):
    run(f"worldgen runner --difficulty {difficulty} --count {count} {flags} -o made.lvp -o made%d.txt")
    return [Path(f"made{number + 1}.txt").read_text() for number in range(count)]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("skill", SKILLS)
def test_the_solvers_replay_wins_in_the_player(skill, mirrored):
    write_level(SKILLS[skill], mirrored)
    assert verdicts("level.lvp --replays .") == ["winnable"]
    assert json.loads(run("lvlplay level.lvp --headless --replay level.replay").stdout)["result"] == "won"


def test_a_shaft_too_narrow_to_dig_is_unknown():
    write_level("BM.B BbbB BbbB BbbB BBGB")
    assert verdicts("level.lvp") == ["unknown"]


@pytest.mark.parametrize("length, verdict", [(20, "winnable"), (40, "unknown")])
def test_the_hero_must_be_back_before_the_hole_closes(length, verdict):
    wall = "B" * length
    write_level(f"M.{wall} #b{wall} #b{'.' * (length - 1)}G #B{wall} .B{wall} GB{wall}")
    assert verdicts("level.lvp") == [verdict]


def test_the_search_stops_at_its_budget():
    write_level(SKILLS["five bricks deep"])
    assert verdicts("level.lvp --budget 20") == ["unknown"]


@pytest.mark.unsanitized
def test_a_million_cells_of_ladder_and_gold_take_little_memory():
    write_level(" ".join(["M" + "#" * 999] + ["#G" * 500, "#b" * 500] * 500))
    assert peak_megabytes("lvlpack check level.lvp --solve --budget 1000000") < 250


def test_real_levels_are_won(corpus):
    files = [corpus / f"runner/levels/Level {n}.txt" for n in range(10, 101, 10)]
    assert verdicts("--legend vglc", *files) == ["winnable"] * 10


def test_generated_levels_are_winnable_and_harder_at_each_difficulty():
    measures = []
    for difficulty in range(1, 6):
        levels = generate(difficulty, 12)
        assert verdicts(f"made.lvp --strict --replays {difficulty}") == ["winnable"] * 12
        assert all(level.count("7") == difficulty and "9" in level.split()[0] for level in levels)
        digs = [path.read_text().count("dig-") for path in Path(str(difficulty)).iterdir()]
        assert min(digs) > 0
        measures.append(sum(digs))
    assert measures == sorted(set(measures))


def test_no_two_of_a_hundred_generated_levels_are_alike():
    assert min(sum(map(str.__ne__, a, b)) for a, b in combinations(generate(2, 100), 2)) > 50


def test_a_generated_level_is_the_same_whatever_the_count_and_threads():
    assert generate(3, 2, "-j 1") == generate(3, 6, "-j 4")[:2] != generate(3, 2, "--seed 2")


@pytest.mark.parametrize("count, flags, digest", [(4, "", "14df6c5f52747f69"),
                                                  (40, "--seed frozen", "ab67815af6dfbc12")])
def test_generated_levels_are_frozen(count, flags, digest):
    text = "".join(level for difficulty in range(1, 6) for level in generate(difficulty, count, flags))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest
