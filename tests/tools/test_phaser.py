"""Phaser loads and draws what --embed writes, in headless Chromium. `./dev engines` installs both."""

import json
import os
import re
import shutil
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import pytest
from browser import visit
from PIL import Image
from overworlds import save_art
from pictures import load
from programs import ROOT, run
from tile_sets import save_flat_textures
from tiled_cells import cells_of, exported, foot_of, frame_of, layers_of, unlike_render
from tiled_samples import ODD_TEXTS, SAMPLES, distance, layer, make_pictures, objects, real_maps, tileset, tmx

PACKAGES = Path(os.environ.get("GRIDKILN_PHASER", "none"))
pytestmark = [pytest.mark.engine,
              pytest.mark.skipif(not PACKAGES.is_dir(), reason="GRIDKILN_PHASER is not set; ./dev engines installs it")]


@pytest.fixture(params=["phaser", "phaser3"])
def phaser(request, own_folder):
    shutil.copy(PACKAGES / request.param / "dist/phaser.js", ".")
    shutil.copy(ROOT / "tests/tools/phaser/judge.html", ".")
    return request.param


def load_maps(jobs):
    Path("jobs.json").write_text(json.dumps(jobs))
    found = visit("judge.html")
    assert found.keys() == {job["map"] for job in jobs}, found
    assert not {name: what["complaints"] for name, what in found.items() if what["complaints"]}
    return found


def keep_tile_layers(path):
    """Phaser reads the rest, but leaves it to the game to draw, as it does a layer's tint."""
    text = re.sub(r"<object [^>]*?(/>|>.*?</object>)", "", path.read_text(), flags=re.DOTALL)
    text = re.sub(r"<imagelayer[^>]*?(/>|>.*?</imagelayer>)", "", text, flags=re.DOTALL)
    path.write_text(re.sub(r' tintcolor="[^"]*"', "", text).replace('type="object"', 'type="int"'))


def drawn_part(name):
    with Image.open(name) as picture:
        return np.array(picture.crop(picture.convert("RGBA").getchannel("A").getbbox()))


def origin_in_phaser(path):
    """Phaser has the box of a map's first cell at 0,0, whatever its shape. Some infinite maps were made finite."""
    tiled, ours = exported(path), json.loads(Path(f"{path}.tmj").read_text())
    cells = [cell for one, _ in layers_of(tiled) if "chunks" in one for cell in cells_of(one)]
    first = [min(axis) // 16 * 16 for axis in zip(*cells)] if tiled["infinite"] and not ours["infinite"] else (0, 0)
    return np.subtract(foot_of(tiled, *first), (0, ours["tileheight"]))


def unlike_in_phaser(paths):
    """For each map that Phaser draws otherwise than `render`, the part of the pixels."""
    jobs = []
    for path in paths:
        run("lvlplay render", path, "-o", "before.png")
        is_cut = "cells off the map" in run("lvlpack convert --embed", path, "-o", f"{path}.whole.tmj").stderr
        run("lvlplay render", f"{path}.whole.tmj", "-o", "after.png")
        # Staggered maps may get a frame that is a little different, and so lose other parts of tall tiles.
        if not is_cut and "staggeraxis" not in path.read_text():
            assert np.array_equal(drawn_part("before.png"), drawn_part("after.png")), path
        keep_tile_layers(path)
        warning = run("lvlpack convert --embed", path, "-o", f"{path}.tmj").stderr
        x, y, width, height = frame_of(path)
        frame = [*np.subtract((x, y), origin_in_phaser(path)).tolist(), width, height]
        is_pictured = load(f"{path}.render").any() and "staggered columns" not in warning
        jobs += [{"map": f"{path}.whole.tmj"}, {"map": f"{path}.tmj", "frame": frame if is_pictured else None}]
    load_maps(jobs)
    parts = {str(path): unlike_render(path, f"{path}.tmj.shot") for path in paths if Path(f"{path}.tmj.shot").exists()}
    assert len(parts) > 0.7 * len(paths)
    # It draws staggered columns in another order, which shows where the rims of hexagons overlap.
    return {name: part for name, part in parts.items() if part > 0.03 * ('staggeraxis="x"' in Path(name).read_text())}


def test_each_feature_of_tiled_is_loaded_and_drawn(phaser):
    make_pictures()
    for name, text in SAMPLES.items():
        Path(f"{name}.tmx").write_text(text)
    # Phaser 3 plays no animations, so it shows a tile that isn't its own first frame, and it rounds offsets down.
    expected = {"animation.tmx", "fractional offsets.tmx"} if phaser == "phaser3" else set()
    assert unlike_in_phaser([Path(f"{name}.tmx") for name in SAMPLES]).keys() == expected


def test_every_real_map_is_loaded_and_drawn(phaser, corpus):
    unlike = unlike_in_phaser(real_maps(corpus))
    # Two maps have a few animated tiles of that kind.
    assert unlike == {} or (phaser == "phaser3" and len(unlike) <= 2 and max(unlike.values()) < 0.005)


def test_ldtks_levels_are_drawn_with_their_stacks_of_tiles(phaser, corpus):
    shutil.copytree(corpus / "ldtk", "ldtk", copy_function=shutil.copyfile)
    for project in Path("ldtk").glob("*.ldtk"):
        run("lvlpack convert", project, "-o", f"{project.stem}-%d.tmx")
    assert len(levels := sorted(Path().glob("*.tmx"))) == 12 and not unlike_in_phaser(levels)


def test_an_overworld_is_loaded_and_drawn(phaser):
    save_art("")
    run("worldgen overworld recipe.json --size 64x48 --land 60 -o world.tmx -o whole.tmj --embed")
    load_maps([{"map": "whole.tmj"}])
    assert not unlike_in_phaser([Path("world.tmx")])


def test_names_stay_text(phaser):
    make_pictures()
    for number, text in enumerate(ODD_TEXTS):
        spelled = escape(text, {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"})
        Path("map.tmx").write_text(tmx(tileset(name=spelled), layer(name=spelled),
                                       objects({"name": spelled, "type": spelled, "x": 1, "y": 1})))
        run(f"lvlpack convert map.tmx --embed -o {number}.tmj")
    found = load_maps([{"map": f"{number}.tmj"} for number in range(len(ODD_TEXTS))])
    for number, text in enumerate(ODD_TEXTS):
        [thing] = found[f"{number}.tmj"]["objects"]
        assert found[f"{number}.tmj"]["layers"] == [text] and thing["name"] == thing["type"] == text


def test_what_was_generated_is_drawn_and_its_text_stays_text(phaser):
    save_flat_textures()
    run("tilegen blue.png red.png green.png --extrude 1 --variants 2 -o chain.png -o chain.tsx")
    run("tilegen blue.png red.png green.png --overlay -o overlay.png -o overlay.tsx")
    commands = [f"island --size 24x20 --tileset {name}.tsx" for name in ("chain", "overlay")] + ["dungeon",
                                                                                                 "runner"] * 2
    jobs = []
    for number, (command, text) in enumerate(zip(commands, ODD_TEXTS, strict=True)):
        run(f"worldgen {command} --embed -o {number}-%d.tmj --seed", text)
        run(f"lvlplay render {number}-1.tmj --format png -o {number}.render")
        jobs.append({"map": f"{number}-1.tmj", "frame": [0, 0, *load(f"{number}.render").shape[1::-1]]})
    found = load_maps(jobs)
    for number, text in enumerate(ODD_TEXTS):
        assert not distance(f"{number}.render", f"{number}-1.tmj.shot").any()
        assert {one["name"]: one["value"] for one in found[f"{number}-1.tmj"]["properties"]}["seed"] == text


def test_the_sample_walks_its_hero_until_the_sea(phaser):
    shutil.copytree(ROOT / "samples", "samples", ignore=shutil.ignore_patterns("out", "baked", "node_modules"))
    run(f"make -C samples/phaser -I '{ROOT}/packaging'")
    Path("samples/phaser/node_modules/phaser/dist").mkdir(parents=True)
    shutil.copy("phaser.js", "samples/phaser/node_modules/phaser/dist")
    with open("samples/phaser/index.html", "a") as page:
        page.write((ROOT / "tests/tools/phaser/play_sample.html").read_text())
    start, soon, late, last = visit("samples/phaser/index.html")
    assert start < soon - 20 and soon < late == pytest.approx(last, abs=1) and last < 48 * 32
