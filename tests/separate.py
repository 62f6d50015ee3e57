"""Builds a copy of the tracked files with each compiled alone. `./dev separate` runs it, since it is slow."""

import os
import shutil
from pathlib import Path
from typing import Any

from installed import BUILD_TOOLS, assert_samples_bake_as_in_the_build, use
from programs import ROOT, run


def test_the_five_tools_build_without_sdl_or_test_libraries_and_the_rest_with_them(monkeypatch: Any) -> None:
    for name in run("git ls-files -z", cwd=ROOT).stdout.split("\0")[:-1]:
        Path("copy", name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, Path("copy", name))

    def build(with_all: bool) -> None:
        # Unoptimized and by the other compiler, which is quicker and must make the same bytes.
        run("cmake -S copy -B copy/build -G Ninja -DCMAKE_BUILD_TYPE=None -DGRIDKILN_UNITY=OFF -DGRIDKILN_WERROR=ON",
            "-DCMAKE_C_COMPILER=clang", "-DCMAKE_CXX_COMPILER=clang++",
            f"-DCMAKE_PROJECT_INCLUDE={ROOT}/tests/precompile.cmake",
            *(f"-DGRIDKILN_{part}={with_all}" for part in ("PLAYER", "TESTS")),
            *(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}={not with_all}" for name in ("SDL2", "Catch2", "PNG")))
        run(f"cmake --build copy/build -j {os.cpu_count()} -- -k 0", stdout=None, timeout=3000)

    build(with_all=False)
    run("cmake --install copy/build --prefix prefix")
    build(with_all=True)
    shutil.rmtree("copy")
    assert sorted(os.listdir("prefix/bin")) == BUILD_TOOLS
    use(Path("prefix").resolve(), monkeypatch)
    assert_samples_bake_as_in_the_build()
