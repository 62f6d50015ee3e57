"""tilegen's sheets, conversions, checks and textures, judged by their pixels."""

import itertools
import json
import random
from pathlib import Path

import numpy as np
import pytest
from pictures import load, noise, save
from programs import manual_examples, refusal, run, shell
from tile_sheets import BLOB_LAYOUTS, COLUMNS, PLAIN, TABLES, join_tiles, tiles_of, wang_ids

KINDS = ["water", "sand", "grass", "dirt", "stone", "snow", "lava"]
EDGES = ["rough", "wave", "straight"]
DRAWN = {"godot": "autotiles/cliff-godot-32.png", "corners": "autotiles/cliff-corners-32.png",
         "sides": "autotiles/cliff-sides-32.png", "minitiles": "autotiles/dirt-minitiles-16.png",
         "cr31": "tiled/wangblob.png"}


@pytest.fixture(autouse=True)
def textures(own_folder):
    """Flat black, gray and white, and three textures whose grain stays in one channel each."""
    for name, level in ("black", 0), ("gray", 120), ("white", 240):
        save(f"{name}.png", np.full((16, 16), level))
    for channel, name in enumerate(["red", "green", "blue"]):
        save(f"{name}.png", (noise(16, 16, 1, seed=channel) // 4 + 128) * np.eye(3)[channel])


def colors_in(*paths):
    return {tuple(pixel) for path in paths for pixel in load(path).reshape(-1, 4).tolist()}


def swap(path, layout, first, second):
    tiles = tiles_of(path, layout)
    tiles[[first, second]] = tiles[[second, first]]
    save("swapped.png", join_tiles(tiles, COLUMNS[layout]))


def problems(*arguments):
    return json.loads(run("tilegen check --json", *arguments, status=1).stdout)["problems"]


def coast_along(border):
    """The terrain at the start of a line of black, gray and white pixels, and the places where it changes."""
    terrains = (border.astype(int) + 60) // 120
    return terrains[0], *np.flatnonzero(np.diff(terrains))


def broken_seams(tiles, labels):
    """Of the legal pairs, across and down, those whose coastline breaks or steps by more than a pixel."""
    broken = []
    for first_side, second_side, axis in ((1, 2, 3), (7, 6, 5), 1), ((5, 4, 3), (7, 0, 1), 0):
        def coasts(side, line):
            return {(tuple(label[d] for d in side), coast_along(tiles[tile, ..., 0].take(line, axis))): tile
                    for tile, label in labels.items()}
        pairs = [(a, b) for a, b in itertools.product(coasts(first_side, -1), coasts(second_side, 0)) if a[0] == b[0]]
        assert len(pairs) >= 2
        broken += [(a, b) for (_, a), (_, b) in pairs
                   if len(a) != len(b) or a[0] != b[0] or np.abs(np.subtract(a, b)).max() > 1]
    return broken


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("layout", TABLES)
def test_the_coast_crosses_every_legal_seam_within_a_pixel(layout, edge):
    chance = random.Random(layout + edge)
    for size in [8, 9, 16, 33, 64]:
        softness = chance.choice(["", "--softness 0", "--softness 0.5", "--softness 1"])
        run(f"tilegen black.png gray.png white.png --layout {layout} --edge {edge} --tile {size} --variants 2",
            *softness.split(), "--seed", chance.randrange(1000), "-o", "set.png", "-o", "set.tsx")
        assert broken_seams(tiles_of("set.png", layout), wang_ids("set.tsx")) == []
        run("tilegen check set.tsx")


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("layout", TABLES)
def test_the_seam_test_and_check_both_fail_when_two_tiles_are_swapped(layout, edge):
    run(f"tilegen black.png gray.png --layout {layout} --edge {edge} -o set.png -o set.tsx")
    labels = wang_ids("set.tsx")
    pairs = [(a, b) for a, b in itertools.combinations(labels, 2) if labels[a] != labels[b]]
    for pair in random.Random(layout + edge).sample(pairs, 3):
        swap("set.png", layout, *pair)
        assert broken_seams(tiles_of("swapped.png", layout), labels)
        assert {problem["tile"] for problem in problems("swapped.png", "--layout", layout)} & set(pair)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("layout", BLOB_LAYOUTS)
def test_each_tile_shows_the_mask_of_its_place(layout, edge):
    run(f"tilegen black.png white.png --layout {layout} --edge {edge} -o set.png")
    tiles = tiles_of("set.png", layout)[..., 0] > 120
    rim = [(0, 8), (0, 15), (8, 15), (15, 15), (15, 8), (15, 0), (8, 0), (0, 0)]
    shown = [sum(tile[place] << bit for bit, place in enumerate(rim)) if tile[8, 8] else PLAIN for tile in tiles]
    assert shown[:len(TABLES[layout])] == TABLES[layout]
    assert len(tiles) - len(TABLES[layout]) < COLUMNS[layout]


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("size", [8, 32])
@pytest.mark.parametrize("softness", [0, 1])
def test_the_widest_outline_leaves_the_island_and_stays_off_the_open_sides(edge, size, softness):
    run(f"tilegen black.png white.png --edge {edge} --tile {size} --softness {softness} -o set.png -o set.tsx",
        "--outline", ",".join(["00ff00"] * 6), "--variants", 4)
    island = tiles_of("set.png", "cr31")[0]
    assert island[size // 2, size // 2, 0] > 120 and island[..., 1].sum() > island[..., 0].sum()
    assert not island[[0, -1], :, :3].any() and not island[:, [0, -1], :3].any()
    run("tilegen check set.tsx")


def test_a_hard_edge_has_only_the_colors_that_were_given():
    run("tilegen red.png green.png blue.png --softness 0 --variants 2 --outline ffffff -o set.png")
    assert colors_in("set.png") == colors_in("red.png", "green.png", "blue.png") | {(255, 255, 255, 255)}


def test_a_named_outline_wins_and_its_colors_run_outward():
    run("tilegen black.png gray.png white.png --tile 48 --edge straight -o set.png",
        "--outline", "white=010000,020000", "--outline", "030000")
    tiles = tiles_of("set.png", "cr31")[..., 0]
    runs = [[level for level, _ in itertools.groupby(tiles[island, 24, 24:])] for island in (0, 49)]
    assert runs == [[120, 3, 0], [240, 1, 2, 120]]
    assert "'black' has no coast" in refusal("tilegen black.png gray.png --outline black=ffffff -o x.png", status=2)


def test_variants_differ_inside_and_the_seed_but_not_the_thread_count_changes_them():
    def sheet(flags):
        return run(f"tilegen black.png white.png --tile 32 --variants 3 -o - {flags}", text=False).stdout
    Path("set.png").write_bytes(sheet("-j 1"))
    assert sheet("-j 1") == sheet("-j 5") != sheet("--seed 2")
    assert len({tile.tobytes() for tile in tiles_of("set.png", "cr31")[3::49]}) == 3


def test_looks_past_the_variants_add_only_full_tiles():
    run("tilegen low=red.png,gray.png high=green.png,blue.png,white.png --variants 1 -o set.png -o set.tsx")
    tiles, labels = tiles_of("set.png", "cr31"), wang_ids("set.tsx")
    assert len(tiles) == 56
    for tile, name, terrain in (49, "gray", 1), (50, "blue", 2), (51, "white", 2):
        assert np.array_equal(tiles[tile], load(f"{name}.png")) and labels[tile] == [terrain] * 8
    run("tilegen check set.tsx")


def test_an_overlay_fades_to_nothing_without_darkening():
    run("tilegen none white.png --softness 1 -o set.png")
    pixels = load("set.png")
    assert len(np.unique(pixels[..., 3])) > 8 and (pixels[pixels[..., 3] > 0][:, :3] == 240).all()
    run("tilegen check set.png --layout cr31")


@pytest.mark.parametrize("size", [11, 40])
def test_a_texture_of_another_size_is_cropped_or_repeated(size):
    run(f"tilegen red.png green.png --tile {size} -o set.png")
    assert np.array_equal(tiles_of("set.png", "cr31")[6], np.tile(load("red.png"), (3, 3, 1))[:size, :size])


def test_extrusion_repeats_each_border():
    run("tilegen red.png green.png -o tight.png")
    run("tilegen red.png green.png --extrude 2 -o set.png")
    padded = np.pad(tiles_of("tight.png", "cr31"), ((0, 0), (2, 2), (2, 2), (0, 0)), "edge")
    assert np.array_equal(tiles_of("set.png", "cr31"), padded)


def test_sixteen_terrains_work_and_seventeen_are_refused():
    terrains = [f"t{n}={'red green blue'.split()[n % 3]}.png" for n in range(17)]
    run("tilegen -o set.png -o set.tsx", *terrains[:16])
    assert max(map(max, wang_ids("set.tsx").values())) == 16
    run("tilegen check set.tsx")
    assert "two to 16" in refusal("tilegen -o set.png", *terrains, status=2)


@pytest.mark.parametrize("first, cause", [
    ("red.png,", "expected [NAME=]"), ("=red.png", "expected [NAME=]"), ("low=", "expected [NAME=]"),
    ("none=red.png", "means transparency"), ("red.png none", "only be the first")])
def test_a_malformed_terrain_is_refused(first, cause):
    assert cause in refusal(f"tilegen {first} green.png -o set.png", status=2)


def test_a_sheet_past_the_limit_is_refused():
    assert "limit" in refusal("tilegen red.png green.png --tile 512 --layout full256 --variants 16 -o set.png")


@pytest.mark.parametrize("source", BLOB_LAYOUTS)
def test_converting_gives_what_drawing_in_that_layout_gives(source):
    for layout in TABLES:
        run(f"tilegen red.png green.png blue.png --layout {layout} -o {layout}.png")
    for layout in [*BLOB_LAYOUTS, "corners"]:
        run(f"tilegen convert {source}.png --from {source} --layout {layout} -o out.png")
        assert np.array_equal(load("out.png"), load(f"{layout}.png"))


@pytest.mark.parametrize("layout, block, expected", [
    ("rpgmaker", (6, 4), {255: [[18, 17], [14, 13]], 85: [[2, 3], [6, 7]], 17: [[16, 19], [12, 15]],
                          68: [[10, 9], [22, 21]], 0: [[8, 11], [20, 23]], 23: [[16, 17], [12, 7]]}),
    ("minitiles", (2, 10), {255: [[8, 9], [18, 19]], 85: [[6, 7], [16, 17]], 17: [[2, 3], [12, 13]],
                            68: [[4, 5], [14, 15]], 0: [[0, 1], [10, 11]], 23: [[2, 9], [12, 17]]})])
def test_quarters_come_from_their_places(layout, block, expected):
    quarter = np.ones((4, 4))
    save("in.png", np.kron(np.arange(np.prod(block)).reshape(block), quarter))
    run(f"tilegen convert in.png --from {layout} -o out.png")
    tiles = tiles_of("out.png", "cr31")[..., 0]
    for mask, quarters in expected.items():
        assert np.array_equal(tiles[TABLES["cr31"].index(mask)], np.kron(quarters, quarter))


@pytest.mark.parametrize("layout", DRAWN)
def test_check_passes_drawn_sheets_and_what_they_convert_to(corpus, layout):
    run("tilegen check --layout", layout, corpus / DRAWN[layout])
    for other in [layout] if layout in ("corners", "sides") else TABLES:
        run(f"tilegen convert --from {layout} --layout {other} -o out.png -o out.tsx", corpus / DRAWN[layout])
        run("tilegen check out.tsx")


def test_check_passes_a_set_labeled_in_tiled(corpus):
    run("tilegen check", corpus / "tiled/wangblob.tsx")


@pytest.mark.parametrize("layout", ["godot", "corners", "sides", "cr31"])
def test_check_catches_most_swaps_in_a_drawn_sheet(corpus, layout):
    """Some of the cliffs differ only by a stone or two on their borders."""
    pairs = list(itertools.combinations(range(1, len(TABLES[layout])), 2))
    caught = 0
    for pair in random.Random(1).sample(pairs, 20):
        swap(corpus / DRAWN[layout], layout, *pair)
        report = shell(f"tilegen check swapped.png --layout {layout} --json || true").stdout
        caught += any(problem.get("tile") in pair for problem in json.loads(report)["problems"])
    assert caught >= 15


def test_check_catches_the_wrong_layout_of_a_drawn_sheet(corpus):
    for layout, wrong in ("corners", "sides"), ("sides", "corners"), ("cr31", "corners"), ("cr31", "sides"):
        assert problems(corpus / DRAWN[layout], "--layout", wrong)


@pytest.mark.parametrize("layout", TABLES)
def test_check_passes_our_images_under_their_own_layout_alone(layout):
    variants = 1 if layout == "full256" else 2
    run(f"tilegen none red.png green.png --layout {layout} --variants {variants} --outline ffffff -o set.png")
    run(f"tilegen check set.png --layout {layout}")
    run(f"tilegen red.png green.png --tile 28 --layout {layout} -o set.png")
    for other in TABLES:
        run(f"tilegen check set.png --layout {other}", status=int(other != layout))


@pytest.mark.parametrize("layout, tile", [("godot", 36), ("full256", 3)])
def test_check_names_a_blank_tile(layout, tile):
    run(f"tilegen none red.png --layout {layout} -o set.png")
    tiles = tiles_of("set.png", layout)
    tiles[tile] = 0
    save("set.png", join_tiles(tiles, COLUMNS[layout]))
    assert [(one["kind"], one["tile"]) for one in problems("set.png", "--layout", layout)] == [("blank", tile)]


def test_check_names_the_side_that_was_painted_over_and_a_legal_neighbor():
    run("tilegen red.png green.png -o set.png -o set.tsx")
    tiles, labels = tiles_of("set.png", "cr31"), wang_ids("set.tsx")
    tiles[9, 4:12, -1] = 255
    save("set.png", join_tiles(tiles, 7))
    [found] = problems("set.tsx")
    assert (found["kind"], found["tile"], found["side"]) == ("seam", 9, "right")
    assert labels[found["neighbor"]][7:4:-1] == labels[9][1:4]


@pytest.mark.parametrize("kind", KINDS)
def test_textures_wrap_and_join_those_of_other_seeds(kind):
    looks = []
    for seed in range(1, 7):
        run(f"tilegen texture {kind} --seed {seed} -o {seed}.png")
        looks.append(load(f"{seed}.png").astype(int))
    assert len({look.tobytes() for look in looks}) == len(looks)
    for strip in np.hstack(looks), np.vstack(looks).swapaxes(0, 1):
        steps = np.abs(strip - np.roll(strip, 1, axis=1)).reshape(32, -1, 32, 4).mean(axis=(0, 1, 3))
        assert steps[0] <= steps[1:].max() * 1.25


@pytest.mark.parametrize("size", [8, 21])
@pytest.mark.parametrize("kind", KINDS)
def test_a_texture_keeps_to_the_size_and_colors_asked_for(kind, size):
    run(f"tilegen texture {kind} --size {size} --seed 4 --colors 100000,200000,300000,400000 -o out.png")
    assert load("out.png").shape == (size, size, 4)
    assert 2 <= len(colors_in("out.png")) and colors_in("out.png") <= {(n * 16, 0, 0, 255) for n in (1, 2, 3, 4)}


def test_a_loop_past_the_limit_is_refused():
    assert "ask for fewer, or lower --size" in refusal("tilegen texture water --size 2048 --frames 33 -o sea.gif")


def test_only_a_texture_that_does_not_wrap_gets_a_warning():
    save("ramp.png", np.tile(np.arange(16) * 16, (16, 1)))
    assert "ramp.png: the texture doesn't wrap" in run("tilegen red.png ramp.png -o set.png").stderr
    for kind in KINDS:
        run(f"tilegen texture {kind} -o {kind}.png")
    assert run("tilegen -o set.png", *(f"{kind}.png" for kind in KINDS)).stderr == ""


def test_the_examples_in_the_manual_run():
    examples = manual_examples("tilegen.1")
    assert examples
    for example in examples:
        assert shell(example).stderr == ""
