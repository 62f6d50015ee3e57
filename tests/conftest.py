"""Every test runs in an empty folder of its own, with the programs first on PATH."""

import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("programs")
from programs import BIN, is_sanitized  # noqa: E402

CORPUS = os.environ.get("GRIDKILN_CORPUS") and Path(os.environ["GRIDKILN_CORPUS"]).resolve()

# What CTest reports as skipped.
SKIPPED_STATUS = 77

if CORPUS:
    os.environ["GRIDKILN_CORPUS"] = str(CORPUS)
for inherited in ("MAKEFLAGS", "MAKELEVEL"):
    os.environ.pop(inherited, None)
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
    return CORPUS


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sanitized = is_sanitized()
    for item in items:
        if "corpus" in item.fixturenames:
            item.add_marker("corpus")
        if item.get_closest_marker("corpus") and not CORPUS:
            item.add_marker(pytest.mark.skip(reason="GRIDKILN_CORPUS is not set"))
        if item.get_closest_marker("unsanitized") and sanitized:
            item.add_marker(pytest.mark.skip(reason="the programs are built with a sanitizer"))


def pytest_sessionfinish(session, exitstatus):
    """CTest knows only the exit status, so a run in which anything was skipped must not end as one that passed."""
    if exitstatus == 0 and session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped"):
        session.exitstatus = SKIPPED_STATUS
