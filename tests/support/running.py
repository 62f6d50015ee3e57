"""A program while it runs: stalled on its input, or writing to a terminal."""

import errno
import os
import pty
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from pictures import noise, save
from programs import wait_until, words


def stalled_merge(**options: Any) -> tuple["subprocess.Popen[bytes]", bytes]:
    """A merge of color.png that has begun its output and waits for the rest of its mask, which is returned with it."""
    save("mask.png", noise(200, 200, 3))
    mask = Path("mask.png").read_bytes()
    process = subprocess.Popen(words("alphamerge color.png - -o out.png"), stdin=subprocess.PIPE, **options)
    assert process.stdin
    process.stdin.write(mask[:-100])
    process.stdin.flush()
    wait_until(lambda: list(Path().glob(".*.tmp")))
    return process, mask[-100:]


def screen_of(start: Callable[[int], object]) -> str:
    """What a terminal shows once `start(terminal)` returns."""
    screen, terminal = pty.openpty()
    start(terminal)
    os.close(terminal)
    shown = b""
    with pytest.raises(OSError) as end:
        while True:
            shown += os.read(screen, 4096)
    assert end.value.errno == errno.EIO
    os.close(screen)
    return shown.decode()
