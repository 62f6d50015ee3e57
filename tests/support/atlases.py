"""Art for atlases, and frames cut back out of one."""

import json
from pathlib import Path
from typing import Any

import aseprite_files as ase
import numpy as np
from pictures import Pixels, load, noise, save


def sprite(width: int, height: int, seed: int = 1, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> Pixels:
    """Opaque noise with one hole, in transparent margins: left, top, right and bottom."""
    pixels = noise(height, width, 4, seed=seed) | np.array([0, 0, 0, 255], np.uint8)
    if min(width, height) > 2:
        pixels[1, 1] = 0
    return np.pad(pixels, [margins[1::2], margins[::2], (0, 0)])


def save_loose(folder: str, count: int, longest: int = 24) -> dict[str, Pixels]:
    """By their frames' names."""
    Path(folder, "sub").mkdir(parents=True)
    frames = {}
    for index, (width, height, left, top, right, bottom) in enumerate(noise(count, 6).tolist()):
        name = f"{'sub/' * (index % 3 == 0)}s{index}.png"
        margins = (left % 4, top % 4, right % 3, bottom % 3)
        frames[name] = save(Path(folder, name), sprite(1 + width % longest, 1 + height % longest, index, margins))
    return frames


def save_hero(path: str | Path, walk: str | bytes = "walk") -> dict[str, Pixels]:
    """Four frames of 12x10, the last blank, with a looping tag, one that plays once, a pivot and a box."""
    frames = [sprite(9, 3, 101, (2, 6, 1, 1)), sprite(3, 8, 102, (4, 0, 5, 2)), sprite(12, 10, 103),
              np.zeros((10, 12, 4), np.uint8)]
    start = [ase.layer(), ase.tags((walk, 0, 2, "pingpong", 0), ("die", 2, 3, "forward", 1)),
             ase.slice_of("feet", {0: (2, 8, 4, 2)}, (1, 1)), ase.slice_of("hit", {1: (4, 0, 3, 5), 2: (0, 0, 0, 0)})]
    ase.write(path, (12, 10), *([*start * (index == 0), ase.cel(0, frame)] for index, frame in enumerate(frames)),
              milliseconds=(40, 70, 130, 250))
    return {f"{Path(path).stem}/{index}": frame for index, frame in enumerate(frames)}


def read(sheet: str | Path) -> Any:
    return json.loads(Path(sheet).read_text())


def area_of(frame: Any) -> tuple[int, int, int, int]:
    """Its left, top, right and bottom on the page."""
    x, y, width, height = (frame["frame"][key] for key in "xywh")
    return (x, y, x + height, y + width) if frame["rotated"] else (x, y, x + width, y + height)


def cut_out(*sheets: str | Path) -> dict[str, Pixels]:
    frames = {}
    for sheet in sheets:
        data = read(sheet)
        page = load(Path(sheet).parent / data["meta"]["image"])
        assert page.shape[:2] == (data["meta"]["size"]["h"], data["meta"]["size"]["w"])
        for name, frame in data["frames"].items():
            left, top, right, bottom = area_of(frame)
            x, y, width, height = (frame["spriteSourceSize"][key] for key in "xywh")
            frames[name] = np.zeros((frame["sourceSize"]["h"], frame["sourceSize"]["w"], 4), np.uint8)
            frames[name][y:y + height, x:x + width] = np.rot90(page[top:bottom, left:right], int(frame["rotated"]))
    return frames


def differing(found: dict[str, Pixels], expected: dict[str, Pixels]) -> list[str]:
    """The frames that only one has, or that look different."""
    def shown(pixels: Pixels) -> Pixels:
        return np.asarray(pixels * (pixels[..., 3:] > 0), np.uint8)
    return [name for name in {**found, **expected} if name not in found or name not in expected or
            not np.array_equal(shown(found[name]), shown(expected[name]))]
