"""Aseprite's export options and TexturePacker's forms give the right animations, and every palette its colors."""

import itertools
import json
import struct
from pathlib import Path

import pytest
from aseprite_export import Options, Sprite, export
from pictures import save
from programs import refusal, run

HERO = Sprite("hero", 8, [("idle", 1, 2), ("walk", 3, 6), ("step", 4, 5)], ["Body", "Hat (red)"], {0, 4, ("Body", 6)})
ORC = Sprite("orc 2", 5, [("roar", 0, 0), ("walk", 1, 3)], ["Skin"], {2})


def encode(arguments="a.png --sheet a.json"):
    """Each animation's frames, and the warnings."""
    warnings = run(f"rleencode {arguments} -o out.rle").stderr
    info = json.loads(run("rleencode info --json out.rle").stdout)
    return {one["name"]: one["frames"] for one in info["animations"]}, warnings


def played(sprites, options):
    """What each animation shows, by where its frames came from."""
    samples = export(sprites, options)
    animations, warnings = encode()
    return {name: [samples[frame] for frame in frames] for name, frames in animations.items()}, warnings


def meant(sprites, options):
    """Each tag's frames, for each layer and cell that has any, as (title, layer, cell, frames)."""
    for sprite in sprites:
        for (name, first, last), layer, cell in itertools.product(
                sprite.tags, sprite.layers if options.split_layers else [None], range(options.cells)):
            frames = tuple(frame for frame in range(first, last + 1)
                           if not (options.ignore_empty and {frame, (layer, frame)} & sprite.empty))
            if frames and options.tag in (None, name):
                yield sprite.title, layer, cell, frames


@pytest.mark.parametrize("sprites", [[HERO], [HERO, ORC]], ids=["one", "two"])
@pytest.mark.parametrize("ignore_empty, split_layers, cells",
                         [*itertools.product([False, True], [False, True], [1, 2])])
@pytest.mark.parametrize("more", [{}, {"split_tags": True}, {"tag": "walk"}, {"tag_format": "{title}_{tag}"},
                                  {"split_tags": True, "tag_format": "{title}:{tag}"}], ids=str)
def test_every_mix_of_export_options_gives_each_tag_its_own_frames(sprites, ignore_empty, split_layers, cells, more):
    options = Options(ignore_empty, split_layers=split_layers, cells=cells, **more)
    animations, _ = played(sprites, options)
    assert all(len({(one.title, one.layer, one.cell) for one in shown}) == 1 for shown in animations.values())
    found = [(shown[0].title, shown[0].layer, shown[0].cell, tuple(one.frame for one in shown))
             for shown in animations.values()]
    assert sorted(found) == sorted(meant(sprites, options))


NUMBERED = ["{frame}", "{tag}_{tagframe}", "{title}/{tag}/{frame}", "{title}_{frame}_{tag}"]


@pytest.mark.parametrize("tags", [[("idle", 0, 1), ("walk", 3, 5)], [("all", 0, 5), ("hit", 1, 2)],
                                  [("pose 1", 0, 0), ("pose 2", 1, 1), ("attack1", 2, 3), ("attack2", 4, 5)]], ids=str)
@pytest.mark.parametrize("name_format", [*NUMBERED, "{frame1}", "{title}_{frame1}.png", "{tag}{tagframe}", "{title}"])
def test_a_name_format_of_ones_own_changes_no_animation(name_format, tags):
    export([Sprite("hero", 6, tags)], Options(name_format=name_format))
    assert encode() == ({name: list(range(first, last + 1)) for name, first, last in tags}, "")


@pytest.mark.parametrize("name_format, length", [*itertools.product(NUMBERED, [6, 7]), ("{frame1}", 6)])
def test_ignore_empty_is_seen_through_a_name_format_that_numbers_the_frames(name_format, length):
    sprite = Sprite("hero", length, [("idle", 0, 2), ("walk", 3, 5)], empty={1})
    export([sprite], Options(ignore_empty=True, name_format=name_format))
    animations, warnings = encode()
    assert animations == {"idle": [0, 1], "walk": [2, 3, 4]} and "Ignore Empty" in warnings


@pytest.mark.parametrize("sprites, options, expected", [
    ([Sprite("coin", 2, [("spin", 0, 1)]), Sprite("hero", 5, [("walk", 2, 4)])], Options(name_format="{frame}"),
     {"spin": [0, 1], "walk": [4, 5, 6]}),
    ([Sprite("hero", 2, [("go", 0, 1)]), Sprite("hero (1)", 2, [("go", 0, 1)])], Options(),
     {"go": [0, 1], "go (hero (1))": [2, 3]}),
    ([Sprite("hero", 4, [("pose 1", 1, 1), ("pose 2", 3, 3)])], Options(split_tags=True),
     {"pose 1": [0], "pose 2": [1]}),
])
def test_names_that_could_be_read_two_ways_are_read_as_the_tags_need(sprites, options, expected):
    export(sprites, options)
    assert encode()[0] == expected


@pytest.mark.parametrize("sprites, options, names, named", [
    ([HERO], Options(), ["idle", "walk", "step"], ""),
    ([HERO], Options(split_tags=True), ["idle", "walk", "step"], ""),
    ([HERO], Options(tag="walk"), ["walk"], "export of one tag, so tags go by the frames' names; left out: 'idle'"),
    ([HERO], Options(split_layers=True),
     ["idle", "idle (Hat (red))", "walk", "walk (Hat (red))", "step", "step (Hat (red))"], "Split Layers"),
    ([ORC], Options(cells=2), ["roar", "roar (cell 1,0)", "walk", "walk (cell 1,0)"], "Split Grid"),
    ([HERO, ORC], Options(), ["idle", "walk", "step", "roar", "walk (orc 2)"], "several sprites"),
    ([Sprite("hero", 2, []), Sprite("orc", 3, [])], Options(), ["a", "orc"], "several sprites"),
    ([Sprite("hero", 3, [], empty={1})], Options(ignore_empty=True), ["a"], "Ignore Empty"),
    ([Sprite("rock", 4, []), ORC], Options(), ["roar", "walk"], "--tagname-format"),
])
def test_the_first_sprite_and_layer_keep_the_plain_names_and_the_option_is_named(sprites, options, names, named):
    animations, warnings = played(sprites, options)
    assert list(animations) == names
    assert named in warnings and bool(named) == bool(warnings)


def test_a_sheet_that_is_too_short_for_its_tags_with_no_sign_of_why_is_refused():
    export([Sprite("hero", 4, [("walk", 0, 3)], empty={3})], Options(ignore_empty=True))
    assert "not one tag or a frame range, with Ignore Empty off" in refusal("rleencode a.png --sheet a.json -o a.rle")


def frame(x, **more):
    return {"frame": {"x": x, "y": 0, "w": 1, "h": 1}, **more}


def write_sheet(name, data):
    save(f"{name}.png", [[1, 2, 3, 4]])
    Path(f"{name}.json").write_text(json.dumps(data))


@pytest.mark.parametrize("names", [["f0", "f10", "f20", "f30"], ["run_0.png", "run_1.png", "idle_0.png", "idle_1.png"],
                                   ["run 0.png", "run 1.png", "idle 0.png", "idle 1.png"]])
def test_tags_that_another_program_wrote_count_frames_on_the_sheet(names):
    tags = [{"name": "rest", "from": 2, "to": 3}, {"name": "all", "from": 0, "to": 3}]
    write_sheet("a", {"frames": {name: frame(x) for x, name in enumerate(names)}, "meta": {"frameTags": tags}})
    assert encode()[0] == {"rest": [2, 3], "all": [0, 1, 2, 3]}


def test_a_slices_keys_count_frames_as_tags_do():
    keys = [{"frame": at, "bounds": {"x": at, "y": 0}, "pivot": {"x": 0, "y": 0}} for at in (0, 3)]
    write_sheet("a", {"frames": {f"hero {at}.ase": frame(0) for at in (0, 2, 3)}, "meta": {"slices": [{"keys": keys}]}})
    encode()
    assert "frames 0-1: 1x1, pivot 0,0\nframe 2: 1x1, pivot 3,0" in run("rleencode info out.rle").stdout


def test_pixis_animations_reach_across_a_multipack_and_are_named_where_a_sheet_is_missing():
    write_sheet("a", {"frames": {"x": frame(0), "y": frame(1)}, "meta": {"related_multi_packs": ["b.json"]},
                      "animations": {"here": ["y", "x", "y"], "both": ["x", "z"]}})
    write_sheet("b", {"frames": {"z": frame(0)}})
    assert encode("a.png b.png --sheet a.json --sheet b.json") == ({"here": [1, 0, 1], "both": [0, 2]}, "")
    assert encode("b.png a.png --sheet b.json --sheet a.json") == ({"here": [2, 1, 2], "both": [1, 0]}, "")
    animations, warnings = encode()
    assert list(animations) == ["here"] and "Multipack" in warnings and "left out: 'both'" in warnings
    assert "left out: b.json" in warnings


def test_each_image_takes_its_own_page_of_phasers_atlas():
    write_sheet("b", {})
    write_sheet("a", {"textures": [{"image": "a.png", "frames": [frame(0)]},
                                   {"image": "b.png", "frames": [frame(1), frame(2)]}]})
    for sheets in "--sheet a.json", "--sheet a.json --sheet a.json":
        assert encode(f"b.png a.png {sheets}")[1] == ""
        run("rleencode b.png a.png --palette a.png --raw -o out.raw " + sheets)
        assert Path("out.raw").read_bytes() == bytes([1, 1, 1, 2, 1, 0])
    assert "has more images than were given; left out: b.png" in encode()[1]
    save("c.png", [[1]])
    assert "has no page for c.png" in refusal("rleencode c.png --sheet a.json -o out.rle")


def test_what_a_sprite_file_cant_hold_is_named_in_one_warning():
    write_sheet("a", {"frames": [frame(0, vertices=[], scale9Borders={})], "anims": [], "meta": {
        "frameTags": [{"name": "go", "from": 0, "to": 0, "data": "loud"}],
        "slices": [{"name": "hitbox", "keys": [{"frame": 0, "bounds": {}}]}]}})
    (warning,) = encode()[1].splitlines()
    assert all(lost in warning for lost in ["9-slice", "Polygon", "'hitbox'", "user data", '"anims"'])
    assert "left out: animations" in run("rleencode a.png --sheet a.json --palette a.png --raw -o a.raw").stderr


TABLE = bytes([66, 77, 0, 0, 0, 255, 255, 0, 0]).ljust(768, b"\0")
PALETTES = {
    "jasc.pal": b"JASC-PAL\r\n0100\r\n3\r\n66 77 0\r\n0 0 255\r\n255 0 0\r\n\x1a",
    "alpha.pal": b"\xef\xbb\xbfjasc-pal\n0100\n3\n\n255 0 0 9\n0 0 255 255\n255\t0\t0\t255",
    "paint.txt": b";paint.net Palette File\r\n;Colors: 3\r\n80FF0000\r\nFF0000FF ; blue\r\nffff0000\r\n",
    "web.hex": b"#ff000080\n#0000ffff\n#ff0000ff\n",
    "plain.act": TABLE,
    "counted.ACT": TABLE + struct.pack(">HH", 3, 0),
    "unnamed": bytes(3) + TABLE[3:],
    "riff.pal": b"RIFF\0\0\0\0PAL data\0\0\0\0\0\3\3\0" + bytes([0, 0, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0]),
}


@pytest.mark.parametrize("name", PALETTES)
def test_a_palette_file_gives_the_indices(name):
    save("a.png", [[[255, 0, 0], [0, 0, 255]]])
    Path(name).write_bytes(PALETTES[name])
    assert run("rleencode a.png --raw -o - --palette", name, text=False).stdout == bytes([2, 2, 1])


@pytest.mark.parametrize("name, content, cause", [
    ("a.pal", b"JASC-PAL\n0100\n2\n1 2 3\n", "a.pal:3:1: the count is 2 but the file has 1 color"),
    ("a.pal", b"JASC-PAL\n1 2 3\n", "a.pal:2:1: expected the version"),
    ("a.pal", b"JASC-PAL\n0100\n1\n1 2 300\n", "a.pal:4:5: expected a color"),
    ("a.pal", PALETTES["riff.pal"][:-1], "the palette is cut off"),
    ("a.act", TABLE[:-1], "has 768 or 772 bytes but this has 767"),
    ("a.ase", b"ASEF\0\1\0\0", "swatches can't be read"),
    ("a.txt", b"FF000000\n" * 257, "past the limit of 256 colors"),
])
def test_a_bad_palette_is_refused_with_its_cause(name, content, cause):
    save("a.png", [[0]])
    Path(name).write_bytes(content)
    assert cause in refusal("rleencode a.png -o a.rle --palette", name)
