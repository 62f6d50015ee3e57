"""Godot 4, with the working folder as its project."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from programs import ROOT, run

ON_SCREEN = "xvfb-run -a godot4 --rendering-driver opengl3 --audio-driver Dummy --resolution 64x64"
# What it says of the virtual display, whatever it loads.
ABOUT_THE_DISPLAY = ("V-Sync", "set_use_vsync", "XIM", "_create_window")


def godot(arguments: str, launcher: str = "godot4 --headless") -> str:
    """What it prints. Any error or warning is a failure."""
    homes = {f"XDG_{folder}_HOME": os.path.abspath(".home") for folder in ("CONFIG", "CACHE", "DATA")}
    done = run(f"{launcher} {arguments}", env=os.environ | homes, timeout=900)
    complaints = [line for line in done.stderr.splitlines() if not any(word in line for word in ABOUT_THE_DISPLAY)]
    assert not complaints, "\n".join(complaints[:40])
    return str(done.stdout)


def exact(value: Any) -> Any:
    """Undoes the wrapping that keeps text and types exact on their way out of Godot."""
    if isinstance(value, list):
        return [exact(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "String" in value:
        return bytes.fromhex(value["String"]).decode()
    if "Dictionary" in value:
        return {exact(key): exact(item) for key, item in value["Dictionary"]}
    return {key: item if key == "cells" else exact(item) for key, item in value.items()}


def load_scenes(jobs: list[dict[str, Any]]) -> Any:
    """By scene, its `nodes` and `stops`. A job with a `frame` leaves a picture in SCENE.shot."""
    # By default its importer recolors the faintest pixels.
    Path("project.godot").write_text('[importer_defaults]\ntexture={"process/fix_alpha_border": false}\n')
    Path("jobs.json").write_text(json.dumps(jobs))
    shutil.copy(ROOT / "tests/tools/godot4/scenes.gd", ".")
    godot("--import")
    # With time so slow, no animation gets past its first.
    on_screen = any("frame" in job for job in jobs)
    godot("--fixed-fps 60 --time-scale 0.000001 -s scenes.gd", ON_SCREEN if on_screen else "godot4 --headless")
    return exact(json.loads(Path("found.json").read_text()))
