"""IMAGE@X,Y,WxH, in every tool."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from pictures import load, noise, save
from programs import refusal, run
from tile_sets import save_animation


@pytest.mark.parametrize("command, output", [
    ("alphamerge key {} --color 123456 -o out.png", "out.png"),
    ("alphamerge pack --red {}:green -o out.png", "out.png"),
    ("tilegen none a={0},{0} -o out.png", "out.png"), ("rleencode {} --anim a=0 -o out.rle", "out.rle"),
    ("worldgen autotile {} --heights -o out.csv", "out.csv")])
def test_a_part_gives_what_a_file_of_that_part_gives(command, output):
    save("part.png", save("whole.png", noise(40, 30, 3) // 64 * 64)[5:21, 7:23])
    run(command.format("part.png"))
    expected = Path(output).read_bytes()
    run(command.format("whole.png@7,5,16x16"), "--depfile", "out.d")
    assert Path(output).read_bytes() == expected
    assert "whole.png" in Path("out.d").read_text() and "@" not in Path("out.d").read_text()


def test_every_frame_is_cut():
    save_animation("whole.gif", [50, 100], 100, size=32)
    save_animation("part.gif", [50, 100], 100, size=8)
    run("tilegen none whole.gif@3,4,8x8 -o a.png")
    run("tilegen none part.gif -o b.png")
    assert np.array_equal(load("a.png"), load("b.png"))


def test_a_file_that_has_such_a_name_wins():
    save("a.png", noise(8, 8, 3))
    shutil.copy("a.png", "a.png@0,0,2x2")
    run("alphamerge key a.png@0,0,2x2 --color 123456 -o out.png")
    assert load("out.png").shape[:2] == (8, 8)


@pytest.mark.parametrize("name, cause", [
    ("a.png@4,4,8x8", "a.png: the part 4,4,8x8 reaches outside the image, which is 8x8"),
    ("a.png@4,4", "expected X,Y,WxH"), ("a.png@0,0,0x0", "expected X,Y,WxH"), ("b.png@0,0,2x2", "b.png: can't open"),
    ("a.txt@0,0,1x1", "takes a part of an image")])
def test_a_wrong_part_is_refused(name, cause):
    save("a.png", noise(8, 8, 3))
    Path("a.txt").write_text("01\n")
    assert cause in refusal(f"worldgen autotile {name} -o out.csv")
