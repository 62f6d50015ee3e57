"""Small levels, maps and replays for the player's tests, in flat colors that can be found on a screen."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from pictures import Pixels, save
from programs import run

RUNNER_LEVELS = {"one": "......\nM.G..G\nBBBBBB\n", "two": "......\nG....M\nBBBBBB\n"}
RUNNER_WIN = ["60 right", "200 left"]
DUNGEON_FLOORS = {"1": "#####\n#<.>#\n#T..#\n#####\n", "2": "#####\n#.T<#\n#>..#\n#####\n",
                  "3": "#####\n#...#\n#<..#\n#####\n"}
DUNGEON_STEPS = ["right", "right", "down", "left", "left"]
DUNGEON_WIN = [line for step in DUNGEON_STEPS for line in (f"1 {step}", "1 wait")]
ACTIONS = ["stand", "pause", "walk", "run", "talk", "shout"]


def shade(number: int) -> tuple[int, int, int]:
    """A color that no art of ours has."""
    return 253, 3 + 5 * number, 251


def box_of(picture: Pixels, color: tuple[int, int, int]) -> tuple[int, int, int, int] | None:
    """Left, top, right and bottom of the pixels of one color."""
    ys, xs = np.nonzero(np.all(picture == color, axis=2))
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


def make_games() -> None:
    """runner.lvp, dungeon.lvp, a field.lvp of 41x41 open cells, and the tiles.png of `write_map`."""
    for name, legend, levels in (("runner", "vglc", RUNNER_LEVELS), ("dungeon", "dungeon", DUNGEON_FLOORS),
                                 ("field", "terrain", {"field": ("2" * 41 + "\n") * 41})):
        Path(name).mkdir()
        for level, text in levels.items():
            Path(name, level + ".txt").write_text(text)
        run(f"lvlpack pack {name} --legend {legend} -o {name}.lvp")
    make_tiles(1, 2, 3, 4)


def make_tiles(*shades: int) -> None:
    save("tiles.png", np.kron([[shade(number) for number in shades]], np.ones((16, 16, 1))))


def make_hero(*animations: str) -> None:
    """In hero.rle, frame N is 8x16 pixels of `shade(N)`. Each animation is one frame, from 1 on."""
    save("hero.png", np.kron([[shade(index) for index in range(len(animations) + 1)]], np.ones((16, 8, 1))))
    run("rleencode hero.png --frame 8x16 -o hero.rle",
        *(f"--anim={name}={index + 1}" for index, name in enumerate(animations)))


def write_map(path: str, tiles: ArrayLike, more: str = "") -> None:
    cells = np.asarray(tiles)
    size = f'width="{cells.shape[1]}" height="{cells.shape[0]}"'
    Path(path).write_text(f"""<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
        <layer name="ground" {size}><data encoding="csv">{",".join(map(str, cells.flat))}</data></layer>
        {more}</map>""")


def write_replay(mode: str, *lines: str, rules: int = 1) -> str:
    head = ["gridkiln replay 1", f"rules {rules}", f"mode {mode}"]
    Path(f"{mode}.replay").write_text("\n".join([*head, *lines, "end\n"]))
    return f"{mode}.replay"


def play(arguments: str) -> Any:
    """The report of a headless run."""
    return json.loads(run(f"lvlplay {arguments} --headless").stdout)
