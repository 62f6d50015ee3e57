"""worldgen as a user runs it, with Tiled as the judge of its maps."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pictures import load, save
from programs import ROOT, files_in, manual_examples, peak_megabytes, refusal, run, shell

NEIGHBORS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
SHAPES = ["island", "archipelago", "continent", "wrap"]
BAY = "00000\n01111\n01221\n01111\n"


def make_tileset(flags=""):
    for name in ("water", "sand", "grass"):
        run(f"tilegen texture {name} --size 16 -o {name}.png")
    run(f"tilegen water.png sand.png grass.png --variants 2 {flags} -o terrain.png -o terrain.tsx")


def cells_of(path):
    return np.loadtxt(path, int, delimiter=",", ndmin=2)


def tiled_reads(path):
    run("tiled --embed-tilesets --export-map json", path, "exported.json")
    return json.loads(Path("exported.json").read_text())


def as_written(path):
    return json.loads(Path(path).read_text())


def tiles_of(tiled_map):
    return np.reshape(tiled_map["layers"][0]["data"], (tiled_map["height"], tiled_map["width"]))


def objects_of(tiled_map, left=0, top=0):
    side = tiled_map["tilewidth"]
    return sorted((one.get("type") or one["class"], one["x"] // side + left, one["y"] // side + top)
                  for layer in tiled_map["layers"] for one in layer.get("objects", []))


def check_terrains(tiled_map, cells, names, border="edge", set_index=0):
    """Each side and corner of each tile has, as Tiled reads the set, the lowest terrain of the cells that share it."""
    terrain_set = tiled_map["tilesets"][0]["wangsets"][set_index]
    known = ["none"] + [color["name"] for color in terrain_set["colors"]]
    wang_ids = {tile["tileid"] + 1: tile["wangid"] for tile in terrain_set["wangtiles"]} | {0: [0] * 8}
    found = np.array([[wang_ids[tile] for tile in row] for row in tiles_of(tiled_map)])
    padded = np.pad(cells, 1, border)
    height, width = cells.shape
    for direction in {"mixed": range(8), "corner": range(1, 8, 2), "edge": range(0, 8, 2)}[terrain_set["type"]]:
        x, y = NEIGHBORS[direction]
        lowest = np.min([padded[1 + j:1 + j + height, 1 + i:1 + i + width] for i in (0, x) for j in (0, y)], axis=0)
        assert np.array_equal(found[..., direction], np.array([known.index(name) for name in names])[lowest])


@pytest.mark.parametrize("layout, shape", [("cr31", "island"), ("godot", "wrap"), ("corners", "archipelago"),
                                           ("sides", "continent")])
def test_tiled_finds_every_tile_of_an_island_to_fit_its_cells(layout, shape):
    make_tileset(f"--layout {layout}")
    run(f"worldgen island --size 61x47 --shape {shape} --tileset terrain.tsx -o maps/a.tmx -o a.tmj -o a.csv")
    for name in ("maps/a.tmx", "a.tmj"):
        check_terrains(tiled_reads(name), cells_of("a.csv"), ["water", "sand", "grass"],
                       "wrap" if shape == "wrap" else "edge")


@pytest.mark.parametrize("file, index, names", [
    ("wangblob.tsx", 0, "Blue,Yellow"), ("wangblob.tsx", 1, "none,Yellow"),
    ("orthogonal-outside.tmx", 0, "Water,Grass,Dirt")])
def test_an_artists_terrain_set_tiles_an_island(corpus, file, index, names):
    run(f"worldgen island --size 60x40 --terrains {names} -o a.tmx -o a.tmj -o a.csv --tileset",
        corpus / "tiled" / file)
    for name in ("a.tmx", "a.tmj"):
        check_terrains(tiled_reads(name), cells_of("a.csv"), names.split(","), set_index=index)


@pytest.mark.parametrize("command", ["island --size 30x20", "island --preset classic --size 1x1", "dungeon --floors 1",
                                     "autotile bay.txt"])
def test_tiled_draws_a_map_with_no_tileset_in_the_colors_of_its_preview(command):
    Path("bay.txt").write_text(BAY)
    run(f"worldgen {command} -o maps/a.tmx -o maps/a.tmj -o a.png")
    assert sorted(files_in(Path("maps"))) == ["a.tiles.png", "a.tmj", "a.tmx"]
    for name in ("maps/a.tmx", "maps/a.tmj"):
        run(f"tmxrasterizer --no-smoothing {name} drawn.png")
        assert np.array_equal(load("drawn.png")[8::16, 8::16], load("a.png"))


def test_every_format_holds_the_same_cells():
    run("worldgen island --size 33x21 -o a.csv -o a.txt -o a.lvp -o a.tmj")
    run("lvlpack unpack a.lvp --level 1 -o unpacked.csv")
    cells = cells_of("a.csv")
    assert cells.shape == (21, 33) and set(cells.flat) == {0, 1, 2}
    assert [list(map(int, line)) for line in Path("a.txt").read_text().split()] == cells.tolist()
    assert np.array_equal(cells_of("unpacked.csv"), cells)
    assert np.array_equal(tiles_of(as_written("a.tmj")) - 1, cells)


def test_the_heightmap_is_16_bit_gray_and_rises_with_the_terrain():
    run("worldgen island --heightmap heights.png -o a.csv")
    assert "16-bit grayscale" in run("pngcheck heights.png").stdout
    heights, cells = np.array(Image.open("heights.png")), cells_of("a.csv")
    assert len(np.unique(heights)) > 1000
    assert all(heights[cells == code].max() < heights[cells == code + 1].min() for code in (0, 1))


@pytest.mark.parametrize("flags", [f"--shape {shape}" for shape in SHAPES] + ["--preset classic"])
def test_regions_have_the_cells_tiles_heights_and_objects_of_the_whole(flags):
    make_tileset()
    command = f"worldgen island --size 451x333 {flags} --scatter tree=60 --scatter house=5 --tileset terrain.tsx"
    run(f"{command} -o all.tmj -o all.csv --heightmap all.png")
    whole, objects = as_written("all.tmj"), []
    for x, y, width, height in [(0, 0, 451, 150), (0, 150, 223, 183), (223, 150, 1, 183), (224, 150, 227, 183)]:
        run(f"{command} --region {x},{y},{width}x{height} -o part.tmj -o part.csv --heightmap part.png")
        area = np.s_[y:y + height, x:x + width]
        assert np.array_equal(cells_of("part.csv"), cells_of("all.csv")[area])
        assert np.array_equal(tiles_of(as_written("part.tmj")), tiles_of(whole)[area])
        assert np.array_equal(np.array(Image.open("part.png")), np.array(Image.open("all.png"))[area])
        objects += objects_of(as_written("part.tmj"), x, y)
    assert sorted(objects) == objects_of(whole) and len(objects) == 66


@pytest.mark.parametrize("command", ["island --size 1100x1000 --scatter tree=50 -o a.lvp --heightmap h.png",
                                     "island --size 1100x1000 --preset classic -o a.lvp -o a.tmx",
                                     "survey dungeon --seeds 1-9 -o a.png"])
def test_the_thread_count_changes_no_byte(command):
    results = []
    for threads in (1, 2, 7):
        run(f"worldgen {command} -j {threads}")
        results.append(files_in(Path()))
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize("command", [
    "island --size 90x70 --land 33.5 --shape wrap --region 1,2,60x50 --terrains sea,mud,reed,hill --scatter 'a&b=4'",
    "island --preset classic --size 20x20", "dungeon --size 9x12 --floors 1 --style caves"])
def test_a_map_records_the_flags_that_make_it_again(command):
    run(f"worldgen {command} -o first/a.tmx --seed", 'é <"x"> & y')
    settings = {one["name"]: one["value"] for one in tiled_reads("first/a.tmx")["properties"]}
    run(f"worldgen {settings.pop('generator')} -o again/a.tmx",
        *(f"--{name}={value}" for name, value in settings.items()))
    assert files_in(Path("again")) == files_in(Path("first"))
    assert str(Path.cwd()) not in Path("first/a.tmx").read_text()


def test_tiled_reads_the_objects_of_both_syntaxes():
    run("worldgen island --scatter tree=7 --scatter house=2 -o a.tmx -o a.tmj")
    objects = objects_of(tiled_reads("a.tmx"))
    assert [kind for kind, _, _ in objects] == ["house"] * 2 + ["start"] + ["tree"] * 7
    assert objects_of(tiled_reads("a.tmj")) == objects


@pytest.mark.unsanitized
@pytest.mark.parametrize("flags", ["--preset classic --size 2048x65536", "--size 2048x65536",
                                   "--size 65536x65536 --region 30000,30000,256x256 --scatter tree=100"])
def test_memory_does_not_follow_area(flags):
    assert peak_megabytes(f"worldgen island {flags} -j 2 -o /dev/null --format lvp") < 32


def test_a_typed_an_exported_and_a_painted_grid_give_one_map():
    make_tileset()
    cells = np.array([list(map(int, line)) for line in BAY.split()])
    Path("typed.txt").write_bytes(b"\xef\xbb\xbf" + BAY.replace("\n", "\r\n").encode())
    np.savetxt("exported.csv", cells, "%d", ";")
    save("painted.png", np.array([(0, 90, 255), (255, 230, 150), (60, 180, 40)])[cells])
    Path("symbols.txt").write_text(BAY.translate(str.maketrans("012", "~.#")))
    kinds = [{"code": code, "symbol": symbol} for code, symbol in enumerate("~.#")]
    Path("legend.json").write_text(json.dumps({"kinds": kinds}))
    maps = []
    for grid in ("typed.txt", "exported.csv", "painted.png", "symbols.txt --legend legend.json"):
        run(f"worldgen autotile {grid} --tileset terrain.tsx -o a.tmx -o a.txt")
        maps.append(Path("a.tmx").read_text())
    assert len(set(maps)) == 1
    check_terrains(tiled_reads("a.tmx"), cells, ["water", "sand", "grass"])
    assert Path("a.txt").read_text() == Path("symbols.txt").read_text()


def test_a_heightmap_is_cut_at_the_land_asked_for():
    save("ramp.png", np.tile(np.arange(100), (10, 1)))
    run("worldgen autotile ramp.png --heights --land 30 -o a.csv")
    assert cells_of("a.csv").tolist() == [[0] * 70 + [1] * 6 + [2] * 24] * 10


def write_corner_set(tiles, extra=""):
    """`tiles` holds a probability and the terrains of NE, SE, SW and NW for each."""
    save("set.png", np.zeros((4, 4 * len(tiles), 3)))
    chances = "".join(f'<tile id="{n}" probability="{chance}"/>' for n, (chance, _) in enumerate(tiles))
    ids = "".join(f'<wangtile tileid="{n}" wangid="0,{",0,".join(corners)}"/>' for n, (_, corners) in enumerate(tiles))
    colors = "".join(f'<wangcolor name="{name}" color="#000000" tile="-1" probability="1"/>' for name in ("lo", "hi"))
    Path("set.tsx").write_text(
        f'<tileset name="set" tilewidth="4" tileheight="4">{extra}<image source="set.png"/>{chances}'
        f'<wangsets><wangset name="set" type="corner" tile="-1">{colors}{ids}</wangset></wangsets></tileset>')


def test_variants_follow_their_probabilities_and_the_seed():
    write_corner_set([(3, "1111"), (1, "1111"), (0, "1111")])
    Path("flat.txt").write_text(("0" * 100 + "\n") * 100)
    for seed in (1, 2):
        run(f"worldgen autotile flat.txt --tileset set.tsx --seed {seed} -o {seed}.tmj")
    first, second = (tiles_of(as_written(f"{seed}.tmj")) for seed in (1, 2))
    assert np.bincount(first.flat, minlength=4).tolist() == pytest.approx([0, 7500, 2500, 0], rel=0.06)
    assert not np.array_equal(first, second)


def test_tiled_draws_rotated_tiles_with_their_corners_in_place():
    corners = ["1111", "2222", "2111", "2211"]
    write_corner_set([(1, one) for one in corners], '<transformations hflip="0" vflip="0" rotate="1"/>')
    quarters = [[[int(nw), int(ne)], [int(sw), int(se)]] for ne, se, sw, nw in corners]
    save("set.png", np.hstack(quarters).repeat(2, 0).repeat(2, 1) * 100)
    Path("square.txt").write_text("00000\n01110\n01110\n01110\n00000\n")
    run("worldgen autotile square.txt --tileset set.tsx -o a.tmx")
    run("tmxrasterizer --no-smoothing a.tmx drawn.png")
    assert np.array_equal(load("drawn.png", "L"), np.pad(np.full((8, 8), 200), 6, constant_values=100))


@pytest.mark.parametrize("grid, message", [
    ("000\n022\n022\n", "cell 1,1: the terrain set 'terrain' has no tile for grass with N water, NE water, E grass"),
    ("000\n020\n000\n", "cell 1,1: the terrain set 'terrain' has no tile for grass with N water, NE water, E water"),
    ("01\n13\n", "cell 1,1: '3' is terrain 3, but there are only 3")])
def test_a_cell_with_no_tile_is_named(grid, message):
    make_tileset()
    Path("grid.txt").write_text(grid)
    assert f"grid.txt: {message}" in refusal("worldgen autotile grid.txt --tileset terrain.tsx -o a.tmx")


def test_a_survey_shows_each_seeds_own_world_over_a_label_of_its_own():
    run("worldgen survey island --seeds 9-12 --shape archipelago -o sheet.png")
    labels = set()
    for index, seed in enumerate(range(9, 13)):
        run(f"worldgen island --seed {seed} --shape archipelago -o one.png")
        panel = load("sheet.png")[8 + index // 2 * 142:, 8 + index % 2 * 168:][:138, :160]
        assert np.array_equal(panel[:120], load("one.png"))
        labels.add(panel[120:].tobytes())
    assert len(labels) == 4


def test_numbered_maps_share_one_visible_image():
    run("worldgen dungeon --floors 2 -o %d.tmx -o floor%02d.tmj")
    assert sorted(files_in(Path())) == ["1.tmx", "2.tmx", "floor.tiles.png", "floor01.tmj", "floor02.tmj",
                                        "gridkiln.tiles.png"]


@pytest.mark.parametrize("command, status, message", [
    ("island --size 0x0", 2, "each from 1 to the limit of 65536"),
    ("island --size 7x100", 1, "the smallest is 8x8"),
    ("island --land 150", 2, "from 1 to 99"),
    ("island --size 8x8 --land 60", 1, "at most 56 percent"),
    ("island --region 150,0,20x20", 2, "within 0,0,160x120"),
    ("island --preset classic --land 30", 2, "for the coast preset"),
    ("island --preset classic --size 65536x65536 -o a.png", 1, "32768 pixels a side"),
    ("island --preset classic --size 65536x65536 --scatter tree=1", 1, "67108864 cells"),
    ("island --size 20x20 --scatter tree=500", 1, "there is room for only"),
    ("island --scatter start=2", 2, "a kind other than start"),
    ("island --terrains a,b,a", 2, "names 'a' twice"),
    ("island --heightmap a.jpg", 2, "end the name with .png"),
    (f"island --tileset '{ROOT}/samples/art/dungeon.tsx'", 1, "no terrain set; make one with 'tilegen"),
    ("dungeon --size 3x9", 1, "the smallest is 4x4"),
    ("dungeon --size 4096x4096", 1, "past the limit of 67108864 cells"),
    ("dungeon -o a.txt", 2, "put %d in the name")])
def test_a_refusal_says_what_would_work(command, status, message):
    assert message in refusal(f"worldgen {command} -o out.lvp", status=status)


def test_classic_warns_that_it_leaves_terrains_out():
    assert "only the lowest 3 of the 4" in run("worldgen island --preset classic --terrains a,b,c,d -o a.csv").stderr


def test_the_chunks_of_bigworld_make_up_the_whole_world_in_tiled():
    shutil.copytree(ROOT / "samples/bigworld", "sample", ignore=shutil.ignore_patterns("out"))
    run("make -C sample -j 2 ACROSS=3 DOWN=2 CHUNK=24 'SETTINGS=--shape wrap'")
    run("worldgen island --size 72x48 --shape wrap --tileset sample/out/terrain.tsx -o whole.tmx")
    run("tmxrasterizer --no-smoothing whole.tmx whole.png")
    run("tmxrasterizer --no-smoothing sample/out/island.world chunks.png")
    assert np.array_equal(load("chunks.png"), load("whole.png"))
    run("make -C sample -q ACROSS=3 DOWN=2")


def test_the_manuals_examples_run_in_order():
    make_tileset()
    shutil.copy(ROOT / "samples/platformer/game.json", ".")
    shell("\n".join(manual_examples("worldgen.1")))
    assert {"seeds.png", "island.tmx", "walk.lvp", "chunk.tmj", "floor7.txt", "bay.tmx", "flooded.tmx"} <= set(
        files_in(Path()))
