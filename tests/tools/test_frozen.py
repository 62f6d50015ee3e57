"""What the releases promised: stored files open whole, and a seed keeps its art. Files in tests/frozen never change.

Every port runs these, so they are few and quick; more seeds are held in tests/lib/world, test_solver.py and
test_guard_proofs.py. Nothing here holds bytes that a compressor chose, or a count of the work that a game took.
"""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from games import play
from overworlds import bake, class_of, save_art
from PIL import Image, ImageSequence
from pictures import load
from programs import ROOT, run

FROZEN = ROOT / "tests/frozen"


def digest(*parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def pixels_of(path):
    """The size and pixels of every frame."""
    with Image.open(path) as image:
        frames = [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]
    return b"".join(str(frame.shape).encode() + frame.tobytes() for frame in frames)


def cells_of(tiled):
    """Every tile of a .tmj, and each object's class, tile and place."""
    layers = json.loads(Path(tiled).read_text())["layers"]
    objects = [one for layer in layers for one in layer.get("objects", [])]
    places = [(class_of(one), one.get("gid"), one["x"], one["y"]) for one in objects]
    return str([[layer["data"] for layer in layers if "data" in layer], places]).encode()


@pytest.fixture
def second_release(own_folder):
    """Its packs, their art and its replays, in the working folder."""
    shutil.copytree(FROZEN / "release-2", ".", dirs_exist_ok=True)


@pytest.fixture(scope="module")
def print_pack(tmp_path_factory):
    program = tmp_path_factory.mktemp("c") / "print_pack"
    run("cc -std=c99 -o", program, f"-I{ROOT}/lib/runtime", ROOT / "tests/support/print_pack.c")
    return program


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


# Between them these use every part of version 2: `maps` has each orientation, kind of layer, object and value, and
# every word; `codes` has 256 kinds and no tiles; `topdown` has rules and no code 0; `platformer` has rules and tiles.
PACKS = {
    "maps": ["town 6x5", "diamonds 6x5", "hexagons 6x5", "endless 16x16", "shifted 6x5", "words 6x5"],
    "codes": ["codes 17x16"],
    "topdown": ["crypt 30x18"],
    "platformer": ["meadow 72x15"],
    "island": ["island 36x28"],
}
IN_C = {
    "maps": "5b2dbe7ad3e1c84d",
    "codes": "ed06b796d4941d92",
    "topdown": "b60f2d96a0b8083f",
    "platformer": "ffe968110cebf917",
    "island": "0ada4b36aa14fa3b",
}
DRAWN = {
    "maps": "0602c3ba2840f6e8",
    "codes": "1c303340e8defc1f",
    "topdown": "4c943e8d5ec848a6",
    "platformer": "24c5afb03c61b8da",
    "island": "7279be3ed47b9e9b",
}


@pytest.mark.parametrize("name", PACKS)
def test_a_stored_version_2_pack_is_whole_to_the_c_header_and_to_lvlpack(name, second_release, print_pack):
    stored = Path(f"{name}.lvp").read_bytes()
    assert digest(run("", print_pack, input=stored, text=False).stdout) == IN_C[name]
    levels = json.loads(run(f"lvlpack info {name}.lvp --json").stdout)["levels"]
    assert ["{name} {width}x{height}".format(**level) for level in levels] == PACKS[name]
    run(f"lvlpack convert {name}.lvp -o again.lvp")
    assert Path("again.lvp").read_bytes() == stored


@pytest.mark.parametrize("name", PACKS)
def test_a_stored_version_2_pack_is_drawn_as_it_was(name, second_release):
    numbers = range(1, len(PACKS[name]) + 1)
    for number in numbers:
        run(f"lvlplay render {name}.lvp --level {number} -o {number}.png")
    assert digest(*(pixels_of(f"{number}.png") for number in numbers)) == DRAWN[name]


def test_stored_version_2_packs_unpack_to_what_they_were_made_from(second_release):
    run("lvlpack unpack codes.lvp -o codes.lvl")
    assert Path("codes.lvl").read_bytes() == bytes(cell % 256 for cell in range(17 * 16))
    run("lvlpack unpack topdown.lvp -o crypt.txt")
    assert Path("crypt.txt").read_text().splitlines()[3] == "##.$.r.####.#.....#.####.$$.##"
    run("lvlpack unpack maps.lvp --level 1 -o town.tmx")
    run("lvlplay render town.tmx -o map.png")
    run("lvlplay render maps.lvp --level 1 -o pack.png")
    assert np.array_equal(load("map.png"), load("pack.png"))


REPLAYS = {
    "topdown.lvp --replay topdown.replay": {"result": "won", "ticks": 1081, "score": 5, "x": 15, "y": 4},
    "platformer.lvp --replay platformer.replay": {"result": "won", "ticks": 1782, "score": 14, "x": 69, "y": 9},
    "platformer.lvp --replay fall.replay": {"result": "playing", "ticks": 383, "score": 5, "x": 27, "y": 11},
    "island.lvp --replay walk-2.replay": {"ticks": 581, "score": 29, "x": 34, "y": 24},
    "island.lvp --replay walk-3.replay": {"ticks": 581, "score": 20, "x": 26, "y": 21},
    "island.lvp --replay walk-4.replay": {"ticks": 581, "score": 16, "x": 22, "y": 5},
    "island.lvp --replay arena-2.replay": {"ticks": 902, "score": 100, "enemies": 20, "health": 800, "x": 10, "y": 10},
    "--replay overworld.replay": {"ticks": 600, "score": 17, "x": 105, "y": 29},
}


@pytest.mark.parametrize("arguments", REPLAYS)
def test_a_stored_replay_of_each_mode_and_rules_ends_in_the_same_state(arguments, second_release):
    assert play(arguments).items() >= REPLAYS[arguments].items()


def test_a_stored_proof_past_five_guards_still_wins():
    for name in ("guards-1.lvp", "guards-1.replay"):
        shutil.copy(FROZEN / name, name)
    expected = {"result": "won", "ticks": 4421, "score": 3750, "x": 17, "y": 0}
    assert play("guards-1.lvp --replay guards-1.replay").items() >= expected.items()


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
    "--overlay grass.png water.png sand.png --solid water --seed 7": "d2392b94e00e80ff",
    "--overlay sand.png grass.png --cliff grass=sand.png --variants 2": "a3e50cd18e5120d3",
    "water.png sand.png --cliff sand=grass.png --edge wave": "d35f58a0865298b7",
}


@pytest.mark.parametrize("command", SEEDED_ART)
def test_a_seed_keeps_its_texture_and_its_coasts(command):
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} --size 16 -o {kind}.png")
    run(f"tilegen {command} -o out.png")
    assert digest(pixels_of("out.png")) == SEEDED_ART[command]


def test_a_seed_keeps_its_moving_textures_and_their_foam():
    for kind in ("water", "lava", "grass"):
        run(f"tilegen texture {kind} --size 16 --frames 4 --seed 7 -o {kind}.gif")
    run("tilegen texture sand --size 16 -o sand.png")
    run("tilegen water.gif sand.png -o coast.png")
    assert digest(*map(pixels_of, ("water.gif", "lava.gif", "grass.gif", "coast.png"))) == "b18594e471344451"


ATLASES = {
    "": "b5ed0f973d435317",
    "--rotate --extrude 1 --padding 0 --bleed": "89df73f141475e48",
    "--pot --no-trim": "73f2fc8ab3c9e6f9",
}


@pytest.mark.parametrize("flags", ATLASES)
def test_an_atlas_keeps_its_layout(flags, second_release):
    run(f"rleencode atlas art --frame 8x8 {flags} -o atlas.png -o atlas.json")
    frames = json.loads(Path("atlas.json").read_text())["frames"]
    places = [(name, *(frame["frame"][key] for key in "xywh"), frame["rotated"]) for name, frame in frames.items()]
    assert digest(pixels_of("atlas.png"), str(places).encode()) == ATLASES[flags]


SEEDED_LEVELS = {
    "dungeon --locks 3 --scatter treasure=6": "392e46ddec234b43",
    "dungeon --locks 2 --style caves --size 50x30 --seed moon": "37674f4a40396e6c",
    "dungeon --locks 5 --style scatter --border 1": "aa94ec23bcf81cda",
    "platformer --legend game.json --count 2": "dbfd53bfa0706b78",
    "platformer --legend game.json --difficulty 5 --size 200x20 --seed moon": "bc2e8d8405f668c0",
    "platformer --legend air.json --difficulty 1 --size 60x24": "f8515ec76ea32593",
    "dungeon --legend maze.json --floors 2 --size 24x16": "af8232c11f23343c",
    "dungeon --legend maze.json --floors 2 --locks 2 --scatter coin=4 --scatter spikes=3": "1cb55d3546c2299e",
    "dungeon --floors 2": "ab2009b192db7b6e",
    "dungeon --floors 2 --style caves": "a82ea3cf49787944",
    "dungeon --floors 2 --style rooms": "5ffa521ee3c4792e",
    "island": "a7354e7b2e92ab4f",
    "island --preset classic": "816afee184f1ebc2",
    "island --shape archipelago --seed moon --terrains a,b,c,d,e": "d3838e7595cc198b",
    "island --shape continent --size 9000x7000 --region 600,3000,300x40": "fc044aa11065fce5",
    "island --shape wrap --land 30": "1e8b90895dbe5bb3",
    "runner --count 2 --difficulty 4": "fa52e0b4df5916bb",
    "runner --guards --count 2 --difficulty 5 --seed 3": "ae0e231a64370234",
}


@pytest.mark.parametrize("command", SEEDED_LEVELS)
def test_a_seed_keeps_its_levels(command):
    movement = {"type": "platformer", "speed": 9, "jump": 4.5, "gravity": 60, "body": [0.75, 0.9]}
    roles = "none solid solid platform ladder hazard start goal collect".split()
    kinds = [{"symbol": symbol, "role": role} for symbol, role in zip(".#X=H^@!o", roles)]
    Path("game.json").write_text(json.dumps({"movement": movement, "kinds": kinds}))
    Path("air.json").write_text(json.dumps({"movement": movement | {"air_jumps": 1}, "kinds": kinds}))
    kinds[5]["name"], kinds[8]["name"] = "spikes", "coin"
    locks = [{"symbol": "k", "role": "key", "spent": True}, {"symbol": "D", "role": "door"}]
    Path("maze.json").write_text(json.dumps({"movement": {"type": "topdown"}, "kinds": kinds + locks}))
    run(f"worldgen {command} -o level-%d.txt")
    assert digest(*(path.read_bytes() for path in sorted(Path().glob("level-*.txt")))) == SEEDED_LEVELS[command]


SEEDED_MAPS = {
    "island --size 64x48 --tileset set.tsx --scatter tree=9 --scatter house=2": "eaaaf477c7d0eca7",
    "dungeon --floors 1 --scatter chest=5": "8b2b67b980e18f42",
    "overworld recipe.json --seed 10 --size 96x72 --land 60": "3940eea05e956b11",
}


@pytest.mark.parametrize("command", SEEDED_MAPS)
def test_a_seed_keeps_its_tiles_and_objects(command):
    save_art("--overlay --variants 2")
    run(f"worldgen {command} -o map.tmj")
    run("lvlplay render map.tmj -o map.png")
    assert digest(cells_of("map.tmj"), pixels_of("map.png")) == SEEDED_MAPS[command]


SEEDED_OVERWORLDS = {
    "": "4fc67818e1e346be",
    "--seed moon --size 97x211 --shape archipelago --land 60": "3ec8410c7d1c5dbd",
    "recipe.json --seed 10 --size 96x72 --land 60": "6b453c81d5a5fa3c",
    "recipe.json --size 9000x7000 --shape continent --region 4400,3300,300x200": "85e03f327437b6a7",
    "--size 80x64 --shape wrap --seed 3": "74e953b0c68a9980",
}


@pytest.mark.parametrize("flags", SEEDED_OVERWORLDS)
def test_a_seed_keeps_its_overworld(flags):
    save_art()
    world = bake(flags)
    planes = [world.biomes, world.heights, *map(world.filled, ("river", "road", "collision"))]
    places = sorted((class_of(one), one["x"], one["y"]) for one in world.objects())
    assert digest(str([[plane.tolist() for plane in planes], places]).encode()) == SEEDED_OVERWORLDS[flags]
