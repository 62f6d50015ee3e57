"""What a tick of the arena costs as the world grows."""

import json
import statistics
import time

from programs import run
from race import heading, row, verdict


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f}-{max(values):.2f})"


def main() -> None:
    rounds = [[float(word) for word in line.split()] for line in run("bench_arena").stdout.splitlines()]
    usual, tenfold, frame = (statistics.median(column) for column in zip(*rounds))
    heading("Work", "Against", "Microseconds", "Ratio (range)", "Goal")
    growth = [one[1] / one[0] for one in rounds]
    row("A tick of 5000 enemies on 506x379", "500 on 160x120", f"{tenfold:.0f} / {usual:.0f}", spread(growth),
        verdict("at most 12", statistics.median(growth) <= 12))
    share = [one[0] / one[2] for one in rounds]
    row("A tick of 500 enemies", "a 1920x1080 frame", f"{usual:.0f} / {frame:.0f}", spread(share),
        verdict("under 1", statistics.median(share) < 1))

    run("worldgen island --size 640x480 -o large.lvp")
    start = time.perf_counter()
    report = json.loads(run("lvlplay large.lvp --mode arena --enemies 10000 --headless --ticks 3600 -j 1").stdout)
    rate = report["ticks"] / (time.perf_counter() - start)
    heading("Work", "Ticks a second, loading included", "Goal")
    row(f"{report['enemies']} enemies on 640x480, headless, one core", f"{rate:.0f}", verdict(60, rate >= 60))
