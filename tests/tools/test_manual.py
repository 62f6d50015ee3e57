"""The examples in the man pages run. Those of each tool, the legend and the engines are run by their own tests."""

import json
import re
import shutil
from pathlib import Path

import pytest
from pictures import load, noise, save
from programs import ROOT, manual_examples, run, shell

ART = ROOT / "samples/art"


def listing(page, start):
    """The one displayed block of a page that starts so."""
    blocks = re.findall(r"(?s)\.Bd [^\n]*\n(.*?)\.Ed", (ROOT / "man" / page).read_text())
    (found,) = [block for block in blocks if block.startswith(start)]
    return found.replace("\\e", "\\")


def run_examples(page):
    done = shell("\n".join(line + " --headless" * ("--replay " in line) for line in manual_examples(page)))
    assert done.stderr == ""
    return done.stdout


def test_the_first_example_draws_an_island():
    run_examples("gridkiln.7")
    assert load("island.png").shape[:2] == (120 * 8, 160 * 8)


def test_the_makefile_bakes_an_atlas_and_a_scene():
    shutil.copy(ART / "hero.aseprite", ".")
    Path("Makefile").write_text(listing("gridkiln.7", "all:"))
    run("make -I", ROOT / "packaging")
    assert Path("baked/hero.atlas.png").exists() and Path("baked/island.tscn").exists()


def test_the_rule_with_a_stamp_converts_a_folder_once():
    Path("art").mkdir()
    save("art/cat.tif", noise(4, 4, 3))
    Path("Makefile").write_text(listing("alphamerge.1", "art.stamp:"))
    run("make")
    assert Path("out/cat.png").exists()
    run("make --question")


def test_the_recipe_makes_its_four_villages():
    shutil.copy(ART / "props.png", ".")
    Path("world.json").write_text(listing("gridkiln-recipe.5", "{"))
    run_examples("gridkiln-recipe.5")
    assert len(re.findall(r'<object [^>]*(?:type|class)="village"', Path("world.tmx").read_text())) == 4


def test_the_legend_for_the_runner_gives_bricks_another_symbol():
    Path("mine.json").write_text(listing("gridkiln-legend.5", '{"game"'))
    Path("one.txt").write_text("..\n==\n")
    assert run("lvlpack convert one.txt --legend mine.json --format csv -o -").stdout == "0,0\n1,1\n"


def test_the_replay_digs_down_to_the_gold():
    Path("dig.replay").write_text(listing("gridkiln-replay.5", "gridkiln replay"))
    assert json.loads(run_examples("gridkiln-replay.5"))["result"] == "won"


@pytest.mark.parametrize("kind, printed", [("lvp", "hero\n"), ("rle", "")])
def test_the_c_program_opens_its_file(kind, printed):
    shutil.copy(ROOT / f"lib/runtime/gridkiln_{kind}.h", ".")
    shutil.copy(ART / "runner.png", ".")
    Path("game.c").write_text(listing(f"gridkiln-{kind}.5", "#include"))
    assert run_examples(f"gridkiln-{kind}.5") == printed
    assert Path("game").exists()
