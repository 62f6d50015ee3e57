"""Sprites and an arena game as version 1 stored them. The files in tests/frozen never change."""

import json

import numpy as np
import pytest
from pictures import load
from programs import ROOT, run

FROZEN = ROOT / "tests/frozen"


@pytest.mark.parametrize("name, facts", [
    ("indexed-1", ["frames 0-3: 16x16, pivot 7,15", "run: 1,2,3 in 180 ms", "stand: 0"]),
    ("rgba-1", ["frames 0-1: 32x32, pivot 16,32", "blink: 1,0,1 in 750 ms"]),
])
def test_a_stored_sprite_file_gives_back_its_sheet_and_animations(name, facts):
    run("rleencode decode -o sheet.png", FROZEN / f"{name}.rle")
    source = load(FROZEN / f"{name}.png")
    assert np.array_equal(load("sheet.png"), source * (source[..., 3:] > 0))
    info = run("rleencode info", FROZEN / f"{name}.rle").stdout
    assert all(fact in info for fact in facts)


def test_a_stored_arena_game_ends_in_the_same_state_whatever_the_compiler():
    report = run("lvlplay --headless", FROZEN / "arena-1.lvp", "--replay", FROZEN / "arena-1.replay").stdout
    assert json.loads(report) == {"result": "won", "ticks": 3774, "score": 750, "objects": 158, "enemies": 110,
                                  "collision_checks": 218302, "health": 300, "energy": 2, "x": 41, "y": 34}
