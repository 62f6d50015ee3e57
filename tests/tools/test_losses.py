"""What an input holds and an output can't is named in one warning, and a job that loses nothing is silent."""

import json
import os
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest
from PIL import Image
from pictures import noise, save
from programs import refusal, run


def warning(command, *more):
    (line,) = run(command, *more).stderr.splitlines()
    assert ": warning: " in line
    return line


@pytest.mark.parametrize("name, lost", [("a.gif", "2 more frames"), ("a.png", "its animation of 3 frames")])
@pytest.mark.parametrize("command", [
    "tilegen none flat.png --tile 8 --cliff flat={} -o out.png", "alphamerge key {} --color corner -o out.png",
    "alphamerge {0} {0} -o out.png", "worldgen autotile {} -o out.csv",
    "rleencode flat.png --palette {} -o out.rle"])
def test_the_frames_of_an_animated_image_are_named_once(command, name, lost):
    save("flat.png", [[0]])
    frames = [Image.new("L", (8, 8), gray) for gray in (0, 100, 200)]
    frames[0].save(name, save_all=True, append_images=frames[1:])
    assert f"{name}: it is read as one plain picture; left out: {lost}" in warning(command.format(name))


@pytest.mark.parametrize("command, lost", [
    ("tilegen none deep.png -o out.png", "16-bit samples"),
    ("rleencode deep.png -o out.rle", "16-bit samples"),
    ("alphamerge key deep.png --color 000000 -o out.tga", "16-bit samples"),
    ("tilegen none flat.png --tile 8 -o out.png", "all but its top left corner"),
    ("tilegen convert sheet.png --from cr31 --layout sides -o out.png", "the rest of the 47"),
    ("rleencode a.gif --frame 8x8 -o out.rle", "its animation"),
    ("worldgen island --size 32x32 --scatter tree=2 -o out.csv", "left out: objects"),
    ("worldgen island --size 32x32 --scatter tree=2 -o out.png", "left out: objects"),
    ("lvlplay render floors.lvp -o out.png", "1 more level"),
])
def test_each_tool_names_what_it_leaves_out(command, lost):
    run("convert -size 16x16 xc:#123456789abc -depth 16 png48:deep.png")
    run("convert -size 16x16 xc:red -write flat.png xc:blue a.gif")
    run("tilegen none flat.png -o sheet.png")
    run("worldgen dungeon --floors 2 -o floors.lvp")
    assert lost in warning(command)


def write_map(root="", tileset="", layer="", inside="", cells="1,2", more=""):
    save("t.png", noise(8, 160, 3))
    Path("a.tmx").write_text(
        f'<map width="2" height="1" tilewidth="8" tileheight="8" {root}><tileset firstgid="1" tilewidth="8" '
        f'tileheight="8"><image source="t.png"/>{tileset}</tileset><layer name="Tile Layer 1" width="2" height="1" '
        f'{layer}>{inside}<data encoding="csv">{cells}</data></layer>{more}</map>')


def objects(attributes="", inside=""):
    return {"more": f'<objectgroup><object type="door" {attributes}>{inside}</object></objectgroup>'}


PROPERTY = '<properties><property name="hp" type="int" value="3"/></properties>'
MAP_LOSSES = {
    "flips": {"cells": "2147483649,2"},
    "tile ids past 15": {"cells": "20,2"},
    "layer names": {"more": '<layer name="walls" width="2" height="1"><data encoding="csv">2,2</data></layer>'},
    "layer properties": {"inside": PROPERTY},
    "layer offsets": {"layer": 'offsetx="8"'},
    "parallax": {"layer": 'parallaxx="0.5"'},
    "which layers are hidden": {"layer": 'visible="0"'},
    "opacity": {"layer": 'opacity="0.5"'},
    "tiles off the map": {"layer": 'x="1"'},
    "groups": {"more": "<group/>"},
    "image layers": {"more": '<imagelayer><image source="t.png"/></imagelayer>'},
    "the background color": {"root": 'backgroundcolor="#102030"'},
    "the types of properties": {"more": PROPERTY},
    "the members of 'spawn'": {"more": f'<properties><property name="spawn">{PROPERTY}</property></properties>'},
    "tile properties": {"tileset": f'<tile id="0">{PROPERTY}</tile>'},
    "tile classes": {"tileset": '<tile id="0" type="wall"/>'},
    "tile animations": {"tileset": '<tile id="0"><animation><frame tileid="1" duration="9"/></animation></tile>'},
    "collision shapes": {"tileset": '<tile id="0"><objectgroup><object/></objectgroup></tile>'},
    "object names": objects('name="front"'),
    "object properties": objects(inside=PROPERTY),
    "object shapes": objects(inside="<ellipse/>"),
    "objects' exact places": objects('x="3"'),
    "object rotations": objects('rotation="90"'),
    "objects' tiles": objects('gid="1" y="8"'),
    "objects off the map": objects('x="80"'),
    "text": objects(inside="<text>Hello</text>"),
}


@pytest.mark.parametrize("lost", MAP_LOSSES)
def test_packing_a_map_names_what_a_level_cant_hold(lost):
    write_map(**MAP_LOSSES[lost])
    assert lost in warning("lvlpack pack a.tmx -o a.lvp").partition("left out: ")[2]


def test_a_plain_map_and_all_that_we_write_go_round_in_silence():
    write_map(**objects('x="8" width="8" height="8"'))
    run("tilegen texture grass --size 8 -o grass.png")
    for command in ["lvlpack pack a.tmx -o a.lvp", "tilegen none grass.png -o s.png -o s.tsx",
                    "worldgen island --size 32x32 --scatter tree=2 --tileset s.tsx -o w.tmx -o w.tmj -o w.lvp",
                    "lvlpack pack w.tmx -o b.lvp", "lvlpack unpack w.lvp -o flat.tmj", "lvlpack pack flat.tmj -o c.lvp",
                    "worldgen dungeon -o d.lvp -o d%d.csv", "lvlpack unpack d.lvp -o floors",
                    "lvlplay render w.tmx -o w.png"]:
        assert run(command).stderr == "", command


@pytest.mark.parametrize("command", ["unpack a.lvp -o out", "unpack a.lvp --level 1 -o out.csv",
                                     "unpack a.lvp -o out%d.lvl", "pack a.tmx --raw -o out.bin"])
def test_a_bare_grid_names_the_objects_and_properties_that_it_lacks(command):
    write_map(more=objects()["more"] + PROPERTY.replace("int", "string"))
    Path("b.tmx").write_bytes(Path("a.tmx").read_bytes())
    run("lvlpack pack a.tmx b.tmx -o a.lvp")
    assert warning(f"lvlpack {command}").endswith("left out: objects, properties")


def test_a_picture_names_text_and_a_copied_tileset_keeps_its_shapes():
    write_map(**MAP_LOSSES["text"], **MAP_LOSSES["collision shapes"])
    assert warning("lvlplay render a.tmx -o out.png").endswith("left out: text")
    assert run("worldgen dungeon --floors 1 --tileset a.tmx -o out.tmx").stderr == ""
    assert ElementTree.parse("out.tmx").find("tileset/tile/objectgroup/object") is not None


def test_a_folder_names_the_levels_that_it_passes_over():
    for name, text in {"a.txt": "01", "b.json": '{"layers": []}', "c.tsv": "0\t1", "more/d.txt": "01",
                       "legend.json": '{"kinds": []}', "art/e.png": "", ".old/f.txt": "01"}.items():
        Path("levels", name).parent.mkdir(parents=True, exist_ok=True)
        Path("levels", name).write_text(text)
    assert warning("lvlpack pack levels -o a.lvp").endswith("left out: b.json, c.tsv, more")


def test_an_unknown_legend_key_is_named_with_the_nearest():
    Path("a.txt").write_text("..\n")
    Path("a.json").write_text(json.dumps({"$schema": "x", "gaem": "runner", "weather": 1, "kinds": [
        {"code": code, "symbol": symbol, "colour": "#ffffff"} for code, symbol in enumerate(".#")]}))
    assert warning("lvlpack pack a.txt --legend a.json -o a.lvp").endswith(
        'the unknown key "gaem" (did you mean "game"?), the unknown key "weather", '
        'the unknown key "colour" (did you mean "color"?)')


@pytest.mark.parametrize("command", ["worldgen island --tileset a.tsx --tileset b.tsx -o out.tmx",
                                     "worldgen island --seed 1 --seed 2 -o out.tmx",
                                     "lvlpack pack a.txt --legend vglc --legend runner -o out.lvp",
                                     "lvlplay --mode walk --mode arena --headless",
                                     "rleencode a.png --key 000000 --key ffffff -o out.rle"])
def test_a_flag_given_twice_with_different_values_is_wrong_usage(command):
    assert "is given 2 times" in refusal(command, status=2)


def test_a_flag_given_twice_with_one_meaning_is_accepted_but_two_outlines_for_one_terrain_are_not():
    assert run("worldgen island --size 8x8 --size 8X8 --seed 3 --seed 3 -q -q -o out.csv").stderr == ""
    save("a.png", noise(8, 8))
    message = refusal("tilegen none a.png --outline a=ffffff --outline a=000000 -o o.png", status=2)
    assert "given twice for 'a'" in message


@pytest.mark.parametrize("text, xml_holds, json_holds", [
    ("<é\t\n\x7f\x85&\U0001f600", True, True), ("a\x01", False, True), ("a\ufffe", False, True),
    (os.fsdecode(b"a\xff"), False, False)], ids=ascii)
def test_text_comes_through_a_map_exactly_or_with_a_warning(text, xml_holds, json_holds):
    for name, holds in ("a.tmx", xml_holds), ("a.tmj", json_holds):
        assert (run("worldgen island --size 8x8 -o", name, "--seed", text).stderr == "") == holds
        listed = (ElementTree.parse(name).find("properties") if name == "a.tmx"
                  else json.loads(Path(name).read_text())["properties"])
        assert ({one.get("name"): one.get("value") for one in listed}["seed"] == text) == holds


def test_a_godot_tileset_names_the_terrain_whose_name_it_respells():
    save("a.png", noise(8, 8))
    assert "the exact text of 'a\\x01\\xff'" in warning("tilegen none -o s.png -o s.tres",
                                                        os.fsdecode(b"a\x01\xff=a.png"))
    assert 'name = "a\\u0001\\\\xff"' in Path("s.tres").read_text()


def test_a_world_names_the_file_whose_name_it_respells():
    run("worldgen island --size 8x8 -o a.tmx")
    assert "the exact text of 'w\\xff/a.tmx'" in warning("lvlpack convert a.tmx -o", os.fsdecode(b"w\xff.world"))


def test_a_check_says_that_it_passes_over_upper_layers():
    write_map(cells="2,2", **MAP_LOSSES["layer names"])
    assert "only the first of its 2 layers is checked" in warning("lvlpack check a.tmx --legend terrain")
