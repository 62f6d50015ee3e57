"""What the first release promised: stored files open whole, and a seed keeps its art. tests/frozen never changes.

Other seeded worlds are held in tests/lib/world and test_solver.py. Nothing here holds bytes that a compressor chose,
or a count of the work that a game took.
"""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest
from overworlds import bake, class_of, save_art
from pictures import load
from programs import ROOT, run

FROZEN = ROOT / "tests/frozen"


@pytest.mark.parametrize("name, facts", [
    ("indexed-1", ["frames 0-3: 16x16, pivot 7,15", "run: 1,2,3 in 180 ms", "stand: 0"]),
    ("rgba-1", ["frames 0-1: 32x32, pivot 16,32", "blink: 1,0,1 in 750 ms"]),
    ("once-1", ["frames 0-3: 16x16, pivot 8,16", "run: 1,2 in 120 ms\n", "fall: 3,0 in 200 ms, once"]),
])
def test_a_stored_sprite_file_gives_back_its_sheet_and_animations(name, facts):
    run("rleencode decode -o sheet.png", FROZEN / f"{name}.rle")
    source = load(FROZEN / f"{name}.png")
    assert np.array_equal(load("sheet.png"), source * (source[..., 3:] > 0))
    info = run("rleencode info", FROZEN / f"{name}.rle").stdout
    assert all(fact in info for fact in facts)


def test_the_first_releases_header_opens_a_file_with_an_animation_that_plays_once():
    Path("main.c").write_text("""#include "gridkiln_rle.h"
        #include "once.h"
        int main(void) {
            gk_rle rle;
            gk_rle_animation fall;
            if (!gk_rle_open(&rle, once_rle, sizeof once_rle) || !gk_rle_find(&rle, "fall", &fall)) return 99;
            return gk_rle_frame_at(&fall, 250);
        }""")
    run("rleencode --frame 16x16 --anim fall=3,0:once -o once.h", FROZEN / "once-1.png")
    run("cc main.c -o main -I", FROZEN / "released")
    run("./main", status=3)


def test_a_stored_arena_game_ends_in_the_same_state_whatever_the_compiler():
    report = run("lvlplay --headless", FROZEN / "arena-1.lvp", "--replay", FROZEN / "arena-1.replay").stdout
    expected = {"result": "won", "ticks": 3774, "score": 750, "enemies": 110, "health": 300, "energy": 2,
                "x": 41, "y": 34}
    assert json.loads(report).items() >= expected.items()


SEEDED_ART = {
    "texture water": "ee037914d53f5982",
    "texture sand": "ebd39f29c37a62d5",
    "texture grass": "d7e0a5e014c1c7a2",
    "texture dirt": "1aa10d21fbefe80b",
    "texture stone": "0e3d6d6c8f924e99",
    "texture snow": "4f250a6709c97220",
    "texture lava": "0350928ecc959359",
    "texture stone --size 45 --seed moon --colors 102030,405060,708090": "1b554321f8877993",
    "water.png sand.png grass.png": "b277ca30e3200bff",
    "water.png sand.png --seed 7 --variants 3": "dbbe37962161573d",
    "water.png grass.png --edge wave --layout corners": "2912de79e3984a01",
    "none grass.png --edge straight --layout sides": "9a44789e492055c7",
    "water.png sand.png --softness 0.5 --outline ffffff,88ccff --seed moon": "27f0ff93e9ec9953",
}


@pytest.mark.parametrize("command", SEEDED_ART)
def test_a_seed_keeps_its_texture_and_its_coasts(command):
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} --size 16 -o {kind}.png")
    run(f"tilegen {command} -o out.png")
    pixels = load("out.png")
    assert hashlib.sha256(str(pixels.shape).encode() + pixels.tobytes()).hexdigest()[:16] == SEEDED_ART[command]


SEEDED_LEVELS = {
    "dungeon --locks 3 --scatter treasure=6": "392e46ddec234b43",
    "dungeon --locks 2 --style caves --size 50x30 --seed moon": "37674f4a40396e6c",
    "dungeon --locks 5 --style scatter --border 1": "aa94ec23bcf81cda",
    "platformer --legend game.json --count 2": "dbfd53bfa0706b78",
    "platformer --legend game.json --difficulty 5 --size 200x20 --seed moon": "bc2e8d8405f668c0",
}


@pytest.mark.parametrize("command", SEEDED_LEVELS)
def test_a_seed_keeps_its_locks_and_its_jumps(command):
    movement = {"type": "platformer", "speed": 9, "jump": 4.5, "gravity": 60, "body": [0.75, 0.9]}
    roles = "none solid solid platform ladder hazard start goal collect".split()
    kinds = [{"symbol": symbol, "role": role} for symbol, role in zip(".#X=H^@!o", roles)]
    Path("game.json").write_text(json.dumps({"movement": movement, "kinds": kinds}))
    run(f"worldgen {command} -o level-%d.txt")
    cells = b"".join(path.read_bytes() for path in sorted(Path().glob("level-*.txt")))
    assert hashlib.sha256(cells).hexdigest()[:16] == SEEDED_LEVELS[command]


SEEDED_OVERWORLDS = {
    "": "4fc67818e1e346be",
    "--seed moon --size 97x211 --shape archipelago --land 60": "3ec8410c7d1c5dbd",
    "recipe.json --seed 10 --size 96x72 --land 60": "6b453c81d5a5fa3c",
    "recipe.json --size 9000x7000 --shape continent --region 4400,3300,300x200": "85e03f327437b6a7",
}


@pytest.mark.parametrize("flags", SEEDED_OVERWORLDS)
def test_a_seed_keeps_its_overworld(flags):
    save_art()
    world = bake(flags)
    planes = [world.biomes, world.heights, *map(world.filled, ("river", "road", "collision"))]
    places = sorted((class_of(one), one["x"], one["y"]) for one in world.objects())
    assert hashlib.sha256(str([[plane.tolist() for plane in planes], places]).encode()).hexdigest()[:16] == \
        SEEDED_OVERWORLDS[flags]
