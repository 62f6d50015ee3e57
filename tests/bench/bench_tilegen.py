"""tilegen beside vips, which only copies the finished sheet, and how well its check tells good art from bad."""

import json
import os
from pathlib import Path

from drawn_sets import count_caught_swaps
from programs import run, shell
from race import Entrant, race, race_heading

VIPS = Entrant("vips copy", "vips copy ours.png vips.png", "vips.png", speed_goal=1)


def rate_check(corpus: Path) -> None:
    sets = {"Buch's outside": corpus / "tiled/orthogonal-outside.tmx", "Tiled's blob": corpus / "tiled/wangblob.tsx",
            "Tiled's desert": Path("/usr/share/doc/tiled/examples/desert.tsx")}
    drawings = {"Cliffs, 47 tiles": "autotiles/cliff-godot-32.png --from godot --layout godot",
                "Cliffs, corners": "autotiles/cliff-corners-32.png --from corners --layout corners",
                "Cliffs, sides": "autotiles/cliff-sides-32.png --from sides --layout sides",
                "Dirt minitiles": "autotiles/dirt-minitiles-16.png --from minitiles",
                "Village dirt": "village/tileset.png@288,240,80x48 --from box",
                "Village ice": "village/tileset.png@288,288,80x48 --from box"}
    for number, (name, drawing) in enumerate(drawings.items()):
        run(f"tilegen convert {corpus}/{drawing} -o {number}.png -o {number}.tsx")
        sets[name] = Path(f"{number}.tsx").resolve()
    print("\n| Set | False seams | Doubtful seams | Swaps caught, of 100 |\n| --- | --- | --- | --- |")
    for name, path in sets.items():
        report = json.loads(shell(f"tilegen check {path} --json || true").stdout)
        false, doubtful = (sum(one["kind"] == "seam" for one in report.get(key, []))
                           for key in ("problems", "warnings"))
        print(f"| {name} | {false} | {doubtful} | {count_caught_swaps(path, 100)} |")


def main() -> None:
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} --size 64 -o {kind}.png")
    race_heading()
    for edge in ("rough", "wave"):
        command = f"tilegen water.png sand.png grass.png --edge {edge} -o ours.png -o ours.tsx -o ours.tres"
        race(f"Three terrains at 64 pixels, {edge}", Entrant("tilegen", command, "ours.png"), [VIPS], rounds=21)
    run("tilegen texture water --size 64 --frames 8 -o water.gif")
    command = "tilegen water.gif sand.png grass.png --overlay --solid water -o ours.png -o ours.tsx -o ours.tres"
    race("The same as an overlay, solid, 8 frames", Entrant("tilegen", command, "ours.png"), [VIPS], rounds=21)
    if "GRIDKILN_CORPUS" in os.environ:
        rate_check(Path(os.environ["GRIDKILN_CORPUS"]))
    else:
        print("\nGRIDKILN_CORPUS is not set, so the check's rates are skipped")
