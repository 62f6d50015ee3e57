"""rleencode as a user runs it, with Pillow and the C compilers as judges."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pictures import load, noise, save
from programs import ROOT, manual_examples, refusal, run, shell

ART = ROOT / "samples/art"
RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
STRICT = "-Wall -Wextra -Wconversion -pedantic -Werror -I."


def visible(pixels):
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def decoded(flags=""):
    run(f"rleencode decode out.rle -o back.png {flags}")
    return load("back.png")


def encode(arguments, *more):
    assert run(f"rleencode {arguments} -o out.rle", *more).stderr == ""
    return json.loads(run("rleencode info --json out.rle").stdout)


def steps(info):
    return {one["name"]: list(zip(one["frames"], one["milliseconds"])) for one in info["animations"]}


def pivots(info):
    return [(frame["pivot"]["x"], frame["pivot"]["y"]) for frame in info["frames"]]


def save_indexed(path, indices, **options):
    image = Image.fromarray(np.array(indices, np.uint8), "P")
    image.putpalette([sample for index in range(256) for sample in (index // 2, 0, 0)])
    image.save(path, **options)


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def save_export(frames, **meta):
    Path("a.json").write_text(json.dumps({"frames": frames, "meta": meta}))
    return save("a.png", noise(6, 8, 4) | 1)


def test_corpus_sheets_come_back_whole_from_files_smaller_than_their_pixels(corpus):
    sheets = sorted(corpus.glob("sprites/*.png"))
    assert sheets
    for sheet in sheets:
        info = encode("--frame " + re.search(r"\d+x\d+", sheet.name)[0], sheet)
        assert np.array_equal(decoded(), visible(load(sheet)))
        assert info["bytes"] < load(sheet, "L").size


def test_a_real_aseprite_export_and_gif_keep_their_animations(corpus):
    sheet = corpus / "sprites/16x16Deliveryman.png"
    info = encode("", sheet, "--sheet", sheet.with_suffix(".json"))
    assert [one["frames"] for one in info["animations"]] == [[0, 1], [2, 3, 4, 5]]
    assert np.array_equal(decoded(), visible(load(sheet)))
    info = encode("", corpus / "sprites/roll.gif")
    with Image.open(corpus / "sprites/roll.gif") as gif:
        for index in range(gif.n_frames):
            gif.seek(index)
            assert np.array_equal(decoded(f"--index {index}"), visible(np.array(gif.convert("RGBA"))))
            assert steps(info)["roll"][index] == (index, gif.info["duration"])


@pytest.mark.parametrize("mask, pixels", [(0xff, "rgba"), (0x81, "indexed")])
def test_soft_alpha_and_long_runs_are_lossless(mask, pixels):
    sheet = noise(300, 600, 4) & mask
    sheet[10:20, 5:290, 3] = 0
    sheet[20:30, :, 3] = 128
    save("a.png", sheet)
    assert encode("a.png --frame 300x100")["pixels"] == pixels
    assert np.array_equal(decoded(), visible(sheet))


def test_a_grid_comes_back_with_its_margin_and_spacing():
    sheet = np.zeros((12, 14, 4), np.uint8)
    for y in (1, 7):
        for x in (1, 8):
            sheet[y:y + 4, x:x + 5] = noise(4, 5, 4, seed=x + y) | 1
    save("a.png", sheet)
    encode("a.png --frame 5x4 --margin 1 --spacing 2")
    assert np.array_equal(decoded(), sheet)
    assert np.array_equal(decoded("--index 2"), sheet[7:11, 1:6])
    sheet[0, 3] = RED
    save("a.png", sheet)
    assert "warning: a.png: pixel 3,0" in run("rleencode a.png --frame 5x4 --margin 1 --spacing 2 -o out.rle").stderr


def test_loose_frames_are_numbered_in_order_and_an_equal_one_costs_only_its_entry():
    save("a.png", noise(20, 20, 3))
    save("b.png", [[RED, BLUE]])
    before = encode("a.png b.png --key 0000ff")["bytes"]
    assert encode("a.png b.png a.png --key 0000ff")["bytes"] == before + 12
    assert decoded("--index 1").tolist() == [[RED, CLEAR]]
    assert "no frame 3" in refusal("rleencode decode out.rle --index 3 -o x.png")
    info = encode("a.png b.png --anim a=1-0,1@40 --anim b=0 --pivot -1,7")
    assert steps(info) == {"a": [(1, 40), (0, 40), (1, 40)], "b": [(0, 100)]}
    assert pivots(info) == [(-1, 7)] * 2


def test_a_packed_frame_is_turned_upright_and_untrimmed():
    sheet = save_export([{"frame": box(1, 2, 4, 3), "rotated": True, "spriteSourceSize": box(2, 1, 4, 3),
                          "sourceSize": {"w": 8, "h": 4}, "pivot": {"x": 0.25, "y": 0.5}}])
    assert pivots(encode("a.png --sheet a.json")) == [(2, 2)]
    assert np.array_equal(decoded(), np.pad(np.rot90(sheet[2:6, 1:4]), [(1, 0), (2, 2), (0, 0)]))


def test_aseprites_inner_padding_is_no_part_of_a_frame():
    sheet = save_export([{"frame": box(1, 0, 5, 4), "spriteSourceSize": box(1, 1, 3, 2),
                          "sourceSize": {"w": 8, "h": 8}}])
    encode("a.png --sheet a.json")
    assert np.array_equal(decoded(), np.pad(sheet[1:3, 2:5], [(1, 5), (1, 4), (0, 0)]))


def test_frames_that_share_a_name_are_all_kept():
    save_export({name: {"frame": box(0, 0, width, 1)} for width, name in enumerate("xyz", 1)})
    Path("a.json").write_text(Path("a.json").read_text().replace('"z"', '"x"'))
    assert len(encode("a.png --sheet a.json")["frames"]) == 3


@pytest.mark.parametrize("disposal", ["none", "background", "previous"])
def test_a_gifs_frames_are_disposed_of_as_imagemagick_does(disposal):
    patches = "".join(f" -page +{x}+{x} -size 3x3 xc:{color}" for x, color in enumerate(["lime", "blue", "gold"], 1))
    run(f"convert -background white -dispose none -page 8x8+1+0 -size 6x6 xc:red -dispose {disposal} {patches} a.gif")
    run("convert a.gif -alpha set -background none -coalesce +repage +append png32:frames.png")
    encode("a.gif")
    assert np.array_equal(decoded(), visible(load("frames.png")))


def test_tags_and_slices_follow_the_order_of_the_file():
    directions = {"forward": [0, 1, 2], "reverse": [2, 1, 0], "pingpong": [0, 1, 2, 1],
                  "pingpong_reverse": [2, 1, 0, 1]}
    save_export({name: {"frame": box(x, 0, 4, 4), "duration": x + 10} for x, name in enumerate("zam")},
                frameTags=[{"name": name, "from": 0, "to": 2, "direction": name} for name in directions],
                slices=[{"keys": [{"frame": 1, "bounds": box(1, 1, 2, 2), "pivot": {"x": 0, "y": 2}}]}])
    save("b.png", noise(6, 8, 3))
    info = encode("a.png --sheet a.json")
    assert steps(info) == {name: [(x, x + 10) for x in frames] for name, frames in directions.items()}
    assert pivots(info) == [(2, 4), (1, 3), (1, 3)]
    twice = run("rleencode a.png b.png --sheet a.json --sheet a.json -o out.rle")
    assert "two animations are named 'forward'" in twice.stderr
    assert "forward: 3,4,5 in 33 ms" in run("rleencode info out.rle").stdout


def test_an_indexed_png_keeps_its_indices_and_raw_is_only_rows():
    save_indexed("a.png", [[9] + [7] * 130 + [6], [255] + [9] * 131], transparency=9)
    first = bytes([0x81, 127] + [7] * 127 + [4, 7, 7, 7, 6])
    assert encode("a.png")["colors"] == 256
    assert first in Path("out.rle").read_bytes()
    assert "pixel 0,1: index 255" in run("rleencode a.png --raw -o out.bin").stderr
    assert Path("out.bin").read_bytes() == first + bytes([0xff, 0x85])


@pytest.mark.parametrize("text", [
    "GIMP Palette\nName: two\nColumns: 2\n#\n  0   0 255\tBlue sky\n255 0 0\n",
    "GIMP Palette\nChannels: RGBA\n0 0 255 255\n255 0 0 255\n",
    "\ufeff#0000FF\r\n\r\n#FF0000\r\n", "# a title\n0000ff, 0xff0000 // red", None])
def test_a_palette_in_any_form_gives_the_indices(text):
    save("a.png", [[RED, CLEAR, BLUE]])
    if text:
        Path("colors").write_bytes(text.encode())
    else:
        save("colors", [[BLUE, RED]], format="png")
    assert run("rleencode a.png --palette colors --raw -o -", text=False).stdout == bytes([1, 1, 0x81, 1, 0])


@pytest.mark.parametrize("flags, status, message", [
    ("--frame 3x3", 1, "a.png: frames of 3x3 don't divide the 8x6 sheet; try --frame 2x3 or 4x3"),
    ("--frame 4x3 --anim go=2-4", 1, "'go' reaches frame 4 but the last frame is 3"),
    ("--sheet a.json", 1, "a.json: meta.frameTags[0]: the tag 'go' reaches frame 1"),
    ("--sheet wide.json", 1, 'wide.json: frames["arm"]: the frame, 4x4 at 5,0, is outside a.png'),
    ("--palette one.hex", 1, "a.png: pixel 0,0: the color #"),
    ("--palette bad.gpl", 1, "bad.gpl:2:5: expected a color"),
    ("--raw", 1, "--palette"),
    ("--anim go=1-", 2, "NAME=FRAMES"),
    ("--margin 1", 2, "needs --frame"),
    ("--frame 2x2 --sheet a.json", 2, "--sheet"),
])
def test_bad_input_is_named(flags, status, message):
    save_export([{"frame": box(0, 0, 4, 4)}], frameTags=[{"name": "go", "from": 0, "to": 1}])
    Path("wide.json").write_text(json.dumps({"frames": {"arm": {"frame": box(5, 0, 4, 4)}}}))
    Path("one.hex").write_text("000000")
    Path("bad.gpl").write_text("GIMP Palette\n1 2 256")
    assert message in refusal(f"rleencode a.png {flags} -o out.rle", status=status)


@pytest.mark.parametrize("compiler", ["cc -std=c99 -x c", "c++ -std=c++11 -x c++"])
def test_a_header_with_awkward_names_compiles_to_the_bytes_of_the_file(compiler):
    save("a.png", [[RED]])
    encode("a.png -o '2 é.h' --anim 'a b=0' --anim a-b=0 --anim '*/ \"??/=0' --anim int=0")
    Path("main.c").write_text('#include <stdio.h>\n#include "2 é.h"\n#include "gridkiln_rle.h"\n'
                              "int main(void) { return !fwrite(data_2_rle, DATA_2_RLE_SIZE, 1, stdout); }\n")
    run(f"{compiler} {STRICT} main.c -o main -I", ROOT / "lib/runtime")
    assert run("./main", text=False).stdout == Path("out.rle").read_bytes()


def test_the_c_sample_leaves_only_the_poses_that_it_keeps():
    run("rleencode -o walker.h", ART / "walker.png", "--sheet", ART / "walker.json")
    run(f"cc -std=c99 -O2 {STRICT} -o draw -I", ROOT / "lib/runtime", ROOT / "samples/c/draw_sprite.c")
    shell("./draw >walk.ppm")
    data = json.loads((ART / "walker.json").read_text())
    tag = next(tag for tag in data["meta"]["frameTags"] if tag["name"] == "walk_e")
    timeline = [one["frame"] for one in data["frames"][tag["from"]:tag["to"] + 1] for _ in range(one["duration"])]
    expected = Image.new("RGBA", (320, 120), (92, 148, 76))
    for tick in range(0, 140, 10):
        x, y, w, h = timeline[tick * 77 % len(timeline)].values()
        pose = load(ART / "walker.png")[y:y + h, x:x + w]
        pose, left, feet = (pose, 4 * tick, 56) if tick < 70 else (pose[:, ::-1], 520 - 4 * tick, 112)
        expected.alpha_composite(Image.fromarray(pose), (40 + left - w // 2, feet - h))
    assert np.array_equal(load("walk.ppm"), np.array(expected)[:, 40:280])


def test_the_examples_in_the_manual_run():
    shutil.copytree(ART, ".", dirs_exist_ok=True)
    assert "animation run: 1,2,3,4,5,6 in 360 ms" in shell("\n".join(manual_examples("rleencode.1"))).stdout
