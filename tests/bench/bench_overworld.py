"""An overworld beside a plain island, and a region of the largest beside the whole."""

import os
import statistics

from programs import ROOT, peak_megabytes, run
from race import Entrant, heading, milliseconds, row, spread, verdict


def main() -> None:
    run("make -s -C", ROOT / "samples", f"OUT={os.getcwd()}", f"{os.getcwd()}/land.tsx")
    sample = f"worldgen overworld '{ROOT}/samples/overworld/world.json' --tileset land.tsx -q"

    def entrant(command: str, output: str) -> Entrant:
        return Entrant(output, f"{command} -o {output}", output)

    largest = f"{sample} --size 16384x16384"
    heading("Work", "Against", "ms, ours / theirs", "Ratio (range)", "Goal", "Peak MB", "Goal")
    for work, ours, against, theirs, rounds, goal, megabytes in (
        ("160x120 to `.tmx`", entrant(sample, "world.tmx"), "an island", entrant("worldgen island", "island.tmx"), 31,
         5, None),
        ("4096x4096 to `.lvp`", entrant(f"{sample} --size 4096x4096", "world.lvp"), "an island",
         entrant("worldgen island --size 4096x4096", "island.lvp"), 9, 20, 256),
        ("256x256 of 16384x16384 to `.lvp`", entrant(f"{largest} --region 8000,8000,256x256", "part.lvp"), "the whole",
         entrant(largest, "whole.lvp"), 3, 0.01, 256),
    ):
        our_times, their_times = zip(*[(milliseconds(ours), milliseconds(theirs)) for _ in range(rounds)])
        ratios = [one / other for one, other in zip(our_times, their_times)]
        peak = peak_megabytes(ours.command)
        row(work, against, f"{statistics.median(our_times):.0f} / {statistics.median(their_times):.0f}",
            spread(ratios, 4 if goal < 1 else 2), verdict(f"{goal} times the time", statistics.median(ratios) <= goal),
            f"{peak:.0f}", verdict(megabytes, peak < megabytes) if megabytes else "")
