"""Image files as numpy arrays of rows, through Pillow."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

Pixels = NDArray[np.uint8]


def load(path: str | Path, mode: str = "RGBA") -> Pixels:
    with Image.open(path) as image:
        return np.array(image.convert(mode))


def save(path: str | Path, pixels: ArrayLike, **options: Any) -> Pixels:
    """Gray for rows of numbers; gray and alpha, RGB or RGBA for rows of 2, 3 or 4 numbers each."""
    array = np.asarray(pixels, dtype=np.uint8)
    Image.fromarray(array).save(path, **options)
    return array


def noise(*shape: int, seed: int = 1) -> Pixels:
    return np.random.default_rng(seed).integers(0, 256, shape, dtype=np.uint8)


def shown_error(picture: Pixels, copy: Pixels) -> float:
    """The mean squared error of RGBA `copy`, over black and over white."""
    def over(pixels: Pixels, background: int) -> NDArray[np.float32]:
        alpha = pixels[..., 3:].astype(np.float32) / 255
        return np.asarray(pixels[..., :3] * alpha + background * (1 - alpha), np.float32)
    return float(np.mean([np.mean((over(picture, back) - over(copy, back)) ** 2) for back in (0, 255)]))
