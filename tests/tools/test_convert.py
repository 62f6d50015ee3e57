"""Maps through every format and back, judged by what Tiled exports of them."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from programs import refusal, run
from tiled_samples import (CELLS, MAPS, SAMPLES, SPARSE, element, image, layer, make_pictures, objects, real_maps,
                           tileset, tmx)


@pytest.fixture(autouse=True)
def pictures(own_folder):
    make_pictures()


def exported(path, flags=""):
    run(f"tiled {flags} --export-map json", path, "exported.json")
    # Where a map doesn't say, Tiled starts again from 1, though objects have that number.
    described = json.loads(Path("exported.json").read_text()) | {"nextobjectid": None}
    for part in described["layers"]:
        # Tiled takes an old image layer's x and y for its offset, and keeps them too.
        if part["type"] == "imagelayer":
            del part["x"], part["y"]
    return described


def picture(path):
    return run("lvlplay render -o -", path, text=False).stdout


def assert_whole_after_every_trip(path):
    Path("out").mkdir(exist_ok=True)
    run("lvlpack convert", path, "-o", "out/a.tmj")
    run("lvlpack convert out/a.tmj -o b.tmx")
    original = exported(path)
    # Tiled 1.8 doesn't read all of its own JSON, so ours is held to what it makes of its own.
    assert exported("exported.json") == exported("out/a.tmj") and exported("b.tmx") == original, path
    run("lvlpack pack --pack-version 2", path, "-o", "out/a.lvp")
    run("lvlpack unpack out/a.lvp -o c.tmx")
    run("lvlpack convert", path, "-o", "d.tmx", "--embed")
    whole = exported(path, "--embed-tilesets --detach-templates")
    assert exported("c.tmx", "--embed-tilesets") == whole and exported("d.tmx")["tilesets"] == whole["tilesets"], path


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "a stored image"])
def test_tiled_finds_each_of_its_features_unchanged(name):
    Path("map.tmx").write_text(SAMPLES[name])
    assert_whole_after_every_trip("map.tmx")
    assert picture("out/a.lvp") == picture("d.tmx") == picture("map.tmx")


def test_tiled_finds_every_real_map_unchanged(corpus):
    for path in real_maps(corpus):
        if path.name != "finite_pointy_top_odd.tmx":
            assert_whole_after_every_trip(path)
            continue
        # Tiled 1.8 can't write JSON of a class that refers to an object.
        run("lvlpack convert", path, "-o", "a.tmj")
        run("lvlpack pack --pack-version 2 a.tmj -o a.lvp")
        run("lvlpack unpack a.lvp -o back.tmx")
        for name, source in (("1.tmx", path), ("2.tmx", "back.tmx")):
            run("tiled --embed-tilesets --export-map tmx", source, name)
        assert Path("1.tmx").read_text() == Path("2.tmx").read_text()


def properties(*each):
    return element("properties", *each)


def one(name, value=None, kind="string", *members, **more):
    return element("property", *members, name=name, type=kind, **({} if value is None else {"value": value}), **more)


TYPED = properties(
    one("alarm", "true", "bool"), one("door", 2, "object"), one("glow", "#80ff0000", "color"), one("lives", -3, "int"),
    one("music", "sounds/a.ogg", "file"), one("note", "a &lt;b&gt; &quot;data&quot;: null &amp;#01;&#10;é"),
    one("number", "007"), one("speed", 0.125, "float"))
CLASSES = properties(
    one("facing", "north", propertytype="Compass"),
    one("spawn", None, "class", properties(
        one("hp", 7, "int"), one("rate", 2, "float"), one("skin", "art/a.png", "file"),
        one("drop", None, "class", properties(one("tint", "#ff102030", "color")), propertytype="Loot")),
        propertytype="Spawn"),
    one("route", None, "list", element("item", type="int", value=1), element("item", type="string", value="b")))
SHAPES = element("objectgroup", element("object", element("polygon", points="0,0 4.5,-1 3,7"), id=1, x=1, y=2),
                 draworder="index", id=2)
TERRAINS = element("wangsets", element("wangset", TYPED, element(
    "wangcolor", TYPED, name="sea", color="#0000ff", tile=1, probability=0.5),
    element("wangtile", tileid=1, wangid="0,1,0,1,0,0,0,1"), name="coast", type="corner", tile=2))


def write_rich_map(more=""):
    Path("set.tsx").write_text(tileset(
        element("grid", orientation="isometric", width=8, height=4), TYPED, image("sheet.png"),
        element("transformations", hflip=1, vflip=0, rotate=0, preferuntransformed=1),
        element("tile", TYPED, SHAPES, id=1, type="wall", probability=0.25), TERRAINS).replace(' firstgid="1"', ""))
    Path("post.tx").write_text(element("template", element("tileset", firstgid=1, source="set.tsx"), element(
        "object", properties(one("hp", 1, "int"), one("size", "big")), name="post", type="solid", gid=3, width=8,
        height=16)))
    shapes = [
        (1, [], {"template": "post.tx"}),
        (2, [properties(one("hp", 9, "int"))], {"template": "post.tx", "name": "gate", "rotation": 45}),
        (3, [element("text", " two\nlines ", wrap=1, bold=1, color="#ff0000", pixelsize=9, halign="right")],
         {"width": 30, "height": 9}),
        (4, [TYPED, element("ellipse")], {"width": 3.5, "height": 2, "visible": 0}),
        (5, [element("point")], {"name": "12"}),
        (6, [element("polyline", points="0,0 -0.001,1e3")], {"type": "road"})]
    things = element("objectgroup", TYPED, *(element("object", *inside, id=number, x=number * 1.25, y=3, **more)
                                             for number, inside, more in shapes), id=3, name="things", color="#00ff00")
    Path("map.tmx").write_text(tmx(
        element("editorsettings", element("export", target="a.json", format="json"), element("chunksize", width=4)),
        more or TYPED,
        element("tileset", firstgid=1, source="set.tsx"),
        element("group", TYPED, layer(id=2, locked=1, parallaxx=0.5), things, id=1, name="all", parallaxy=2),
        nextlayerid=9, nextobjectid=70, parallaxoriginx=4, backgroundcolor="#80102030", compressionlevel=5))


def test_groups_templates_text_typed_properties_shapes_and_terrains_come_through():
    write_rich_map()
    assert_whole_after_every_trip("map.tmx")
    assert 'nextobjectid="70"' in Path("c.tmx").read_text()
    assert 'template="post.tx"' in Path("b.tmx").read_text() and "template" not in Path("d.tmx").read_text()


def tree_of(node):
    return node.tag, {key: value for key, value in node.attrib.items() if value != "string"}, [tree_of(one)
                                                                                               for one in node]


@pytest.mark.parametrize("by_way_of", ["out/a.tmj", "out/a.lvp --pack-version 2"])
def test_what_is_newer_than_the_judge_comes_back_as_it_was(by_way_of):
    write_rich_map(CLASSES + element("objectgroup", element("object", element("capsule"), id=9, x=0, y=0, opacity=0.5),
                                     id=8, mode="screen", **{"class": "Fog"}))
    assert run(f"lvlpack convert map.tmx -o {by_way_of}").stderr == ""
    run("lvlpack convert -o back.tmx", by_way_of.split()[0])
    for part in ("properties", "objectgroup"):
        assert tree_of(ElementTree.parse("back.tmx").find(part)) == tree_of(ElementTree.parse("map.tmx").find(part))


def test_a_class_is_a_plain_object_in_json_and_its_files_are_named_from_the_new_folder():
    write_rich_map(CLASSES)
    run("lvlpack convert map.tmx -o out/a.tmj")
    assert json.loads(Path("out/a.tmj").read_text())["properties"][1]["value"] == {
        "hp": 7, "rate": 2, "skin": "../art/a.png", "drop": {"tint": "#ff102030"}}


def test_json_of_before_tiled_1_2_becomes_what_tiled_makes_of_it():
    Path("old.json").write_text(json.dumps({
        "version": 1, "orientation": "orthogonal", "width": 6, "height": 5, "tilewidth": 8, "tileheight": 8,
        "properties": {"lives": 3, "name": "x"}, "propertytypes": {"lives": "int", "name": "string"},
        "tilesets": [{"firstgid": 1, "name": "t", "image": "sheet.png", "tilewidth": 8, "tileheight": 8,
                      "terrains": [{"name": "a", "tile": 0}, {"name": "b", "tile": 1}],
                      "tiles": {"2": {"terrain": [0, 1, -1, 0]}}, "tileproperties": {"3": {"hard": True}},
                      "tilepropertytypes": {"3": {"hard": "bool"}}}],
        "layers": [{"type": "tilelayer", "name": "a", "width": 6, "height": 5, "data": CELLS, "opacity": 1,
                    "visible": True}]}))
    run("lvlpack convert old.json -o new.tmx")
    ours, theirs = exported("new.tmx"), exported("old.json")
    for one_map in (ours, theirs):
        for color in one_map["tilesets"][0]["wangsets"][0]["colors"]:
            del color["color"]
    assert ours == theirs


def test_a_terrain_set_of_before_tiled_1_5_becomes_what_tiled_makes_of_it():
    colors = [element(tag, name=name, color="#102030", tile=-1, probability=1)
              for tag, name in (("wangedgecolor", "road"), ("wangcornercolor", "sea"), ("wangcornercolor", "sand"))]
    old = element("wangsets", element("wangset", *colors, element("wangtile", tileid=1, wangid="0x10201021"), name="s",
                                      tile=-1))
    Path("old.tmx").write_text(tmx(tileset(image("sheet.png"), old), layer()))
    run("lvlpack convert old.tmx -o new.tmj")
    assert exported("new.tmj") == exported("old.tmx")


def test_an_image_that_was_stored_in_the_map_is_written_beside_it():
    Path("map.tmx").write_text(MAPS["a stored image"])
    run("lvlpack convert map.tmx -o out/a.tmj -o out/a.lvp --pack-version 2")
    assert sorted(os.listdir("out")) == ["a.lvp", "a.tiles.png", "a.tmj"]
    assert picture("out/a.tmj") == picture("out/a.lvp") == picture("map.tmx")


FORMATS = ["txt", "csv", "lvl", "tmx", "tmj", "lvp", "world"]


@pytest.mark.parametrize("source", FORMATS)
def test_a_level_goes_from_every_format_to_every_other(source):
    Path("cave.txt").write_text("..M..G#\nbbbbbb#\nB.G...#\n")
    flags = "--legend vglc --size 7x3"
    run(f"lvlpack convert cave.txt {flags} -o in/cave.{source}")
    run(f"lvlpack convert in/cave.{source} {flags} -o out/cave.h -o out/cave.png",
        *(f"-oout/cave.{one}" for one in FORMATS))
    for one_format in FORMATS:
        back = run(f"lvlpack convert out/cave.{one_format} {flags} --format txt -o -").stdout
        assert back == Path("cave.txt").read_text()


def test_the_csv_of_a_map_is_tileds_own_and_a_warning_names_what_it_lacks():
    Path("map.tmx").write_text(MAPS["flips"])
    run("tiled --export-map csv map.tmx tiled.csv")
    Path("more.tmx").write_text(MAPS["flips"].replace("</map>", layer(name="top") + objects({}) + "</map>"))
    assert "left out: objects, every layer but the first" in run("lvlpack convert more.tmx -o a.csv").stderr
    assert Path("a.csv").read_text() == Path("tiled.csv").read_text()
    run("lvlpack convert more.tmx --layer top -o top.csv")
    assert Path("top.csv").read_text().startswith("0,7,2,")


def test_a_tileset_gives_an_islands_pack_the_tiles_that_worldgen_would():
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} --size 8 -o {kind}.png")
    run("tilegen water.png sand.png grass.png --variants 2 -o set.png -o set.tsx")
    run("worldgen island --size 40x30 --scatter tree=3 --tileset set.tsx -o made.tmx -o a.lvp")
    run("lvlpack convert a.lvp --tileset set.tsx -o a.tmx")
    assert Path("a.tmx").read_bytes() == Path("made.tmx").read_bytes()
    assert "left out: the tiles of --tileset" in run("lvlpack convert a.lvp --tileset set.tsx -o b.lvp").stderr
    run("worldgen island --size 40x30 --tileset set.tsx --embed -o a.tmj")
    assert json.loads(Path("a.tmj").read_text())["tilesets"][0]["image"] == "set.png"


def test_a_world_keeps_its_maps_in_their_places_through_a_pack():
    Path("a.tmx").write_text(MAPS["flips"])
    Path("b.tmx").write_text(MAPS["infinite"])
    Path("all.world").write_text(json.dumps({"maps": [{"fileName": "a.tmx", "x": -300},
                                                      {"fileName": "b.tmx", "y": 9}]}))
    run("lvlpack convert all.world --pack-version 2 -o a.lvp")
    run("lvlpack convert a.lvp -o out/back.world")
    assert picture("out/back.world") == picture("all.world")
    assert "put %d in the name" in refusal("lvlpack convert all.world -o one.tmx", status=2)


def test_a_world_may_have_maps_of_one_name_and_a_missing_one_that_is_not_asked_for():
    Path("a.tmx").write_text(MAPS["csv"])
    names = ["a.tmx", "./a.tmx", "gone.tmx"]
    Path("all.world").write_text(json.dumps({"maps": [{"fileName": name} for name in names]}))
    assert run("lvlplay render all.world --level 2 -o -", text=False).stdout == picture("a.tmx")
    Path("gone.tmx").write_text(MAPS["flips"])
    run("lvlpack convert all.world -o out/b.world")
    assert sorted(os.listdir("out/b")) == ["a 2.tmx", "a.tmx", "gone.tmx"]


def test_a_csv_of_tile_ids_and_their_tileset_give_the_map_back():
    fine = tileset(image("big.png"), tilewidth=2, tileheight=2)
    cells = [tile and tile * 50 + (index % 2 << 31) for index, tile in enumerate(SPARSE)]
    Path("map.tmx").write_text(tmx(fine, layer(cells), tilewidth=2, tileheight=2))
    run("lvlpack convert map.tmx -o a.csv")
    assert run("lvlpack convert a.csv --tileset map.tmx -o back.json -o back.lvp --pack-version 2").stderr == ""
    assert picture("back.json") == picture("back.lvp") == picture("map.tmx")


def test_an_infinite_map_keeps_the_size_of_chunk_that_its_settings_ask_for():
    chunk = element("chunk", ",".join(["1"] * 32), x=-4, y=8, width=4, height=8)
    Path("map.tmx").write_text(tmx(element("editorsettings", element("chunksize", width=4, height=8)), tileset(),
                                   layer(data=element("data", chunk, encoding="csv")), infinite=1))
    assert_whole_after_every_trip("map.tmx")
    assert '<chunk x="-4" y="8" width="4" height="8">' in Path("b.tmx").read_text()


@pytest.mark.parametrize("path", ["C:/art/a.png", "C:\\art\\a.png", "\\\\server\\a.png", ":/a.png"])
def test_a_path_that_no_folder_here_leads_to_stays_as_it_is(path):
    Path("map.tmx").write_text(tmx(properties(one("a", path, "file")), element("imagelayer", image(path))))
    run("lvlpack convert map.tmx -o out/a.tmj")
    written = json.loads(Path("out/a.tmj").read_text())
    assert written["properties"][0]["value"] == written["layers"][0]["image"] == path


def test_a_layer_with_no_data_is_empty_and_a_tile_id_may_have_a_point():
    Path("map.tmx").write_text(tmx(tileset(), layer(), element("layer", width=6, height=5)))
    run("lvlpack convert map.tmx -o a.tmj")
    Path("a.tmj").write_text(Path("a.tmj").read_text().replace("1,8,", "1.0,8e0,"))
    assert [part["data"] for part in exported("a.tmj")["layers"]] == [CELLS, [0] * 30]
    assert picture("a.tmj") == picture("map.tmx")


def test_a_missing_tileset_or_template_stops_only_what_must_hold_it():
    Path("map.tmx").write_text(tmx(element("tileset", firstgid=1, source="gone.tsx"), layer(),
                                   objects({"template": "gone.tx", "name": "a"})))
    assert run("lvlpack convert map.tmx -o out/a.tmj").stderr.count("can't open") == 2
    written = json.loads(Path("out/a.tmj").read_text())
    assert written["tilesets"] == [{"firstgid": 1, "source": "../gone.tsx"}]
    assert written["layers"][1]["objects"] == [{"template": "../gone.tx", "id": 1, "name": "a", "x": 0, "y": 0}]
    assert "can't open" in refusal("lvlpack convert map.tmx --embed -o b.tmj")


@pytest.mark.parametrize("world, cause", [
    ({}, "the world has no map"), ({"maps": [{"x": 1}]}, '"fileName" is missing'),
    ({"maps": [{"fileName": "gone.tmx"}]}, "gone.tmx: can't open"), ({"patterns": [{"regexp": "(a"}]}, "can't be read"),
    ({"patterns": [{"regexp": "(a)"}]}, "must capture two numbers"),
    ({"patterns": [{"regexp": "(a*)*(a*)*b"}]}, "too involved")])
def test_a_bad_world_is_refused_with_its_name_and_the_cause(world, cause):
    Path("a" * 60).touch()
    Path("bad.world").write_text(json.dumps(world))
    message = refusal("lvlpack convert bad.world -o a.lvp")
    assert message.startswith("lvlpack: error: bad.world") and cause in message
