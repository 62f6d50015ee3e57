"""The solver on real levels, as they are and mirrored, and on generated ones."""

import json
import os
import time
from pathlib import Path

from programs import run
from race import heading, row


def measure(work: str, levels: str) -> None:
    start = time.perf_counter()
    done = run(f"time -f '%U %M' lvlpack check {levels} --solve --json -q")
    seconds = time.perf_counter() - start
    found = [level["verdict"] for level in json.loads(done.stdout)["levels"]]
    busy, kilobytes = map(float, done.stderr.split())
    row(work, *map(found.count, ("winnable", "unknown", "broken")), f"{seconds:.1f}", f"{busy:.1f}",
        f"{kilobytes * 1024 / 1e6:.0f}")


def main() -> None:
    heading("Levels", "Winnable", "Unknown", "Broken", "Seconds", "CPU seconds", "Peak MB")
    run("worldgen runner --count 100 --difficulty 5 -o made.lvp")
    measure("100 generated at difficulty 5", "made.lvp")
    if "GRIDKILN_CORPUS" not in os.environ:
        print("\nThe real levels are skipped: GRIDKILN_CORPUS is not set.")
        return
    for folder, work, step in (("real", "100 real", 1), ("mirrored", "the same, mirrored", -1)):
        Path(folder).mkdir()
        for path in Path(os.environ["GRIDKILN_CORPUS"], "runner/levels").glob("*.txt"):
            Path(folder, path.name).write_text("\n".join(line[::step] for line in path.read_text().split()))
        measure(work, f"{folder} --legend vglc")
