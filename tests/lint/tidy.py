"""Runs clang-tidy on every C++ source of a build folder: tidy.py BUILD [SOURCE_FOLDER...].

Most of clang-tidy's time goes to the standard headers, so a folder's sources are checked as one translation unit.
Sources that can't share one, because two use the same private name, are split until they can.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def batches(build: Path) -> list[tuple[list[Path], list[str]]]:
    """Sources with the compiler flags that they share, the largest batch first."""
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        words = shlex.split(entry["command"])
        flags = tuple(words[1:words.index("-o")])
        # Generated sources, and those compiled with warnings off, hold no code of ours.
        if source.suffix != ".cpp" or source.is_relative_to(build) or "-w" in flags:
            continue
        # Highway has a file include itself once for each target.
        alone = "foreach_target.h" in source.read_text()
        groups[source if alone else source.parent, flags].append(source)
    return sorted(((sources, list(flags)) for (_, flags), sources in groups.items()),
                  key=lambda batch: -sum(source.stat().st_size for source in batch[0]))


def findings(sources: list[Path], flags: list[str]) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.write("".join(f'#include "{source}"\n' for source in sources))
        unit.flush()
        if len(sources) > 1 and subprocess.run(["clang++", "-fsyntax-only", "-w", *flags, unit.name],
                                               capture_output=True).returncode != 0:
            return findings(sources[::2], flags) + findings(sources[1::2], flags)
        done = subprocess.run(["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", unit.name, "--",
                               *flags, "-w"], capture_output=True, text=True)
    return "" if done.returncode == 0 else done.stdout + done.stderr


def main(build: str, *folders: str) -> int:
    wanted = [Path(folder).resolve() for folder in folders] or [ROOT]
    chosen = [batch for batch in batches(Path(build).resolve()) if any(map(batch[0][0].is_relative_to, wanted))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report = "".join(pool.map(lambda batch: findings(*batch), chosen))
    print(report if chosen else "no sources to check\n", end="")
    return 1 if report or not chosen else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
