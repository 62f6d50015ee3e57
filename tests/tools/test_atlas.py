"""rleencode atlas, judged by cutting the frames back out. The engines have their say in test_atlas_engines.py."""

import itertools
import json
import os
import shutil
from pathlib import Path

import aseprite_files as ase
import numpy as np
import pytest
from atlases import area_of, cut_out, differing, read, save_hero, save_loose, sprite
from PIL import Image
from pictures import load, save
from programs import files_in, refusal, run

OUTPUTS = "-o a.png -o a.json"


def info(path):
    return json.loads(run("rleencode info --json", path).stdout)


def page_size(sheet="a.json"):
    return tuple(read(sheet)["meta"]["size"].values())


def gap_between(one, other):
    return max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3])


@pytest.mark.parametrize("flags, gap", [("", 2), ("--rotate --padding 0", 0), ("--no-trim --padding 5 --pot", 5),
                                        ("--rotate --extrude 2 --padding 1 --bleed", 5)])
def test_every_frame_comes_back_and_keeps_its_distance(flags, gap):
    frames = save_loose("art", 40) | save_hero("art/hero.aseprite")
    warnings = run(f"rleencode atlas art {flags} {OUTPUTS}").stderr.splitlines()
    assert ["Phaser doesn't" in warning for warning in warnings] == [True] * ("--rotate" in flags)
    assert not differing(cut_out("a.json"), frames)
    listed = read("a.json")["frames"].values()
    assert min(itertools.starmap(gap_between, itertools.combinations(map(area_of, listed), 2))) == gap
    assert any(frame["rotated"] for frame in listed) == ("--rotate" in flags)
    assert any(frame["trimmed"] for frame in listed) != ("--no-trim" in flags)
    assert "--pot" not in flags or all(side & (side - 1) == 0 for side in page_size())


def test_our_own_reader_gets_the_same_sprites_from_the_atlas_as_from_the_art():
    save_hero("hero.aseprite")
    extra = "--anim slow=0,0,1@900:once"
    run(f"rleencode hero.aseprite {extra} -o direct.rle")
    for flags in "", "--rotate --max-size 12x40 --extrude 0":
        run(f"rleencode atlas hero.aseprite {extra} {flags} {OUTPUTS}")
        run("rleencode a.png --sheet a.json -o back.rle")
        assert info("back.rle") == info("direct.rle")
        for name in "back", "direct":
            run(f"rleencode decode {name}.rle -o {name}.png")
        assert np.array_equal(load("back.png"), load("direct.png"))
    assert run("rleencode atlas a.png --sheet a.json -o b.png -o b.json").stderr == ""
    assert not differing(cut_out("b.json"), cut_out("a.json"))
    assert read("b.json")["meta"]["slices"] == read("a.json")["meta"]["slices"]


def test_animations_pivots_and_slices_are_listed():
    save("first.png", sprite(3, 3))
    save("last.png", sprite(4, 3))
    save_hero("hero.aseprite")
    run(f"rleencode atlas first.png hero.aseprite last.png {OUTPUTS}")
    data = read("a.json")
    assert data["animations"] == {"walk": ["hero/0", "hero/1", "hero/2", "hero/1"], "die": ["hero/2", "hero/3"]}
    assert [(one["repeat"], [step["duration"] for step in one["frames"]]) for one in data["anims"]] == \
        [(-1, [40, 70, 130, 70]), (0, [130, 250])]
    assert data["frames"]["hero/1"]["pivot"] == data["frames"]["hero/1"]["anchor"] == {"x": 0.25, "y": 0.9}
    assert "pivot" not in data["frames"]["last.png"]
    assert {one["name"]: [(key["frame"], key["filename"], key["bounds"]["h"]) for key in one["keys"]]
            for one in data["meta"]["slices"]} == \
        {"feet": [(1, "hero/0", 2), (5, "last.png", 0)],
         "hit": [(2, "hero/1", 5), (3, "hero/2", 0), (5, "last.png", 0)]}


def test_equal_frames_are_stored_once_wherever_they_lie_and_whatever_they_hide():
    shifted = sprite(5, 4, margins=(3, 1, 0, 2))
    shifted[shifted[..., 3] == 0] = 9, 9, 9, 0
    frames = {"one.png": save("one.png", sprite(5, 4)), "two.png": save("two.png", shifted)}
    run(f"rleencode atlas one.png two.png {OUTPUTS}")
    assert page_size() == (5, 4) and not differing(cut_out("a.json"), frames)


def test_the_order_of_inputs_the_threads_and_the_working_folder_change_nothing():
    names = [f"art/{name}" for name in save_loose("art", 12)]
    save_hero("art/hero.ase")
    runs = [["art/hero.ase", *names, "-j1"], [*reversed(names), os.path.abspath("art/hero.ase"), "-j3"]]
    for folder, inputs in zip(("one", "two"), runs):
        run(f"rleencode atlas -o {folder}/a.png -o {folder}/a.json -o {folder}/a.tres", *inputs)
    assert files_in(Path("one")) == files_in(Path("two"))


def test_anim_counts_frames_as_given_or_takes_them_by_name():
    for index, name in enumerate(["run_10", "run_2", "jump"]):
        save(f"{name}.png", sprite(3, 3, index))
    run(f"rleencode atlas run_10.png run_2.png jump.png --anim back=2,0 --anim run=run_*@50:once {OUTPUTS}")
    assert read("a.json")["animations"] == {"back": ["jump.png", "run_10.png"], "run": ["run_2.png", "run_10.png"]}
    assert [(one["repeat"], one["duration"]) for one in read("a.json")["anims"]] == [(-1, 200), (0, 100)]
    assert "no frame's name starts with 'fly'" in refusal(f"rleencode atlas jump.png --anim a=fly* {OUTPUTS}")


def test_names_that_two_images_share_are_told_apart():
    for folder in "orc", "elf":
        Path(folder).mkdir()
        save(f"{folder}/face.png", sprite(3, 3, len(folder)))
        save_hero(f"{folder}/{folder}.ase")
    run(f"rleencode atlas orc elf/ {OUTPUTS}")
    assert {"orc/face.png", "elf/face.png", "orc/0"} <= set(read("a.json")["frames"])
    assert list(read("a.json")["animations"]) == ["elf/walk", "elf/die", "orc/walk", "orc/die"]
    assert "would both be the frame 'orc/face.png'" in refusal(f"rleencode atlas orc orc/face.png {OUTPUTS}")
    ase.write("twice.ase", (1, 1), [ase.tags(("go", 0, 0, "forward", 0), ("go", 1, 1, "forward", 0))], [])
    assert "the later is 'go 2'" in run(f"rleencode atlas twice.ase {OUTPUTS}").stderr


def test_a_folder_gives_its_images_and_not_the_atlas_itself_and_the_depfile_watches_it():
    frames = save_loose("art", 4)
    for stray in "notes.txt", ".hidden.png", "draft.xcf":
        Path("art", stray).write_text("x")
    os.symlink("..", "art/sub/loop")
    for _ in range(2):
        done = run("rleencode atlas art -o art/a-%d.png -o art/a-%d.json --depfile a.d")
        assert done.stderr.endswith("left out: draft.xcf\n") and not differing(cut_out("art/a-1.json"), frames)
    assert {"art", "art/sub", "art/sub/s0.png"} <= set(Path("a.d").read_text().split())
    Path("empty").mkdir()
    assert "empty: the folder holds no image" in refusal(f"rleencode atlas empty {OUTPUTS}")


def test_art_that_is_named_like_a_page_is_packed_and_never_replaced():
    frames = save_loose("art", 3)
    assert "art/s1.png is in the atlas" in refusal("rleencode atlas art -o art/s%d.png", status=2)
    os.rename("art/s1.png", "art/s7.png")
    run("rleencode atlas art -o art/s%d.png -o a.json")
    assert set(read("a.json")["frames"]) == set(frames) - {"s1.png"} | {"s7.png"}


@pytest.mark.parametrize("given", ["art", "art/link.png"])
def test_art_that_is_reached_by_a_link_is_never_replaced(given):
    save_loose("art", 3)
    save("hero.png", sprite(3, 3))
    os.symlink("../hero.png", "art/link.png")
    assert "art/link.png is in the atlas" in refusal(f"rleencode atlas {given} -o hero.png", status=2)


def test_a_sheet_shares_an_atlas_with_other_art():
    frames = save_loose("art", 3)
    hero = save_hero("hero.ase")
    run("rleencode atlas hero.ase -o art/sheet.png -o data.json")
    assert run(f"rleencode atlas art --sheet data.json {OUTPUTS}").stderr == ""
    assert not differing(cut_out("a.json"), frames | hero) and "walk" in read("a.json")["animations"]
    assert "which image it is for" in refusal(f"rleencode atlas art/sub hero.ase --sheet data.json {OUTPUTS}", status=2)


def test_pages_are_numbered_and_keep_each_animation_whole():
    frames = save_loose("art", 40) | save_hero("art/hero.aseprite")
    assert "put %d in the name" in refusal(f"rleencode atlas art --max-size 48x40 {OUTPUTS}", status=2)
    assert run("rleencode atlas art --max-size 48x40 -o a%d.png -o data/a%02d.json").stderr == ""
    sheets = sorted(Path("data").iterdir())
    assert sheets[0].name == "a01.json" and len(sheets) > 3 and not differing(cut_out(*sheets), frames)
    for sheet in sheets:
        data = read(sheet)
        assert page_size(sheet)[0] <= 48 and page_size(sheet)[1] <= 40
        assert data["meta"]["related_multi_packs"] == [other.name for other in sheets if other != sheet]
        assert set(sum(data["animations"].values(), [])) <= set(data["frames"])
    warning = run("rleencode atlas art/hero.aseprite --max-size 12x12 -o h%d.png -o h%d.json").stderr
    assert "no page holds all the frames of 'walk'" in warning


def test_a_frame_that_fits_on_no_page_is_named():
    save_loose("art", 3)
    save("art/sub/wide.png", sprite(70, 5))
    message = refusal(f"rleencode atlas art --max-size 64x80 {OUTPUTS}")
    assert "art/sub/wide.png: the frame 'sub/wide.png' needs 70x5 and fits on no page of 64x80" in message
    run(f"rleencode atlas art --max-size 64x80 --rotate {OUTPUTS}")
    assert "no page of 64x64" in refusal(f"rleencode atlas art --max-size 100x100 --pot {OUTPUTS}")
    assert "needs 72x7 with --extrude" in refusal(f"rleencode atlas art --max-size 70x70 --extrude 1 {OUTPUTS}")


def test_edges_are_extruded_colors_bled_and_alpha_multiplied():
    pixels = save("one.png", [[[200, 100, 0, 128], [0, 0, 0, 0], [0, 0, 0, 0], [1, 2, 3, 255]]])
    run("rleencode atlas one.png --extrude 2 -o a.png")
    assert np.array_equal(load("a.png"), np.pad(pixels, [(2, 2), (2, 2), (0, 0)], "edge"))
    run("rleencode atlas one.png --bleed -o a.webp")
    assert load("a.webp")[0, 1:3].tolist() == [[200, 100, 0, 0], [1, 2, 3, 0]]
    run(f"rleencode atlas one.png --premultiply {OUTPUTS}")
    assert load("a.png")[0, 0].tolist() == [100, 50, 0, 128] and read("a.json")["meta"]["premultiplyAlpha"]
    run("rleencode atlas a.png --sheet a.json -o back.png")
    assert abs(load("back.png").astype(int) - pixels).max() <= 1


def test_the_flags_of_encoding_work_here_too():
    save("sheet.png", [[[255, 0, 255], [9, 9, 9], [7, 7, 7], [255, 0, 255]]])
    Path("colors.hex").write_text("070707\n090909\n")
    run(f"rleencode atlas sheet.png --frame 2x1 --key ff00ff --palette colors.hex --pivot 1,1 {OUTPUTS}")
    assert {name: frame[0, :, 0].tolist() for name, frame in cut_out("a.json").items()} == \
        {"sheet/0": [0, 9], "sheet/1": [7, 0]}
    assert read("a.json")["frames"]["sheet/1"]["pivot"] == {"x": 0.5, "y": 1}
    with Image.open("a.png") as page:
        assert page.getpalette()[:6] == [7, 7, 7, 9, 9, 9]
    assert "left out: the palette" in run("rleencode atlas a.png --bleed -o b.png").stderr


def test_outputs_that_dont_go_together_are_explained():
    save_loose("art", 20)
    assert "expected one -o ATLAS.png" in refusal("rleencode atlas art -o a.json", status=2)
    assert "--rotate is not used" in run(f"rleencode atlas art --rotate {OUTPUTS} -o a.tres").stderr
    assert not any(frame["rotated"] for frame in read("a.json")["frames"].values())
    ase.write("hits.ase", (4, 4), [ase.slice_of("hit", {0: (x, 0, 1, 1)}) for x in (1, 2)])
    assert "left out: slices" in run("rleencode atlas hits.ase -o a.png").stderr
    run("rleencode atlas hits.ase -o a.png -o a.tres")
    assert '{"hit": Rect2(1, 0, 1, 1), "hit 2": Rect2(2, 0, 1, 1)}' in Path("a.tres").read_text()
    save_hero("hero.ase", walk=b"caf\xe9")
    assert run(f"rleencode atlas hero.ase {OUTPUTS} -o a.tres").stderr.count("left out") == 2
    assert "caf\ufffd" in read("a.json")["animations"]


def test_the_viewer_shows_an_aseprite_file_and_an_atlas_with_every_page():
    save_hero("hero.aseprite")
    run("rleencode atlas hero.aseprite --max-size 12x12 -o hero-%d.png -o hero-%d.json")
    run("rleencode atlas hero.aseprite -o hero.png -o hero.json")
    for name in "hero.aseprite", "hero.json", "hero.png", "hero-2.json":
        assert run("lvlplay --headless --screenshot shot.png", name).stderr == ""
        shown = set(map(tuple, load("shot.png").reshape(-1, 4).tolist()[::3]))
        assert tuple(sprite(12, 10, 103)[5, 5]) in shown and tuple(sprite(9, 3, 101)[2, 5]) in shown
    run("lvlplay --mode dungeon --sprites hero.aseprite --headless")
    shutil.move("hero.png", "moved.png")
    assert "hero.png: can't open" in refusal("lvlplay --headless hero.json")


def test_real_sprites_come_back_from_less_area_than_the_peer_needs(corpus):
    frames = {path.relative_to(corpus / "loose").as_posix(): load(path) for path in (corpus / "loose").rglob("*.png")}
    for flags in "", "--rotate":
        run(f"rleencode atlas --padding 0 {flags} {OUTPUTS}", corpus / "loose")
        assert not differing(cut_out("a.json"), frames) and np.prod(page_size()) <= 248 * 218
