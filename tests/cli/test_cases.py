"""Each folder TOOL/CASE is a test: bash runs its `command` in a copy of the folder.

`stdout`, `stderr` and `status` hold what is expected, and default to nothing and 0. Each file under `expected/` must
have been written with the same bytes, or for a PNG the same pixels. The command may use $SAMPLES and $GRIDKILN_CORPUS,
and a Makefile may include gridkiln.mk.
"""

import shutil
from pathlib import Path

import pytest
from pictures import load
from programs import ROOT, files_in, shell

CASES = sorted(path.parent for path in Path(__file__).parent.glob("*/*/command"))


def needs_of(case):
    return [pytest.mark.corpus] if "GRIDKILN_CORPUS" in (case / "command").read_text() else []


@pytest.mark.parametrize("case", [pytest.param(case, marks=needs_of(case), id=f"{case.parent.name}/{case.name}")
                                  for case in CASES])
def test_the_command_gives_what_its_folder_expects(case, monkeypatch):
    def expected(name, default=""):
        return (case / name).read_text() if (case / name).exists() else default

    command = expected("command")
    monkeypatch.setenv("SAMPLES", str(ROOT / "samples"))
    monkeypatch.setenv("MAKEFLAGS", "-I" + str(ROOT / "packaging").replace(" ", "\\ "))
    ignore = shutil.ignore_patterns("command", "stdout", "stderr", "status", "expected")
    shutil.copytree(case, ".", ignore=ignore, dirs_exist_ok=True)

    done = shell(command, status=int(expected("status", "0")))

    assert done.stderr == expected("stderr")
    assert done.stdout == expected("stdout")
    for name, content in files_in(case / "expected").items():
        if name.endswith(".png"):
            assert load(name).tolist() == load(case / "expected" / name).tolist(), name
        else:
            assert Path(name).read_bytes() == content, name
