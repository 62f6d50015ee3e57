"""On each layout every key does one thing at most, and every thing has a key."""

import re
from pathlib import Path

import pytest
from display import eventually, player_window
from games import box_of, make_games
from programs import run

# X's codes for the places of the four rows, and the letters that each layout has there.
ROWS = [range(10, 22), range(24, 36), range(38, 49), range(52, 62)]
LAYOUTS = {
    "us": ["1234567890-=", "qwertyuiop[]", "asdfghjkl;'", "zxcvbnm,./"],
    "de": ["1234567890ß´", "qwertzuiopü+", "asdfghjklöä", "yxcvbnm,.-"],
    "fr": ["&é\"'(-è_çà)=", "azertyuiop^$", "qsdfghjklmù", "wxcvbn,;:!"],
    "us -variant dvorak": ["1234567890[]", "',.pyfgcrl/=", "aoeuidhtns-", ";qjkxbmwvz"],
    "us -variant colemak": ["1234567890-=", "qwfpgjluy;[]", "arstdhneio'", "zxcvbkm,./"],
}
# The marks on the keys for up, left, down, right and the two digs, as the manual gives them.
PLACED = {"us": "wasdzx", "de": "wasdyx", "fr": "zasdwx", "us -variant dvorak": ",aje;k",
          "us -variant colemak": "wacszx"}
MARKED = {"m": "talk", "o": "shout", "g": "grid", "+": "wheel 1", "=": "wheel 1", "-": "wheel -1", "[": "previous",
          "]": "next"}
ORDERS = "qprh"
CYAN = (0x4f, 0xe3, 0xe3)
# Between keys, and so in the recording between what each did.
DIVIDER = "space"


@pytest.fixture(autouse=True)
def games(own_folder):
    make_games()


def codes_of(layout):
    return {mark: code for row, marks in zip(ROWS, LAYOUTS[layout]) for code, mark in zip(row, marks, strict=True)}


def recorded(path):
    """What was done between one divider and the next."""
    held = [re.sub(r"^\d+ | ?aim \S+", "", line) for line in Path(path).read_text().splitlines() if line[0].isdigit()]
    actions = re.findall(r"wheel \S+|\S+", " ".join(held).replace("wait", ""))
    return [set(filter(None, part.split("|"))) for part in re.split(r"(?:teleport\|?)+", "|".join(actions))][1:-1]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_key_does_what_the_manual_says_and_nothing_else(layout):
    codes = codes_of(layout)
    marks = [mark for mark in codes if mark not in ORDERS]
    # The dividers must not run together round a key that does nothing, so Backspace comes with each.
    with player_window("dungeon.lvp --mode view --record keys.replay", layout=layout) as window:
        for mark in marks:
            window.xdotool(f"key --delay 40 {DIVIDER} BackSpace {codes[mark]:02} BackSpace")
        window.xdotool(f"key --delay 40 {DIVIDER}")
    done = {mark: actions - {"give-up"} for mark, actions in zip(marks, recorded("keys.replay"), strict=True)}
    assert all(len(actions) <= 1 for actions in done.values())
    expected = {mark: f"layer{place}" for place, mark in enumerate(LAYOUTS[layout][0][:9], 1)}
    expected |= zip(LAYOUTS[layout][1][10:], ["previous", "next"])
    expected |= zip(PLACED[layout], ["up", "left", "down", "right", "dig-left", "dig-right"])
    expected |= {mark: action for mark, action in MARKED.items() if mark in codes}
    assert {mark: actions.pop() for mark, actions in done.items() if actions} == expected


@pytest.mark.parametrize("layout", [*LAYOUTS, "ru"])
def test_pause_help_restart_and_quit_go_by_their_letters_and_take_no_step(layout):
    # A Russian keyboard has the US letters on it too.
    codes = codes_of("us" if layout == "ru" else layout)
    with player_window("dungeon.lvp --record keys.replay", layout=layout) as window:
        window.xdotool(f"key Right sleep 0.2 key {codes['r']}")
        for mark in "ph":
            for shown in True, False:
                window.xdotool(f"key {codes[mark]}")
                eventually(lambda: bool(box_of(window.picture(), CYAN)) == shown)
        window.quit_key = str(codes["q"])
    assert {line.split()[1] for line in Path("keys.replay").read_text().splitlines() if line[0].isdigit()} == {"wait"}


def test_a_change_of_layout_is_followed_and_shift_gives_the_french_6():
    with player_window("dungeon.lvp --mode view --record keys.replay") as window:
        window.xdotool("key BackSpace")
        run("setxkbmap fr", env=window.environment)
        window.xdotool(f"sleep 0.5 key --delay 40 {DIVIDER} 24 {DIVIDER} shift+15 {DIVIDER}")
    assert recorded("keys.replay") == [{"left"}, {"run", "layer6"}]
