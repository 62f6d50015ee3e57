"""tilegen's .tsx and .tres files, judged by Tiled, by Godot 3 and by a scene that Godot 4 saved."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from games import play
from pictures import load, noise, save
from programs import run
from tile_sheets import COLUMNS, PLAIN, TABLES
from tiled_samples import animation, element, image, layer, tileset, tmx

NAMES = ['Deep "sea"', "<sand> & \\ shells", "Forêt d'été"]
TERRAINS = [f"{name}={level}.png" for level, name in enumerate(NAMES)]

# Godot imports images only in its editor, so the script puts a texture in the sheet's place before it loads the set.
AUTOTILE = """extends SceneTree
func _init():
    var texture = ImageTexture.new()
    texture.take_over_path("res://art/set.png")
    var tiles = load("res://set.tres")
    var rows = %s
    var found = {"names": [], "areas": {}}
    for id in tiles.get_tiles_ids():
        found.names.append(tiles.tile_get_name(id) if tiles.tile_get_texture(id) == texture else "")
    for id in 2:
        var map = TileMap.new()
        map.tile_set = tiles
        for y in rows.size():
            for x in rows[y].size():
                map.set_cell(x, y, id if rows[y][x] > id else -1)
        map.update_bitmask_region()
        var size = tiles.autotile_get_size(id)
        for cell in map.get_used_cells():
            var step = size.x + tiles.autotile_get_spacing(id)
            var corner = tiles.tile_get_region(id).position + map.get_cell_autotile_coord(cell.x, cell.y) * step
            found.areas[str(cell.x, ",", cell.y)] = [corner.x, corner.y, size.x, size.y]
        map.free()
    print("FOUND ", to_json(found))
    quit()
"""


@pytest.fixture(autouse=True)
def textures(own_folder, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    for level in range(3):
        save(f"{level}.png", np.full((16, 16), level * 100))


def wang_id(layout, entry, lower):
    bits = 0 if entry == PLAIN else entry
    if layout not in ("corners", "sides"):
        return [lower + (bits >> d & 1) for d in range(8)]
    return [lower + (bits >> d // 2 & 1) if d % 2 == (layout == "corners") else 0 for d in range(8)]


def expected_labels(layout, transitions, variants):
    """For each tile that is the first of its kind in its variant: that variant, its wangid, and if it is an island."""
    labels = {}
    tile = 0
    plain = 0 if layout in ("corners", "sides") else PLAIN
    for variant in range(variants):
        for transition in range(transitions):
            seen = {plain} if transition else set()
            for entry in TABLES[layout][int(layout == "full256" and transition > 0):]:
                if entry not in seen:
                    labels[tile] = variant, wang_id(layout, entry, transition + 1), entry == 0 != plain
                seen.add(entry)
                tile += 1
        tile += -tile % COLUMNS[layout]
    return labels


@pytest.mark.parametrize("layout", TABLES)
def test_tiled_reads_back_every_wangid_name_and_probability(layout):
    run(f"tilegen --layout {layout} --variants 2 --extrude 1 -o art/set.png -o sets/set.tsx", *TERRAINS)
    run("tiled --export-tileset json sets/set.tsx back.json")
    back = json.loads(Path("back.json").read_text())
    [terrain_set] = back["wangsets"]
    expected = expected_labels(layout, 2, 2)

    assert {tile["tileid"]: tile["wangid"] for tile in terrain_set["wangtiles"]} == \
        {tile: label for tile, (_, label, _) in expected.items()}
    assert {tile["id"]: tile["probability"] for tile in back["tiles"]} == \
        {tile: 0 if island else 0.5 for tile, (variant, _, island) in expected.items() if variant or island}
    assert terrain_set["type"] == {"corners": "corner", "sides": "edge"}.get(layout, "mixed")
    assert [(color["name"], color["color"]) for color in terrain_set["colors"]] == \
        list(zip(NAMES, ["#000000", "#646464", "#c8c8c8"]))
    assert [back[key] for key in ("image", "margin", "spacing", "columns")] == ["art/set.png", 1, 2, COLUMNS[layout]]


@pytest.mark.parametrize("layout", TABLES)
def test_godot_3_autotiles_a_map_as_worldgen_does(layout):
    chance = np.random.default_rng(1)
    cells = np.pad(np.hstack([chance.random((40, 40)) < 0.65, 1 + (chance.random((40, 40)) < 0.65)]), 2)
    cells[:, 41:43] = cells[:, -2] = cells[1, 41:] = cells[-2, 41:] = 1
    cells = np.pad(cells, 1)
    np.savetxt("map.csv", cells, "%d", ",")
    run(f"tilegen --layout {layout} --extrude 1 --godot 3 -o art/set.png -o set.tsx -o set.tres", *TERRAINS)
    run("worldgen autotile map.csv --tileset set.tsx -o map.tmj")
    ours = np.reshape(json.loads(Path("map.tmj").read_text())["layers"][0]["data"], cells.shape) - 1
    Path("project.godot").touch()
    Path("autotile.gd").write_text(AUTOTILE % cells.tolist())

    found = json.loads(run("godot3-server --path . -s autotile.gd").stdout.partition("FOUND ")[2].splitlines()[0])

    assert found["names"] == NAMES[1:] + NAMES[:1]
    assert len(found["areas"]) == np.count_nonzero(cells)
    assert len(np.unique(ours)) >= (31 if COLUMNS[layout] == 4 else 95)
    sheet = load("art/set.png")
    for (y, x), tile in np.ndenumerate(ours):
        if cells[y, x]:
            left, top, width, height = found["areas"][f"{x},{y}"]
            row, column = divmod(tile, COLUMNS[layout])
            assert np.array_equal(sheet[top:top + height, left:left + width],
                                  sheet[row * 18 + 1:row * 18 + 17, column * 18 + 1:column * 18 + 17]), (x, y)


def tile_lines(text):
    return set(re.findall(r"^\d+:\d+/0\b.*", text, re.M))


@pytest.mark.parametrize("layout, mode", [("godot", 0), ("corners", 1), ("sides", 2)])
def test_the_godot_4_bits_are_those_that_its_editor_saved(corpus, layout, mode):
    sections = (corpus / "godot4/sidescroller_example.tscn").read_text().split("\n\n")
    [index] = [i for i, section in enumerate(sections) if f"terrain_set_0/mode = {mode}" in section]
    run(f"tilegen convert --from {layout} --layout {layout} -o set.png -o set.tres",
        corpus / f"autotiles/cliff-{layout}-32.png")
    ours = Path("set.tres").read_text()
    assert len(tile_lines(ours)) > 48 and tile_lines(ours) == tile_lines(sections[index - 1])
    assert f"terrain_set_0/mode = {mode}\n" in ours


@pytest.mark.parametrize("flags", ["", "--overlay", "--max-size 512x1024"])
def test_a_later_variant_of_an_island_is_half_as_likely_in_godot_4(flags):
    run(f"tilegen --variants 3 {flags} -o set.png -o set.tsx -o set.tres", *TERRAINS)
    tiles = ElementTree.parse("set.tsx").findall("tile")
    islands = [tile for tile in tiles if tile.get("probability") == "0"]
    halves = [tile for tile in tiles if tile.get("probability") == "0.5"]
    assert len(islands) == 6 and Path("set.tres").read_text().count("/probability = 0.5\n") == len(halves) + 4


def test_the_godot_4_file_holds_names_extrusion_and_probabilities():
    run("tilegen --variants 2 --extrude 2 -o art/set.png -o sets/set.tres", *TERRAINS)
    text = Path("sets/set.tres").read_text()
    assert [json.loads(name) for name in re.findall(r"/name = (.*)", text)] == NAMES
    assert 'path="../art/set.png"' in text
    assert {"margins = Vector2i(2, 2)", "separation = Vector2i(4, 4)", "1:14/0/probability = 0.5", "1:7/0/terrain = 2",
            "1:7/0/terrains_peering_bit/right_side = 2",
            "1:7/0/terrains_peering_bit/top_side = 1"} <= set(text.split("\n"))


def test_a_terrain_does_not_pass_in_a_scene_to_the_tileset_that_has_its_tiles_number():
    run("tilegen 0.png 1.png -o set.png -o set.tsx")
    save("sheet.png", np.zeros((16, 16, 3)))
    row = {"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16}
    Path("map.tmx").write_text(tmx(element("tileset", firstgid=1, source="set.tsx"),
                                   tileset(firstgid=3, tilewidth=16, tileheight=16),
                                   layer([2, 3], width=2, height=1), **row))
    run("lvlpack convert map.tmx -o map.tscn")
    grown, plain = re.findall(r'(?s)type="TileSetAtlasSource".*?\n\n', Path("map.tscn").read_text())
    assert "/terrain = " in grown and "/terrain = " not in plain


@pytest.mark.parametrize("number", [2, 49])
def test_a_wall_does_not_pass_to_the_tileset_that_has_its_tiles_number(number):
    run("tilegen 0.png 1.png --solid 1 -o set.png -o set.tsx")
    save("sheet.png", np.zeros((16, 16, 3)))
    cell, tile = {"width": 1, "height": 1}, {"tilewidth": 16, "tileheight": 16}
    Path("map.tmx").write_text(tmx(element("tileset", firstgid=1, source="set.tsx"), tileset(firstgid=number, **tile),
                                   layer([number], **cell), **cell, **tile))
    assert play("map.tmx --mode walk --ticks 1")["result"] == "playing"


@pytest.mark.parametrize("suffix", ["tscn", "ldtk", "tmj", "lvp"])
@pytest.mark.parametrize("is_sheet", [True, False])
def test_a_tileset_that_has_grown_past_the_next_one_is_written_for_any_engine(suffix, is_sheet):
    save("wide.png", noise(8, 64, 3))
    save("sheet.png", noise(8, 8, 3, seed=1))
    grown = ([image("wide.png"), animation((7, 100), (0, 100), tile=7)] if is_sheet else
             [element("tile", image("sheet.png"), id=tile) for tile in (0, 1, 7)])
    row = {"width": 2, "height": 1}
    Path("map.tmx").write_text(tmx(tileset(*grown), tileset(firstgid=2), layer([1, 2], **row), **row))
    run(f"lvlpack convert map.tmx -o out.{suffix}", *["--pack-version", 2] * (suffix == "lvp"))
    if suffix == "tscn":
        assert len(re.findall(r"(?m)^\d+:\d+/0 = 0$", Path("out.tscn").read_text())) == 2
    else:
        run("lvlplay render map.tmx -o before.png")
        run(f"lvlplay render out.{suffix} -o after.png")
        assert np.array_equal(load("before.png"), load("after.png"))


@pytest.mark.parametrize("folder", ["game/maps", "link"])
def test_a_scene_warns_of_an_image_outside_the_project_that_it_really_is_in(folder):
    Path("game/maps").mkdir(parents=True)
    Path("game/project.godot").touch()
    Path("link").symlink_to("game/maps")
    for home, is_outside in ("game", False), (".", True):
        run(f"tilegen 0.png 1.png -o {home}/set.png -o {home}/set.tsx")
        said = run(f"worldgen island --size 8x8 --tileset {home}/set.tsx -o {folder}/map.tscn").stderr
        assert ("Godot loads only what is inside its project" in said) == is_outside
