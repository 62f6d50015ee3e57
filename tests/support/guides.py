"""Follows the guides in docs as a reader would."""

import os
import re
import subprocess

from programs import ROOT, shell

NO_WINDOW = 'lvlplay() { command lvlplay "$@" --headless; }\n'


def blocks_in(page: str, language: str = "sh") -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def run_batch_file(page: str) -> None:
    """Runs its one batch file, whose lines are a shell's too but for `%%` and `pause`."""
    (batch,) = blocks_in(page, "bat")
    shell("pause() { :; }\n" + batch.replace("%%", "%"))


def follow_guide(page: str) -> "subprocess.CompletedProcess[str]":
    """Runs all its shell blocks in one shell, in the working folder."""
    given = {"samples": str(ROOT / "samples"), "MAKEFLAGS": "-I" + str(ROOT / "packaging").replace(" ", "\\ ")}
    return shell(NO_WINDOW + "".join(blocks_in(page)), env=os.environ | given)
