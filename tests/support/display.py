"""A virtual screen, to use the player's real window on."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pictures import Pixels, load
from programs import run, words

T = TypeVar("T")


def eventually(observe: Callable[[], T], seconds: float = 60) -> T:
    """The first true value that `observe` gives."""
    deadline = time.monotonic() + seconds
    while not (seen := observe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return seen


class Window:
    def __init__(self, environment: dict[str, str], player: "subprocess.Popen[str]") -> None:
        self.environment = environment
        self.player = player
        self.quit_key = "q"
        self.id = eventually(self.find)
        self.xdotool(f"windowfocus --sync {self.id}")

    def find(self) -> str:
        """The title changes once the file has loaded."""
        assert self.player.poll() is None, self.player.communicate()
        return subprocess.run(words("xdotool search --onlyvisible --name '^lvlplay: '"), env=self.environment,
                              capture_output=True, text=True).stdout.strip()

    def xdotool(self, command: str) -> None:
        run("xdotool " + command, env=self.environment)

    def picture(self) -> Pixels:
        run("import -silent -depth 8 -window", self.id, "window.ppm", env=self.environment)
        return load("window.ppm", "RGB")

    def quit(self) -> None:
        self.xdotool(f"key {self.quit_key}")
        assert (self.player.communicate(timeout=60), self.player.returncode) == (("", ""), 0)


@contextmanager
def virtual_screen(size: str) -> Iterator[str]:
    """Its value for DISPLAY."""
    with subprocess.Popen(words(f"Xvfb -displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset"),
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        assert screen.stdout
        try:
            yield ":" + screen.stdout.readline().strip()
        finally:
            screen.terminate()


@contextmanager
def player_window(arguments: str, *more: object, layout: str = "us") -> Iterator[Window]:
    """Runs lvlplay in a 640x400 window; Q is pressed at the end, and it must then leave without a word."""
    with virtual_screen("800x600") as display:
        environment = os.environ | {
            "DISPLAY": display, "XDG_RUNTIME_DIR": os.getcwd(),
            "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy", "SDL_RENDER_DRIVER": "software",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
            # X11 and D-Bus keep memory until the process ends.
            "LSAN_OPTIONS": "detect_leaks=0"}
        # X makes the keyboard that xdotool types on at its first key, and with the layout that it then has.
        run("xdotool key Shift_L", env=environment)
        run(f"setxkbmap {layout}", env=environment)
        player = subprocess.Popen(words("lvlplay --window 640x400 " + arguments, *more), env=environment,
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        try:
            window = Window(environment, player)
            yield window
            window.quit()
        finally:
            player.kill()
