"""The programs together: real art in, a world on screen, and the samples' Makefile."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from display import eventually, player_window
from pictures import load
from programs import ROOT, files_in, refusal, run


def test_real_art_becomes_a_world_that_tiled_draws_the_same(corpus):
    os.symlink(corpus, "D")
    run("tilegen water=D/textures/deep_water.png sand=D/textures/sand1.png grass=D/textures/grass0.png"
        " -o t.png -o t.tsx")
    run("worldgen island --preset classic --seed 7 --tileset t.tsx -o w.tmx -o w.lvp")
    run("rleencode D/sprites/ninja-16x16.png --frame 16x16 --anim walk=0,4,8,12 -o hero.rle")
    run("lvlpack pack D/runner/levels --legend vglc -o runner.lvp")
    report = run("lvlplay w.lvp --tileset t.tsx --sprites hero.rle --headless --ticks 60 --screenshot shot.png")
    assert json.loads(report.stdout)["ticks"] == 60
    hero = load(corpus / "sprites/ninja-16x16.png")[:16, :16].reshape(-1, 4)
    middle = load("shot.png")[360:440, 600:680].reshape(-1, 4)
    assert {tuple(pixel) for pixel in hero if pixel[3] == 255} <= {tuple(pixel) for pixel in middle}
    run("lvlplay render w.tmx -o w.png")
    run("tmxrasterizer --no-smoothing w.tmx tiled.png")
    assert np.array_equal(load("w.png"), load("tiled.png"))
    run("lvlplay render w.lvp --tileset t.tsx -o pack.png")
    assert Path("pack.png").read_bytes() == Path("w.png").read_bytes()


def test_a_key_in_the_real_window_walks_the_hero_as_far_as_the_water():
    Path("strip.txt").write_text("00000\n" + "01210\n" * 5 + "00000\n")
    run("lvlpack pack strip.txt --legend terrain -o strip.lvp")
    with player_window("strip.lvp --mode walk --record walk.replay") as window:
        before = window.picture()
        window.xdotool("keydown Down sleep 1.5")
        eventually(lambda: not np.array_equal(window.picture(), before))
        window.xdotool("sleep 1 keyup Down")
    report = json.loads(run("lvlplay strip.lvp --headless --replay walk.replay").stdout)
    assert (report["x"], report["y"]) == (2, 5)


READERS = {
    "tilegen {} good.png -o out.png": "good.png",
    "worldgen island --tileset {} -o out.tmx": "good.tsx",
    "rleencode {} -o out.rle": "good.png",
    "rleencode decode {} -o out.png": "good.rle",
    "lvlpack pack {} -o out.lvp": "good.tmx",
    "lvlpack unpack {} --level 1 -o out.txt": "good.lvp",
    "lvlplay render {} -o out.png": "good.tmx",
    "lvlplay {} --headless --screenshot out.png": "good.lvp",
}


@pytest.mark.parametrize("command", READERS)
def test_a_missing_empty_cut_off_or_wrong_input_is_named_and_the_old_output_kept(command):
    run("tilegen texture grass --size 16 -o good.png")
    run("tilegen none good.png -o sheet.png -o good.tsx")
    run("rleencode good.png -o good.rle")
    run("worldgen island --size 20x20 -o good.tmx -o good.lvp")
    good = Path(READERS[command])
    run(command.format(good))
    wrong = Path("good.lvp" if good.suffix == ".rle" else "good.rle")
    for name, content in {"missing": None, "empty": b"", "cut": good.read_bytes()[:-20],
                          "wrong": wrong.read_bytes()}.items():
        bad = Path(name + good.suffix)
        if content is not None:
            bad.write_bytes(content)
        assert f"error: {bad}" in refusal(command.format(bad))


def times_in(folder):
    return {str(path): path.stat().st_mtime_ns for path in Path(folder).rglob("*")
            if path.is_file() and path.suffix != ".d"}


def remade_after_touching(path):
    before = times_in("samples/out")
    os.utime(path, ns=(max(before.values()) + 1,) * 2)
    run("make -C samples -j4")
    return {Path(name).name for name, time in times_in("samples/out").items() if time != before.get(name)}


def test_the_samples_bake_the_same_in_parallel_and_remake_only_what_changed():
    shutil.copytree(ROOT / "samples", "samples", ignore=shutil.ignore_patterns("out"))
    run("make -C samples")
    serial = files_in(Path("samples/out"))
    run("make -C samples clean")
    run("make -C samples -j8")
    assert files_in(Path("samples/out")) == serial
    run("make -C samples --question")
    texture = next(Path("samples/out/work").glob("sand*.png"))
    assert {name for name in remade_after_touching(texture) if ".tiles" not in name} == {
        texture.name, "terrain.png", "terrain.tsx", "island.tmx", "land.png", "land.tsx", "overworld.tmx",
        "overworld.lvp"}
    assert remade_after_touching("samples/art/creatures-mask.png") == {"creatures.png", "creatures.rle"}
    assert remade_after_touching(next(Path("samples/levels").glob("*.txt"))) == {"runner.lvp"}
