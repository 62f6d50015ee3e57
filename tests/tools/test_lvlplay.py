"""The player with no window: replays, what each mode shows, and what it refuses."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from games import (DUNGEON_WIN, RUNNER_WIN, ACTIONS, box_of, make_games, make_hero, play, shade, write_map,
                   write_replay)
from pictures import load, save
from programs import manual_examples, refusal, run, shell

FACINGS = {"s": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (-1, -1), "n": (0, -1), "ne": (1, -1), "e": (1, 0),
           "se": (1, 1)}


@pytest.fixture(autouse=True)
def games(own_folder):
    make_games()


def screenshot(arguments):
    play(arguments + " --screenshot shot.png")
    return load("shot.png", "RGB")


def walked(*lines, on="field.lvp", rules=1):
    return play(f"{on} --replay {write_replay('walk', *lines, rules=rules)}")


def test_a_replay_wins_the_runner_level_after_level():
    report = play(f"runner.lvp --replay {write_replay('runner', *RUNNER_WIN)}")
    assert (report["result"], report["level"], report["gold_left"]) == ("won", 2, 0)
    assert report["score"] >= 3 * 250


def test_a_replay_wins_the_dungeon_and_the_score_is_the_steps():
    report = play(f"dungeon.lvp --replay {write_replay('dungeon', *DUNGEON_WIN)}")
    assert (report["result"], report["floor"], report["score"]) == ("won", 3, 5)


@pytest.mark.parametrize("pack, level", [("runner.lvp", "two"), ("dungeon.lvp", "1")])
def test_a_replay_that_the_solver_wrote_wins_in_the_player(pack, level):
    run(f"lvlpack check {pack} --solve --replays solved")
    assert play(f"{pack} --replay solved/{level}.replay")["result"] == "won"


def test_a_guard_takes_every_life_unless_guards_are_off():
    Path("duel.txt").write_text("G.M..E\nBBBBBB\n")
    run("lvlpack pack duel.txt --legend vglc -o duel.lvp")
    lost = play("duel.lvp --ticks 3000")
    assert (lost["result"], lost["lives"]) == ("lost", 0)
    spared = play("duel.lvp --ticks 3000 --no-guards --record spared.replay")
    assert (spared["result"], spared["lives"]) == ("playing", 5)
    assert play("duel.lvp --replay spared.replay") == spared


@pytest.mark.parametrize("pack, counter", [("runner.lvp", "level"), ("dungeon.lvp", "floor")])
def test_a_game_starts_at_the_level_asked_for_and_its_replay_does_too(pack, counter):
    assert play(f"{pack} --level 2 --ticks 1 --record two.replay")[counter] == 2
    assert play(f"{pack} --replay two.replay")[counter] == 2


@pytest.mark.parametrize("mode", ["view", "walk", "runner", "dungeon", "arena"])
def test_a_recording_of_a_bundled_game_plays_back_the_same_with_no_other_flag(mode):
    Path("empty").mkdir()
    os.chdir("empty")
    script = write_replay(mode, "seed 7" if mode == "dungeon" else "", "window 480x320" if mode == "view" else "",
                          "9 wheel 1", "60 right", "40 up", "30 left", "10 down")
    first = play(f"--replay {script} --window 480x320 --record again.replay --screenshot first.png")
    assert first["ticks"] == 149 and first != play(f"--mode {mode} --window 480x320 --ticks 149")
    assert play("--replay again.replay --window 480x320 --screenshot second.png") == first
    assert Path("first.png").read_bytes() == Path("second.png").read_bytes()


@pytest.mark.parametrize("mode", ["view", "walk"])
def test_the_bundled_world_is_the_overworld_but_for_the_replays_that_name_no_such_level(mode):
    first = play(f"--mode {mode} --ticks 3 --record new.replay")
    assert "level overworld" in Path("new.replay").read_text() and play("--replay new.replay") == first
    play(f"--replay {write_replay(mode, '3 wait')} --record old.replay")
    assert "level island" in Path("old.replay").read_text()


def test_the_mode_follows_from_the_file():
    make_hero("walk")
    counts = {"runner.lvp": "lives", "dungeon.lvp": "floor", "field.lvp": "level", "hero.rle": "level",
              "field.lvp --sprites hero.rle": "collision_checks"}
    for arguments, count in counts.items():
        assert count in play(arguments)
    assert "lives" not in play("runner.lvp --mode view")


@pytest.mark.parametrize("lines, way", [
    (["120 up"], (0, -6)), (["120 down"], (0, 6)), (["120 left"], (-6, 0)), (["120 right run"], (9, 0)),
    (["120 up right"], (4, -4)), (["120 left right"], (0, 0)),
    (["9 steer", "120 up"], (0, 6)), (["9 steer", "120 left"], (0, 0)),
    (["1 steer", "1 wait"] * 2 + ["120 up"], (0, -6))])
def test_the_arrows_move_the_hero_their_own_way_until_a_key_switches_to_turning(lines, way):
    start, end = walked("1 wait", rules=4), walked(*lines, rules=4)
    assert (end["x"] - start["x"], end["y"] - start["y"]) == way


def test_the_hero_walks_three_cells_a_second_runs_half_as_fast_again_and_backs_away():
    assert [walked(line)["y"] - 20 for line in ("120 up", "120 up run", "120 down")] == [6, 9, -6]


@pytest.mark.parametrize("turns, facing", enumerate(FACINGS))
def test_the_hero_turns_to_each_facing_and_walks_that_way_with_its_animation(turns, facing):
    make_hero(*(f"walk_{name}" for name in FACINGS))
    script = write_replay("walk", *["1 right", "1 wait"] * turns, "60 up")
    report = play(f"field.lvp --sprites hero.rle --replay {script} --screenshot shot.png")
    assert tuple(np.sign([report["x"] - 20, report["y"] - 20])) == FACINGS[facing]
    assert box_of(load("shot.png", "RGB"), shade(turns + 1))


@pytest.mark.parametrize("actions, lines, shown", [
    *((ACTIONS, lines, shown) for lines, shown in [
        (["30 wait"], "stand"), (["250 wait"], "pause"), (["9 up"], "walk"), (["9 up run"], "run"),
        (["1 talk", "9 wait"], "talk"), (["1 shout", "9 wait"], "shout"), (["1 shout", "70 wait"], "stand")]),
    *((["walk"], [line], "frame 0") for line in ("30 wait", "9 up run", "9 talk")),
    (["walk", "stand"], ["9 up run"], "stand"), (["walk", "stand"], ["9 talk"], "stand")])
def test_each_action_has_its_animation_or_else_stand_or_else_frame_0(actions, lines, shown):
    make_hero(*actions)
    picture = screenshot(f"field.lvp --sprites hero.rle --window 320x240 --replay {write_replay('walk', *lines)}")
    assert box_of(picture, shade(["frame 0", *actions].index(shown)))


def test_a_hero_much_smaller_than_a_cell_is_enlarged_by_a_whole_number():
    make_hero("stand")
    left, top, right, bottom = box_of(screenshot("dungeon.lvp --sprites hero.rle --window 600x448"), shade(1))
    assert (right - left, bottom - top) == (16, 32)


def test_a_scattered_object_that_there_is_no_art_for_is_still_seen():
    for kind in ("rock", "statue"):
        write_map("yard.tmx", np.full((9, 9), 3), f'<properties><property name="scatter" value="{kind}=1"/>'
                  f'</properties><objectgroup><object class="{kind}" x="16" y="48"/></objectgroup>')
        run(f"lvlpack pack yard.tmx --legend terrain -o {kind}.lvp")
    assert np.array_equal(screenshot("statue.lvp --mode walk"), screenshot("rock.lvp --mode walk"))


def test_a_walker_given_to_the_runner_is_the_hero_and_not_the_gold_too():
    make_hero("stand")
    picture = screenshot("runner.lvp --sprites hero.rle")
    left, top, right, bottom = box_of(picture, shade(1))
    assert right - left == (bottom - top) // 2 and not box_of(picture, shade(0))


TREES = {
    "the bundled art": '<objectgroup><object class="tree" x="64" y="64" width="16" height="16"/></objectgroup>',
    "a tile object": '<objectgroup><object gid="5" x="48" y="80"/></objectgroup>',
    "a tall tile": '<layer width="9" height="9"><data encoding="csv">' + "0," * 39 + "5" + ",0" * 41
                   + "</data></layer>",
}


@pytest.mark.parametrize("tree", TREES)
def test_the_hero_is_hidden_behind_a_tree_and_drawn_in_front_of_it_one_row_lower(tree):
    make_hero("stand")
    save("tree.png", np.full((48, 48, 3), (0, 90, 0)))

    def hero_pixels(row, trees):
        write_map("wood.tmx", np.full((9, 9), 4), f"""
            <tileset firstgid="5" tilewidth="48" tileheight="48"><image source="tree.png"/></tileset>{trees}
            <objectgroup><object class="start" x="72" y="{row * 16 + 8}"/></objectgroup>""")
        return np.all(screenshot("wood.tmx --sprites hero.rle --window 320x240") == shade(1), axis=2).sum()

    whole = hero_pixels(3, "")
    assert hero_pixels(3, TREES[tree]) < whole / 10
    assert hero_pixels(5, TREES[tree]) == whole == 8 * 16


@pytest.mark.parametrize("obstacle, row", [
    ("", 8),
    ('<objectgroup><object class="solid" x="48" y="112" width="48" height="16"/></objectgroup>', 6),
    ('<objectgroup><object type="house" x="48" y="96" width="48" height="32"/></objectgroup>', 5),
    ('<objectgroup><object class="sign" x="48" y="96" width="48" height="32"/></objectgroup>', 8),
    ('<layer name="Collision" visible="0" width="9" height="9"><data encoding="csv">'
     + "0," * 63 + "1," * 17 + "1</data></layer>", 6)])
def test_the_hero_stops_at_the_edge_a_solid_object_a_footprint_and_the_collision_layer(obstacle, row):
    write_map("yard.tmx", np.ones((9, 9), int), obstacle)
    report = walked("200 up", on="yard.tmx")
    assert (report["x"], report["y"]) == (4, row)


def test_the_hero_stops_at_the_lowest_terrain_of_a_map_that_our_tools_made():
    for kind in ("water", "grass"):
        run(f"tilegen texture {kind} --size 16 -o {kind}.png")
    run("tilegen water.png grass.png -o set.png -o set.tsx")
    Path("isle.txt").write_text("00000\n" + "01110\n" * 5 + "00000\n")
    run("worldgen autotile isle.txt --tileset set.tsx -o isle.tmx")
    assert walked("200 up", on="isle.tmx")["y"] == 5


def test_a_dungeon_cell_is_dark_until_seen_and_then_remembered():
    Path("hall").mkdir()
    for name, row in {"1": "<" + "." * 19 + ">", "2": "." * 20 + "<"}.items():
        Path(f"hall/{name}.txt").write_text(row + "\n")
    run("lvlpack pack hall --legend dungeon -o hall.lvp")

    def lit_cells(steps):
        script = write_replay("dungeon", "1 wheel -50", *["1 right", "1 wait"] * steps)
        line = screenshot(f"hall.lvp --window 420x100 --replay {script}")[59]
        return [cell for cell in range(21) if tuple(line[cell * 20 + 1]) != (0x14, 0x17, 0x26)]

    assert lit_cells(0) == list(range(7))
    assert lit_cells(12) == list(range(19))


def viewed(*lines, on="board.tmx"):
    return screenshot(f"{on} --replay {write_replay('view', 'window 400x300', *lines)}")


def make_board(more=""):
    """60x50 cells of one shade, with another in the first, and a third at 45,10."""
    cells = np.ones((50, 60), int)
    cells[0, 0], cells[10, 45] = 2, 3
    write_map("board.tmx", cells, more)


def test_the_viewer_fits_the_whole_map_under_its_status_bar():
    make_board()
    assert box_of(viewed(), shade(1))[1::2] == (18, 300)
    assert box_of(viewed(), shade(2))[1] == 18


def test_the_viewer_pans_by_keys_by_dragging_and_at_the_edge():
    make_board()
    closer = "1 wheel 15"
    start = box_of(viewed(closer, "30 right", "50 up"), shade(3))
    dragged = box_of(viewed(closer, "30 right", "50 up", "1 fire aim 100,100", "1 fire aim 70,120"), shade(3))
    assert np.subtract(dragged, start)[:2] == pytest.approx([-30, 20], abs=1)
    assert box_of(viewed(closer, "200 aim 2,2"), shade(2))[:2] == (0, 18)
    assert not box_of(viewed(closer, "10 aim 2,2"), shade(2))


def test_a_replay_of_the_viewer_zooms_about_the_pointer_that_it_recorded():
    make_board()
    left, top, right, bottom = box_of(viewed("1 wheel 3"), shade(3))
    x, y = (left + right) // 2, (top + bottom) // 2
    assert tuple(viewed("1 wheel 3", f"1 wheel 15 aim {x + 1},{y + 1}")[y, x]) == shade(3)


def test_the_viewer_toggles_a_layer_and_the_grid():
    make_board()
    assert not box_of(viewed("1 layer1"), shade(1))
    assert np.array_equal(viewed("1 layer1", "1 wait", "1 layer1"), viewed())
    changed = np.any(viewed("1 wheel 15", "1 grid") != viewed("1 wheel 15"), axis=2)[30:]
    assert set(np.diff(np.flatnonzero(changed.all(axis=0)))) == {23, 24}


def test_shapes_appear_in_the_viewer_and_not_in_a_render():
    def both():
        return viewed(), run("lvlplay render board.tmx -o -", text=False).stdout

    make_board()
    plain = both()
    make_board('<objectgroup><object x="99" y="99" width="300" height="200"><ellipse/></object></objectgroup>')
    shaped = both()
    assert not np.array_equal(plain[0], shaped[0]) and plain[1] == shaped[1]


def test_the_viewer_steps_through_levels_both_ways():
    for lines, level in ((["1 next"], 2), (["1 previous"], 3), (["1 next", "1 wait"] * 3, 1)):
        assert play(f"dungeon.lvp --replay {write_replay('view', *lines)}")["level"] == level


def test_a_sprite_files_board_fits_the_width_starts_at_the_top_and_plays_its_animations():
    save("many.png", np.kron([[shade(index % 40) for index in range(400)]], np.ones((16, 8, 1))))
    run("rleencode many.png --frame 8x16 --anim blink=38,39@100 -o many.rle")
    picture = viewed(on="many.rle")[:90]
    boxes = [box_of(picture, shade(index)) for index in (38, *range(15))]
    assert all(box and box[2] - box[0] == 8 and box[3] - box[1] == 16 for box in boxes)
    assert boxes == sorted(boxes, key=lambda box: (box[1], box[0])) and 18 < boxes[0][1] < 30
    assert box_of(viewed("7 wait", on="many.rle")[:90], shade(39)) == boxes[0]


def test_a_pack_with_no_game_is_rendered_in_its_legends_colors_or_with_a_tileset():
    Path("own.json").write_text(json.dumps({"kinds": [{"code": 0, "symbol": "a", "name": "a", "color": "#102030"},
                                                      {"code": 1, "symbol": "b", "name": "b", "color": "#f0e0d0"}]}))
    Path("1.txt").write_text("aa\n")
    Path("2.txt").write_text("ab\n")
    run("lvlpack pack 1.txt 2.txt --legend own.json -o own.lvp")
    run("lvlplay render own.lvp --level 2 --scale 0.0625 -o own.png")
    assert load("own.png", "RGB").tolist() == [[[0x10, 0x20, 0x30], [0xf0, 0xe0, 0xd0]]]
    Path("set.tsx").write_text('<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>')
    run("lvlplay render own.lvp --level 2 --tileset set.tsx -o own.png --depfile own.d")
    assert np.array_equal(load("own.png"), load("tiles.png")[:, :32])
    assert "tiles.png" in Path("own.d").read_text()


@pytest.mark.parametrize("window", ["1x1", "7x900", "900x7"])
def test_every_mode_draws_in_a_window_of_any_shape(window):
    make_hero("walk")
    for arguments in ("", "--mode arena --enemies 5", "runner.lvp", "dungeon.lvp", "field.lvp",
                      "field.lvp --mode walk", "hero.rle"):
        assert "{1}x{0}".format(*screenshot(f"{arguments} --ticks 3 --window {window}").shape) == window


def test_a_replay_for_another_level_is_refused_with_both_names():
    play("runner.lvp --level 2 --ticks 5 --record two.replay")
    Path("runner/two.txt").write_text("G.M.\nBBBB\n")
    run("lvlpack pack runner --legend vglc -o runner.lvp")
    message = refusal("lvlplay runner.lvp --headless --replay two.replay")
    assert "two.replay: this replay is for another level: it was made on 'two'" in message and "runner.lvp" in message
    shutil.move("runner/two.txt", "runner/three.txt")
    run("lvlpack pack runner --legend vglc -o runner.lvp")
    assert "runner.lvp has none named 'two'" in refusal("lvlplay runner.lvp --headless --replay two.replay")
    play("field.lvp --mode walk --ticks 5 --record field.replay")
    write_map("yard.tmx", np.ones((9, 9), int))
    assert "for another level" in refusal("lvlplay yard.tmx --headless --replay field.replay")


@pytest.mark.parametrize("arguments, cause", [
    ("runner.lvp --level 3", "runner.lvp: there is no level 3"),
    ("field.lvp --mode runner", "field.lvp: this holds no runner levels"),
    ("hero.rle --mode walk", "hero.rle: this is a sprite file"),
    ("tiles.png", "tiles.png: this is another kind of file"),
    ("field.lvp --sprites runner.lvp", "runner.lvp"),
    ("runner.lvp --tileset set.tsx", "set.tsx: the runner needs tile"),
    ("dungeon.lvp --tileset set.tsx", "set.tsx"),
    ("sea.lvp --mode walk", "no cell that the hero can stand on"),
    ("field.lvp --mode view --replay walk.replay", "walk.replay: the replay was recorded with another --mode"),
    ("field.lvp --replay sea.txt", "sea.txt:1:1: not a replay")])
def test_what_cannot_be_played_is_refused_by_name_and_nothing_is_written(arguments, cause):
    make_hero("walk")
    write_replay("walk")
    Path("set.tsx").write_text('<tileset tilewidth="64" tileheight="16"><image source="tiles.png"/></tileset>')
    Path("sea.txt").write_text("00\n")
    run("lvlpack pack sea.txt --legend terrain -o sea.lvp")
    assert cause in refusal(f"lvlplay {arguments} --headless --record out.replay --screenshot out.png")


def test_rendering_a_level_that_is_not_there_is_refused():
    assert "there is no level 9" in refusal("lvlplay render runner.lvp --level 9 -o out.png")


def test_with_no_display_the_player_says_so_and_points_to_headless():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    message = refusal("lvlplay runner.lvp", env=environment | {"XDG_RUNTIME_DIR": os.getcwd(),
                                                               "LSAN_OPTIONS": "detect_leaks=0"})
    assert "no display" in message and "--headless" in message


def test_the_manuals_examples_run():
    shutil.copy("runner.lvp", "game.lvp")
    commands = manual_examples("lvlplay.1")
    # An example that would open a window runs without one.
    for command in commands:
        windowed = command.startswith("lvlplay") and "render" not in command and "--headless" not in command
        shell(command + " --headless" * windowed)
    assert commands
