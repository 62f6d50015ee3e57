"""The blitters beside SDL2's RLE acceleration, and the size of sprite files."""

import json
import os
import re
import statistics
from pathlib import Path

import numpy as np
from PIL import Image
from pictures import noise, save
from programs import ROOT, run
from race import heading, row, verdict

GOALS = {"32": 2.0, "8": 4.0}
HEADER_GOAL = 0.9


def encode_sheets() -> list[Path]:
    """Encodes the corpus's sheets, or else our own, as STEM.rle."""
    corpus = os.environ.get("GRIDKILN_CORPUS")
    if not corpus:
        print("GRIDKILN_CORPUS is not set: using the sample art")
        sheets = [ROOT / "samples/art/runner.png"]
    else:
        sheets = sorted(path for path in (ROOT / corpus).glob("sprites/*") if path.suffix in (".png", ".gif"))
    for sheet in sheets:
        data = sheet.with_suffix(".json")
        size = re.search(r"\d+x\d+", sheet.name)
        flags = ["--sheet", data] if data.exists() else ["--frame", size[0]] if size else []
        run("rleencode", sheet, *flags, "-o", f"{sheet.stem}.rle")
    return sheets


def encode_disc(side: int, holey: bool) -> str:
    """A disc in 64 colors. A holey one has lost a third of its 4x4 blocks."""
    name = f"{'holey' if holey else 'solid'}-{side}x{side}"
    y, x = np.mgrid[:side, :side] - (side - 1) / 2
    visible = x * x + y * y <= side * side / 4
    if holey:
        visible &= (noise(side // 4, side // 4) >= 85).repeat(4, 0).repeat(4, 1)
    save(f"{name}.png", np.dstack([noise(side, side, 3) | 0x3f, visible * 255]))
    run(f"rleencode {name}.png -o {name}.rle")
    return name


def report_speed(names: list[str]) -> None:
    results = [json.loads(line) for line in run("bench_blit", *(f"{name}.rle" for name in names)).stdout.splitlines()]
    for bits, goal in GOALS.items():
        times = [result[bits] for result in results]
        ours = [name for name in times[0] if name != "SDL"]
        heading(f"Sprites, {bits} bits", "SDL2, ns a sprite", *(f"{name}, times as fast" for name in ours))
        for name, one in zip(names, times):
            row(name, f"{one['SDL']:.0f}", *(f"{one['SDL'] / one[entrant]:.2f}" for entrant in ours))
        means = [statistics.geometric_mean(one["SDL"] / one[entrant] for one in times) for entrant in ours]
        goals = [HEADER_GOAL if "header" in entrant else goal for entrant in ours]
        row("Geometric mean", "", *(f"{mean:.2f}" for mean in means))
        row("Goal", "", *("" if entrant == "Only storing" else verdict(least, mean >= least)
                          for entrant, least, mean in zip(ours, goals, means)))


def report_size(sheets: list[Path]) -> None:
    heading("Sheet", "Bytes as .rle", "As 8-bit pixels and a palette", "Goal")
    for sheet in sheets:
        with Image.open(sheet) as image:
            pixels = image.width * image.height * getattr(image, "n_frames", 1)
        plain = pixels + 3 * json.loads(run("rleencode info --json", f"{sheet.stem}.rle").stdout)["colors"]
        ours = os.path.getsize(f"{sheet.stem}.rle")
        row(sheet.stem, ours, plain, verdict("smaller", ours < plain))


def main() -> None:
    sheets = encode_sheets()
    discs = [encode_disc(side, holey) for side in (64, 256) for holey in (False, True)]
    report_speed([sheet.stem for sheet in sheets] + discs)
    report_size(sheets)
