"""Runs programs as a user would."""

import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("GRIDKILN_BIN", ROOT / "build/bin")).resolve()


def words(command: str, *more: object) -> list[str]:
    return shlex.split(command) + [str(word) for word in more]


def run(command: str, *more: object, status: int = 0, **options: Any) -> "subprocess.CompletedProcess[Any]":
    """Runs `command`, split as a shell would, then each of `more` as one word, and checks the exit status.

    `options` go to subprocess.run; `text=False` gives bytes.
    """
    defaults: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "timeout": 120}
    if "input" not in options:
        defaults["stdin"] = subprocess.DEVNULL
    done = subprocess.run(words(command, *more), **(defaults | options))
    assert done.returncode == status, f"{shlex.join(done.args)}\n{done.stderr}"
    return done


def shell(script: str, **options: Any) -> "subprocess.CompletedProcess[Any]":
    return run("bash -e -o pipefail -c", script, **options)


def refusal(command: str, *more: object, status: int = 1, **options: Any) -> str:
    """The message of a command that must fail and leave every file in the working folder as it was."""
    before = files_in(Path())
    message: str = run(command, *more, status=status, **options).stderr
    assert files_in(Path()) == before
    assert ": error: " in message
    return message


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def files_in(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def peak_megabytes(command: str, *more: object) -> float:
    # A child of Python itself would start from Python's own peak.
    with tempfile.NamedTemporaryFile("r") as report:
        run("time -f %M -o", report.name, *words(command, *more))
        return int(report.read()) * 1024 / 1e6


def is_sanitized() -> bool:
    """Whether the programs' time and memory are mostly a sanitizer's."""
    return b"__sanitizer_" in next(BIN.glob("alphamerge*")).read_bytes()


def manual_examples(page: str) -> list[str]:
    """The shell commands in a page such as `alphamerge.1`, in order."""
    text = (ROOT / "man" / page).read_text().replace("\\e\n", "")
    return [line[2:].replace("\\&", "").replace("\\e", "\\") for line in text.splitlines() if line.startswith("$ ")]
