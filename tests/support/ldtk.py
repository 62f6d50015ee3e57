"""LDtk's saved tiles and its rules, going by its documentation. The editor itself can't run without a desktop."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pictures import Pixels

ANY_VALUE = 1000001


def levels_of(path: Path) -> list[Any]:
    """With those that are in files of their own."""
    return [json.loads((path.parent / level["externalRelPath"]).read_text()) if level["externalRelPath"] else level
            for level in json.loads(path.read_text())["levels"]]


def draw_level(path: Path, level: Any) -> Pixels:
    """Its saved tiles, and the colors of any IntGrid that has none."""
    definitions = {one["uid"]: one for kind in ("layers", "tilesets")
                   for one in json.loads(path.read_text())["defs"][kind]}
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]))

    def lay(tile: Image.Image, x: float, y: float, opacity: float) -> None:
        tile.putalpha(tile.getchannel("A").point(lambda alpha: round(alpha * opacity)))
        box = (int(x), int(y), int(x) + tile.width, int(y) + tile.height)
        picture.paste(Image.alpha_composite(picture.crop(box), tile), box)

    for layer in reversed([layer for layer in level["layerInstances"] if layer["visible"]]):
        own, grid = definitions[layer["layerDefUid"]], layer["__gridSize"]
        tiles = layer["autoLayerTiles"] + layer["gridTiles"]
        left, top = layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"]
        colors = {one["value"]: one["color"] for one in own["intGridValues"]}
        for index, value in enumerate([] if tiles else layer["intGridCsv"]):
            if value:
                y, x = divmod(index, layer["__cWid"])
                lay(Image.new("RGBA", (grid, grid), colors[value]), left + x * grid, top + y * grid, layer["__opacity"])
        if not tiles:
            continue
        side = definitions[layer["__tilesetDefUid"]]["tileGridSize"]
        with Image.open(path.parent / layer["__tilesetRelPath"]) as file:
            sheet = file.convert("RGBA")
        for tile in tiles:
            part = np.array(sheet.crop((*tile["src"], tile["src"][0] + side, tile["src"][1] + side)))
            lay(Image.fromarray(part[::-1 if tile["f"] & 2 else 1, ::-1 if tile["f"] & 1 else 1]),
                left + tile["px"][0] + own["tilePivotX"] * (grid - side),
                top + tile["px"][1] + own["tilePivotY"] * (grid - side), tile["a"] * layer["__opacity"])
    return np.array(picture)


def matches(rule: Any, values: Any, x: int, y: int, across: int, down: int) -> bool:
    reach = rule["size"] // 2
    for index, wanted in enumerate(rule["pattern"]):
        if not wanted:
            continue
        row, column = y + down * (index // rule["size"] - reach), x + across * (index % rule["size"] - reach)
        is_inside = 0 <= row < len(values) and 0 <= column < len(values[0])
        value = values[row][column] if is_inside else rule["outOfBoundsValue"]
        if value is None or (value != 0 if abs(wanted) == ANY_VALUE else value == abs(wanted)) != (wanted > 0):
            return False
    return True


def rules_of(definition: Any) -> list[Any]:
    return [rule for group in definition["autoRuleGroups"] if group["active"] for rule in group["rules"]
            if rule["active"]]


def is_left_to_chance(rule: Any) -> bool:
    return bool(rule["chance"] < 1 or rule["perlinActive"])


def evaluate(rules: list[Any], values: Any, lucky: Any = (), opaque: str = "") -> Iterator[tuple[int, int, Any, int]]:
    """Each cell, rule and flip that gives a tile.

    `lucky` has the tiles that chance gave, by x, y, uid and flip. Nothing is put under a tile that is "1" in `opaque`.
    """
    for y, x in np.ndindex(len(values), len(values[0])):
        for rule in rules:
            if (x - rule["xOffset"]) % rule["xModulo"] or (y - rule["yOffset"]) % rule["yModulo"]:
                continue
            flips = [flip for flip in range(4) if (rule["flipX"] or not flip & 1) and (rule["flipY"] or not flip & 2)
                     and matches(rule, values, x, y, -1 if flip & 1 else 1, -1 if flip & 2 else 1)
                     and (not is_left_to_chance(rule) or (x, y, rule["uid"], flip) in lucky)]
            yield from ((x, y, rule, flip) for flip in flips[:1 if rule["breakOnMatch"] else 4])
            hides = opaque and any(opaque[tile] == "1" for flip in flips
                                   for tile in lucky.get((x, y, rule["uid"], flip), []))
            if flips and (rule["breakOnMatch"] or hides):
                break


def values_of(layer: Any) -> Any:
    return np.reshape(layer["intGridCsv"], (layer["__cHei"], layer["__cWid"])).tolist()


def check_saved_tiles(definition: Any, layer: Any, opaque: str = "") -> int:
    """The rules give just the saved tiles, random choices aside. Returns how many that is."""
    saved: dict[tuple[int, int, int, int], list[int]] = {}
    for tile in layer["autoLayerTiles"]:
        y, x = divmod(tile["d"][1], layer["__cWid"])
        saved.setdefault((x, y, tile["d"][0], tile["f"]), []).append(tile["t"])
    given = {(x, y, rule["uid"], flip): rule
             for x, y, rule, flip in evaluate(rules_of(definition), values_of(layer), saved, opaque)}
    assert given.keys() == saved.keys()
    assert all(set(tiles) in [set(ids) for ids in given[key]["tileRectsIds"]] for key, tiles in saved.items())
    return len(saved)
