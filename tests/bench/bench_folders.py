"""alphamerge --each on folders of small sprites, beside one Python process."""

import shutil
import statistics
import sys
from pathlib import Path

from pictures import load, save
from programs import ROOT, peak_megabytes
from race import Entrant, heading, milliseconds, race, race_heading, row, same_pixels, spread, verdict

WITH_PILLOW = """
from pathlib import Path
from PIL import Image
Path("pillow").mkdir(exist_ok=True)
for mask in Path("few").glob("*_mask.png"):
    name = mask.name.replace("_mask", "")
    image = Image.open(mask.with_name(name))
    image.putalpha(Image.open(mask))
    image.save(Path("pillow", name))
"""


def merging(folder: str) -> Entrant:
    return Entrant("alphamerge", f"alphamerge --each {folder}/%.png {folder}/%_mask.png -o {folder}-out/%.png",
                   f"{folder}-out")


def make_pairs() -> None:
    """Squares of 16 to 64 pixels, by turns from pixel art and antialiased art."""
    art = ROOT / "samples/art"
    creatures = load(art / "creatures-color.png")
    creatures[..., 3] = load(art / "creatures-mask.png", "L")
    sheets = [load(art / "walker.png"), creatures]
    Path("few").mkdir()
    for index in range(200):
        sheet, side = sheets[index % 2], 16 * (1 + index // 2 % 4)
        top, left = index * 37 % (sheet.shape[0] - side), index * 101 % (sheet.shape[1] - side)
        save(f"few/{index}.png", sheet[top:top + side, left:left + side, :3])
        save(f"few/{index}_mask.png", sheet[top:top + side, left:left + side, 3])


def same_folders(ours: str, theirs: str) -> bool:
    return all(same_pixels(f"{ours}/{index}.png", f"{theirs}/{index}.png") for index in range(200))


def main() -> None:
    make_pairs()
    Path("merge.py").write_text(WITH_PILLOW)
    race_heading()
    race("200 small pairs", merging("few"), [Entrant("Pillow", f"{sys.executable} merge.py", "pillow", 5, 1)],
         rounds=21, agree=same_folders)

    Path("many").mkdir()
    for copy in range(100):
        for path in Path("few").iterdir():
            shutil.copyfile(path, f"many/{copy}-{path.name}")
    heading("Work", "ms", "Time a pair, over that of 200 (range)", "Peak MB", "Goal")
    times = [(milliseconds(merging("few")), milliseconds(merging("many"))) for _ in range(5)]
    peak = peak_megabytes(merging("many").command)
    row("20,000 small pairs", f"{statistics.median(many for _, many in times):.0f}",
        spread([many / few / 100 for few, many in times]), f"{peak:.0f}", verdict(64, peak < 64))
