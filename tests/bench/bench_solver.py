"""The solver on real levels, as they are and mirrored, and on generated ones, with guards off and on."""

import json
import os
import time
from pathlib import Path

from programs import run, shell
from race import heading, row


def measure(work: str, levels: str) -> set[str]:
    """Returns the names of the levels that are decided."""
    start = time.perf_counter()
    done = shell(f"command time -f '%U %M' lvlpack check {levels} --solve --json -q || test $? = 1", timeout=1200)
    seconds = time.perf_counter() - start
    verdicts = {level["name"]: level["verdict"] for level in json.loads(done.stdout)["levels"]}
    found = list(verdicts.values())
    busy, kilobytes = map(float, done.stderr.split()[-2:])
    row(work, *map(found.count, ("winnable", "unknown", "broken")), f"{seconds:.1f}", f"{busy:.1f}",
        f"{kilobytes * 1024 / 1e6:.0f}")
    return {name for name, verdict in verdicts.items() if verdict != "unknown"}


def measure_generator() -> None:
    heading("Difficulty", "Won with guards, of 100", "Same as without the flag", "CPU seconds a level")
    for difficulty in range(1, 6):
        make = f"worldgen runner --count 100 --difficulty {difficulty}"
        busy = float(run(f"time -f %U {make} --guards -q -o guarded.lvp -o guarded%d.txt").stderr)
        run(f"{make} -o plain%d.txt")
        same = sum(Path(f"guarded{n}.txt").read_text() == Path(f"plain{n}.txt").read_text() for n in range(1, 101))
        won = run("lvlpack check guarded.lvp --solve --guards").stdout.count(": winnable")
        row(str(difficulty), won, same, f"{busy / 100:.3f}")


def main() -> None:
    measure_generator()
    heading("Levels", "Winnable", "Unknown", "Broken", "Seconds", "CPU seconds", "Peak MB")
    run("worldgen runner --count 100 --difficulty 5 -o made.lvp")
    measure("100 generated at difficulty 5", "made.lvp")
    measure("with guards", "made.lvp --guards")
    if "GRIDKILN_CORPUS" not in os.environ:
        print("\nThe real levels are skipped: GRIDKILN_CORPUS is not set.")
        return
    notes = []
    for folder, work, step in (("real", "100 real", 1), ("mirrored", "the same, mirrored", -1)):
        Path(folder).mkdir()
        for path in Path(os.environ["GRIDKILN_CORPUS"], "runner/levels").glob("*.txt"):
            Path(folder, path.name).write_text("\n".join(line[::step] for line in path.read_text().split()))
        decided = measure(work, f"{folder} --legend vglc") | measure("with guards", f"{folder} --legend vglc --guards")
        undecided = sorted({path.stem for path in Path(folder).iterdir()} - decided)
        notes.append(f"Undecided both ways of the {folder}: {', '.join(undecided)}.")
    print("", *notes, sep="\n")
