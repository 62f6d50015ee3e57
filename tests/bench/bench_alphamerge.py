"""alphamerge on one image, beside vips, ImageMagick, netpbm, optipng and pngquant."""

import os
import shutil
import statistics
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from pictures import Pixels, load, noise, save, shown_error
from programs import ROOT, peak_megabytes, run
from race import Entrant, bytes_in, heading, milliseconds, race, race_heading, row, spread, verdict

OURS = Entrant("alphamerge", "alphamerge color.png mask.png -o ours.png", "ours.png")
BEST = replace(OURS, command=OURS.command + " --compression best")
VIPS = Entrant("vips", "vips bandjoin 'color.png mask.png' vips.png", "vips.png")
FAST_VIPS = Entrant("vips, fastest", "vips bandjoin 'color.png mask.png' fast.png[compression=1,filter=up]", "fast.png")
MAGICK = Entrant("ImageMagick", "convert color.png mask.png -alpha off -compose CopyOpacity -composite PNG32:im.png",
                 "im.png")
NETPBM = Entrant("netpbm", "bash -c 'pamstack -quiet -tupletype=RGB_ALPHA <(pngtopam color.png) <(pngtopam mask.png)"
                 " | pamtopng >netpbm.png'", "netpbm.png")
OPTIPNG = Entrant("optipng -o2", "optipng -quiet -clobber -o2 sheet.png -out opti.png", "opti.png", 2, 1)
INFLATING = Entrant("inflating", "bench_inflate color.png mask.png", "nothing")
STREAMING = {
    "merge": "color.png mask.png",
    "split": "split merged.png --mask alpha.png",
    "key": "key color.png --color corner",
    "recover": "recover color.png color.png",
    "blend": "blend color.png merged.png --mask mask.png",
    "pack": "pack --red color.png:green --green mask.png --blue merged.png:red --alpha merged.png:alpha",
}


def clouds(side: int, seed: int) -> Pixels:
    """Detail at every scale down to 4 pixels, weaker as it gets finer, as in a photograph."""
    total = np.zeros((side, side), np.float32)
    for octave in range(9):
        coarse = Image.fromarray(noise(side >> (10 - octave), side >> (10 - octave), seed=seed * 9 + octave))
        total += (np.asarray(coarse.convert("F").resize((side, side), Image.BICUBIC)) - 128) * 0.6 ** (octave + 1)
    return np.clip(total + 128, 0, 255).astype(np.uint8)


def make_photo() -> None:
    save("color.png", np.dstack([clouds(4096, seed) for seed in range(3)]))
    save("mask.png", np.clip((clouds(4096, 3).astype(np.int16) - 112) * 8, 0, 255))


def make_pixel_art() -> None:
    walker = load(ROOT / "samples/art/walker.png")
    sheet = np.vstack([walker[:, :256], walker[:, 256:512]])[:448]
    save("color.png", sheet[..., :3])
    save("mask.png", sheet[..., 3])


def make_smooth_art() -> None:
    sheet = load(ROOT / "samples/art/creatures-color.png", "RGB")
    save("color.png", sheet[:448, :256])
    save("mask.png", load(ROOT / "samples/art/creatures-mask.png", "L")[:448, :256])


def peaks() -> list[float]:
    run("alphamerge color.png mask.png -o merged.png")
    return [peak_megabytes(f"alphamerge {command} -o out.png") for command in STREAMING.values()]


def race_on_the_village() -> None:
    if "GRIDKILN_CORPUS" not in os.environ:
        return row("A village tileset, `best`", "skipped: GRIDKILN_CORPUS is not set")
    shutil.copyfile(Path(os.environ["GRIDKILN_CORPUS"], "village/tileset.png"), "sheet.png")
    ours = Entrant("alphamerge", "alphamerge convert sheet.png --compression best -o ours.png", "ours.png")
    race("448x640 village tileset, `best`", ours, [OPTIPNG], rounds=9)


def compare_with_inflating() -> None:
    heading("Work", "ms, ours / only inflating", "Times as long (range)", "Goal")
    times = [(milliseconds(OURS), milliseconds(INFLATING)) for _ in range(15)]
    ratios = [ours / limit for ours, limit in times]
    row("4096x4096 photo", " / ".join(f"{statistics.median(column):.0f}" for column in zip(*times)), spread(ratios),
        verdict(2, statistics.median(ratios) <= 2))


def race_pngquant(work: str, source: str, rounds: int) -> None:
    ours = Entrant("alphamerge", f"alphamerge convert {source} --colors 256 -o ours.png", "ours.png")
    theirs = Entrant("pngquant", f"pngquant --nofs 256 {source} -o quant.png", "quant.png")
    times = [(milliseconds(ours), milliseconds(theirs)) for _ in range(rounds)]
    ratios = [peer / own for own, peer in times]
    errors = [shown_error(load(source), load(entrant.output)) for entrant in (ours, theirs)]
    row(work, " / ".join(f"{statistics.median(column):.0f}" for column in zip(*times)), spread(ratios, 1),
        verdict(2, statistics.median(ratios) >= 2), " / ".join(f"{error:.2f}" for error in errors),
        verdict(1.1, errors[0] <= 1.1 * errors[1]), f"{bytes_in(ours.output) / bytes_in(theirs.output):.2f}")


def compare_with_pngquant() -> None:
    heading("`--colors 256`", "ms, ours / pngquant", "Times as fast (range)", "Goal", "Error, ours / theirs", "Goal",
            "Size, ours over theirs")
    run("alphamerge -o soft.png", *(ROOT / f"samples/art/creatures-{part}.png" for part in ("color", "mask")))
    race_pngquant("640x448 antialiased art", "soft.png", rounds=15)
    race_pngquant("4096x4096 photo", "color.png", rounds=3)


def main() -> None:
    race_heading()
    make_pixel_art()
    race("256x448 pixel art", OURS, [replace(NETPBM, speed_goal=3, size_goal=1)], rounds=41)
    race("the same, `best`", BEST, [replace(MAGICK, size_goal=1)])
    make_smooth_art()
    race("256x448 antialiased art", OURS, [NETPBM], rounds=41)
    race_on_the_village()
    make_photo()
    race("4096x4096 photo", OURS, [replace(FAST_VIPS, speed_goal=4, size_goal=1.1), replace(VIPS, speed_goal=6),
                                   replace(MAGICK, speed_goal=20)], rounds=3)
    race("the same, `best`", BEST, [replace(MAGICK, speed_goal=2, size_goal=1)], rounds=3)
    compare_with_inflating()
    compare_with_pngquant()

    heading("Peak MB", *STREAMING, "Goal")
    for size in ("4096x4096", "8192x20480"):
        if size != "4096x4096":
            for name in ("color", "mask"):
                run(f"vips replicate {name}.png large.png[compression=1,filter=up] 2 5")
                run(f"mv large.png {name}.png")
        found = peaks()
        row(size, *(f"{peak:.0f}" for peak in found), verdict(32, max(found) < 32))
