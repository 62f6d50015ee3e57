"""Every test runs in an empty folder of its own, with the programs first on PATH."""

import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("programs")
from programs import BIN  # noqa: E402

CORPUS = os.environ.get("GRIDKILN_CORPUS") and Path(os.environ["GRIDKILN_CORPUS"]).resolve()

os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
os.environ["QT_QPA_PLATFORM"] = "offscreen"
# A sanitizer's own exit status is 1, which would pass for a refusal of bad input.
for sanitizer in ("ASAN", "UBSAN", "TSAN"):
    os.environ[f"{sanitizer}_OPTIONS"] = "exitcode=99:" + os.environ.get(f"{sanitizer}_OPTIONS", "")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's art and levels."""
    if not CORPUS:
        pytest.skip("GRIDKILN_CORPUS is not set")
    return CORPUS
