"""Proofs by a legend's rules: real levels, a large dungeon, and ten times the length."""

import json
import os
import shutil
import statistics
import time

from follower import bake_scenes, follow
from legends import PLATFORMER, TOPDOWN, write_corpus_legend
from programs import peak_megabytes, run
from race import heading, row, verdict


def measure(work: str, levels: str, goal: float | None = None) -> float:
    command = f"lvlpack check {levels} --solve --json -q"
    times = []
    for _ in range(5):
        start = time.perf_counter()
        found = json.loads(run(command).stdout)["levels"]
        times.append(time.perf_counter() - start)
    seconds = statistics.median(times)
    row(work, f"{sum(level['verdict'] == 'winnable' for level in found)} of {len(found)}",
        sum(bool(level["problems"]) for level in found), f"{seconds:.3f}",
        verdict(goal, seconds < goal) if goal else "", f"{peak_megabytes(command):.0f}")
    return seconds


def main() -> None:
    heading("Levels", "Winnable", "With traps", "Seconds", "Goal", "Peak MB")
    if "GRIDKILN_CORPUS" in os.environ:
        for work, jumps in (("15 real platform levels", 0), ("the same, with a double jump", 1)):
            write_corpus_legend("real.json", air_jumps=jumps)
            measure(work, f"{os.environ['GRIDKILN_CORPUS']}/platformer/levels --legend real.json", None if jumps else 5)
    run("worldgen dungeon --size 256x256 --floors 1 --locks 12 --scatter treasure=200 -o big.lvp --legend", TOPDOWN)
    measure("A 256x256 dungeon, 12 locks, 200 treasures", "big.lvp", 1)
    times = []
    for length in (400, 4000):
        run(f"worldgen platformer --size {length}x16 -o long.lvp --legend", PLATFORMER)
        times.append(measure(f"A generated platformer, {length} long", "long.lvp"))
    ratio = times[1] / times[0]
    print(f"\nTen times the length takes {ratio:.1f} times the time; the goal is {verdict(12, ratio <= 12)}.")
    if "GRIDKILN_CORPUS" not in os.environ:
        print("\nThe real levels are skipped: GRIDKILN_CORPUS is not set.")
    if not shutil.which("godot4"):
        print("\nGodot is skipped: godot4 is not on PATH.")
        return
    bake_scenes(20)
    heading("Margin of the route", "Goals of 20 that Godot's character reaches", "Coins that it takes")
    for margin in (0, 2, 3, 5, 10):
        runs = follow(margin)
        coins, missed = (sum(one[key] for one in runs) for key in ("coins", "missed"))
        row(f"{margin}%", sum(one["end"] == "goal" for one in runs), f"{coins - missed} of {coins}")
