"""The names and tags that Aseprite's Export Sprite Sheet writes for each of its options, over one-pixel frames."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pictures import save


@dataclass
class Sprite:
    title: str
    length: int
    tags: list[tuple[str, int, int]]
    layers: list[str] = field(default_factory=lambda: ["Layer 1"])
    #: The frames that have nothing drawn, on every layer or as (layer, frame).
    empty: set[int | tuple[str, int]] = field(default_factory=set)


@dataclass(frozen=True)
class Sample:
    """Where one frame of the sheet came from."""
    title: str
    layer: str | None
    frame: int
    cell: int


@dataclass
class Options:
    ignore_empty: bool = False
    tag: str | None = None
    split_tags: bool = False
    split_layers: bool = False
    cells: int = 1
    name_format: str | None = None
    tag_format: str = "{tag}"


def samples_of(sprite: Sprite, options: Options) -> Iterator[tuple[str, Sample]]:
    split = [tag for tag in sprite.tags if options.split_tags or tag[0] == options.tag]
    layers: list[str | None] = [*sprite.layers] if options.split_layers else [None]
    for tag, first, last in split or [("", 0, sprite.length - 1)]:
        for layer in layers:
            usual = "{title}" + " ({layer})" * bool(layer) + " #{tag}" * bool(tag) + " {frame}" * (last > first)
            for number, frame in enumerate(range(first, last + 1)):
                if options.ignore_empty and {frame, (layer, frame)} & sprite.empty:
                    continue
                own = min((one for one in sprite.tags if one[1] <= frame <= one[2]), key=lambda one: one[2] - one[1],
                          default=("", 0, 0))
                inner, start = (tag, first) if tag else own[:2]
                name = (options.name_format or usual + ".aseprite").format(
                    title=sprite.title, layer=layer, tag=inner, frame=number, frame1=number + 1, tagframe=frame - start)
                for cell in range(options.cells):
                    yield name, Sample(sprite.title, layer, frame, cell)


def export(sprites: list[Sprite], options: Options) -> list[Sample]:
    """Writes a.png and a.json."""
    named = [pair for sprite in sprites for pair in samples_of(sprite, options)]
    frames = [{"filename": name, "frame": {"x": x, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1},
               "spriteSourceSize": {"x": sample.cell, "y": 0, "w": 1, "h": 1}, "duration": 10 + sample.frame}
              for x, (name, sample) in enumerate(named)]
    tags = [{"name": options.tag_format.format(title=sprite.title, tag=name), "from": first, "to": last}
            for sprite in sprites for name, first, last in sprite.tags]
    layers = [{"name": layer} for sprite in sprites for layer in sprite.layers]
    meta = {"app": "https://www.aseprite.org/", "frameTags": tags, "layers": layers}
    Path("a.json").write_text(json.dumps({"frames": frames, "meta": meta}))
    save("a.png", [list(range(len(named)))])
    return [sample for _, sample in named]
