"""Godot 4 loads, paints with, collides with and plays what tilegen writes. `./dev engines` installs it."""

import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from programs import run
from tile_sets import TileSet, save_animation, save_flat_textures

pytestmark = [pytest.mark.engine,
              pytest.mark.skipif(not shutil.which("godot4"), reason="godot4 is not on PATH; ./dev engines installs it")]
JUDGE = Path(__file__).parent / "godot4/judge.gd"


@pytest.fixture(autouse=True)
def project(own_folder, monkeypatch):
    save_flat_textures()
    save_animation("sea.gif", [100, 150, 200, 250], [100, 200, 100, 300])
    Path("project.godot").touch()
    shutil.copy(JUDGE, ".")
    for folder in "CONFIG", "CACHE", "DATA":
        monkeypatch.setenv(f"XDG_{folder}_HOME", os.path.abspath(".home"))


def bake(flags):
    run(f"tilegen {flags} -o set.png -o set.tsx -o set.tres")
    run("godot4 --headless --import")
    return TileSet("set.tsx")


def judge(task, launcher="godot4 --headless"):
    done = run(f"{launcher} --fixed-fps 60 -s judge.gd -- {task}")
    assert "ERROR" not in done.stderr
    return json.loads(done.stdout.partition("FOUND ")[2].splitlines()[0])


def test_random_strokes_match_at_every_edge_in_an_overlay():
    bake("sea.gif red.png green.png gray.png --overlay --variants 2 --max-size 512x512")
    found = judge("strokes")
    assert found["painted"] > 200 and found["empty"] == found["mismatched"] == 0


def test_a_chain_keeps_its_numbers_and_has_the_faults_that_the_manual_names():
    bake("blue.png red.png green.png")
    assert 'terrain_0/name = "blue"' in Path("set.tres").read_text()
    assert judge("strokes")["mismatched"] > 0
    assert judge("block") == [64, 100]


@pytest.mark.parametrize("flags", ["green.png blue.png --overlay", "none blue.png --cliff blue=gray.png"])
def test_a_body_slides_along_a_solid_coast_without_a_snag(flags):
    bake(f"{flags} --solid blue --variants 3 --tile 32")
    for distance, least_depth, most_depth in judge("slide"):
        assert distance > 8.5 and 0.05 < least_depth < 0.35 and most_depth - least_depth < 0.01


def test_it_reads_the_frames_shapes_and_kept_edits_that_tiled_does():
    flags = "sea.gif red.png green.png --solid sea --extrude 1 --max-size 400x800 --keep set.tsx"
    run(f"tilegen {flags} -o set.png -o set.tsx")
    edited = TileSet("set.tsx")
    edited.element(1).attrib |= {"class": 'say "hi"\n\\', "probability": "0.25"}
    properties = ElementTree.SubElement(edited.element(1), "properties")
    for name, kind, value in ("speed", "float", "2"), ("depth", "int", "-3"), ("wet", "bool", "true"):
        ElementTree.SubElement(properties, "property", name=name, type=kind, value=value)
    edited.tree.write("set.tsx")
    ours = bake(flags)

    found = {int(tile): what for tile, what in judge("describe").items()}

    assert found.keys() == ours.labels().keys() and any(len(what["frames"]) == 4 for what in found.values())
    for tile, what in found.items():
        assert what["frames"] == [[1 + frame % ours.columns * 18, 1 + frame // ours.columns * 18, milliseconds]
                                  for frame, milliseconds in ours.frames(tile) or [(tile, 1000)]]
        assert what["shapes"] == [(np.array(shape) - 8).tolist() for shape in ours.shapes(tile)]
    assert found[1]["data"] == {"class": 'say "hi"\n\\', "speed": 2, "depth": -3, "wet": True}
    assert found[1]["probability"] == 0.25


def test_an_animated_tile_plays_on_the_screen():
    bake("none sea.gif --max-size 224x224")
    shown = judge("play", "xvfb-run -a godot4 --rendering-driver opengl3 --audio-driver Dummy --resolution 64x64")
    start = shown.index(100)
    assert shown[start:start + 5] == [100, 150, 200, 250, 100]
