"""worldgen's classic preset beside OpenCV, and its large worlds beside that."""

import statistics
import sys
import time
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from pictures import Pixels
from programs import peak_megabytes, run
from race import Entrant, heading, milliseconds, row, spread, verdict

SIDE = 4096
ROUNDS = 15
# The peer writes no file, so neither do we while timed.
MASKS = Entrant("masks", f"bench_classic {SIDE} -o /dev/null", "masks.bin")
CLASSIC = Entrant("classic", "worldgen island --preset classic --size 4096x4096 -o classic.lvp", "classic.lvp")
LARGE = Entrant("large", "worldgen island --preset classic --size 16384x16384 -o large.lvp", "large.lvp")
COAST = Entrant("coast", "worldgen island --size 4096x4096 -o coast.lvp", "coast.lvp")
KERNEL = np.array([[1, 1, 1], [1, 8, 1], [1, 1, 1]], np.float32) / 16
NEIGHBORS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
CANONICAL = np.array([mask & (0x55 | (mask << 1 & (mask >> 1 | mask << 7))) for mask in range(256)], np.uint8)


def mix64(bits: int) -> int:
    for shift, factor in ((30, 0xbf58476d1ce4e5b9), (27, 0x94d049bb133111eb)):
        bits = (bits ^ bits >> shift) * factor % 2**64
    return bits ^ bits >> 31


def our_noise() -> NDArray[np.float32]:
    """That of seed 1, as lib/base/noise.hpp defines it."""
    rows = np.array([[mix64((mix64(1) + 0x9e3779b97f4a7c15 * (y + 1)) % 2**64)] for y in range(SIDE)], np.uint64)
    halves = rows.view(np.uint32)
    bits: Any = halves[:, :1] + np.arange(SIDE, dtype=np.uint32) * (halves[:, 1:] | 1)
    for shift, factor in ((16, 0x7feb352d), (15, 0x846ca68b)):
        bits = (bits ^ bits >> shift) * np.uint32(factor)
    return np.asarray(bits >> 20, np.float32)


def opencv_masks(noise: NDArray[np.float32]) -> Pixels:
    heights = cv2.copyMakeBorder(noise, 5, 5, 5, 5, cv2.BORDER_WRAP)
    spare = np.empty_like(heights)
    for _ in range(5):
        heights, spare = cv2.filter2D(heights, -1, KERNEL, dst=spare), heights
    heights = heights[5:-5, 5:-5]
    low, high, _, _ = cv2.minMaxLoc(heights)
    cells = (heights >= low + 0.4 * (high - low)).view(np.uint8) + (heights >= low + 0.5 * (high - low)).view(np.uint8)
    cells[[0, -1]] = cells[:, [0, -1]] = 0
    cells = cv2.min(cells, cv2.erode(cells, None) + 1)
    bordered = cv2.copyMakeBorder(cells, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
    masks = np.zeros_like(cells)
    for bit, (x, y) in enumerate(NEIGHBORS):
        high_enough = cv2.compare(bordered[1 + y:1 + y + SIDE, 1 + x:1 + x + SIDE], cells, cv2.CMP_GE)
        high_enough &= 1 << bit
        masks |= high_enough
    return np.asarray(cv2.LUT(masks, CANONICAL), np.uint8)


def opencv_milliseconds() -> float:
    """With its own noise, and with neither Python's start nor a file to write."""
    start = time.perf_counter()
    opencv_masks(cv2.randu(np.empty((SIDE, SIDE), np.float32), 0, 4096))
    return (time.perf_counter() - start) * 1000


def main() -> None:
    run(f"bench_classic {SIDE} -o {MASKS.output}")
    differing = np.count_nonzero(opencv_masks(our_noise()).ravel() != np.fromfile(MASKS.output, np.uint8))
    # Floats put a few heights on the wrong side of a threshold.
    if differing > SIDE * SIDE // 10_000:
        sys.exit(f"bench: {differing} of our masks differ from those of OpenCV")
    rounds = [[opencv_milliseconds(), *map(milliseconds, (MASKS, CLASSIC, LARGE, COAST))] for _ in range(ROUNDS)]
    opencv, masks, classic, large, coast = np.array(rounds).T

    heading("Work", "Against", "ms, ours / theirs", "Ratio (range)", "Goal", "Peak MB", "Goal")
    for work, against, entrant, ours, theirs, ratios, goal, megabytes in (
        ("Classic 4096x4096 to masks", "OpenCV", MASKS, masks, opencv, opencv / masks, 6, None),
        ("Classic 16384x16384 to `.lvp`", "4096x4096, a cell", LARGE, large, classic, large / classic / 16, 1.3, 64),
        ("Coast 4096x4096 to `.lvp`", "classic", COAST, coast, classic, coast / classic, 4, 128),
    ):
        ratio, peak = statistics.median(ratios), peak_megabytes(entrant.command)
        words, met = ("as fast", ratio >= goal) if entrant is MASKS else ("the time", ratio <= goal)
        row(work, against, f"{statistics.median(ours):.0f} / {statistics.median(theirs):.0f}", spread(list(ratios)),
            verdict(f"{goal} times {words}", met), f"{peak:.0f}",
            verdict(megabytes, peak < megabytes) if megabytes else "")
    print(f"\nGiven the same noise, OpenCV's masks differ from ours in {differing} cells.")
