"""`rleencode atlas` beside free-tex-packer-core, and how it grows with the count of frames."""

import json
import os
import statistics
from pathlib import Path
from typing import Any

import numpy as np
from pictures import load, noise, save
from programs import ROOT, run
from race import Entrant, heading, milliseconds, row, spread, verdict

ROUNDS = 5


def save_boxes(folder: str, count: int, least: int, most: int) -> str:
    """Sprites of random sizes, each in four colors of its own."""
    Path(folder).mkdir()
    sizes = np.random.default_rng(count).integers(least, most + 1, (count, 2))
    for index, (width, height) in enumerate(sizes):
        colors = noise(4, 4, seed=index) | np.array([0, 0, 0, 255], np.uint8)
        save(f"{folder}/{index}.png", colors[noise(height, width, seed=index) % 4])
    return folder


def save_cells(folder: str, sheets: list[tuple[Path, int, int]]) -> str:
    """The frames of grid sheets as loose files, less the blank ones."""
    Path(folder).mkdir()
    for sheet, width, height in sheets:
        pixels = load(sheet)
        for y in range(0, len(pixels) - height + 1, height):
            for x in range(0, len(pixels[0]) - width + 1, width):
                if pixels[y:y + height, x:x + width, 3].any():
                    save(f"{folder}/{sheet.stem}-{y}-{x}.png", pixels[y:y + height, x:x + width])
    return folder


def sets_of_sprites() -> dict[str, str]:
    sets = {}
    if corpus := os.environ.get("GRIDKILN_CORPUS"):
        sprites = ROOT / corpus / "sprites"
        sets["`loose`"] = str(ROOT / corpus / "loose")
        sets["The caveman's frames"] = save_cells("caveman", [(sprites / "caveman-97x71.png", 97, 71)])
        sets["Two 16x16 sheets' frames"] = save_cells(
            "small", [(sprites / f"{name}-16x16.png", 16, 16) for name in ("monster", "ninja")])
    else:
        print("GRIDKILN_CORPUS is not set: using only the sample art and random boxes")
    sets["The walker's frames"] = save_cells("walker", [(ROOT / "samples/art/walker.png", 32, 48)])
    sets["Boxes of 16 to 256"] = save_boxes("large", 30, 16, 256)
    sets["Boxes of 8 to 64"] = save_boxes("medium", 300, 8, 64)
    return sets


def ours(folder: str, flags: str) -> Entrant:
    return Entrant("rleencode", f"rleencode atlas '{folder}' {flags} -q -o out/atlas.png -o out/atlas.json", "out")


def measure(sheet: str = "out/atlas.json") -> tuple[int, int, int, float]:
    """The count of frames, the page's width and height, and the part of it that frames fill."""
    data = json.loads(Path(sheet).read_text())
    boxes = {tuple(frame["frame"].values()) for frame in data["frames"].values()}
    width, height = data["meta"]["size"].values()
    return len(data["frames"]), width, height, sum(w * h for _, _, w, h in boxes) / (width * height)


def run_peer(folder: str, rotate: int) -> Any:
    """Three packs in one process."""
    return json.loads(run("node", ROOT / "tests/bench/peers/free_tex_packer.js", folder, rotate, 3).stdout)


def race_the_peer() -> None:
    sets = sets_of_sprites()
    heading("Sprites", "Rotated", "Page, ours / theirs", "Filled", "Area, ours over theirs", "Goal",
            "ms, ours / theirs", "Times as fast (range)", "Goal", "Against its third pack")
    for name, folder in sets.items():
        for rotate, flags in enumerate(("--padding 0", "--padding 0 --rotate")):
            peers, times = zip(*((run_peer(folder, rotate), milliseconds(ours(folder, flags))) for _ in range(ROUNDS)))
            count, width, height, filled = measure()
            [theirs] = peers[0]["pages"]
            area = width * height / (theirs["w"] * theirs["h"])
            first, _, warm = zip(*(peer["milliseconds"] for peer in peers))
            ratios = [their / our for their, our in zip(first, times)]
            row(f"{name}, {count}", ("no", "yes")[rotate], f"{width}x{height} / {theirs['w']}x{theirs['h']}",
                f"{filled:.1%}", f"{area:.3f}", verdict(1, area <= 1),
                f"{statistics.median(times):.1f} / {statistics.median(first):.0f}", spread(ratios, 1),
                verdict(10, statistics.median(ratios) >= 10),
                f"{statistics.median(warm) / statistics.median(times):.1f}")


def race_ourselves() -> None:
    folders = [save_boxes(f"boxes-{count}", count, 8, 48) for count in (1000, 10000)]
    heading("Flags", "ms, 1,000 / 10,000 frames", "Times as long (range)", "Goal", "Filled, 10,000", "Goal")
    for flags in ("--padding 0", "--padding 0 --rotate"):
        times = [[milliseconds(ours(folder, flags)) for folder in folders] for _ in range(ROUNDS)]
        ratios = [many / few for few, many in times]
        filled = measure()[3]
        row(f"`{flags}`", " / ".join(f"{statistics.median(one):.0f}" for one in zip(*times)), spread(ratios, 1),
            verdict(15, statistics.median(ratios) <= 15), f"{filled:.1%}", verdict("90%", filled > 0.9))


def main() -> None:
    race_the_peer()
    race_ourselves()
