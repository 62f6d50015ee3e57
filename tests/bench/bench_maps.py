"""Converting, drawing and packing Tiled's maps, beside Tiled."""

import base64
import json
import os
import re
import shutil
import zlib
from pathlib import Path

import numpy as np
from PIL import Image
from pictures import load, save
from programs import run
from race import Entrant, heading, race, race_heading, row, verdict


def make_map(name: str, side: int, tile: str, orientation: str) -> None:
    """An island, and two layers of its tiles scattered over a fifth and a twentieth of it."""
    run(f"worldgen island --size {side}x{side} --tileset set.tsx -o island.tmj")
    ground = np.array(json.loads(Path("island.tmj").read_text())["layers"][0]["data"]).reshape(side, side)
    chance = np.random.default_rng(1)
    size = f'width="{side}" height="{side}"'
    layers = "".join(
        f'<layer name="{part}" {size}><data encoding="csv">\n'
        + ",\n".join(",".join(map(str, line)) for line in (ground * (chance.random(ground.shape) < part)).tolist())
        + "\n</data></layer>" for part in (1, 0.2, 0.05))
    width, height = tile.split("x")
    Path(name).write_text(
        f'<map version="1.8" orientation="{orientation}" {size} tilewidth="{width}" tileheight="{height}">'
        f'<tileset firstgid="1" name="set" tilewidth="64" tileheight="64"><image source="{orientation}.png"/></tileset>'
        f"{layers}</map>")


def same_cells(ours: str, theirs: str) -> bool:
    cells = [[layer["data"] for layer in json.loads(Path(name).read_text())["layers"]] for name in (ours, theirs)]
    return cells[0] == cells[1]


def as_csv(found: re.Match[str]) -> str:
    stored = base64.b64decode(found[1])
    return '<data encoding="csv">' + ",".join(map(str, np.frombuffer(zlib.decompress(stored), "<u4"))) + "</data>"


def compare_sizes(corpus: Path) -> None:
    for folder in ("tiled", "maps"):
        shutil.copytree(corpus / folder, folder, copy_function=shutil.copyfile)
    sizes = {}
    for path in sorted(Path().glob("*/**/*.tmx")):
        run("lvlpack pack --pack-version 2 -o real.lvp", path)
        text = re.sub(r'<data encoding="base64" compression="zlib">([^<]*)</data>', as_csv, path.read_bytes().decode())
        sizes[path] = (os.path.getsize("real.lvp"), len(text.encode()))
    run("lvlpack pack --pack-version 2 -o all.lvp", *sizes)
    worst = max(sizes, key=lambda path: sizes[path][0] / sizes[path][1])
    total = sum(size for _, size in sizes.values())
    heading("Version 2 packs", "Bytes, pack / CSV `.tmx`", "Ratio", "Goal")
    for work, ours, theirs, goal in ((f"The worst map, `{worst.name}`", *sizes[worst], 1),
                                     (f"{len(sizes)} maps, a pack each", sum(size for size, _ in sizes.values()), total,
                                      0.5),
                                     ("the same in one pack", os.path.getsize("all.lvp"), total, 0.5)):
        row(work, f"{ours} / {theirs}", f"{ours / theirs:.2f}", verdict(goal, ours <= goal * theirs))


def main() -> None:
    Image.MAX_IMAGE_PIXELS = None
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} --size 64 -o {kind}.png")
    run("tilegen water.png sand.png grass.png -o orthogonal.png -o set.tsx")
    blocks = load("orthogonal.png")
    y, x = np.indices(blocks.shape[:2]) % 64
    blocks[abs(y - 31.5) + abs(x - 31.5) / 2 > 32] = 0
    save("isometric.png", blocks)
    make_map("large.tmx", 2048, "64x64", "orthogonal")
    make_map("blocks.tmx", 200, "64x32", "isometric")
    race_heading()
    race("2048x2048, three layers, `.tmx` to `.tmj`",
         Entrant("lvlpack", "lvlpack convert large.tmx -o ours.tmj", "ours.tmj"),
         [Entrant("tiled", "tiled --export-map json large.tmx tiled.tmj", "tiled.tmj", 5)], rounds=3, agree=same_cells)
    race("render, 200x200 isometric blocks", Entrant("lvlplay", "lvlplay render blocks.tmx -o ours.png", "ours.png"),
         [Entrant("tmxrasterizer", "tmxrasterizer --no-smoothing blocks.tmx tiled.png", "tiled.png", 15)], rounds=3)
    if corpus := os.environ.get("GRIDKILN_CORPUS"):
        compare_sizes(Path(corpus))
    else:
        print("\nGRIDKILN_CORPUS is not set, so the sizes of packs are skipped.")
