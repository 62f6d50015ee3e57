"""The pictures, tags and slices of .aseprite files."""

import json
import struct
import zlib
from pathlib import Path

import aseprite_files as ase
import numpy as np
import pytest
from atlases import save_hero, sprite
from PIL import Image
from pictures import load, noise, save
from programs import peak_megabytes, refusal, run

RED, GREEN, BLUE, CLEAR = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


def frames_of(path, *flags):
    """Side by side."""
    run("rleencode -o out.rle", path, *flags)
    run("rleencode decode out.rle -o out.png")
    return load("out.png")


def row_of(*frames, flags=(), width=3, **options):
    ase.write("a.aseprite", (width, 1), *frames, **options)
    return frames_of("a.aseprite", *flags)[0].tolist()


def info(path="out.rle"):
    return json.loads(run("rleencode info --json", path).stdout)


def test_real_files_give_their_reference_pictures(corpus):
    references = sorted((corpus / "aseprite").glob("*.png"))
    assert len(references) >= 17
    for reference in references:
        stem, _, number = reference.stem.rpartition("_0") if "_0" in reference.stem else (reference.stem, "", "1")
        expected = load(reference)
        start = (int(number) - 1) * expected.shape[1]
        ours = frames_of(reference.with_name(f"{stem}.aseprite"))[:, start:start + expected.shape[1]]
        assert np.array_equal(ours, expected * (expected[..., 3:] > 0)), reference.name


def test_a_real_file_gives_its_tags_and_pivots(corpus):
    frames_of(corpus / "aseprite/layers_and_tags.aseprite")
    assert {one["name"]: one["frames"] for one in info()["animations"]} == {"T1": [0, 1], "T2": [3], "T3": [1, 2, 3]}
    frames_of(corpus / "aseprite/slice_advanced.aseprite")
    assert [tuple(one["pivot"].values()) for one in info()["frames"]] == [(16, 21), (22, 15), (28, 21), (19, 31)]


def luminosity(color):
    return color @ np.array([[0.3], [0.59], [0.11]])


def with_luminosity(color, wanted):
    color = color + wanted - luminosity(color)
    least, most = color.min(-1, keepdims=True), color.max(-1, keepdims=True)
    color = np.where(least < 0, wanted + (color - wanted) * wanted / (wanted - least), color)
    return np.where(most > 1, wanted + (color - wanted) * (1 - wanted) / (most - wanted), color)


def with_saturation(color, other):
    return (color - color.min(-1, keepdims=True)) * np.ptp(other, -1, keepdims=True) / np.ptp(color, -1, keepdims=True)


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


W3C = {
    "normal": lambda b, s: s, "multiply": np.multiply, "screen": lambda b, s: b + s - b * s,
    "overlay": lambda b, s: hard_light(s, b), "darken": np.minimum, "lighten": np.maximum,
    "color_dodge": lambda b, s: np.where(b == 0, 0, b / (1 - s)),
    "color_burn": lambda b, s: np.where(b == 1, 1, 1 - (1 - b) / s),
    "hard_light": hard_light,
    "soft_light": lambda b, s: b + (2 * s - 1) * np.where(
        s <= 0.5, b * (1 - b), np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b)) - b),
    "difference": lambda b, s: abs(b - s), "exclusion": lambda b, s: b + s - 2 * b * s,
    "hue": lambda b, s: with_luminosity(with_saturation(s, b), luminosity(b)),
    "saturation": lambda b, s: with_luminosity(with_saturation(b, s), luminosity(b)),
    "color": lambda b, s: with_luminosity(s, luminosity(b)),
    "luminosity": lambda b, s: with_luminosity(b, luminosity(s)),
    "addition": np.add, "subtract": np.subtract, "divide": lambda b, s: np.where(b == 0, 0, b / s),
}


@pytest.mark.parametrize("mode", ase.BLEND_MODES)
def test_a_blend_mode_follows_its_formula(mode):
    back, top = noise(64, 64, 4), noise(64, 64, 4, seed=2)
    back[:60, :, 3], back[60:, :, 3], top[:30, :, 3] = 255, 0, 255
    ase.write("a.ase", (64, 64), [ase.layer(), ase.layer(blend=mode), ase.cel(0, back), ase.cel(1, top)])
    run("alphamerge convert a.ase -o a.png")
    ours = load("a.png")
    assert np.array_equal(ours[60:], top[60:] * (top[60:, :, 3:] > 0))
    b, s, cover = back[:60, :, :3] / 255, top[:60, :, :3] / 255, top[:60, :, 3:] / 255
    with np.errstate(all="ignore"):
        error = abs(ours[:60, :, :3] - 255 * (b + (np.clip(W3C[mode](b, s), 0, 1) - b) * cover)).max(-1)
    # Aseprite has its own way with a color of which two samples are equal.
    has_ties = {"hue": s, "saturation": b}.get(mode)
    judged = np.diff(np.sort(has_ties)).all(-1) if has_ties is not None else error >= 0
    assert judged.mean() > 0.95 and error[judged].max() < 2 and error[:30][judged[:30]].max() < 1.01


@pytest.mark.parametrize("mode", ["color", "luminosity"])
def test_any_gray_blends_with_black_and_white(mode):
    grays = np.dstack([*[np.tile(np.arange(256), (2, 1))] * 3, np.full((2, 256), 255)])
    ends = np.repeat([[[0, 0, 0, 255]], [[255] * 4]], 256, 1)
    back, top = (ends, grays) if mode == "color" else (grays, ends)
    ase.write("a.ase", (256, 2), [ase.layer(), ase.layer(blend=mode), ase.cel(0, back), ase.cel(1, top)])
    assert abs(frames_of("a.ase") - ends).max() <= 1


def test_hidden_and_reference_layers_are_not_drawn_and_layer_picks_any_but_those():
    chunks = [ase.layer("Body"), ase.layer("Gear", ase.HIDDEN, group=True), ase.layer("Hat", depth=1),
              ase.layer("Body", ase.HIDDEN, depth=1), ase.layer("Photo", ase.REFERENCE),
              ase.cel(0, [[RED]]), ase.cel(2, [[GREEN]], (1, 0)), ase.cel(3, [[BLUE]], (2, 0), raw=True),
              ase.cel(4, [[BLUE] * 3])]
    assert row_of(chunks) == [RED, CLEAR, CLEAR]
    assert row_of(chunks, flags=["--layer", "Gear"]) == [CLEAR, GREEN, CLEAR]
    assert row_of(chunks, flags=["--layer", "Body"]) == [RED, CLEAR, BLUE]
    assert row_of(chunks, flags=["--layer", "Gear/Body", "--layer", "Hat"]) == [CLEAR, GREEN, BLUE]
    message = refusal("rleencode a.aseprite --layer Photo -o no.rle")
    assert "a.aseprite: it has no layer 'Photo'; its layers are 'Body', 'Gear', 'Gear/Hat', 'Gear/Body'" in message
    assert "no input has the layer 'Cap'" in refusal("rleencode a.aseprite --layer Hat --layer Cap -o no.rle")
    assert "no input has the layer 'Hat'" in refusal("rleencode out.png --layer Hat -o no.rle")


def test_opacities_multiply_and_a_groups_counts_only_where_the_file_composes_groups():
    chunks = [ase.layer(opacity=128, group=True), ase.layer(depth=1), ase.layer(depth=1, opacity=102),
              ase.cel(1, [[RED, RED]]), ase.cel(2, [[BLUE, BLUE]], (1, 0), opacity=128)]
    assert row_of(chunks) == [RED, [204, 0, 51, 255], [0, 0, 255, 51]]
    ase.write("a.aseprite", (3, 1), chunks, flags=3)
    assert frames_of("a.aseprite")[0].tolist() == [[255, 0, 0, 128], [204, 0, 51, 128], [0, 0, 255, 26]]
    ase.write("a.aseprite", (3, 1), chunks, flags=0)
    assert frames_of("a.aseprite")[0, 2].tolist() == [0, 0, 255, 128]


def test_a_z_index_counts_every_layer_and_a_link_shares_pixels():
    layers = [ase.layer(), ase.layer(flags=ase.HIDDEN), ase.layer()]
    assert row_of([*layers, ase.cel(0, [[RED]], z=1), ase.cel(2, [[BLUE, GREEN]], (-1, 0))],
                  [ase.cel(0, [[RED]], z=2), ase.link(2, 0)],
                  [ase.cel(0, [[RED]]), ase.cel(2, [[BLUE]], z=-2)],
                  [ase.link(2, 0)], [], width=1) == [GREEN, RED, RED, BLUE, CLEAR]


def test_tiles_are_flipped_and_clipped():
    tile = sprite(4, 4)
    numbers = [1, 1 | ase.FLIP_X, 1 | ase.FLIP_Y, 1 | ase.FLIP_DIAGONALLY, 1 | ase.FLIP_DIAGONALLY | ase.FLIP_X, 0, 9]
    ase.write("a.ase", (26, 4),
              [ase.tileset(7, [tile * 0, tile]), ase.layer(tileset=7), ase.tilemap(0, [numbers], (-1, 0))])
    expected = np.hstack([tile, tile[:, ::-1], tile[::-1], tile.swapaxes(0, 1), np.rot90(tile, -1), tile * 0, tile * 0])
    assert np.array_equal(frames_of("a.ase"), expected[:, 1:27])


def test_an_indexed_file_keeps_its_palette_and_indices_unless_its_layers_blend():
    colors = [RED, GREEN, BLUE, RED]
    ase.write("a.ase", (4, 1), [ase.palette(colors), ase.layer(), ase.cel(0, [[3, 1, 0, 2]])], bits=8, transparent=1)
    assert frames_of("a.ase")[0].tolist() == [RED, CLEAR, RED, BLUE] and info()["colors"] == 4
    run("rleencode a.ase --raw -o a.raw")
    assert Path("a.raw").read_bytes() == bytes([1, 3, 0x81, 2, 0, 2])
    for command in "alphamerge convert", "rleencode atlas":
        run(command, "a.ase", "-o", "a.png")
        with Image.open("a.png") as image:
            assert image.getpalette()[:12] == [sample for color in colors for sample in color[:3]]
    assert load("a.png")[0].tolist() == [RED, [0, 255, 0, 0], RED, BLUE]

    on_paper = [ase.palette(colors), ase.layer(flags=ase.BACKGROUND), ase.cel(0, [[2, 1]])]
    assert row_of(on_paper, [ase.palette([RED], 2, 4), ase.link(0, 0)], bits=8, transparent=1) == \
        [BLUE, GREEN, GREEN, RED, GREEN, GREEN]
    assert "not every frame has the same" in run("rleencode a.aseprite -o a.rle").stderr
    ase.write("a.ase", (1, 1), [ase.palette(colors), ase.layer(opacity=51), ase.cel(0, [[2]])], bits=8)
    assert "left out: its palette" in run("rleencode a.ase -o a.rle").stderr
    assert frames_of("a.ase").tolist() == [[[0, 0, 255, 51]]]


def test_old_palettes_and_gray_are_read():
    for kind, green in (0x0004, 255), (0x0011, 63):
        old = ase.chunk(kind, struct.pack("<HBB3B", 1, 2, 1, 0, green, 0))
        assert row_of([old, ase.layer(), ase.cel(0, [[2, 0, 77]])], bits=8) == [GREEN, CLEAR, CLEAR]
    ase.write("a.ase", (2, 1), [ase.layer(), ase.cel(0, [[[9, 255], [200, 7]]])], bits=16)
    run("alphamerge convert a.ase -o a.png")
    assert load("a.png").tolist() == [[[9, 9, 9, 255], [200, 200, 200, 7]]]


TAGS = [("forward", 0, [1, 2, 3]), ("reverse", 0, [3, 2, 1]), ("pingpong", 0, [1, 2, 3, 2]),
        ("pingpong_reverse", 0, [3, 2, 1, 2]), ("forward", 1, [1, 2, 3]), ("reverse", 2, [3, 2, 1, 3, 2, 1]),
        ("pingpong", 1, [1, 2, 3]), ("pingpong", 2, [1, 2, 3, 2, 1]), ("pingpong_reverse", 3, [3, 2, 1, 2, 3, 2, 1])]


def test_a_tag_plays_in_its_direction_as_often_as_it_says_from_the_file_or_from_an_export():
    listed = [(f"t{index}", 1, 3, direction, repeat) for index, (direction, repeat, _) in enumerate(TAGS)]
    ase.write("a.ase", (1, 1), [ase.tags(*listed)], [], [], [], milliseconds=(10, 20, 30, 40))
    save("a.png", noise(1, 4, 4))
    Path("a.json").write_text(json.dumps({
        "frames": [{"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 10 * x + 10} for x in range(4)],
        "meta": {"frameTags": [{"name": name, "from": 1, "to": 3, "direction": direction} |
                               ({"repeat": str(repeat)} if repeat else {})
                               for name, _, _, direction, repeat in listed]}}))
    for source in "a.ase", "a.png --sheet a.json":
        assert run(f"rleencode {source} -o out.rle").stderr == ""
        assert [(one["frames"], one["milliseconds"], one["loops"]) for one in info()["animations"]] == \
            [(frames, [10 * frame + 10 for frame in frames], repeat == 0) for _, repeat, frames in TAGS]


def test_what_a_sprite_file_cant_hold_is_named():
    save_hero("hero.ase")
    assert run("rleencode hero.ase -o out.rle").stderr.endswith("left out: the slice 'hit'\n")
    assert {tuple(frame["pivot"].values()) for frame in info()["frames"]} == {(3, 9)}
    run("rleencode hero.ase@1,2,8x8 -o out.rle")
    assert (info()["frames"][0]["pivot"], info()["frames"][0]["width"]) == ({"x": 2, "y": 7}, 8)
    warnings = run("rleencode hero.ase --frame 6x10 -o out.rle").stderr
    assert "left out: its animation" in warnings and "its slices" in warnings and len(info()["frames"]) == 8
    assert "left out: 3 more frames, tags, slices" in run("alphamerge convert hero.ase -o a.png").stderr
    ase.write("a.ase", (1, 1), [ase.tags(("long", 0, 1, "forward", 65535), ("far", 1, 5, "forward", 0)),
                                ase.chunk(0x2020, b"\1\0\0\0" + ase.text("note")), ase.chunk(0x2f00, b"")], [])
    warning = run("rleencode a.ase -o out.rle").stderr
    assert all(lost in warning for lost in ("repeat count of 'long'", "'far' has past", "user data", "type 0x2f00"))


def test_every_tool_takes_one_for_an_image():
    ase.write("grass.aseprite", (8, 8), [ase.layer(), ase.cel(0, save("grass.png", sprite(8, 8) | np.uint8(1)))])
    for command in "tilegen none grass.{} -o {}.png", "alphamerge convert grass.{} --scale 2 -o {}.png":
        for kind in "png", "aseprite":
            run(command.format(kind, kind))
        assert np.array_equal(load("png.png"), load("aseprite.png"))
    ase.write("only.ase", (1, 1), [])
    run("alphamerge convert --each %.* -o out/%.png")
    assert {"grass.png", "only.png"} <= {path.name for path in Path("out").iterdir()}


def test_a_file_whose_length_spells_another_signature_is_still_read():
    chunks = [ase.layer(), ase.cel(0, [[RED]])]
    room = struct.unpack("<H", b"BM")[0] - len(ase.write("a.ase", (1, 1), chunks)) - 6
    assert ase.write("a.ase", (1, 1), [*chunks, ase.chunk(0x2008, bytes(room))]).startswith(b"BM")
    assert frames_of("a.ase").tolist() == [[RED]]


def test_a_cut_off_or_damaged_file_is_refused_with_its_byte():
    save_hero("hero.ase")
    whole = Path("hero.ase").read_bytes()
    for length in 1, 5, 13, 100, 128, 150, len(whole) // 2, len(whole) - 1:
        Path("bad.ase").write_bytes(whole[:length])
        assert f"bad.ase: byte {length}: the Aseprite file is cut off" in refusal("rleencode bad.ase -o a.rle")
    for place in 4, 6, 12, 132, 140, 146, 152, len(whole) - 2:
        Path("bad.ase").write_bytes(whole[:place] + bytes([whole[place] ^ 6]) + whole[place + 1:])
        assert "bad.ase: byte " in refusal("rleencode atlas bad.ase -o a.png"), place
    Path("bad.ase").write_bytes(b"ASEF\0\1\0\0" + bytes(200))
    assert "Adobe" in refusal("alphamerge convert bad.ase -o a.png")


def claim(side):
    return ase.any_cel(0, 2, struct.pack("<HH", side, side) + zlib.compress(bytes(100)))


@pytest.mark.unsanitized
@pytest.mark.parametrize("size, frames, cause", [
    ((8, 8), [[ase.layer(), claim(65535)]], "byte 199: a cel or tileset of 65535x65535 is past the limit"),
    ((8, 8), [[ase.layer(), claim(9000)]], "bytes can't hold the 9000x9000 pixels claimed"),
    ((65535, 65535), [[]], "past the limit of 32768 pixels a side"),
    ((8000, 8000), [[]] * 3, "3 frames of 8000x8000 are past the limit"),
    ((8000, 8000), [[ase.tileset(0, np.zeros((2, 250, 250, 4))), *[ase.layer(tileset=0)] * 40,
                     *(ase.tilemap(layer, np.ones((32, 32))) for layer in range(40))]], "pixels to blend"),
])
def test_a_small_file_that_claims_much_is_refused_before_memory_is_taken(size, frames, cause):
    ase.write("a.ase", size, *frames)
    assert cause in refusal("rleencode a.ase -o a.rle")
    assert peak_megabytes("sh -c '! rleencode a.ase -o a.rle'") < 40
