"""Maps from overlays and from sets that lack tiles, and walking on them."""

import json
from pathlib import Path

import numpy as np
import pytest
from games import play, write_replay
from pictures import load, save
from programs import refusal, run
from tile_sets import COLORS, TileSet, autotile, count_landmasses, save_flat_textures, tile_layers

OVERLAY = "green.png blue.png red.png gray.png --overlay --softness 0 -o set.png -o set.tsx"
NAMES = ["green", "blue", "red", "gray"]
PATCHES = np.kron(np.random.default_rng(1).integers(0, 4, (12, 12)), np.ones((2, 2), int))
PATCHES[::3, ::5] = np.random.default_rng(2).integers(0, 4, (8, 5))


@pytest.fixture(autouse=True)
def textures(own_folder):
    save_flat_textures()


def terrains_in(path):
    picture = load(path)
    shown = [np.all(picture == (*COLORS[name], 255), axis=2) for name in NAMES]
    assert np.any(shown, axis=0).all()
    return np.argmax(shown, axis=0)


def test_any_terrain_lies_beside_any_other_with_no_gap_and_no_hidden_tile():
    run(f"tilegen {OVERLAY} --variants 2")
    layers = autotile(PATCHES, "--tileset set.tsx")
    shown, tiles = terrains_in("map.png"), TileSet("set.tsx")
    assert list(layers) == NAMES and np.array_equal(shown[8::16, 8::16], PATCHES)
    around = np.pad(PATCHES, 1, "edge")
    for (y, x), top in np.ndenumerate(PATCHES):
        assert set(shown[16 * y:, 16 * x:][:16, :16].flat) <= set(around[y:y + 3, x:x + 3].flat)
        stack = [layer[y, x] for layer in layers.values() if layer[y, x] >= 0]
        assert not any(tiles.image(tile)[..., 3].all() for tile in stack[1:])


def test_an_island_that_lies_past_the_sheet_is_never_chosen():
    run(f"tilegen {OVERLAY}")
    tiles = TileSet("set.tsx")
    lone = np.kron(np.ones((8, 8), int), [[0, 0], [0, 1]])
    expected = autotile(lone, "--tileset set.tsx")["blue"]
    tiles.element(4_000_000).extend(tiles.element(0))
    tiles.tree.write("set.tsx")
    assert np.array_equal(autotile(lone, "--tileset set.tsx")["blue"], expected)


def test_a_layered_map_gives_its_cells_back_and_packs_whole():
    run(f"tilegen {OVERLAY}")
    autotile(PATCHES, "--tileset set.tsx")
    run("lvlpack pack map.tmj -o codes.lvp")
    run("worldgen autotile map.csv --tileset set.tsx --pack-version 2 -o whole.lvp")
    for source in "map.tmj", "codes.lvp", "whole.lvp":
        run(f"lvlpack convert {source} -o back.csv")
        assert np.array_equal(np.loadtxt("back.csv", delimiter=","), PATCHES)
    run("lvlpack check codes.lvp")
    run("lvlpack check whole.lvp")
    for source in "whole.lvp", "codes.lvp --tileset set.tsx":
        run(f"lvlplay render {source} -o again.png")
        assert np.array_equal(load("again.png"), load("map.png"))


def test_an_artists_sets_over_transparency_are_layered_in_the_order_named():
    run(f"tilegen none {OVERLAY}")
    drawn = TileSet("set.tsx")
    drawn.root.remove(drawn.root.find("properties"))
    drawn.tree.write("drawn.tsx")
    cells = np.kron(PATCHES[::2, ::2], np.ones((2, 2), int))
    assert list(autotile(cells, "--tileset drawn.tsx --terrains gray,red,blue,green")) == NAMES[::-1]
    assert np.array_equal(terrains_in("map.png")[8::16, 8::16], 3 - cells)


def test_a_region_of_a_layered_island_is_that_part_of_the_whole():
    run(f"tilegen {OVERLAY} --variants 3")
    run("worldgen island --size 60x40 --tileset set.tsx --embed -o whole.tmj")
    run("worldgen island --size 60x40 --tileset set.tsx --embed --region 11,9,30x20 -o part.tmj")
    whole, part = tile_layers("whole.tmj"), tile_layers("part.tmj")
    assert list(part) == NAMES and all(np.array_equal(whole[name][9:29, 11:41], part[name]) for name in NAMES)


def corner_set(*lacking):
    run("tilegen blue.png green.png --layout corners --edge straight --tile 8 -o set.png -o set.tsx")
    tiles = TileSet("set.tsx")
    terrain_set = next(tiles.root.iter("wangset"))
    for tile in terrain_set.findall("wangtile"):
        if tile.attrib["wangid"] in lacking:
            terrain_set.remove(tile)
    tiles.tree.write("set.tsx")


def island_cells(flags):
    run(f"worldgen island {flags} -o cells.csv")
    return np.loadtxt("cells.csv", delimiter=",")


@pytest.mark.parametrize("lacking", [(), ("0,2,0,1,0,2,0,1", "0,1,0,2,0,1,0,2")])
def test_land_bends_to_corner_tiles_and_shows_as_one_landmass(lacking):
    corner_set(*lacking)
    changed = []
    for seed in range(1, 9):
        flags = f"--size 40x30 --land 25 --seed {seed}"
        plain = island_cells(f"{flags} --terrains a,b")
        bent = island_cells(f"{flags} --tileset set.tsx -o map.tmx")
        run("lvlplay render map.tmx -o map.png")
        assert count_landmasses(load("map.png")[..., 1] > 100) == 1
        changed.append(np.count_nonzero(plain != bent))
        if changed[-1] == max(changed):
            assert np.array_equal(island_cells(f"{flags} --tileset set.tsx --region 9,7,20x11"), bent[7:18, 9:29])
    assert min(changed) == 0 < max(changed) < 30


def test_a_set_that_lacks_only_diagonals_passes_with_a_warning():
    corner_set("0,2,0,1,0,2,0,1", "0,1,0,2,0,1,0,2")
    assert run("tilegen check set.tsx").stderr.count("warning") == 2
    corner_set("0,2,0,1,0,2,0,1")
    run("tilegen check set.tsx", status=1)


def test_a_terrain_that_nothing_joins_is_left_out_of_an_island():
    run("tilegen blue.png green.png red.png gray.png -o set.png -o set.tsx")
    warning = run("worldgen island --tileset set.tsx --terrains blue,green,gray -o a.csv").stderr
    assert "no tile joins gray to green" in warning and np.loadtxt("a.csv", delimiter=",").max() == 1
    assert "no tile joins red to blue" in refusal("worldgen island --tileset set.tsx --terrains blue,red -o a.tmx")


@pytest.mark.parametrize("terrains", ["floor=red.png wall=gray.png", "wall=gray.png floor=red.png",
                                      "red.png gray.png --overlay"])
def test_a_dungeon_is_autotiled_from_a_terrain_set(terrains):
    run(f"tilegen {terrains} -o set.png -o set.tsx")
    run("worldgen dungeon --style rooms --floors 1 --tileset set.tsx -o d.tmx -o d.csv")
    run("lvlplay render d.tmx -o d.png")
    cells = np.loadtxt("d.csv", delimiter=",")
    assert np.array_equal(load("d.png")[8::16, 8::16, 1] < 60, (cells > 0) & (cells < 5))
    assert "stairs_up" in Path("d.tmx").read_text()


def test_corner_tiles_cannot_draw_a_dungeon():
    corner_set()
    assert "one cell thick" in refusal("worldgen dungeon --floors 1 --tileset set.tsx -o d.tmx")


def test_nothing_is_scattered_on_a_solid_terrain():
    run("tilegen blue.png red.png green.png gray.png --solid blue,gray -o set.png -o set.tsx")
    cells = island_cells("--size 60x40 --land 60 --tileset set.tsx --scatter tree=40 -o map.tmj")
    objects = json.loads(Path("map.tmj").read_text())["layers"][1]["objects"]
    assert (cells == 3).sum() > 100 and {cells[int(one["y"]) // 16, int(one["x"]) // 16] for one in objects} == {1, 2}


def walk_south(path, more=""):
    """The cell where the hero ends."""
    report = play(f"{path} --replay {write_replay('walk', '400 up')} {more}")
    return report["x"], report["y"]


@pytest.mark.parametrize("terrains, water, land", [
    ("green.png blue.png", 1, 0), ("green.png blue.png --overlay", 1, 0), ("blue.png green.png", 0, 1),
    ("blue.png green.png --overlay", 0, 1)])
def test_the_hero_stops_at_the_drawn_edge_of_a_solid_terrain(terrains, water, land):
    run(f"tilegen {terrains} --solid blue --edge straight -o set.png -o set.tsx")
    cells = np.full((15, 5), land)
    cells[10:12] = water
    autotile(cells, "--tileset set.tsx")
    # The upper terrain stops a quarter of a tile short of its cells' border.
    assert walk_south("map.tmj") == (2, 10 if water > land else 9)


def test_a_path_carries_the_hero_over_a_solid_river():
    run(f"tilegen {OVERLAY} --solid blue")
    cells = np.zeros((15, 5), int)
    cells[10:12] = 1
    cells[:, 2] = 2
    autotile(cells, "--tileset set.tsx")
    run("worldgen autotile map.csv --tileset set.tsx -o codes.lvp")
    assert walk_south("map.tmj") == walk_south("codes.lvp") == walk_south("codes.lvp", "--tileset set.tsx") == (2, 14)


@pytest.mark.parametrize("tile, row", [(2, 10), (2 | 1 << 30, 9), (2 | 1 << 29, 14)])
def test_the_hero_obeys_an_artists_shapes_as_they_are_flipped_but_not_in_older_replays(tile, row):
    save("tiles.png", np.full((16, 32, 3), 90))
    cells = np.ones((15, 5), int)
    cells[10] = tile
    shape = {"id": 1, "x": 0, "y": 12, "width": 16, "height": 4}
    Path("map.tmj").write_text(json.dumps({
        "width": 5, "height": 15, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal",
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png",
                      "tiles": [{"id": 1, "objectgroup": {"type": "objectgroup", "objects": [shape]}}]}],
        "layers": [{"type": "tilelayer", "name": "a", "width": 5, "height": 15, "data": cells.ravel().tolist()}]}))
    assert walk_south("map.tmj", "--record made.replay") == (2, row)
    recorded = Path("made.replay").read_text()
    Path("older.replay").write_text(recorded.replace("rules 3", "rules 2"))
    assert "rules 3" in recorded and play("map.tmj --replay older.replay")["y"] == 14


def test_a_tile_object_stops_the_hero_where_its_shape_is():
    save("tiles.png", np.full((16, 32, 3), 90))
    shape = {"id": 1, "x": 0, "y": 12, "width": 16, "height": 4}
    Path("map.tmj").write_text(json.dumps({
        "width": 5, "height": 15, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal",
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png",
                      "tiles": [{"id": 1, "objectgroup": {"type": "objectgroup", "objects": [shape]}}]}],
        "layers": [{"type": "tilelayer", "name": "a", "width": 5, "height": 15, "data": [1] * 75},
                   {"type": "objectgroup", "objects": [{"gid": 2, "x": 16, "y": 208, "width": 48, "height": 48}]}]}))
    assert walk_south("map.tmj") == (2, 12)


def test_an_artists_corner_set_shows_one_landmass_and_stops_the_hero(corpus):
    source = corpus / "tiled/orthogonal-outside.tmx"
    run(f"worldgen island --size 24x24 --land 20 --tileset {source} --terrains Water,Grass -o w.tmx -o w.csv")
    land = np.loadtxt("w.csv", delimiter=",") > 0
    assert count_landmasses(land[1:, 1:] & land[:-1, 1:] & land[1:, :-1] & land[:-1, :-1]) == 1
    run("lvlplay render w.tmx -o w.png")
    picture = load("w.png").astype(int)
    for turns in range(0, 8, 2):
        replay = write_replay("walk", *["1 right", "1 wait"] * turns, "400 up")
        report = play(f"w.tmx --replay {replay}")
        cell = picture[16 * report["y"]:, 16 * report["x"]:][:16, :16]
        assert land[report["y"], report["x"]] and (cell[..., 1] > cell[..., 2]).any()
