"""A large world as a scene and as a project, beside the same as a .tmx."""

import os
import statistics

from programs import peak_megabytes, run
from race import Entrant, heading, milliseconds, row, verdict


def main() -> None:
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} -o {kind}.png")
    heading("2048x2048 island", "ms, it / `.tmx`", "Times as long (range)", "Goal", "MB written, it / `.tmx`",
            "ms to copy as many", "Peak MB", "Goal")
    for tiles, flags in (("one layer", ""), ("an overlay", "--overlay")):
        run(f"tilegen water.png sand.png grass.png --variants 3 --solid water {flags} -o set.png -o set.tsx")
        tmx, *others = (Entrant(suffix, f"worldgen island -q --size 2048x2048 --tileset set.tsx -o a.{suffix}",
                                f"a.{suffix}")
                        for suffix in ("tmx", "tscn", "ldtk"))
        for one in others:
            peak = peak_megabytes(one.command)
            copy = Entrant("cat", f"dd if={one.output} of=copy bs=1M status=none", "copy")
            times = [[milliseconds(entrant) for entrant in (one, tmx, copy)] for _ in range(7)]
            ours, plain, copying = (statistics.median(column) for column in zip(*times))
            ratios = [each[0] / each[1] for each in times]
            ratio = statistics.median(ratios)
            row(f"`.{one.name}`, {tiles}", f"{ours:.0f} / {plain:.0f}",
                f"{ratio:.1f} ({min(ratios):.1f}-{max(ratios):.1f})", verdict(3, ratio <= 3),
                " / ".join(f"{os.path.getsize(entrant.output) / 1e6:.0f}" for entrant in (one, tmx)), f"{copying:.0f}",
                f"{peak:.0f}", verdict(128, peak < 128))
