"""The arena as the player runs it. Its rules are tested in tests/lib/games."""

import json
from pathlib import Path

import numpy as np
import pytest
from display import eventually, player_window
from pictures import load
from programs import refusal, run


def report(arguments):
    return json.loads(run("lvlplay --headless " + arguments).stdout)


def test_the_report_counts_objects_and_collision_checks():
    start = report("--mode arena --seed 3")
    assert (start["enemies"], start["objects"], start["health"]) == (500, 500 + 170 + 1, 300)
    assert report("--mode arena --seed 3 --enemies 40")["objects"] == 40 + 170 + 1
    assert 0 < report("--mode arena --seed 3 --ticks 100")["collision_checks"] < 100 * 671 * 5


@pytest.mark.parametrize("tileset", ["", "--tileset set.tsx"])
def test_a_pack_and_a_map_of_one_island_play_the_same_game(tileset):
    run("tilegen texture water --size 16 -o water.png")
    run("tilegen texture sand --size 16 -o sand.png")
    run("tilegen water.png sand.png -o set.png -o set.tsx")
    run(f"worldgen island --size 90x70 --scatter tree=30 {tileset} -o island.lvp -o island.tmx")
    played = report("island.lvp --mode arena --ticks 300")
    assert 0 < played["enemies"] < 500
    assert played == report("island.tmx --mode arena --ticks 300")


def test_the_sea_of_an_artists_tileset_is_water(corpus):
    run("worldgen island --size 60x50 --terrains Water,Grass -o a.tmx --tileset",
        corpus / "tiled/orthogonal-outside.tmx")
    run("worldgen island --size 60x50 -o a.lvp")
    assert report("a.tmx --mode arena")["objects"] == pytest.approx(report("a.lvp --mode arena")["objects"], rel=0.05)


def test_another_games_pack_is_refused_and_too_many_enemies_are_warned_of():
    run("worldgen dungeon -o floors.lvp")
    assert "floors.lvp: this is a dungeon pack" in refusal("lvlplay floors.lvp --mode arena --headless")
    assert "of the 100000 enemies" in run("lvlplay --mode arena --enemies 100000 --headless").stderr


def test_an_island_with_no_room_is_refused_with_the_reason():
    run("worldgen island --size 8x8 -q -o tiny.lvp")
    assert "tiny.lvp: the island has room for" in refusal("lvlplay tiny.lvp --mode arena --headless")


def test_the_player_who_stands_still_is_dead_in_minutes_and_the_screen_darkens():
    assert report("--mode arena --ticks 0 --screenshot start.png")["result"] == "playing"
    assert report("--mode arena --ticks 20000 --screenshot end.png")["result"] == "lost"
    assert load("end.png", "L").mean() < 0.7 * load("start.png", "L").mean()


def test_keys_and_mouse_play_in_the_real_window():
    start = report("--mode arena")
    with player_window("--mode arena --record played.replay") as window:
        before = window.picture()
        window.xdotool(f"mousemove --window {window.id} 500 200 mousedown 1 keydown d sleep 1.5")
        eventually(lambda: not np.array_equal(window.picture(), before))
        window.xdotool("keyup d mouseup 1 click 3 key space")
    played = Path("played.replay").read_text()
    assert all(word in played for word in ("right fire aim", "force", "teleport"))
    assert report("--replay played.replay")["x"] > start["x"]


def test_a_teleport_into_water_is_refused_with_a_red_ring():
    run("worldgen island --size 60x50 -o a.lvp")
    report("a.lvp --mode arena --enemies 0 --record start.replay")
    head = Path("start.replay").read_text().removesuffix("end\n")
    # This island has a lake four tiles north of the start.
    aim = f"aim -3840,{-4 * 3840}"
    for name, buttons in ("asked", "teleport"), ("aimed", ""):
        Path(name).write_text(head + f"120 {aim}\n3 {buttons} {aim}\nend\n")
        report(f"a.lvp --replay {name} --screenshot {name}.png")
    asked, aimed = load("asked.png", "RGB").astype(int), load("aimed.png", "RGB")
    ring = asked[(asked != aimed).any(axis=2)]
    assert len(ring) > 100 and np.median(ring[:, 0] - ring[:, 2]) > 30
