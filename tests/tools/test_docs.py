"""The docs say what the programs do."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from guides import blocks_in, follow_guide, run_batch_file
from programs import ROOT, manual_examples, run, shell

TOOLS = ["alphamerge", "tilegen", "worldgen", "rleencode", "lvlpack", "lvlplay"]


def flags_in_manual(page):
    return {"-" + name for name in re.findall(r"\bFl (-?[a-z][a-z-]*)", (ROOT / "man" / page).read_text())}


@pytest.mark.parametrize("tool", TOOLS)
def test_help_and_the_man_page_list_the_same_flags(tool):
    helped = set(re.findall(r"^ +(--?[a-z][a-z-]*)", run(tool, "--help").stdout, re.MULTILINE))
    shared = flags_in_manual("gridkiln.7")
    assert {"-o", "--depfile"} <= helped
    assert helped - shared == flags_in_manual(f"{tool}.1") - shared


def test_the_readme_makes_a_world_and_walks_in_it():
    done = follow_guide("README.md")
    assert done.stderr == "" and json.loads(done.stdout)["result"] == "playing"


def test_the_guide_for_artists_runs():
    Path("art").mkdir()
    for part, name in ("color", "cat.tif"), ("mask", "cat_mask.png"):
        run("convert", ROOT / f"samples/art/creatures-{part}.png[64x64+0+64]", "+repage", f"art/{name}")
    shutil.copy(ROOT / "samples/art/hero.aseprite", ".")
    shell("mkdir scans; cp art/cat.tif scans; printf '1b1b2f\\nf08a3c\\nfff4e0\\n' >game.hex")
    done = follow_guide("docs/artists.md")
    assert done.stderr.count("\n") == 1 and "left out: its partial transparency" in done.stderr
    assert "walk_ne" in json.loads(Path("game/atlas.json").read_text())["animations"]
    run_batch_file("docs/artists.md")
    assert all(Path(name).exists() for name in ("half/cat.png", "retro/cat.png", "web/cat.webp", "ready/cat.png"))
    assert "'" not in "".join(blocks_in("docs/artists.md")), "cmd.exe knows only double quotes"


def test_the_guide_for_godot_runs_and_a_floor_that_cannot_be_won_never_becomes_a_scene():
    done = follow_guide("docs/godot.md")
    assert done.stderr == "" and "world: ok" in done.stdout and "floor: winnable" in done.stdout
    assert "lvlpack convert 'world.tmx'" in done.stdout
    run("tiled --export-map json island/world.tmx world.json")
    make = f"make -I '{ROOT}/packaging' -C dungeon"
    run(make, "--question")

    floor, scene = Path("dungeon/baked/floor.tmx"), Path("dungeon/baked/world.tscn")
    floor.write_text(re.sub(r'<object [^>]*"red key".*?</object>', "", floor.read_text(), flags=re.DOTALL))
    scene.unlink()
    assert "red door" in run(make, status=2).stderr and not scene.exists()

    os.chdir("dungeon")
    shutil.rmtree("baked")
    run_batch_file("docs/godot.md")
    assert all(Path(path).exists() for path in re.findall(r'"res://(.*?)"', Path("main.tscn").read_text()))


def test_the_guide_to_proofs_runs_and_quotes_its_messages():
    done = follow_guide("docs/proofs.md")
    quoted = re.findall(r"says why: `(.*?)`", (ROOT / "docs/proofs.md").read_text())
    complaints = done.stderr.splitlines()
    assert len(quoted) == len(complaints) == 2 and all(quote in line for quote, line in zip(quoted, complaints))
    assert '"result": "won"' in done.stdout and "11 winnable" in done.stdout
    run("make --question")
    for changed in "levels", "levels/first.txt", "game.json":
        run("make --question --what-if", changed, status=1)


def test_the_examples_for_engines_run():
    shell("\n".join(manual_examples("gridkiln-engines.7")))
    assert all(Path(name).exists() for name in ("game/island.tscn-tiles.png", "island.tmj", "level-1.tscn"))


def test_every_link_and_path_in_the_docs_exists():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = page.read_text()
        links = [page.parent / link for link in re.findall(r"\]\(([^)#]+)", text)]
        paths = [ROOT / path for path in re.findall(r"`((?:lib|tools|tests|samples|man)/[a-z0-9_./-]+)`", text)]
        assert not [path for path in links + paths if not path.exists()], page
