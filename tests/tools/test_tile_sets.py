"""What makes a set fit to ship: shapes, animation, cliffs, drawn blocks, a bounded size and kept edits."""

import itertools
import json
import os
import re
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from drawn_sets import count_caught_swaps
from pictures import load, noise, save
from PIL import Image, ImageSequence
from programs import refusal, run
from tile_sets import COLORS, TileSet, autotile, save_animation, save_flat_textures
from tile_sheets import TABLES, tiles_of

CASES = Path(__file__).parent / "tile_cases"
CR31 = TABLES["cr31"]


@pytest.fixture(autouse=True)
def textures(own_folder):
    save_flat_textures()


def bake(flags):
    run(f"tilegen {flags} -o set.png -o set.tsx")
    return TileSet("set.tsx")


def stretches(shapes, axis, level):
    """Where shapes lie along one border."""
    return sorted(tuple(sorted((a[1 - axis], b[1 - axis]))) for shape in shapes
                  for a, b in zip(shape, shape[1:] + shape[:1]) if a[axis] == b[axis] == level)


@pytest.mark.parametrize("solid", ["red", "green"])
@pytest.mark.parametrize("layout, edge, size", [("cr31", "rough", 32), ("godot", "wave", 17), ("corners", "rough", 16),
                                                ("sides", "straight", 8)])
def test_shapes_follow_the_edge_with_few_corners_and_meet_exactly(solid, layout, edge, size):
    tiles = bake(f"red.png green.png --solid {solid} --layout {layout} --edge {edge} --tile {size} --softness 0 "
                 "--variants 2")
    labels = tiles.labels()
    agreement = [np.mean(tiles.solid(tile) == np.all(tiles.image(tile)[..., :3] == COLORS[solid], axis=2))
                 for tile in labels]
    assert np.mean(agreement) > 0.9 and min(agreement) > 0.75
    assert max(len(shape) for tile in labels for shape in tiles.shapes(tile)) <= 16
    for axis, first, second in (0, (1, 2, 3), (7, 6, 5)), (1, (5, 4, 3), (7, 0, 1)):
        borders = {}
        for tile, label in labels.items():
            for side, level in (first, size), (second, 0):
                covered = {place for start, end in stretches(tiles.shapes(tile), axis, level)
                           for place in range(int(start), int(end))}
                assert borders.setdefault(tuple(label[d] for d in side), covered) == covered


def test_a_converted_sheet_gets_the_shapes_that_its_pixels_show():
    drawn = bake("red.png green.png --softness 0 --solid green")
    shapes = [drawn.shapes(tile) for tile in range(49)]
    os.rename("set.png", "wall.png")
    converted = bake("convert hedge=wall.png --from cr31 --solid hedge")
    assert [converted.shapes(tile) for tile in range(49)] == shapes and shapes[0]


@pytest.mark.parametrize("size", [1, 2])
def test_the_shapes_of_the_smallest_tiles_stay_within_them(size):
    save("wall.png", np.full((7 * size, 7 * size, 3), 90))
    tiles = bake("convert wall.png --from cr31 --solid wall")
    corners = [corner for tile in range(49) for shape in tiles.shapes(tile) for corner in shape]
    assert np.min(corners) == 0 and np.max(corners) == size


def test_godot_3_loads_the_shapes_and_the_animation():
    save_animation("sea.gif", [100, 200], 150)
    tiles = bake("sea.gif red.png --solid red --godot 3 -o set.tres")
    Path("project.godot").touch()
    Path("read.gd").write_text("""extends SceneTree
func _init():
    var image = Image.new()
    image.load("res://set.png")
    var texture = ImageTexture.new()
    texture.create_from_image(image)
    texture.take_over_path("res://set.png")
    var tiles = load("res://set.tres")
    var shapes = []
    for entry in tiles.tile_get_shapes(0):
        var points = []
        for point in entry.shape.points:
            points.append([point.x, point.y])
        shapes.append([entry.autotile_coord.x, entry.autotile_coord.y, points])
    print("FOUND ", to_json([shapes, tiles.tile_get_material(0).get_class()]))
    quit()
""")

    def area(points):
        x, y = np.array(points).T
        return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    shapes, material = json.loads(run("godot3-server --path . -s read.gd").stdout.partition("FOUND ")[2].split("\n")[0])
    assert material == "ShaderMaterial"
    for tile in tiles.labels():
        assert sum(area(points) for x, y, points in shapes if y * tiles.columns + x == tile) == \
            pytest.approx(sum(map(area, tiles.shapes(tile))), abs=0.01)


@pytest.mark.parametrize("kind", ["water", "lava"])
def test_a_texture_loops_through_different_frames(kind):
    run(f"tilegen texture {kind} --frames 6 -o out.gif")
    with Image.open("out.gif") as gif:
        frames = [(np.array(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    changes = [np.any(a != b, axis=2).mean() for (a, _), (b, _) in zip(frames, frames[1:] + frames[:1])]
    assert len(frames) == 6 and sum(time for _, time in frames) == 1600
    assert 0.03 < min(changes) and max(changes) < 2 * min(changes)
    assert "needs a GIF" in refusal(f"tilegen texture {kind} --frames 6 -o out.png", status=2)


def test_tiles_keep_the_pace_of_an_animated_texture_and_foam_laps():
    save_animation("sea.gif", [100, 150, 200, 250], [100, 200, 100, 300])
    tiles = bake("sea.gif red.png green.png --softness 0 --tile 32")
    by_label = {label: tile for tile, label in tiles.labels().items() if tile != 0}
    assert [(tiles.image(frame)[0, 0, 2], time) for frame, time in tiles.frames(by_label[(1,) * 8])] == \
        [(100, 100), (150, 200), (200, 100), (250, 300)]
    assert all(bool(tiles.frames(tile)) == (1 in label) for label, tile in by_label.items())

    def foam(made):
        return [np.count_nonzero(made.image(frame)[..., 1]) for frame, _ in made.frames(0)]
    assert min(foam(tiles)) > 0 and max(foam(tiles)) > 1.5 * min(foam(tiles))
    assert foam(bake("sea.gif red.png --outline none")) == [0] * 4


def test_the_slowest_animation_keeps_its_frames_in_order():
    def slowed(control):
        chunk = control[0][:24] + struct.pack(">HH", 65535, 1) + control[0][28:30]
        return chunk + struct.pack(">I", zlib.crc32(chunk))

    save_animation("sea.png", list(range(100, 164)), 100)
    Path("sea.png").write_bytes(re.sub(b"(?s)fcTL.{30}", slowed, Path("sea.png").read_bytes()))
    tiles = bake("sea.png red.png")
    assert [(tiles.image(frame)[0, 0, 2], time) for frame, time in tiles.frames(0)] == \
        [(level, 65_535_000) for level in range(100, 164)]


def test_two_animations_come_into_step_or_are_refused():
    save_animation("a.gif", [10, 20], 100)
    save_animation("b.gif", [30, 40, 50], 100)
    assert [time for _, time in bake("a.gif b.gif").frames(0)] == [100] * 6
    save_animation("b.gif", [30, 40, 50], 970)
    assert "come into step" in refusal("tilegen a.gif b.gif -o x.png")


@pytest.mark.parametrize("edge", ["rough", "straight"])
def test_a_cliff_has_a_face_where_it_looks_down_the_screen(edge):
    bake(f"red.png green.png --cliff green=blue.png --edge {edge} --tile 32")
    run("tilegen check set.tsx")
    autotile(np.pad(np.ones((3, 3)), 1), "--tileset set.tsx")
    picture = load("map.png").astype(int)
    rock = picture[..., 2] > picture[..., 0] + picture[..., 1]
    assert 12 <= rock[96:, 80].sum() <= 14 and rock[:96, 80].sum() <= 2 and rock[80].sum() <= 8
    assert "'red' has no coast" in refusal("tilegen red.png green.png --cliff red=blue.png -o x.png", status=2)


def test_a_box_gives_each_quarter_from_its_place():
    save("in.png", np.kron(np.arange(60).reshape(6, 10), np.ones((4, 4))))
    run("tilegen convert in.png --from box -o out.png")
    tiles = tiles_of("out.png", "cr31")[:, ::4, ::4, 0]
    assert {mask: tiles[CR31.index(mask)].tolist() for mask in (255, 85, 0, 17, 68, 23)} == {
        255: [[26, 27], [36, 37]], 85: [[22, 21], [12, 11]], 0: [[4, 9], [54, 59]], 17: [[24, 29], [34, 39]],
        68: [[6, 7], [56, 57]], 23: [[24, 27], [34, 11]]}


def test_a_box_alone_gets_inner_corners_that_continue_its_rim():
    box = np.zeros((48, 48, 4))
    box[3:-3, 3:-3] = 200, 0, 0, 255
    box[4:-4, 4:-4] = 0, 200, 0, 255
    save("in.png", box)
    tiles = bake("convert in.png --from box3x3")
    run("tilegen check set.tsx")
    cross = tiles.image(CR31.index(85))
    assert np.array_equal(cross[:, 0], tiles.image(CR31.index(68))[:, 0]) and not cross[::15, ::15].any()
    clear, inside = cross[..., 3] == 0, cross[..., 1] > 0
    assert not any((clear & np.roll(inside, step, axis)).any() for step in (1, -1) for axis in (0, 1))


@pytest.mark.parametrize("sheet, flags", [(CASES / "a2.png", "--tile 8"), (CASES / "a2.png", ""), ("a2.png", "")])
def test_a_whole_a2_sheet_gives_what_each_of_its_blocks_gives(sheet, flags):
    save("a2.png", noise(96, 128, 3))
    whole = bake(f"convert {sheet} --from rpgmaker {flags}")
    assert [one.attrib["name"] for one in whole.root.iter("wangset")] == [f"a2 {n + 1}" for n in range(32)]
    run(f"tilegen convert {sheet}@32,24,16x24 --from rpgmaker -o one.png")
    assert np.array_equal(whole.pixels[56:112, 112:168], load("one.png"))


def test_our_tallest_sheet_can_be_checked_and_converted():
    run("tilegen red.png green.png --variants 16 -o s.png")
    run("tilegen check s.png --layout cr31")
    run("tilegen convert s.png --from cr31 --layout godot -o out.png")
    assert len(tiles_of("out.png", "godot")) == 16 * 48


def test_an_unnamed_terrain_is_called_by_its_number():
    assert "terrain 1 on none" in run(f"tilegen check {CASES}/u.tsx", status=1).stdout
    assert "terrain 1" in refusal(f"worldgen island --size 16x16 --tileset {CASES}/u.tsx -o out.tmx")


def looks_of(tiles):
    return [(label, [tiles.image(frame).tobytes() for frame, _ in tiles.frames(tile) or [(tile, 0)]])
            for tile, label in tiles.labels().items()]


@pytest.mark.parametrize("layout", ["cr31", "full256"])
def test_max_size_moves_tiles_and_changes_none(layout):
    save_animation("sea.gif", [100, 150, 200], 100)
    flags = f"sea.gif red.png green.png --variants 3 --extrude 1 --layout {layout}"
    usual = sorted(looks_of(bake(flags)))
    for width, height in (300, 5000), (4000, 700):
        tiles = bake(f"{flags} --max-size {width}x{height}")
        assert tiles.pixels.shape[1] <= width and tiles.pixels.shape[0] <= height
        assert sorted(looks_of(tiles)) == usual
    assert "the sheet needs" in refusal(f"tilegen {flags} --max-size 300x300 -o x.png")


def edit(tiles, tile):
    element = tiles.element(tile)
    element.attrib |= {"type": "marsh", "probability": "0.25"}
    ElementTree.SubElement(ElementTree.SubElement(element, "properties"), "property", name="sound", value="<splash>")
    ElementTree.SubElement(element.find("objectgroup"), "object", id="9", x="1", y="2", width="3", height="4")


def test_edits_last_through_tiled_and_follow_their_tiles():
    flags = "red.png green.png --solid green --keep set.tsx"
    first = bake(flags)
    labels = first.labels()
    edit(first, 9)
    next(first.element(10).iter("polygon")).set("points", "0,0 5,0 0,5")
    first.tree.write("edited.tsx")
    run("tiled --export-tileset tsx edited.tsx set.tsx", env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    os.remove("set.png")

    second = bake(f"gray.png {flags} --layout godot --edge straight")

    moved = {tuple(terrain - 1 for terrain in label): tile for tile, label in second.labels().items()}
    kept = second.element(moved[labels[9]])
    assert (kept.get("class") or kept.get("type"), kept.get("probability")) == ("marsh", "0.25")
    assert kept.find("properties/property[@name='sound']").get("value") == "<splash>"
    assert [one.get("width") for one in kept.iter("object")] == ["3", None]
    assert second.shapes(moved[labels[10]]) == [[(0, 0), (5, 0), (0, 5)]]
    assert second.shapes(moved[labels[8]]) not in ([], first.shapes(8))
    before = Path("set.tsx").read_bytes()
    bake(f"gray.png {flags} --layout godot --edge straight")
    assert Path("set.tsx").read_bytes() == before


def test_a_deleted_shape_and_a_changed_pace_are_edits_too():
    save_animation("sea.gif", [100, 200], 100)
    flags = "red.png sea.gif --solid sea --keep set.tsx"
    tiles = bake(flags)
    tiles.element(1).remove(tiles.element(1).find("objectgroup"))
    next(tiles.element(2).iter("frame")).set("duration", "77")
    tiles.tree.write("set.tsx")
    save_animation("sea.gif", [100, 200], 300)
    for _ in range(2):
        tiles = bake(flags)
        assert not tiles.shapes(1) and tiles.shapes(2)
        assert [[time for _, time in tiles.frames(tile)] for tile in (1, 2)] == [[300, 300], [77, 100]]


def test_properties_with_everyday_names_are_the_users_own():
    tiles = bake("red.png green.png --overlay")
    properties = ElementTree.SubElement(tiles.element(9), "properties")
    for name in "ground", "overlay", "shore":
        ElementTree.SubElement(properties, "property", name=name, value="mine")
    tiles.tree.write("set.tsx")
    kept = bake("red.png green.png --overlay --keep set.tsx").element(9)
    assert [one.get("name") for one in kept.iter("property")] == ["ground", "overlay", "shore"]


def test_an_edit_that_has_no_tile_left_is_named():
    tiles = bake("red.png green.png --solid green --variants 2")
    edit(tiles, 58)
    tiles.tree.write("set.tsx")
    assert run("tilegen red.png green.png --keep set.tsx -o a.png -o a.tsx").stderr.endswith("what tile 58 had\n")
    assert "nope.tsx: can't open" in refusal("tilegen red.png green.png --keep nope.tsx -o a.png -o a.tsx")


def test_edits_are_kept_from_a_set_that_has_an_island_and_no_terrain_set():
    tiles = bake("red.png green.png")
    tiles.root.remove(tiles.root.find("wangsets"))
    ElementTree.SubElement(tiles.element(0).find("properties"), "property", name="overlay_ground", value="red")
    tiles.tree.write("set.tsx")
    assert bake("red.png green.png --keep set.tsx").labels()


def test_a_border_that_is_unlike_any_other_in_drawn_art_is_a_warning():
    tiles = bake("red.png green.png")
    pixels = tiles.pixels // 2 + noise(*tiles.pixels.shape) // 8
    pixels[..., 3] = 255
    pixels[16:32, 47] = 255
    save("set.png", pixels)
    done = run("tilegen check set.tsx --json")
    assert [(one["tile"], one["side"]) for one in json.loads(done.stdout)["warnings"]] == [(9, "right")]
    assert "may not meet" in done.stderr


@pytest.mark.parametrize("block", ["288,192", "368,192", "288,240", "368,240", "288,288"])
def test_the_village_boxes_pass(corpus, block):
    source = f"{corpus}/village/tileset.png@{block},80x48"
    tiles = bake(f"convert {source} --from box")
    assert run("tilegen check set.tsx").stderr == ""
    run(f"alphamerge key {source} --color 123456 -o block.png")
    quarters = {load("block.png")[y:y + 8, x:x + 8].tobytes() for y in range(0, 48, 8) for x in range(0, 80, 8)}
    assert all(tiles.image(tile)[y:y + 8, x:x + 8].tobytes() in quarters
               for tile, y, x in itertools.product(range(49), (0, 8), (0, 8)) if CR31[tile] >= 0)


def test_a_good_drawn_set_passes_and_most_swaps_in_it_are_caught(corpus):
    source = corpus / "tiled/orthogonal-outside.tmx"
    assert run("tilegen check", source).stderr == ""
    assert count_caught_swaps(source, 12) >= 10
