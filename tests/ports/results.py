"""results.py PROGRAMS FOLDER bakes the samples into FOLDER, and then a file of every other format from them."""

import os
import shutil
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from programs import ROOT, shell  # noqa: E402

SCRIPT = """
make -s
mkdir more
for format in webp tga bmp; do alphamerge convert out/work/creatures.png -o more/creatures.$format; done
alphamerge convert out/work/grass-1.png -o more/grass.jpg
for image in images/*; do alphamerge convert "$image" -q -o "more/$image.png"; done
alphamerge convert out/work/creatures.png --compression best -o more/best.png
alphamerge convert out/work/creatures.png --scale 0.37 --bleed -o more/small.png
alphamerge convert out/work/creatures.png --scale 2.5 -o more/large.png
alphamerge convert out/work/creatures.png --colors 16 --dither -o more/few.png
alphamerge blend out/terrain.png out/work/creatures.png --at 7,9 --mode screen -o more/blend.png
rleencode atlas art/walker.png --sheet art/walker.json --rotate -o more/atlas.png -o more/atlas.json -o more/atlas.tres
rleencode art/logo.png -o more/logo.h
for format in tmj tscn ldtk; do lvlpack convert out/maps/overworld.tmx -q -o more/$format/overworld.$format; done
lvlpack convert out/maps/crypt.tmx --pack-version 2 -q -o more/crypt.lvp
lvlpack check out/platformer.lvp --solve --json --replays more/proofs --pictures more/proofs >more/proofs.json
lvlpack check out/runner.lvp --solve --guards --replays more/runner >more/runner.txt
lvlplay render out/maps/overworld.tmx --scale 0.3 -o more/overworld.png
for mode in view walk arena runner dungeon topdown platformer; do
    lvlplay --mode $mode --headless --ticks 200 --screenshot more/$mode.png >more/$mode.json
done
"""


def bake(programs: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "samples", folder, ignore=shutil.ignore_patterns("out", "godot", "phaser"))
    for kind in ("image", "png", "aseprite"):
        shutil.copytree(ROOT / "tests/fuzz" / kind, folder / "images", dirs_exist_ok=True)
    shell(SCRIPT, cwd=folder, timeout=3600, env=os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"})


if __name__ == "__main__":
    bake(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
