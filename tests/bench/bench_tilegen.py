"""tilegen beside vips, which only copies the finished sheet."""

from programs import run
from race import Entrant, race, race_heading

VIPS = Entrant("vips copy", "vips copy ours.png vips.png", "vips.png", speed_goal=1)


def main() -> None:
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} --size 64 -o {kind}.png")
    race_heading()
    for edge in ("rough", "wave"):
        command = f"tilegen water.png sand.png grass.png --edge {edge} -o ours.png -o ours.tsx -o ours.tres"
        race(f"Three terrains at 64 pixels, {edge}", Entrant("tilegen", command, "ours.png"), [VIPS], rounds=21)
