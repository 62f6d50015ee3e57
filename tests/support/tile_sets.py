"""Tilesets and maps as the tools write them, in plain Python."""

import json
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pictures import Pixels, load, save
from PIL import Image, ImageDraw
from programs import run

Polygon = list[tuple[float, float]]
COLORS = {"red": (200, 0, 0), "green": (0, 200, 0), "blue": (0, 0, 200), "gray": (120, 120, 120)}


def save_flat_textures(size: int = 16) -> None:
    for name, color in COLORS.items():
        save(f"{name}.png", np.full((size, size, 3), color))


def save_animation(path: str, levels: list[int], milliseconds: int | list[int], size: int = 16) -> None:
    """Each frame is one shade of blue."""
    first, *rest = [Image.new("RGB", (size, size), (0, 0, level)) for level in levels]
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, loop=0)


@dataclass
class TileSet:
    path: str

    def __post_init__(self) -> None:
        self.tree = ElementTree.parse(self.path)
        self.root = self.tree.getroot()
        self.size, self.columns = int(self.root.attrib["tilewidth"]), int(self.root.attrib["columns"])
        self.pixels = load(Path(self.path).parent / next(self.root.iter("image")).attrib["source"])

    def image(self, tile: int) -> Pixels:
        margin, pitch = int(self.root.get("margin", 0)), self.size + int(self.root.get("spacing", 0))
        return self.pixels[margin + tile // self.columns * pitch:, margin + tile % self.columns * pitch:][
            :self.size, :self.size]

    def labels(self, index: int = 0) -> dict[int, tuple[int, ...]]:
        return {int(tile.attrib["tileid"]): tuple(map(int, tile.attrib["wangid"].split(",")))
                for tile in list(self.root.iter("wangset"))[index].iter("wangtile")}

    def element(self, tile: int) -> ElementTree.Element:
        """It is added if there is none."""
        found = self.root.find(f"tile[@id='{tile}']")
        return found if found is not None else ElementTree.SubElement(self.root, "tile", id=str(tile))

    def shapes(self, tile: int) -> list[Polygon]:
        pairs = [[pair.split(",") for pair in polygon.attrib["points"].split()]
                 for polygon in self.element(tile).iter("polygon")]
        return [[(float(x), float(y)) for x, y in polygon] for polygon in pairs]

    def solid(self, tile: int) -> NDArray[np.bool_]:
        """Whether each pixel's center is in a shape."""
        fine = Image.new("1", (self.size * 8, self.size * 8))
        for polygon in self.shapes(tile):
            ImageDraw.Draw(fine).polygon([(8 * x, 8 * y) for x, y in polygon], fill=1)
        return np.array(fine)[4::8, 4::8]

    def frames(self, tile: int) -> list[tuple[int, int]]:
        return [(int(frame.attrib["tileid"]), int(frame.attrib["duration"]))
                for frame in self.element(tile).iter("frame")]


def tile_layers(path: str) -> dict[str, NDArray[np.int64]]:
    """The tile ids of a .tmj with plain arrays, by layer. No tile is -1."""
    return {layer["name"]: np.reshape(layer["data"], (layer["height"], layer["width"])) - 1
            for layer in json.loads(Path(path).read_text())["layers"] if layer["type"] == "tilelayer"}


def autotile(cells: ArrayLike, flags: str) -> dict[str, NDArray[np.int64]]:
    """Writes map.tmj and its picture, map.png."""
    np.savetxt("map.csv", cells, "%d", ",")
    run(f"worldgen autotile map.csv {flags} --embed -o map.tmj")
    run("lvlplay render map.tmj -o map.png")
    return tile_layers("map.tmj")


def areas_of(mask: NDArray[np.bool_]) -> NDArray[np.int32]:
    """A number from 1 for each four-connected area, and 0 elsewhere."""
    starts = mask & ~np.pad(mask, ((0, 0), (1, 0)))[:, :-1]
    runs = np.cumsum(starts).reshape(mask.shape) * mask
    parents = list(range(int(runs.max()) + 1))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    touching = mask[1:] & mask[:-1]
    for upper, lower in set(zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist())):
        parents[root(upper)] = root(lower)
    return np.array([root(run) for run in range(len(parents))], np.int32)[runs]


def count_landmasses(land: NDArray[np.bool_]) -> int:
    """Joined at their sides."""
    return len(np.unique(areas_of(land)[land]))
