"""lvlplay render beside tmxrasterizer, and a frame of the player beside a plain copy of it."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from programs import run
from race import Entrant, heading, race, race_heading, row, verdict

Times = NDArray[np.float64]
FULL_SIZE = 1_000_000
# Every third notch of the wheel, from 256 pixels a tile out to the whole of the largest map.
ZOOMS = [round(FULL_SIZE * 1.1 ** notch) for notch in range(22, -54, -3)]


def make_island(name: str, tile: int, size: str) -> None:
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} --size {tile} -o {kind}.png")
    run(f"tilegen water.png sand.png grass.png -o {name}.png -o {name}.tsx")
    run(f"worldgen island --size {size} --tileset {name}.tsx -o {name}.tmx")


def frame_times(name: str) -> list[float]:
    """Of a plain copy, a frame at full size, and one at each of ZOOMS."""
    return [float(line) for line in run(f"bench_frames {name}.tmx", FULL_SIZE, *ZOOMS).stdout.split()]


def main() -> None:
    Image.MAX_IMAGE_PIXELS = None
    make_island("poster", 64, "160x120")
    race_heading()
    race("render, 160x120 tiles of 64 pixels", Entrant("lvlplay", "lvlplay render poster.tmx -o ours.png", "ours.png"),
         [Entrant("tmxrasterizer", "tmxrasterizer --no-smoothing poster.tmx tiled.png", "tiled.png", 40)], rounds=3)

    sizes = {"small": "160x120", "large": "4096x4096"}
    for name, size in sizes.items():
        make_island(name, 32, size)
    rounds = np.array([[frame_times(name) for name in sizes] for _ in range(5)])
    heading("1920x1080 frame", "Against", "ms, ours / theirs", "Times as long", "Goal")

    def compare(work: str, against: str, ours: Times, theirs: Times, goal: float) -> None:
        ratio = round(float(np.median(ours / theirs)), 1)
        row(work, against, f"{np.median(ours) / 1000:.2f} / {np.median(theirs) / 1000:.2f}", ratio,
            verdict(goal, ratio <= goal))

    for index, size in enumerate(sizes.values()):
        times = rounds[:, index]
        compare(f"32-pixel tiles, {size} map", "a plain copy", times[:, 1], times[:, 0], 4)
        worst = int(np.median(times[:, 2:], axis=0).argmax())
        compare(f"Slowest zoom ({ZOOMS[worst] / FULL_SIZE:.1%}), {size} map", "32-pixel tiles", times[:, 2 + worst],
                times[:, 1], 4)
    compare("32-pixel tiles, 4096x4096 map", "the 160x120 map", rounds[:, 1, 1], rounds[:, 0, 1], 1)
