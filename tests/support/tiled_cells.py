"""Where Tiled has a map's tiles, going by its own export and the rules in its manual."""

import base64
import json
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pictures import Pixels, load
from programs import run

NUMBER = (1 << 28) - 1


def exported(path: Path) -> Any:
    copy = path.with_suffix(".export")
    run("tiled --embed-tilesets --detach-templates --export-map json", path, copy)
    return json.loads(copy.read_text())


def numbers_in(data: Any, layer: Any) -> Any:
    if isinstance(data, list):
        return data
    stored = base64.b64decode(data)
    return np.frombuffer(zlib.decompress(stored, 47) if layer.get("compression") else stored, "<u4").tolist()


def layers_of(parent: Any, offset: tuple[float, float] = (0, 0)) -> Iterator[tuple[Any, tuple[float, float]]]:
    """Each that is no group, with all its offsets added up."""
    for layer in parent["layers"]:
        own = (offset[0] + layer.get("offsetx", 0), offset[1] + layer.get("offsety", 0))
        yield from layers_of(layer, own) if layer["type"] == "group" else [(layer, own)]


def cells_of(layer: Any) -> dict[tuple[int, int], int]:
    return {(part["x"] + index % part["width"], part["y"] + index // part["width"]): tile
            for part in layer.get("chunks", [layer]) for index, tile in enumerate(numbers_in(part["data"], layer))
            if tile}


def foot_of(tiled: Any, x: int, y: int) -> tuple[float, float]:
    """The bottom left corner of a cell's box."""
    width, height = tiled["tilewidth"], tiled["tileheight"]
    if tiled["orientation"] == "orthogonal":
        return x * width, (y + 1) * height
    if tiled["orientation"] == "isometric":
        return (x - y + tiled["height"] - 1) * width / 2, (x + y + 2) * height / 2
    width, height, side = width & ~1, height & ~1, tiled.get("hexsidelength", 0) * (tiled["orientation"] == "hexagonal")
    by_columns = tiled["staggeraxis"] == "x"
    shifted = (x if by_columns else y) % 2 == (tiled["staggerindex"] == "odd")
    if by_columns:
        return x * ((width - side) // 2 + side), (y + 1 + shifted / 2) * height
    return (x + shifted / 2) * width, y * ((height - side) // 2 + side) + height


@cache
def picture_at(path: Path) -> Pixels:
    return load(path)


def cut(path: Path, x: int, y: int, width: int, height: int) -> Pixels:
    """With nothing in what is transparent."""
    part = picture_at(path.resolve())[y:y + height, x:x + width].copy()
    part[part[..., 3] == 0] = 0
    return part


def flipped(pixels: Pixels, across: bool, down: bool, transposed: bool) -> Pixels:
    turned = pixels.swapaxes(0, 1) if transposed else pixels
    return turned[::-1 if down else 1, ::-1 if across else 1]


def tileset_of(tiled: Any, tile: int) -> Any:
    return [one for one in tiled["tilesets"] if one["firstgid"] <= tile & NUMBER][-1]


def frames_of(tiled: Any, folder: Path, tile: int) -> list[tuple[Pixels, int | None]]:
    """Each as a cell shows it, with its milliseconds if there are several."""
    tileset = tileset_of(tiled, tile)
    about = {one["id"]: one for one in tileset.get("tiles", [])}

    def pixels_of(number: int) -> Pixels:
        if "image" not in tileset:
            return cut(folder / about[number]["image"], 0, 0, about[number]["imagewidth"], about[number]["imageheight"])
        width, height, margin, spacing = (tileset[key] for key in ("tilewidth", "tileheight", "margin", "spacing"))
        row, column = divmod(number, tileset["columns"])
        part = cut(folder / tileset["image"], margin + column * (width + spacing), margin + row * (height + spacing),
                   width, height)
        if "transparentcolor" in tileset:
            part[(part == [*bytes.fromhex(tileset["transparentcolor"][1:]), 255]).all(axis=2)] = 0
        return part

    own = (tile & NUMBER) - tileset["firstgid"]
    steps = about.get(own, {}).get("animation", [{"tileid": own}])
    return [(flipped(pixels_of(step["tileid"]), *(bool(tile >> bit & 1) for bit in (31, 30, 29))),
             step["duration"] if len(steps) > 1 else None) for step in steps]


def frame_of(path: Path) -> list[float]:
    """The box of `render`'s picture in the pixels of the map's file."""
    run("lvlplay render", path, "-o", f"{path}.render", "--format", "png")
    height, width = load(f"{path}.render").shape[:2]
    tiled = exported(path)
    layers = list(layers_of(tiled))
    left, top = (np.floor(min([0] + [offset[axis] for _, offset in layers])) for axis in (0, 1))
    if tiled.get("infinite"):
        cells = [cell for one, _ in layers if one["type"] == "tilelayer" for cell in cells_of(one)]
        (first, last), (high, low) = ((min(axis) // 16 * 16, max(axis) // 16 * 16 + 15) for axis in zip(*cells))
        feet = [foot_of(tiled, x, y) for x in (first, first + 1, last) for y in (high, high + 1, low)]
        left, top = np.add((left, top - tiled["tileheight"]), np.min(feet, axis=0))
        # Tiled 1.8 frames an infinite isometric map further left, and so do we where no cell is cut off.
        further = left - tiled["height"] * tiled["tilewidth"] // 2
        right = max(foot_of(tiled, *cell)[0] + offset[0] for one, offset in layers if "chunks" in one
                    for cell in cells_of(one)) + tiled["tilewidth"]
        left = further if tiled["orientation"] == "isometric" and right <= further + width else left
    return [left, top, width, height]


def unlike_render(path: Path, shot: str) -> float:
    """The part of the pixels that differ by more than rounding. The shot may be a little larger."""
    ours, theirs = (load(name).astype(np.int32) for name in (f"{path}.render", shot))
    theirs = theirs[:ours.shape[0], :ours.shape[1]]
    # Godot's colors are weighed by alpha already.
    for pixels in (ours,) if ".tscn" in shot else (ours, theirs):
        pixels[..., :3] = pixels[..., :3] * pixels[..., 3:] // 255
    assert theirs.any(), path
    return float((np.abs(ours - theirs).max(axis=2) > 4).mean())
