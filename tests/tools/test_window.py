"""The player's real window on a virtual screen, used through the keyboard and the pointer."""

import os
import re
from pathlib import Path

import aseprite_files as ase
import numpy as np
import pytest
from display import eventually, player_window
from games import DUNGEON_STEPS, DUNGEON_WIN, box_of, make_games, make_tiles, play, shade, write_map, write_replay
from legends import PLATFORMER
from programs import run

RED, GOLD, CYAN = (0xff, 0x5a, 0x5a), (0xff, 0xd2, 0x3f), (0x4f, 0xe3, 0xe3)
MIDDLE = np.s_[170:200, 280:360]


@pytest.fixture(autouse=True)
def games(own_folder):
    make_games()


def shows(window, color, part=np.s_[:]):
    return box_of(window.picture()[part], color)


def title(window):
    return run("xdotool getwindowname", window.id, env=window.environment).stdout.strip()


def test_the_runner_is_won_at_the_keys_and_so_is_its_recording():
    with player_window("runner.lvp --record won.replay") as window:
        def won():
            window.xdotool("keydown Right sleep 0.9 keyup Right keydown a sleep 0.9 keyup a")
            # The banner's words are wider than any piece of gold.
            return (box := shows(window, GOLD, MIDDLE)) and box[2] - box[0] > 70

        eventually(won)
    assert play("runner.lvp --replay won.replay")["result"] == "won"


def test_a_key_shows_the_solution_and_the_game_goes_on_untouched():
    Path("past.txt").write_text("M........E.G\nBBBBbBBBBBBB\n")
    bottom, gold = np.s_[-30:], np.s_[160:210, -80:]
    with player_window("past.txt --legend vglc --record own.replay") as window:
        window.xdotool("key p")
        eventually(lambda: shows(window, CYAN, MIDDLE))
        untaken = window.picture()[gold]
        window.xdotool("key F2")
        # The level is won, and so the hero stands where the gold was.
        eventually(lambda: shows(window, CYAN, bottom) and (window.picture()[gold] != untaken).any())
        window.xdotool("key Escape")
        eventually(lambda: shows(window, CYAN, MIDDLE) and (window.picture()[gold] == untaken).all())
    assert "dig" not in Path("own.replay").read_text()


def test_no_quick_key_is_lost_in_the_dungeon_and_restart_forgets_the_steps_before_it():
    with player_window("dungeon.lvp --record won.replay --mute") as window:
        window.xdotool("key " + " ".join(step.title() for step in DUNGEON_STEPS))
        eventually(lambda: shows(window, GOLD, MIDDLE))
        window.xdotool("key r")
        eventually(lambda: not shows(window, GOLD, MIDDLE))
        window.xdotool("key Right Left " + " ".join(step.title() for step in DUNGEON_STEPS))
    report = play("dungeon.lvp --replay won.replay")
    assert (report["result"], report["score"]) == ("won", 7)


def test_a_replay_plays_in_the_window():
    with player_window(f"dungeon.lvp --replay {write_replay('dungeon', *DUNGEON_WIN)}") as window:
        eventually(lambda: shows(window, GOLD, MIDDLE))


def test_pause_and_help_stop_the_game_and_the_overlay_comes_and_goes():
    with player_window("dungeon.lvp --record paused.replay") as window:
        for key, leave in (("p", "p"), ("h", "Escape")):
            window.xdotool(f"key {key}")
            eventually(lambda: shows(window, CYAN))
            window.xdotool(f"key Right sleep 0.2 key {leave}")
            eventually(lambda: not shows(window, CYAN))
        for shown in (True, False):
            window.xdotool("key F3")
            eventually(lambda: bool(shows(window, GOLD, np.s_[24:90, :100])) == shown)
    assert play("dungeon.lvp --replay paused.replay")["score"] == 0


def test_the_menu_starts_a_game_by_key_or_click_and_escape_comes_back():
    with player_window("--record last.replay") as window:
        for action, game in (("key Return", "runner"), (f"mousemove --window {window.id} 320 230 click 1", "topdown")):
            window.xdotool(action)
            eventually(lambda: title(window) == f"lvlplay: {game}")
            window.xdotool("key Right sleep 0.1 key Escape")
            eventually(lambda: title(window) == "lvlplay: menu")
    assert "mode topdown" in Path("last.replay").read_text()


def write_board(path, mark):
    cells = np.ones((60, 60), int)
    cells[30, 33] = mark
    write_map(path, cells)


def test_the_viewer_reloads_with_the_same_camera_and_keeps_the_last_good_picture_under_an_error():
    write_board("board.tmx", 2)
    with player_window("board.tmx") as window:
        window.xdotool("key" + " equal" * 14)
        place = eventually(lambda: (box := shows(window, shade(2))) and box[2] - box[0] >= 23 and box)
        write_board("new.tmx", 3)
        os.replace("new.tmx", "board.tmx")
        assert eventually(lambda: shows(window, shade(3))) == place

        Path("board.tmx").write_text("<map")
        eventually(lambda: shows(window, RED))
        assert shows(window, shade(3)) == place

        write_board("board.tmx", 4)
        assert eventually(lambda: shows(window, shade(4))) == place
        assert not shows(window, RED)

        os.remove("tiles.png")
        eventually(lambda: shows(window, RED))
        make_tiles(1, 2, 3, 9)
        assert eventually(lambda: shows(window, shade(9))) == place


def test_dragging_and_the_wheel_in_the_viewer_are_recorded_and_give_the_same_last_frame():
    write_board("board.tmx", 2)
    with player_window("board.tmx --record view.replay --screenshot live.png") as window:
        window.xdotool(f"mousemove --window {window.id} 350 215 click --repeat 12 --delay 5 4")
        left = eventually(lambda: (box := shows(window, shade(2))) and box[2] - box[0] >= 19 and box)[0]
        window.xdotool("mousedown 1 sleep 0.3 mousemove_relative -- -50 0")
        eventually(lambda: abs(shows(window, shade(2))[0] - (left - 50)) <= 1)
        window.xdotool("mouseup 1 key g")
    assert re.search("fire.* aim ", Path("view.replay").read_text())
    play("board.tmx --replay view.replay --screenshot again.png")
    assert Path("again.png").read_bytes() == Path("live.png").read_bytes()


def test_a_resized_window_is_fitted_again_pixel_for_pixel():
    write_board("board.tmx", 2)
    with player_window("board.tmx") as window:
        window.xdotool(f"windowmove {window.id} 0 0 windowsize {window.id} 700 498")
        eventually(lambda: shows(window, shade(1)) == (110, 18, 590, 498))


def test_with_no_sound_device_the_game_plays_and_says_nothing():
    quiet = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "none", "LSAN_OPTIONS": "detect_leaks=0"}
    script = write_replay("dungeon", *DUNGEON_WIN)
    done = run(f"lvlplay dungeon.lvp --replay {script} --ticks 12 --fullscreen --record heard.replay", env=quiet)
    assert (done.stdout, done.stderr) == ("", "")
    assert play("dungeon.lvp --replay heard.replay")["result"] == "won"


def test_the_viewer_reloads_an_aseprite_file_and_an_atlas():
    def save_art(number):
        ase.write("art.aseprite", (16, 16), [ase.layer(), ase.cel(0, np.full((16, 16, 4), [*shade(number)[:3], 255]))])
        run("rleencode atlas art.aseprite -o atlas.png -o atlas.json")
    for name in "art.aseprite", "atlas.json":
        save_art(2)
        with player_window(name) as window:
            eventually(lambda: shows(window, shade(2)))
            save_art(3)
            eventually(lambda: shows(window, shade(3)))


def test_a_users_own_level_is_won_with_the_space_bar_and_starts_again_when_it_is_saved():
    level = Path("level.txt")
    level.write_text("!.\n=.\n..\n@.\n##\n")
    with player_window("level.txt --mute --legend", PLATFORMER) as window:
        window.xdotool("key space")
        eventually(lambda: shows(window, GOLD, MIDDLE))
        level.write_text("!.\n=.\n..\n@@\n##\n")
        eventually(lambda: shows(window, RED, np.s_[-30:]))
        level.write_text("!.\n#.\n..\n@.\n##\n")
        eventually(lambda: not shows(window, GOLD, MIDDLE) and not shows(window, RED, np.s_[-30:]))
