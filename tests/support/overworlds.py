"""An overworld as its written files tell it, and the promises that gridkiln-recipe(5) makes of one."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from programs import run
from tile_sets import areas_of

Mask = NDArray[np.bool_]
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


@dataclass
class World:
    tiled: Any
    layers: dict[str, NDArray[np.uint32]]
    biomes: NDArray[np.int64]
    heights: NDArray[np.int64]

    def filled(self, layer: str) -> Mask:
        return np.asarray(self.layers[layer] != 0) if layer in self.layers else np.zeros(self.biomes.shape, bool)

    def objects(self, *classes: str) -> list[Any]:
        return [one for layer in self.tiled["layers"] for one in layer.get("objects", [])
                if not classes or class_of(one) in classes]

    def cell_of(self, one: Any) -> tuple[int, int]:
        """Its row and column. For a picture they are those of its bottom left pixel."""
        return (int((one["y"] - ("gid" in one)) // self.tiled["tileheight"]), int(one["x"] // self.tiled["tilewidth"]))

    def cells_under(self, picture: Any) -> tuple[slice, slice]:
        width, height = self.tiled["tilewidth"], self.tiled["tileheight"]
        return (slice(int((picture["y"] - picture["height"]) // height), -int(-picture["y"] // height)),
                slice(int(picture["x"] // width), -int(-(picture["x"] + picture["width"]) // width)))


def class_of(one: Any) -> str:
    return str(one.get("type") or one.get("class"))


def read_world(name: str) -> World:
    tiled = json.loads(Path(f"{name}.tmj").read_text())
    layers = {layer["name"]: np.array(layer["data"], np.uint32).reshape(layer["height"], layer["width"])
              for layer in tiled["layers"] if "data" in layer}
    biomes = np.array([line.split(",") for line in Path(f"{name}.csv").read_text().split()]).astype(np.int64)
    return World(tiled, layers, biomes, np.array(Image.open(f"{name}-heights.png"), np.int64))


def bake(flags: str, name: str = "world") -> World:
    run(f"worldgen overworld {flags} -o {name}.tmj -o {name}.csv --heightmap {name}-heights.png")
    return read_world(name)


def drained_cells(world: World) -> Mask:
    """The sea, and the river cells that have a way to it that never rises."""
    river, drained = np.pad(world.filled("river"), 1), np.pad(world.biomes == 0, 1)
    heights = np.pad(world.heights, 1).tolist()
    beside_river = np.logical_or.reduce([np.roll(river, side, (0, 1)) for side in SIDES])
    front = [(y, x) for y, x in np.argwhere(drained & beside_river).tolist()]
    while front:
        y, x = front.pop()
        for above in ((y + down, x + across) for down, across in SIDES):
            if river[above] and not drained[above] and heights[above[0]][above[1]] >= heights[y][x]:
                drained[above] = True
                front.append(above)
    return drained[1:-1, 1:-1]


def broken_promises(world: World, shares: list[float]) -> Iterator[str]:
    land, river, road, closed = world.biomes != 0, *map(world.filled, ("river", "road", "collision"))
    # In a smaller world, one patch is more than two points.
    for code, share in enumerate(shares if land.sum() >= 500 else [], 1):
        if abs(100 * (world.biomes == code).sum() / land.sum() - share) > 2:
            yield f"biome {code} has {100 * (world.biomes == code).sum() / land.sum():.1f} percent"
    for wrong, cells in (("river at sea", river & ~land), ("road at sea", road & ~land), ("closed road", road & closed),
                         ("open water", (~land | river & ~road) & ~closed),
                         ("river that doesn't drain", river & ~drained_cells(world))):
        if cells.any():
            yield f"{wrong} at {np.argwhere(cells)[0]}"
    yield from broken_places(world)
    yield from broken_pictures(world)


def broken_places(world: World) -> Iterator[str]:
    landmasses, roads, walks = map(areas_of, (world.biomes != 0, world.filled("road"), ~world.filled("collision")))
    [start] = map(world.cell_of, world.objects("start"))
    if not walks[start]:
        yield "the start is closed"
    networks: dict[int, int] = {}
    for place in world.objects("village", "door"):
        cell = world.cell_of(place)
        if not roads[cell] or networks.setdefault(landmasses[cell], roads[cell]) != roads[cell]:
            yield f"no road joins the {class_of(place)} at {cell} to the others"
        if landmasses[cell] == landmasses[start] and walks[cell] != walks[start]:
            yield f"the {class_of(place)} at {cell} can't be reached"
    plateaus = areas_of(world.filled("cliff"))
    for number in set(plateaus.ravel().tolist()) - {0}:
        if not set(walks[plateaus == number].tolist()) & set(walks[plateaus == 0].tolist()) - {0}:
            yield f"the plateau at {np.argwhere(plateaus == number)[0]} has no way up"


def broken_pictures(world: World) -> Iterator[str]:
    closed, wet = world.filled("collision"), (world.biomes == 0) | world.filled("river")
    taken = wet | world.filled("road")
    built = np.zeros_like(taken)
    doors = set(map(world.cell_of, world.objects("door")))
    for house in world.objects("house"):
        rows, columns = cells = world.cells_under(house)
        if (taken | built | world.filled("cliff"))[cells].any():
            yield f"the house at {world.cell_of(house)} overlaps something"
        if closed[cells].all() or not closed[rows.stop - 1, columns].all():
            yield f"the house at {world.cell_of(house)} doesn't stand on a part of its picture"
        if not any((rows.stop, column) in doors for column in range(columns.start, columns.stop)):
            yield f"the house at {world.cell_of(house)} has no door"
        built[cells] = True
    if not len(doors) == len(world.objects("house")) >= len(world.objects("village")):
        yield "the doors, houses and villages don't add up"
    for prop in world.objects():
        if "gid" in prop and class_of(prop) != "house":
            rows, columns = cells = world.cells_under(prop)
            if taken[rows.stop - 1, columns].any() or built[cells].any():
                yield f"the {class_of(prop)} at {world.cell_of(prop)} stands on water, a road or a house"


# Each terrain is one color, so that a picture tells which it shows.
TERRAINS = {"water": (0, 0, 200), "sand": (200, 200, 0), "grass": (0, 200, 0), "rock": (120, 120, 120),
            "dirt": (200, 0, 0)}
RECIPE = {
    "tileset": "set.tsx",
    "biomes": [{"terrain": "sand", "share": 15, "shore": True}, {"terrain": "grass"},
               {"terrain": "rock", "share": 20, "high": True}],
    "rivers": {}, "plateaus": {"terrain": "rock"}, "roads": {"terrain": "dirt", "bridge": "sheet.png@96,0,16x16"},
    "villages": {"houses": "sheet.png@0,0,64x48"},
    "props": [{"class": "tree", "image": "sheet.png@64,0,32x32", "on": "grass", "density": 0.2}],
}
SHARES = [15.0, 65.0, 20.0]
HOUSE, TREE, PLANK = (250, 0, 250), (0, 250, 250), (250, 120, 0)


def save_art(flags: str = "--overlay", **changes: Any) -> None:
    """set.tsx as tilegen makes it with `flags`, a sheet.png of pictures, and a recipe.json for both."""
    for name, color in TERRAINS.items():
        Image.new("RGB", (16, 16), color).save(f"{name}.png")
    run(f"tilegen {flags} --softness 0 -o set.png -o set.tsx", *(f"{name}.png" for name in TERRAINS))
    sheet = Image.new("RGBA", (112, 48))
    for color, box in ((HOUSE, (0, 0, 64, 48)), (TREE, (66, 0, 94, 32)), (PLANK, (96, 0, 112, 16))):
        sheet.paste(color, box)
    sheet.save("sheet.png")
    save_recipe(**changes)


def save_recipe(**changes: Any) -> None:
    """A change to None leaves that part out."""
    parts = {key: value for key, value in (RECIPE | changes).items() if value is not None}
    Path("recipe.json").write_text(json.dumps(parts, indent=1))
