"""alphamerge beside vips, ImageMagick and netpbm."""

from dataclasses import replace

import numpy as np
from PIL import Image
from pictures import Pixels, load, noise, save
from programs import ROOT, peak_megabytes, run
from race import Entrant, heading, race, race_heading, row, verdict

OURS = Entrant("alphamerge", "alphamerge color.png mask.png -o ours.png", "ours.png")
BEST = replace(OURS, command=OURS.command + " --compression best")
VIPS = Entrant("vips", "vips bandjoin 'color.png mask.png' vips.png", "vips.png")
FAST_VIPS = Entrant("vips, fastest", "vips bandjoin 'color.png mask.png' fast.png[compression=1,filter=up]", "fast.png")
MAGICK = Entrant("ImageMagick", "convert color.png mask.png -alpha off -compose CopyOpacity -composite PNG32:im.png",
                 "im.png")
NETPBM = Entrant("netpbm", "bash -c 'pamstack -quiet -tupletype=RGB_ALPHA <(pngtopam color.png) <(pngtopam mask.png)"
                 " | pamtopng >netpbm.png'", "netpbm.png")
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


def main() -> None:
    race_heading()
    make_pixel_art()
    race("256x448 pixel art", OURS, [replace(NETPBM, speed_goal=3, size_goal=1)], rounds=41)
    race("the same, `best`", BEST, [replace(MAGICK, size_goal=1)])
    make_smooth_art()
    race("256x448 antialiased art", OURS, [NETPBM], rounds=41)
    make_photo()
    race("4096x4096 photo", OURS, [replace(FAST_VIPS, speed_goal=4, size_goal=1.1), replace(VIPS, speed_goal=6),
                                   replace(MAGICK, speed_goal=20)], rounds=3)
    race("the same, `best`", BEST, [replace(MAGICK, size_goal=1)], rounds=1)

    heading("Peak MB", *STREAMING, "Goal")
    for size in ("4096x4096", "8192x20480"):
        if size != "4096x4096":
            for name in ("color", "mask"):
                run(f"vips replicate {name}.png large.png[compression=1,filter=up] 2 5")
                run(f"mv large.png {name}.png")
        found = peaks()
        row(size, *(f"{peak:.0f}" for peak in found), verdict(32, max(found) < 32))
