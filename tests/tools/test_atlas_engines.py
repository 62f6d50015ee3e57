"""Phaser, Pixi and Godot 4 load an atlas and draw its frames. `./dev engines` installs them."""

import json
import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from atlases import differing, read, save_hero, save_loose
from browser import visit
from godot import ON_SCREEN, godot
from pictures import load
from programs import ROOT, run

PACKAGES = Path(os.environ.get("GRIDKILN_PHASER", "none"))
pytestmark = [pytest.mark.engine, pytest.mark.skipif(
    not PACKAGES.is_dir() or not shutil.which("godot4"), reason="the engines are missing; ./dev engines installs them")]

WALK = 'wa"lk\\ é</script>'
HERO_PIVOTS = {f"hero/{index}": [3, 9] for index in range(4)}


def bake(flags):
    """The frames that went into page-N.png."""
    frames = save_loose("art", 60) | save_hero("art/hero.aseprite", WALK)
    run(f"rleencode atlas art --max-size 80x64 -o page-%d.png {flags}")
    assert Path("page-3.png").exists()
    return frames


def misdrawn(names, frames):
    """Each was drawn at the corner of a cell of 32x32."""
    cells = load("shot.png").reshape(16, 32, 16, 32, 4).swapaxes(1, 2).reshape(-1, 32, 32, 4)
    return differing(dict(zip(names, cells)), {
        name: np.pad(pixels, [(0, 32 - len(pixels)), (0, 32 - pixels.shape[1]), (0, 0)])
        for name, pixels in frames.items()})


def in_browser(script, rotated, helper=""):
    frames = bake("--extrude 1 -o page-%d.json" + " --rotate" * rotated)
    pages = sorted(path.stem for path in Path().glob("page-*.json"))
    assert any(one["rotated"] for page in pages for one in read(f"{page}.json")["frames"].values()) == rotated
    Path("pages.json").write_text(json.dumps(pages))
    Path("engine.js").write_text(f"{(PACKAGES / script).read_text()}\n{helper}")
    shutil.copy(ROOT / "tests/tools/phaser/atlas.html", ".")
    found = visit("atlas.html")
    assert not found["complaints"] and not misdrawn(found["frames"], frames) and found["pivots"] == HERO_PIVOTS
    return found["animations"]


@pytest.mark.parametrize("package", ["phaser", "phaser3"])
@pytest.mark.parametrize("rotated", [False, True])
def test_phaser_draws_every_frame_and_plays_each_animation_in_time(package, rotated):
    helper = re.search(r"^function turnBack.*?^}", (ROOT / "man/gridkiln-engines.7").read_text(), re.M | re.S)[0]
    played = in_browser(f"{package}/dist/phaser.js", rotated, helper * rotated)
    assert played[WALK][:6] == [["hero/0", 0], ["hero/1", 40], ["hero/2", 110], ["hero/1", 240], ["hero/0", 310],
                                ["hero/1", 350]]
    assert played["die"] == [["hero/2", 0], ["hero/3", 130]]


def test_pixi_draws_every_frame_and_finds_each_animation():
    assert in_browser("pixi.js/dist/pixi.js", rotated=True) == {
        WALK: [["hero/0", 40], ["hero/1", 70], ["hero/2", 130], ["hero/1", 70]],
        "die": [["hero/2", 130], ["hero/3", 250]]}


def test_godot_draws_every_frame_and_has_each_ones_time():
    frames = bake("-o all/frames.tres -o each-%d.tres")
    Path("project.godot").write_text("")
    Path("art/.gdignore").touch()
    shutil.copy(ROOT / "tests/tools/godot4/sprite_frames.gd", ".")
    godot("--import")
    for resources in ["all/frames.tres"], Path().glob("each-*.tres"):
        godot(f"-s sprite_frames.gd -- {' '.join(map(str, resources))}", ON_SCREEN)
        found = read("found.json")
        assert not misdrawn(found["frames"], frames)
        assert found["pivots"] == HERO_PIVOTS and found["boxes"] == {"hero/1": [4, 0, 3, 5]}
        played = {name: ([(frame, round(time, 3)) for frame, time in one["steps"]], one["loops"])
                  for name, one in found["animations"].items()}
        assert played[WALK] == ([("hero/0", 40), ("hero/1", 70), ("hero/2", 130), ("hero/1", 70)], True)
        assert played["die"] == ([("hero/2", 130), ("hero/3", 250)], False)
        assert played["sub/s0.png"][0] == [("sub/s0.png", 100)] and len(played) == 62
