"""Legends that describe a game."""

import json
from pathlib import Path
from typing import Any

from programs import ROOT

TOPDOWN = ROOT / "samples/topdown/game.json"
PLATFORMER = ROOT / "samples/platformer/game.json"


def write_corpus_legend(path: str, **changes: Any) -> None:
    """For the platform levels of the Video Game Level Corpus."""
    movement = json.loads(PLATFORMER.read_text())["movement"] | {"start": "left", "goal": "right"} | changes
    kinds = [{"symbol": symbol} for symbol in "-Eo"] + [{"symbol": symbol, "role": "solid"} for symbol in "XS?Q<>[]Bb"]
    Path(path).write_text(json.dumps({"movement": movement, "kinds": kinds}))
