"""A recipe's art is what the map shows, and its mistakes are named."""

import json
import re
import shutil
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from overworlds import HOUSE, PLANK, RECIPE, SHARES, TERRAINS, TREE, bake, broken_promises, save_art, save_recipe
from pictures import load, save
from programs import ROOT, files_in, refusal, run

SIZE = "--size 96x72 --land 60"
SCHEMA = jsonschema.Draft7Validator(json.loads((ROOT / "samples/overworld/recipe.schema.json").read_text()))


def render(path):
    run(f"lvlplay render {path} -o render.png")
    return load("render.png")


def check_picture(world, picture, colors):
    """Nothing is see-through, and a cell whose neighbors are all alike shows its own terrain."""
    assert picture[..., 3].min() == 255
    shown = np.select([world.filled("road"), world.filled("cliff"), world.filled("river")], [-1, -2, 0], world.biomes)
    shown[world.filled("road") & (world.filled("river") | world.filled("cliff"))] = -3
    around = np.lib.stride_tricks.sliding_window_view(np.pad(shown, 1, "edge"), (3, 3))
    is_plain = (around == shown[..., None, None]).all(axis=(2, 3))
    for one in world.objects():
        if "gid" in one:
            is_plain[world.cells_under(one)] = False
    middles = picture[8::16, 8::16, :3]
    for code, color in colors.items():
        assert (is_plain & (shown == code)).any() and (middles[is_plain & (shown == code)] == color).all(), code


@pytest.mark.parametrize("flags", ["--overlay", "", "--layout corners", "--overlay --layout corners", "--solid water"])
def test_every_kind_of_set_shows_each_terrain_where_it_is(flags):
    save_art(flags)
    world = bake(f"recipe.json {SIZE} --seed 10")
    assert not list(broken_promises(world, SHARES))
    picture = render("world.tmj")
    check_picture(world, picture, {0: TERRAINS["water"], 1: TERRAINS["sand"], 2: TERRAINS["grass"],
                                   3: TERRAINS["rock"], -2: TERRAINS["rock"]})
    bridges = world.filled("road") & world.filled("river")
    assert bridges.any() and (picture[8::16, 8::16, :3][bridges] == PLANK).all()
    for kind, color in (("house", HOUSE), ("tree", TREE)):
        assert {tuple(picture[int(one["y"]) - 2, int(one["x"]) + 16, :3]) for one in world.objects(kind)} == {color}
    # A chain has tiles of dirt only on rock, and the rock must not come along onto the grass.
    is_rock = (picture[..., :3] == TERRAINS["rock"]).all(axis=2).reshape(72, 16, 96, 16).any(axis=(1, 3))
    assert not (is_rock & (world.biomes != 3) & ~world.filled("cliff")).any()


@pytest.mark.parametrize("flags", ["--solid water", "--overlay --solid water"])
def test_no_shape_of_the_water_stops_a_walker_on_a_bridge(flags):
    save_art(flags)
    world = bake(f"recipe.json {SIZE} --seed 10 --embed")
    shaped = [tileset["firstgid"] + tile["id"] for tileset in world.tiled["tilesets"]
              for tile in tileset.get("tiles", []) if "objectgroup" in tile]
    has_shapes = np.logical_or.reduce([np.isin(layer, shaped) for layer in world.layers.values()])
    assert has_shapes.any() and not (has_shapes & world.filled("road")).any()


def test_tiled_loads_the_map_and_draws_the_same():
    save_art("")
    run(f"worldgen overworld recipe.json {SIZE} -o world.tmx")
    run("tmxrasterizer world.tmx tiled.png")
    assert np.array_equal(load("tiled.png"), render("world.tmx"))


def test_props_and_houses_are_found_by_class_and_stand_on_their_own_shapes():
    save("oak.png", np.full((64, 48, 4), 255))
    save("hut.png", np.full((48, 48, 4), 255))
    Path("things.tsx").write_text("""<tileset name="things" tilewidth="48" tileheight="64" objectalignment="bottom">
        <tile id="3" type="Oak"><image source="oak.png" width="48" height="64"/>
         <objectgroup><object id="1" x="18" y="54" width="12" height="10"/></objectgroup></tile>
        <tile id="7" class="house"><image source="hut.png" width="48" height="48"/></tile></tileset>""")
    save_art(tileset=["set.tsx", "things.tsx"], villages={}, plateaus=None, props=[{"class": "oak"}])
    world = bake(f"recipe.json {SIZE}")
    first = next(one["firstgid"] for one in world.tiled["tilesets"] if one.get("source") == "things.tsx")
    assert {one["gid"] - first for one in world.objects("oak")} == {3}
    assert {one["gid"] - first for one in world.objects("house")} == {7}
    closed = world.filled("collision") & (world.biomes != 0) & ~world.filled("river")
    assert all(closed[world.cell_of(oak)] for oak in world.objects("oak"))
    assert closed.sum() == len(world.objects("oak")) + 6 * len(world.objects("house"))
    run("lvlpack check world.tmj --strict")


def test_on_near_solid_and_door_place_things_as_they_say():
    small = {"image": "sheet.png@96,0,16x16", "density": 0.2}
    save_art(villages={"houses": {"image": "sheet.png@0,0,64x48", "door": 3}, "landmark": "sheet.png@64,0,32x32"},
             props=[{"class": "shell", "on": "SAND", "solid": False} | small, {"class": "sign", "near": "road"} | small,
                    {"class": "nest", "on": "plateau"} | small, {"class": "egg", "near": "nest"} | small])
    world = bake("recipe.json")

    def cells(kind):
        found = [(int(one["y"] - 1) // 16, int(one["x"] + 8) // 16) for one in world.objects(kind)]
        assert found, kind
        return tuple(np.transpose(found))

    def gaps(kind, mask):
        return np.abs(np.transpose(cells(kind))[:, None] - np.argwhere(mask)).max(axis=2).min(axis=1)

    nests = np.zeros(world.biomes.shape, bool)
    nests[cells("nest")] = True
    assert (world.biomes[cells("shell")] == 1).all() and not world.filled("collision")[cells("shell")].any()
    assert world.filled("collision")[cells("sign")].all() and gaps("sign", world.filled("road")).max() <= 2
    assert world.filled("cliff")[nests].all() and gaps("egg", nests).max() <= 2
    assert ({(one["x"] + 48, one["y"]) for one in world.objects("house")}
            == {(one["x"], one["y"]) for one in world.objects("door")})
    assert len(world.objects("landmark")) == len(world.objects("village"))


def test_a_scrap_of_the_next_picture_is_cleared():
    save_art(props=[{"class": "tree", "image": "sheet.png@63,0,32x32"}], villages=None)
    assert "clearing" in run(f"worldgen overworld recipe.json {SIZE} -v -o world.tmx").stderr
    picture = render("world.tmx")[..., :3]
    assert (picture == TREE).all(axis=2).any() and not (picture == HOUSE).all(axis=2).any()


def test_the_built_in_recipe_uses_a_tileset_that_has_its_terrains():
    save_art("")
    world = bake(f"--tileset set.tsx {SIZE}")
    check_picture(world, render("world.tmj"), {0: TERRAINS["water"], 1: TERRAINS["sand"], 2: TERRAINS["grass"]})
    run("tilegen rock.png dirt.png -o other.png -o other.tsx")
    assert "flat colors" in run(f"worldgen overworld --tileset other.tsx {SIZE} -o other.tmx").stderr
    assert "other.tsx" not in Path("other.tmx").read_text()


def test_a_recipe_reads_the_same_from_another_folder_and_as_other_editors_save_it():
    save_art()
    run(f"worldgen overworld recipe.json {SIZE} -o out/world.tmx --depfile world.d")
    assert all(name in Path("world.d").read_text() for name in ("recipe.json", "set.tsx", "set.png", "sheet.png"))
    before = files_in(Path("out"))
    text = "// Notes, with a [ and a \"\n" + Path("recipe.json").read_text().replace('"sheet', '".\\\\sheet')
    Path("recipe.json").write_text(text.replace("0.2", "0.2, /* , */"), encoding="utf-8-sig", newline="\r\n")
    run(f"worldgen overworld ../recipe.json {SIZE} -o world.tmx", cwd="out")
    assert files_in(Path("out")) == before


@pytest.mark.parametrize("before, after, complaint", [
    ('"rivers"', '"rivres"', "unknown key 'rivres'; did you mean 'rivers'?"),
    ('"density"', '"desnity"', "did you mean 'density'?"),
    ('"terrain": "dirt"', '"terrain": "dirty"', "unknown terrain 'dirty'; did you mean 'dirt'?"),
    ('"terrain": "dirt"', '"terrain": "asphalt"', "expected one of water, sand, grass, rock, dirt"),
    ('"on": "grass"', '"on": "gras"', "unknown biome 'gras'; did you mean 'grass'?"),
    ('"on": "grass"', '"near": "watter"', "did you mean 'water'?"),
    ("sheet.png@64", "sheett.png@64", "did you mean 'sheet.png'?"),
    ("set.tsx", "sett.tsx", "did you mean 'set.tsx'?"),
    ("@64,0,32x32", "@100,0,32x32", "not within the image, which is 112x48"),
    ("@64,0,32x32", "@64,32,16x16", "wholly transparent"),
    ("@64,0,32x32", "@64,0,32", "expected X,Y,WxH"),
    ("@96,0,16x16", "@96,0,12x16", "whole number of 16x16 tiles"),
    ('"density": 0.2', '"density": 20', "from 0 to 1 but found 20"),
    ('"share": 15', '"share": "15"', "expected a number"),
    ('"shore": true', '"share": 5', "given twice"),
    ('"terrain": "sand"', '"terrain": "water"', "is the sea's terrain"),
    ('"rivers": {}', '"rivers": 3', 'expected {"count": ...} but found 3'),
    ('"rivers": {}', '"rivers": {"count": 0, "lakes": 2}', "lakes lie on rivers"),
    ('"rivers": {}', '"seed": 3', "pass it as --seed"),
    ('"class": "tree"', '"class": "door"', "give it another"),
])
def test_a_mistake_gets_its_line_and_the_nearest_right_name(before, after, complaint):
    save_art()
    lines = Path("recipe.json").read_text().splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if before in line]
    Path("recipe.json").write_text("\n".join(lines).replace(before, after))
    message = refusal("worldgen overworld recipe.json -o world.tmx")
    assert f"recipe.json:{number}:" in message and complaint in message


def test_what_would_not_look_as_meant_is_warned_of():
    save_art("--layout sides", plateaus=None, props=[{"class": "nest", "on": "plateau", "near": "cliff"}])
    warnings = run(f"worldgen overworld recipe.json {SIZE} -o world.tmx").stderr
    for warning in ("only the sides of 'grass'", "makes no plateau", "makes no cliff", "a flat picture stands in"):
        assert warning in warnings


@pytest.mark.parametrize("command", [
    "overworld recipe.json -o set.png", "overworld recipe.json --heightmap ./sheet.png",
    "overworld recipe.json -o recipe.json --format tmj", "island --tileset set.tsx -o set.png"])
def test_no_output_replaces_the_art(command):
    save_art()
    assert "would replace it" in refusal(f"worldgen {command}")


def test_a_terrain_that_has_flecks_of_its_partner_still_loses_the_partner():
    save_art()
    flecked = np.full((16, 16, 3), TERRAINS["dirt"])
    flecked[7, 7] = TERRAINS["rock"]
    save("dirt.png", flecked)
    run("tilegen --softness 0 -o set.png -o set.tsx", *(f"{name}.png" for name in TERRAINS))
    world = bake(f"recipe.json {SIZE}")
    rock = (render("world.tmj")[..., :3] == TERRAINS["rock"]).all(axis=2).reshape(72, 16, 96, 16).sum(axis=(1, 3))
    assert world.filled("road").any() and rock[(world.biomes != 3) & ~world.filled("cliff")].max() <= 1


def test_shares_must_come_to_a_hundred():
    for shares, complaint in (((60, 70), "130 percent"), ((20, 30), "50 percent"), ((100, None), "leaves nothing")):
        save_recipe(tileset=None, roads=None, villages=None, props=None,
                    biomes=[{"terrain": name, "share": share} for name, share in zip("ab", shares)])
        assert complaint in refusal("worldgen overworld recipe.json -o world.tmx")


def recipe_in(text):
    return json.loads(re.sub(r"(?m)^//.*", "", text))


def test_the_schema_takes_our_recipes_and_has_the_keys_that_the_reader_has():
    manual = re.search(r"(?s)\.Bd [^\n]*\n(.*?)\.Ed", (ROOT / "man/gridkiln-recipe.5").read_text())[1]
    paths = [ROOT / "samples/overworld/world.json", *(ROOT / "tests/tools/recipes").glob("*.json")]
    for recipe in [RECIPE, recipe_in(manual), *(recipe_in(path.read_text()) for path in paths)]:
        SCHEMA.validate(recipe)
    root, odd = SCHEMA.schema, {"zzzzzzzzzzzzzzzz": 1}
    parts = {name: (odd, root["properties"][name]) for name in ("rivers", "plateaus", "roads", "villages")}
    parts |= {"biomes": ([odd], root["definitions"]["biome"]), "props": ([odd], root["properties"]["props"]["items"])}
    for recipe, schema in [(odd, root), *(({name: value}, schema) for name, (value, schema) in parts.items())]:
        recipe = {"biomes": {"terrain": "grass"}} | recipe
        Path("odd.json").write_text(json.dumps(recipe))
        known = refusal("worldgen overworld odd.json -o odd.tmx").partition("expected one of ")[2]
        assert known.strip().split(", ") == list(schema["properties"]) and not SCHEMA.is_valid(recipe)


def test_the_village_sheet_and_buchs_set_keep_the_promises(corpus):
    for path in (corpus / "village/tileset.png", corpus / "tiled/orthogonal-outside.tmx",
                 corpus / "tiled/buch-outdoor.png", *(ROOT / "tests/tools/recipes").iterdir()):
        shutil.copyfile(path, path.name)
    run("sh village.sh")
    for recipe, shares in (("village", [22, 46, 32]), ("buch", [18, 9, 73])):
        for seed in range(3):
            world = bake(f"{recipe}.json --seed {seed}")
            assert not list(broken_promises(world, shares))
        assert run(f"worldgen overworld {recipe}.json -o world.tmx").stderr == ""
        run("tmxrasterizer world.tmx tiled.png")
        assert np.array_equal(load("tiled.png"), render("world.tmx")) and load("tiled.png")[..., 3].min() == 255
