"""LDtk's projects are read as their saved tiles say, and ours have its form and rules that give their tiles."""

import json
import re
import shutil
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from ldtk import check_saved_tiles, draw_level, evaluate, levels_of, rules_of
from pictures import load, save
from programs import ROOT, peak_megabytes, refusal, run
from tile_sets import TileSet, save_flat_textures
from tiled_samples import MAPS, ODD_TEXTS, SPARSE, distance, element, layer, make_pictures, objects, tileset, tmx

SETS = {
    "chain": "blue.png red.png green.png --variants 2 --extrude 1",
    "overlay": "blue.png red.png green.png --overlay --solid blue",
    "on nothing": "none red.png",
    "corners": "blue.png red.png --layout corners",
    "sides": "blue.png red.png --layout sides",
}
SMALL = ROOT / "tests/fuzz/ldtk/small.ldtk"


@pytest.fixture(autouse=True)
def pictures(own_folder):
    make_pictures()
    save_flat_textures()


@pytest.fixture
def samples(corpus):
    shutil.copytree(corpus / "ldtk", "ldtk", copy_function=shutil.copyfile)
    projects = sorted(Path("ldtk").glob("*.ldtk"))
    assert len(projects) == 5
    return projects


def read(path):
    return json.loads(Path(path).read_text())


def layers_with_definitions(project):
    definitions = {one["uid"]: one for one in project["defs"]["layers"]}
    return [(definitions[one["layerDefUid"]], one) for level in project["levels"] for one in level["layerInstances"]]


def check_picture(path, number=1):
    """`render` shows what the saved tiles say."""
    run(f"lvlplay render --level {number} -o ours.png", path)
    save("saved.png", draw_level(Path(path), levels_of(Path(path))[number - 1]))
    assert distance("ours.png", "saved.png").max() <= 2, (path, number)


def test_each_sample_is_drawn_as_its_tiles_say_and_the_same_in_tiled_a_pack_and_a_project_of_ours(samples):
    for path in samples:
        lost = run(f"lvlpack convert {path} -o %d.tmx -o %d.tmj -o again.ldtk -o all.lvp --pack-version 2").stderr
        for number in range(1, len(levels_of(path)) + 1):
            check_picture(path, number)
            for name in f"{number}.tmx", f"{number}.tmj":
                run(f"tmxrasterizer --no-smoothing --hide-layer Entities {name} tiled.png")
                assert distance("tiled.png", "saved.png").max() <= 2, (path, name)
            for name in ["all.lvp"] + ["again.ldtk"] * ("objects' flips" not in lost):
                run(f"lvlplay render {name} --level {number} -o again.png")
                assert distance("again.png", "saved.png").max() <= 2, (path, name)


def test_a_projects_levels_are_shown_in_their_places(samples):
    path = Path("ldtk/Typical_2D_platformer_example.ldtk")
    run(f"lvlplay render {path} -o all.png")
    levels = levels_of(path)
    left, top = (min(level[key] for level in levels) for key in ("worldX", "worldY"))
    for level in levels:
        x, y = level["worldX"] - left, level["worldY"] - top
        shown = load("all.png")[y:y + level["pxHei"], x:x + level["pxWid"]]
        assert np.abs(shown.astype(int) - draw_level(path, level))[shown[..., 3] == 255].max() <= 2


def test_int_grids_are_codes_and_entities_objects_with_their_fields(samples):
    path = Path("ldtk/Typical_2D_platformer_example.ldtk")
    own = {one["__identifier"]: one for one in levels_of(path)[0]["layerInstances"]}
    run(f"lvlpack convert {path} --level 1 -o cells.csv -o map.tmj")
    assert np.loadtxt("cells.csv", int, delimiter=",").ravel().tolist() == own["Collisions"]["intGridCsv"]
    [things] = [one["objects"] for one in read("map.tmj")["layers"] if one["name"] == "Entities"]
    assert len(things) == len(own["Entities"]["entityInstances"]) > 3
    for thing, entity in zip(things, own["Entities"]["entityInstances"]):
        size = np.array([entity["width"], entity["height"]])
        assert (thing["type"], thing["x"], thing["y"]) == (entity["__identifier"],
                                                           *(entity["px"] - size * entity["__pivot"]))
        values = {one["name"]: one["value"] for one in thing["properties"]}
        for field in entity["fieldInstances"]:
            value = values.get(field["__identifier"])
            assert ([item["value"] for item in value] if isinstance(value, list) else value) == field["__value"]


def test_the_evaluator_gives_the_tiles_that_ldtk_saved(samples):
    project = read("ldtk/AutoLayers_1_basic.ldtk")
    [(definition, saved)] = layers_with_definitions(project)
    opaque = project["defs"]["tilesets"][0]["cachedPixelData"]["opaqueTiles"]
    assert check_saved_tiles(definition, saved, opaque) > 900
    saved["intGridCsv"][400] ^= 1
    with pytest.raises(AssertionError):
        check_saved_tiles(definition, saved, opaque)


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("through", ["ldtk", "tmx"])
def test_our_rules_give_our_tiles_and_the_project_has_the_maps_picture_and_codes(name, through):
    run(f"tilegen {SETS[name]} -o set.png -o set.tsx")
    run("worldgen island --size 40x30 --tileset set.tsx -o map.tmx -o map.ldtk")
    if through == "tmx":
        run("lvlpack convert map.tmx -o map.ldtk")
    layers = layers_with_definitions(read("map.ldtk"))
    assert len(layers) == (3 if name == "overlay" else 1)
    assert all(check_saved_tiles(*pair) > 50 for pair in layers)
    check_picture("map.ldtk")
    run("lvlplay render map.tmx -o tiled.png")
    assert not distance("ours.png", "tiled.png").any()
    assert len({run(f"lvlpack convert map.{suffix} -o - --format txt").stdout for suffix in ("tmx", "ldtk")}) == 1


@pytest.mark.parametrize("name", ["chain", "on nothing", "corners", "sides"])
def test_painting_with_tilegens_rules_gives_what_autotile_gives(name):
    run(f"tilegen {SETS[name].replace('--variants 2', '')} -o set.png -o set.tsx -o set.ldtk")
    [(definition, empty)] = layers_with_definitions(read("set.ldtk"))
    assert len(set(empty["intGridCsv"])) == 1
    top = 2 if name == "chain" else 1
    codes = top - (np.random.default_rng(1).random((48, 48)) < np.linspace(0.1, 0.6, 48))
    np.savetxt("painted.csv", codes, "%d", ",")
    run("worldgen autotile painted.csv --tileset set.tsx -o painted.tmj")
    expected = np.reshape(read("painted.tmj")["layers"][0]["data"], codes.shape)
    given = {(x, y): rule for x, y, rule,
             _ in evaluate(rules_of(definition), (codes + (name != "on nothing")).tolist())}
    assert len({rule["uid"] for rule in given.values()}) >= (16 if name == "sides" else 47)
    labelled = TileSet("set.tsx").labels()
    for (y, x), tile in np.ndenumerate(expected):
        if (x, y) in given:
            assert [tile - 1] in given[x, y]["tileRectsIds"] and tile - 1 in labelled
        else:
            assert name == "on nothing" and codes[y, x] == 0


@pytest.mark.parametrize("command", ["dungeon", "runner", "island --size 20x20 --scatter tree=3",
                                     f"runner --tileset {ROOT}/samples/art/runner.tsx"])
def test_generated_levels_come_back_from_a_project_with_their_codes(command):
    run(f"worldgen {command} -o all.ldtk -o direct-%d.txt")
    run("lvlpack convert all.ldtk -o back-%d.txt")
    run("lvlpack pack all.ldtk -o all.lvp")
    run("lvlpack convert all.lvp -o packed-%d.txt")
    for direct in Path().glob("direct-*"):
        assert {Path(direct.name.replace("direct", way)).read_text()
                for way in ("back", "packed")} == {direct.read_text()}
    if command.startswith("runner"):
        run("lvlpack check all.ldtk --solve")
    if "--tileset" in command:
        assert check_saved_tiles(*layers_with_definitions(read("all.ldtk"))[0]) == 32 * 22
        run("lvlpack pack all.ldtk --pack-version 2 -o whole.lvp")
        assert "winnable" in run("lvlpack check whole.lvp --solve").stdout
        run("lvlpack convert all.ldtk --layer ground -o ground.tmj")
        assert [one["name"] for one in read("ground.tmj")["layers"]] == ["ground tiles", "ground"]


def test_one_map_baked_for_each_engine_keeps_each_ones_images():
    Path("map.tmx").write_text(MAPS["large tiles"])
    for suffix in "tmj", "ldtk", "tscn":
        run(f"lvlpack convert map.tmx --embed -o out/map.{suffix}")
    for name in "map.tmx", "out/map.tmj", "out/map.ldtk":
        run(f"lvlplay render {name} -o {name}.png")
        assert not distance("map.tmx.png", f"{name}.png").any()


@pytest.mark.parametrize("name", ["csv", "infinite", "several tilesets", "collection", "margin and spacing", "flips",
                                  "transparent color", "large tiles", "small tiles", "tile offset",
                                  "large image layer", "tile objects in file order", "a stored image"])
def test_a_tiled_map_keeps_its_picture_in_a_project(name):
    Path("map.tmx").write_text(re.sub(r'<imagelayer offsetx="3">.*?</imagelayer>| offsetx="-4"', "", MAPS[name],
                                      flags=re.S))
    run("lvlpack convert map.tmx -o map.ldtk")
    for suffix in "tmx", "ldtk":
        run(f"lvlplay render map.{suffix} -o {suffix}.png")
    assert np.count_nonzero(distance("tmx.png", "ldtk.png")) <= (400 if name == "collection" else 0)


def keys_by_place(value, place=""):
    if isinstance(value, list):
        return {pair for item in value for pair in keys_by_place(item, place)}
    if not isinstance(value, dict) or place.endswith(("__value", "cachedPixelData", "defaultOverride")):
        return set()
    return {(place, frozenset(value))} | {pair for key in value for pair in keys_by_place(value[key], f"{place}.{key}")}


def write_rich_map():
    own = element("properties", *(element("property", name=kind, type=kind, value=value) for kind, value in {
        "int": 3, "float": 0.5, "bool": "true", "color": "#ff102030", "file": "sheet.png", "string": "a"}.items()))
    Path("rich.tmx").write_text(tmx(own, tileset(), element("imagelayer", '<image source="big.png"/>'), layer(SPARSE),
                                    element(
        "objectgroup", element("object", own, id=1, gid=2, x=8, y=16, width=8, height=8, type="chest"),
        element("object", id=2, x=1, y=2, width=3, height=4, type="door"))))


def test_what_we_write_passes_the_schema_and_has_every_field_of_the_samples(samples):
    write_rich_map()
    run(f"tilegen {SETS['overlay']} -o set.png -o set.tsx -o rules.ldtk")
    run("worldgen island --size 16x16 --scatter tree=2 --tileset set.tsx -o island.ldtk")
    run("worldgen dungeon -o dungeon.ldtk")
    run("worldgen overworld --size 48x40 -o overworld.ldtk")
    run("lvlpack convert rich.tmx -o rich.ldtk")
    run("lvlpack convert ldtk/Typical_TopDown_example.ldtk -o again.ldtk")
    schema = read("ldtk/JSON_SCHEMA.json")
    theirs = {}
    for place, keys in set().union(*(keys_by_place(read(path)) for path in samples)):
        theirs[place] = theirs.get(place, keys) & keys
    met = set()
    for path in Path().glob("*.ldtk"):
        jsonschema.Draft7Validator(schema).validate(read(path))
        for place, keys in keys_by_place(read(path)):
            assert keys >= theirs.get(place, set()), (path, place)
            met.add(place)
    assert len(met & theirs.keys()) >= 19
    broken = read("rich.ldtk")
    del broken["levels"][0]["layerInstances"][0]["__cWid"]
    assert not jsonschema.Draft7Validator(schema).is_valid(broken)


def test_properties_keep_their_types_through_a_project():
    write_rich_map()
    assert run("lvlpack convert rich.tmx -o out/rich.ldtk").stderr == ""
    run("lvlpack convert out/rich.ldtk -o back.tmj")
    run("lvlpack convert rich.tmx -o direct.tmj")
    back, direct = read("back.tmj"), read("direct.tmj")
    assert back["properties"] == direct["properties"]
    assert all(one in back["layers"][-1]["objects"][0]["properties"] for one in direct["properties"])


@pytest.mark.parametrize("text", ODD_TEXTS, ids=ascii)
def test_names_and_properties_stay_text(text):
    Path("map.tmx").write_text(tmx(tileset(), layer(), objects({"x": 1, "y": 1, "width": 2, "height": 2})))
    run("lvlpack convert map.tmx -o map.tmj")
    tiled = read("map.tmj")
    thing = tiled["layers"][1]["objects"][0]
    tiled["properties"] = thing["properties"] = [{"name": text, "type": "string", "value": text}]
    tiled["layers"][0]["name"] = thing["type"] = text
    Path("map.tmj").write_text(json.dumps(tiled))
    assert "left out: the spelling of" in run("lvlpack convert map.tmj -o map.ldtk").stderr
    assert all(re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII)
               for name in re.findall(r'identifier": ?"(.*?)"', Path("map.ldtk").read_text()))
    run("lvlpack convert map.ldtk -o back.tmj")
    back = read("back.tmj")
    thing = back["layers"][1]["objects"][0]
    assert back["layers"][0]["name"] == thing["type"] == text
    assert back["properties"] == tiled["properties"] and tiled["properties"][0] in thing["properties"]


def test_what_a_project_cannot_hold_is_named():
    for name, lost in {"groups": "groups", "animation": "tile animations", "turned tile objects": "object rotations",
                       "image layers": "the image layer"}.items():
        Path("map.tmx").write_text(MAPS[name])
        assert lost in run("lvlpack convert map.tmx -o map.ldtk").stderr.partition("left out: ")[2]
    for name, cause in {"isometric": "this one is isometric", "oblong cells": "this map's are 8x6"}.items():
        Path("map.tmx").write_text(MAPS[name])
        assert cause in refusal("lvlpack convert map.tmx -o other.ldtk")


@pytest.mark.parametrize("inside, lost", [
    (element("point"), "object shapes"),
    (element("text", "Hello", bold=1), "the style of text"),
    (element("properties", element("property", name="name", value="other")), "the names of objects"),
    (element("properties", element("property", name="to", type="object", value=1)), "references to objects"),
])
def test_what_an_entity_cannot_hold_is_named(inside, lost):
    thing = element("object", inside, id=1, name="own", type="door", x=1, y=1)
    Path("map.tmx").write_text(tmx(tileset(), layer(), element("objectgroup", thing, name="things")))
    assert lost in run("lvlpack convert map.tmx -o map.ldtk").stderr.partition("left out: ")[2]


def test_one_level_keeps_its_number_in_a_name():
    run("worldgen dungeon --floors 3 -o floors.ldtk")
    run("lvlpack convert floors.ldtk --level 2 -o floor%d.tscn")
    assert [path.name for path in Path().glob("floor*.tscn")] == ["floor2.tscn"]
    assert "this is a Godot scene" in refusal("lvlpack convert floor2.tscn -o back.tmx")


def test_a_missing_image_is_reported_once():
    Path("bad.ldtk").write_text(SMALL.read_text().replace("sheet.png", "gone.png"))
    assert len(refusal("lvlpack convert bad.ldtk -o out.tscn").splitlines()) == 1


def test_stacks_pivots_other_grids_and_tiles_between_cells_are_drawn_as_saved():
    shutil.copy(SMALL.with_name("stacks.ldtk"), ".")
    check_picture("stacks.ldtk")


@pytest.mark.parametrize("old, new, message", [
    ('"intGridCsv":[1,0,2,1]', '"intGridCsv":[1,0,2]', r"layerInstances\[1\].intGridCsv: expected 4 values"),
    ('"intGridCsv":[1,0,2,1]', '"intGridCsv":[1,0,9,1]', "intGridCsv: cell 0,1: the layer defines no value 9"),
    ('"layerDefUid":2', '"layerDefUid":77', "layerDefUid: the project defines no layer 77"),
    ('"__tilesetDefUid":1', '"__tilesetDefUid":77', "the project defines no tileset 77"),
    ('"px":[0,0]', '"px":[0]', r"autoLayerTiles\[0\].px: expected two numbers"),
    ('"pxWid":16', '"pxWid":"wide"', r"levels\[0\].pxWid: expected a number"),
    ('"pxWid":16', '"pxWid":60000000', "past the limit"),
    ('"#ff0000"', '"red"', "color: expected #rrggbb but found 'red'"),
    ('"__value":3', '"__value":"x"', r"fieldInstances\[0\].__value: expected a number"),
    ('"layerInstances":', '"externalRelPath":"gone.ldtkl","other":', "externalRelPath: gone.ldtkl"),
    ('"defs":', '"other":', "expected an LDtk project"),
    ('"levels":', '"other":', "the project has no level"),
    ('"bgRelPath":"sheet.png"', '"bgRelPath":"gone.png"', r"levels\[0\].bgRelPath: gone.png"),
    ('"relPath":"sheet.png"', '"relPath":"gone.png"', r"tilesets\[0\].relPath: gone.png"),
])
def test_a_wrong_project_gets_an_error_with_its_place(old, new, message):
    assert old in SMALL.read_text()
    Path("bad.ldtk").write_text(SMALL.read_text().replace(old, new))
    assert re.search("bad.ldtk: .*" + message, refusal("lvlpack convert bad.ldtk -o out.tscn"))


def test_a_project_that_is_cut_off_or_only_a_level_is_refused_and_one_saved_otherwise_is_read():
    text = SMALL.read_text()
    for length in range(1, len(text) - 2, 97):
        Path("cut.ldtk").write_text(text[:length])
        assert re.search(r"cut.ldtk:\d+:\d+: not valid JSON", refusal("lvlplay render cut.ldtk -o out.png"))
    Path("one.ldtkl").write_text(json.dumps(json.loads(text)["levels"][0]))
    assert "name the .ldtk file" in refusal("lvlpack convert one.ldtkl -o out.tmx")
    Path("saved.json").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert run("lvlpack convert saved.json -o - --format csv").stdout == "1,0\n2,1\n"


@pytest.mark.unsanitized
@pytest.mark.parametrize("suffix", ["tscn", "ldtk"])
def test_a_large_world_is_written_in_little_memory(suffix):
    run(f"tilegen {SETS['chain']} -o set.png -o set.tsx")
    assert peak_megabytes("worldgen island --size 2048x2048 --tileset set.tsx -j 8 -o /dev/null --format", suffix) < 128
