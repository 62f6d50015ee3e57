"""Has Godot 4's own physics follow the solver's routes."""

import itertools
import json
import math
import operator
import shutil
from pathlib import Path
from typing import Any

from godot import godot
from programs import BIN, ROOT, run

Tick = tuple[float, ...]


def moves_of(ticks: list[Tick], margin: int) -> list[dict[str, Any]]:
    """A move is a walk to where the hero leaves the ground, and then a flight. The last may be a walk alone."""
    moves = []
    takeoff = 0
    for end in range(1, len(ticks)):
        stands, stood, is_last = ticks[end][2], ticks[end - 1][2], end == len(ticks) - 1
        takeoff = end - 1 if stood else takeoff
        if (stands and not stood) or is_last:
            moves.append({"from": ticks[takeoff][0], "jumps": bool(ticks[takeoff + 1][3]), "floor": ticks[end][1],
                          "across": [tick[0] for tick in ticks[takeoff + 1:end + 1]],
                          "pace": math.sqrt(1 - margin / 100)})
    return moves


def bake_scenes(count: int) -> None:
    """In the sample's legend, less its ladders, which a stock character can't climb."""
    legend = json.loads((ROOT / "samples/platformer/game.json").read_text())
    legend["kinds"] = [kind for kind in legend["kinds"] if kind.get("role") != "ladder"]
    Path("game.json").write_text(json.dumps(legend))
    Path("project.godot").write_text("")
    shutil.copy(ROOT / "tests/tools/godot4/follow.gd", ".")
    run(f"worldgen platformer --legend game.json --count {count} --difficulty 4 -o made.lvp -o level-%d.tscn")
    godot("--import")


def follow(margin: int) -> list[dict[str, Any]]:
    """For each route that is found with that margin: its `end`, which is "goal" or what went wrong, and how many of
    its `coins` were `missed`."""
    lines = [line.split() for line in run("", BIN.parent / "tests/probe_route", "made.lvp", margin).stdout.splitlines()]
    routes = {f"level-{number}.tscn": moves_of([tuple(map(float, line[1:])) for line in own], margin)
              for number, own in itertools.groupby(lines, operator.itemgetter(0))}
    movement = json.loads(Path("game.json").read_text())["movement"]
    Path("routes.json").write_text(json.dumps({"movement": movement, "routes": routes}))
    godot("--fixed-fps 60 -s follow.gd")
    found: dict[str, dict[str, Any]] = json.loads(Path("found.json").read_text())
    return list(found.values())
