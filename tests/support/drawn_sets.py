"""Artists' terrain sets with two tiles swapped, to see what `tilegen check` catches."""

import itertools
import json
import random
from pathlib import Path
from xml.etree import ElementTree

from programs import shell


def count_caught_swaps(source: Path, count: int) -> int:
    """Of so many random pairs of tiles with different terrains, how many the check names one of."""
    root = ElementTree.parse(source).getroot()
    tileset = next(root.iter("tileset"))
    for image in tileset.iter("image"):
        image.set("source", str(source.parent / image.attrib["source"]))
    tiles = list(next(tileset.iter("wangset")).iter("wangtile"))
    pairs = [(a, b) for a, b in itertools.combinations(tiles, 2) if a.get("wangid") != b.get("wangid")]
    caught = 0
    for a, b in random.Random(1).sample(pairs, count):
        ids = a.attrib["tileid"], b.attrib["tileid"]
        b.attrib["tileid"], a.attrib["tileid"] = ids
        ElementTree.ElementTree(tileset).write("swapped.tsx")
        a.attrib["tileid"], b.attrib["tileid"] = ids
        report = json.loads(shell("tilegen check swapped.tsx --json || true").stdout)
        caught += any(str(problem.get("tile")) in ids for problem in report["problems"])
    return caught
