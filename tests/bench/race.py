"""Times one of our commands beside its peers, and prints Markdown rows."""

import os
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pictures import load
from programs import peak_megabytes, words


@dataclass(frozen=True)
class Entrant:
    name: str
    command: str
    output: str
    # For a peer: how many times as fast we mean to be, and how many times as large our file may be.
    speed_goal: float | None = None
    size_goal: float | None = None


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def race_heading() -> None:
    heading("Work", "Against", "ms, ours / theirs", "Times as fast (range)", "Goal", "Size, ours over theirs", "Goal",
            "Peak MB, ours / theirs")


def verdict(goal: object, met: bool) -> str:
    return f"{goal}: {'met' if met else '**missed**'}"


def spread(ratios: list[float], decimals: int = 2) -> str:
    return f"{statistics.median(ratios):.{decimals}f} ({min(ratios):.{decimals}f}-{max(ratios):.{decimals}f})"


def same_pixels(ours: str, theirs: str) -> bool:
    return np.array_equal(load(ours), load(theirs))


def bytes_in(output: str) -> int:
    return sum(path.stat().st_size for path in [Path(output), *Path(output).glob("*")] if path.is_file())


def milliseconds(entrant: Entrant) -> float:
    # Replacing a file makes some file systems flush it, which would time the disk.
    shutil.rmtree(entrant.output, ignore_errors=True)
    Path(entrant.output).unlink(missing_ok=True)
    argv = words(entrant.command)
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(argv[0], argv, os.environ), 0)
    elapsed = time.perf_counter() - start
    if status != 0:
        sys.exit(f"bench: {entrant.command} failed")
    return elapsed * 1000


def race(work: str, ours: Entrant, peers: list[Entrant], rounds: int = 5,
         agree: Callable[[str, str], bool] = same_pixels) -> None:
    """Each round runs everyone once, so that a ratio compares runs made under the same load."""
    everyone = [ours, *peers]
    peaks = {entrant: peak_megabytes(entrant.command) for entrant in everyone}
    for peer in peers:
        if not agree(ours.output, peer.output):
            sys.exit(f"bench: {work}: our result differs from that of {peer.name}")
    times = [{entrant: milliseconds(entrant) for entrant in everyone} for _ in range(rounds)]
    for peer in peers:
        ratios = [one[peer] / one[ours] for one in times]
        speed = statistics.median(ratios)
        size = bytes_in(ours.output) / bytes_in(peer.output)
        row(work, peer.name,
            " / ".join(f"{statistics.median(one[entrant] for one in times):.1f}" for entrant in (ours, peer)),
            f"{speed:.1f} ({min(ratios):.1f}-{max(ratios):.1f})",
            verdict(peer.speed_goal, speed >= peer.speed_goal) if peer.speed_goal else "",
            f"{size:.2f}",
            verdict(peer.size_goal, size <= peer.size_goal) if peer.size_goal else "",
            f"{peaks[ours]:.0f} / {peaks[peer]:.0f}")
