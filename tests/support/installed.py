"""Uses gridkiln from the folder that it was installed in."""

import shutil
from pathlib import Path
from typing import Any

from programs import BIN, files_in, run

BUILD_TOOLS = ["alphamerge", "lvlpack", "rleencode", "tilegen", "worldgen"]


def use(prefix: Path, monkeypatch: Any) -> None:
    monkeypatch.setenv("PATH", f"{prefix}/bin:/usr/bin:/bin")
    shutil.copytree(prefix / "share/gridkiln/samples", "samples")


def assert_samples_bake_as_in_the_build() -> None:
    run("make -C samples -j2 OUT=bundle", timeout=600)
    assert files_in(Path("samples/bundle")) == files_in(BIN.parent / "baked/bundle")
