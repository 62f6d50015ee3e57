"""gridkiln.mk bakes exactly what is stale, and Make reads a depfile whatever its names."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from atlases import save_hero, save_loose
from pictures import noise, save
from programs import ROOT, run, words

MAKE = f"make -I '{ROOT}/packaging'"
RULES = {
    "png": ("ALPHAMERGE_FLAGS", "", "--invert", []),
    "rle": ("RLEENCODE_FLAGS", "--anim 'a, b=0'", "--anim 'a, c=0'", []),
    "atlas.json": ("RLEENCODE_FLAGS", "", "--padding 1", ["{}.atlas.png"]),
    "frames.tres": ("RLEENCODE_FLAGS", "--anim '$(subst ',,$*)=0'", "--pot", ["{}.frames.png"]),
    "tsx": ("TILEGEN_FLAGS", "none grass.png", "none grass.png --seed 2", ["{}-sheet.png"]),
    "tmx": ("WORLDGEN_FLAGS", "island --size 8x8 --heightmap baked/high.png",
            "island --size 9x8 --heightmap baked/high.png", ["{}.tiles.png", "high.png"]),
    "tres": ("TILEGEN_FLAGS", "none grass.png", "none grass.png --seed 2", ["{}-atlas.png"]),
    **{suffix: ("WORLDGEN_FLAGS", "island --size 8x8", "island --size 9x8", images)
       for suffix, images in {"tmj": ["{}.tiles.png"], "tscn": ["{}.tscn-tiles.png"], "ldtk": []}.items()},
    "h": ("LVLPACK_FLAGS", "", "--size 3x3", []),
    "lvp": ("LVLPACK_FLAGS", "-o baked/more.h", "-o baked/more.h --size 3x3", ["more.h"]),
}


def make(*arguments):
    """The tools that ran. File times are coarser than the clock, so it waits before and after."""
    time.sleep(0.02)
    done = run(MAKE, *arguments)
    time.sleep(0.02)
    assert done.stderr == ""
    return [line.split()[0] for line in done.stdout.splitlines() if not line.startswith("make")]


def write_sources(name):
    Path(name).mkdir(parents=True)
    Path(name, "one.txt").write_text("01\n")
    for part in "color", "mask":
        save(f"{name}-{part}.png", noise(4, 4))
    save(f"{name}.png", noise(4, 4))
    run("tilegen texture grass --size 8 -o grass.png")
    Path("Makefile").write_text("include gridkiln.mk\n")


@pytest.mark.parametrize("name", ["plain", "sub/a+_b #1 $x, (c) it's"])
@pytest.mark.parametrize("suffix", RULES)
def test_a_rule_runs_again_only_for_changed_flags_or_a_missing_output(suffix, name):
    variable, flags, changed, others = RULES[suffix]
    write_sources(name)
    target = f"baked/{name}.{suffix}"
    for setting in f"{variable}={flags}", f"{variable}={changed}":
        assert len(make(target, setting)) == 1
        assert make(target, setting) == make(target, setting, "--dry-run") == make(target, setting, "--question") == []
    for output in [target, *(f"baked/{other.format(name)}" for other in others), *Path("baked/.deps").glob("*.d")]:
        os.remove(output)
        assert len(make(target, setting)) == 1 and Path(output).exists()
        assert make(target, setting) == []
    run(MAKE, target, f"{variable}={flags}", "--question", status=1)


def test_sprites_and_atlases_come_from_an_aseprite_file_or_a_folder_but_an_export_comes_first():
    write_sources("merged")
    os.remove("merged.png")
    save_hero("merged.aseprite")
    assert make("baked/merged.rle", "RLEENCODE_FLAGS=-q")[:2] == ["alphamerge", "rleencode"]
    save_hero("hero.ase")
    save_loose("items", 2)
    goals = ["baked/hero.rle", "baked/hero.frames.tres", "baked/items.atlas.json", "RLEENCODE_FLAGS=-q"]
    assert make(*goals) == ["rleencode"] * 3 and make(*goals) == []
    assert "animation walk" in run("rleencode info baked/hero.rle").stdout
    save("items/sub/new.png", noise(2, 2))
    assert make(*goals) == ["rleencode"] and "sub/new.png" in Path("baked/items.atlas.json").read_text()
    save_hero("hero.ase", "stroll")
    assert make(*goals) == ["rleencode"] * 2 and "stroll" in Path("baked/hero.frames.tres").read_text()


def test_a_sprite_and_an_atlas_follow_their_source_from_one_kind_of_file_to_another():
    Path("Makefile").write_text("include gridkiln.mk\nRLEENCODE_FLAGS = -q\n")
    goals = ["baked/hero.rle", "baked/hero.atlas.json"]
    save_hero("source.ase")
    run("rleencode atlas source.ase -o hero.png -o later.json")
    make(*goals)
    Path("hero.json").write_text(Path("later.json").read_text())
    assert len(make(*goals)) == 2 and "walk" in Path(goals[1]).read_text()
    os.remove("hero.png")
    save_hero("hero.aseprite", "stroll")
    assert len(make(*goals)) == 2 and make(*goals) == []
    assert all(b"stroll" in Path(goal).read_bytes() for goal in goals)
    os.remove("hero.aseprite")
    save_loose("hero", 2)
    assert len(make(goals[1])) == 1 and "s1.png" in Path(goals[1]).read_text()


@pytest.mark.parametrize("source", ["tmx", "ldtk", "tmj"])
@pytest.mark.parametrize("suffix", ["tmj", "tscn", "ldtk"])
def test_a_map_is_converted_for_an_engine_when_it_or_its_tiles_change(source, suffix):
    write_sources("a")
    run("tilegen none grass.png -o set.png -o set.tsx")
    run(f"worldgen island --size 8x8 --tileset set.tsx -o town.{source}")
    goal = [f"baked/town.{suffix}", "WORLDGEN_FLAGS=dungeon", "--silent"]

    def is_baked(*flags):
        stale = subprocess.run(words(MAKE, *goal, *flags, "--question"), capture_output=True).returncode
        run(MAKE, *goal, *flags)
        time.sleep(0.02)
        return stale == 1

    assert is_baked() and not is_baked() and "set.png" in Path(goal[0]).read_text()
    Path("set.png").touch()
    assert is_baked() and is_baked("LVLPACK_FLAGS=--embed") and not is_baked("LVLPACK_FLAGS=--embed")


def test_flags_for_one_target_bake_only_it_and_what_follows_from_it():
    write_sources("a")
    Path("Makefile").write_text("""all: baked/one.tmx baked/two.tmx baked/a.rle
include gridkiln.mk
baked/t.tsx: TILEGEN_FLAGS = none $^ --seed $(COAST)
baked/t.tsx: grass.png
baked/%.tmx: WORLDGEN_FLAGS = island --size 8x8 --seed $(SEED_$*)
baked/two.tmx: WORLDGEN_FLAGS = island --size 8x8 --tileset baked/t.tsx
baked/two.tmx: baked/t.tsx
COAST = 1
SEED_one = 1
""")
    assert sorted(make("-j4")) == ["rleencode", "tilegen", "worldgen", "worldgen"]
    assert make() == []
    assert make("SEED_one=2") == ["worldgen"]
    assert make("SEED_one=2", "COAST=2", "-j4") == ["tilegen", "worldgen"]
    os.remove("baked/t-sheet.png")
    assert make("COAST=2", "baked/t-sheet.png") == ["tilegen"]


def test_what_follows_from_a_rules_other_output_is_remade_in_the_same_run():
    write_sources("a")
    Path("Makefile").write_text("include gridkiln.mk\nTILEGEN_FLAGS = none grass.png --seed 1$(MORE)\n"
                                "ship.png: baked/t-sheet.png\n\tcp $< $@\n")
    make("baked/t.tsx")
    assert make("ship.png") == ["cp"]
    assert make("ship.png") == make("ship.png", "--question") == []
    assert make("ship.png", "MORE=2") == ["tilegen", "cp"]


def test_what_was_baked_is_baked_once_more_when_its_records_are_gone():
    write_sources("a")
    goals = ["baked/a.rle", "baked/a.lvp", "baked/a.tmx", "WORLDGEN_FLAGS=island"]
    make(*goals)
    shutil.rmtree("baked/.deps")
    assert make(*goals) == ["rleencode", "lvlpack", "worldgen"]
    assert make(*goals) == []


def test_a_bake_that_failed_is_tried_until_it_works_and_then_left():
    write_sources("a")
    for _ in range(2):
        for _ in range(2):
            run(MAKE, "baked/a.rle", "RLEENCODE_FLAGS=--frame 3x3", status=2)
        assert make("baked/a.rle") == ["rleencode"]
        assert make("baked/a.rle") == []


def test_a_sprite_follows_its_json_as_that_comes_and_goes():
    write_sources("a")
    make("baked/a.rle")
    Path("a.json").write_text('{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}')
    assert make("baked/a.rle") == ["rleencode"] and "1x1" in run("rleencode info baked/a.rle").stdout
    os.remove("a.json")
    assert make("baked/a.rle") == ["rleencode"] and "4x4" in run("rleencode info baked/a.rle").stdout
    assert make("baked/a.rle") == []


ODD_NAMES = ["levels (old)", "a(b)", "(a)", "a (b) c", "define", "include", "export", "override", "else", "ends ",
             "ends\\", "a\\ b", "a&", "a:", "~", "~root", ".PHONY", "-lm", "a%b", " starts"]


@pytest.mark.parametrize("kind", ["file", "folder"])
@pytest.mark.parametrize("name", ODD_NAMES)
def test_make_follows_an_input_of_any_name_or_there_is_a_warning(name, kind, monkeypatch):
    level = Path(name, "a.txt") if kind == "folder" else Path(name)
    level.parent.mkdir(exist_ok=True)
    level.write_text("01\n")
    monkeypatch.setenv("NAME", name)
    Path("Makefile").write_text('o.lvp:\n\t@lvlpack pack -o $@ --depfile o.d -- "$$NAME"\n-include o.d\n')
    warned = "Make will misread" in run("make").stderr
    hopeless = name[0] in "~." or (kind == "file" and name[-1] in ") \\")
    assert warned == hopeless
    if not warned:
        run("make --question")
        os.utime(name, (time.time() + 5,) * 2)
        run("make --question", status=1)
