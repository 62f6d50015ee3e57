"""A port gives what the native build gives: always the same pixels, and the same bytes from the same libraries."""

import io
import os

import numpy as np
from PIL import Image, ImageSequence
from programs import BIN, ROOT, files_in
from results import bake

# These are built from the sources of the native build's libraries, for the same family of CPU.
HAS_THE_SAME_LIBRARIES = os.environ.get("GRIDKILN_PORT") in ("windows", "portable")
COMPRESSED = (".png", ".webp", ".gif", ".tga", ".bmp", ".jpg")


def pixels_in(content):
    frames = [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(Image.open(io.BytesIO(content)))]
    return [(frame.shape, frame.tobytes()) for frame in frames]


def test_the_samples_and_every_format_come_out_as_they_do_natively(tmp_path):
    bake(BIN, tmp_path / "port")
    ported, native = files_in(tmp_path / "port"), files_in(ROOT / "build/native-results")
    assert sorted(ported) == sorted(native)
    unlike = [name for name in native if ported[name] != native[name]]
    assert [name for name in unlike if HAS_THE_SAME_LIBRARIES or not name.endswith(COMPRESSED)] == []
    assert [name for name in unlike if pixels_in(ported[name]) != pixels_in(native[name])] == []
