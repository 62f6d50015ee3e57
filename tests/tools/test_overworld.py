"""An overworld keeps its promises, going by the files that are written."""

import json
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from overworlds import SHARES, bake, broken_promises, class_of, read_world, save_art
from pictures import load
from programs import files_in, peak_megabytes, refusal, run
from tile_sets import areas_of

BUILTIN_SHARES = [12, 55, 33]
FLAT = {"biomes": [{"terrain": "sand", "shore": True, "share": 8}, {"terrain": "grass"},
                   {"terrain": "forest", "share": 25, "wet": True}, {"terrain": "snow", "share": 12, "high": True}],
        "rivers": {}, "plateaus": {"terrain": "stone"}, "villages": {},
        "props": [{"class": "tree", "density": 0.05}, {"class": "rock", "near": "water", "density": 0.2}]}
FLAT_SHARES = [8, 55, 25, 12]


def save_flat(**changes):
    Path("flat.json").write_text(json.dumps(FLAT | changes))


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_the_promises_hold_over_seeds_shapes_and_odd_sizes(first):
    made = Counter()
    for seed in range(first, first + 100):
        chance = random.Random(seed)
        sides = chance.choice([(12, 50), (12, 50), (50, 110), (50, 110), (50, 110), (90, 130)])
        width, height = (chance.randint(*sides) for _ in range(2))
        size = f"{width}x{height}" if seed % 10 else chance.choice([f"401x{width // 4 + 9}", f"{width // 4 + 9}x333"])
        shape = chance.choice(["island", "island", "archipelago", "continent", "wrap"])
        save_flat(rivers={"width": chance.randint(2, 4)}, roads={"width": chance.randint(1, 4)},
                  villages={"size": chance.randint(1, 12)})
        land = chance.randint(25, 65)
        flags = f"{'flat.json' * (seed % 2)} --seed {seed} --size {size} --shape {shape} --land {land}"
        world = bake(flags)
        assert not list(broken_promises(world, FLAT_SHARES if seed % 2 else BUILTIN_SHARES)), flags
        parts = {"rivers": world.filled("river").any(), "plateaus": world.filled("cliff").any(),
                 "bridges": (world.filled("river") & world.filled("road")).any(),
                 "several villages": len(world.objects("village")) > 1}
        made.update({part: int(is_there) for part, is_there in parts.items()})
    assert min(made.values()) >= 3, made


def test_the_promises_hold_in_a_world_that_is_enlarged_from_its_plan():
    save_flat(props=[])
    world = bake("flat.json --size 641x517")
    assert not list(broken_promises(world, FLAT_SHARES))
    assert len(world.objects("village")) > 10 and (world.filled("river") & world.filled("road")).any()


def test_the_judge_of_the_promises_sees_each_broken():
    save_flat()
    bake("flat.json --seed 2")

    def complaints(spoil):
        world = read_world("world")
        spoil(world)
        return " ".join(broken_promises(world, FLAT_SHARES))

    assert complaints(lambda world: None) == ""
    assert "doesn't drain" in complaints(lambda world: np.subtract(70000, world.heights, out=world.heights,
                                                                   where=world.filled("river")))
    assert "no road joins" in complaints(lambda world: np.putmask(world.layers["road"], world.filled("river"), 0))
    assert "no way up" in complaints(lambda world: np.putmask(world.layers["collision"], world.filled("cliff"), 1))
    assert "overlaps" in complaints(lambda world: world.objects("house")[0].update(
        {key: world.objects("house")[1][key] for key in "xy"}))
    assert "biome 1" in complaints(lambda world: np.putmask(world.biomes, world.biomes == 1, 2))


def test_the_built_in_world_has_places_in_it_that_lie_where_they_should():
    save_flat()
    for seed in range(6):
        world = bake(f"flat.json --seed {seed}")
        land, river = world.biomes != 0, world.filled("river")
        assert len(world.objects("village")) >= 3 and len(world.objects("house")) >= 15
        assert world.heights[river].max() > np.median(world.heights[land])
        assert world.heights[world.biomes == 4].mean() > np.quantile(world.heights[land], 0.7)
        coast = land & ~(np.roll(land, 1, 0) & np.roll(land, -1, 0) & np.roll(land, 1, 1) & np.roll(land, -1, 1))
        assert (world.biomes[coast] == 1).mean() > 0.3 and len(set(world.biomes[coast])) > 2
        # One-cell spikes of land are the first thing that gives a generated coast away.
        sides = sum(np.roll(land, step, axis).astype(int) for step in (1, -1) for axis in (0, 1))
        assert (land & (sides <= 1)).sum() <= 3
        trees = np.zeros((15, 20))
        for tree in world.objects("tree"):
            trees[tuple(np.floor_divide(world.cell_of(tree), 8))] += 1
        inland = trees[(land & ~river).reshape(15, 8, 20, 8).all(axis=(1, 3))]
        # Trees strewn evenly would have a variance equal to their mean.
        assert inland.var() > 2 * inland.mean()


@pytest.mark.parametrize("size, region", [("160x120", (37, 21, 61, 70)), ("601x333", (250, 100, 71, 170)),
                                          ("300x290 --shape wrap", (230, 0, 70, 290))])
def test_a_region_is_exactly_that_part_of_the_whole(size, region):
    save_art("--overlay --variants 2")
    x, y, width, height = region
    whole = bake(f"recipe.json --size {size}", "whole")
    part = bake(f"recipe.json --size {size} --region {x},{y},{width}x{height}", "part")
    within = np.s_[y:y + height, x:x + width]
    assert list(part.layers) == list(whole.layers) and part.filled("road").any() and part.filled("river").any()
    for ours, theirs in [(part.biomes, whole.biomes), (part.heights, whole.heights),
                         *zip(part.layers.values(), whole.layers.values())]:
        assert np.array_equal(ours, theirs[within])

    def listed(objects, left, top):
        return [(class_of(one), one.get("gid"), one["x"] - 16 * left, one["y"] - 16 * top) for one in objects]

    inside = [one for one in whole.objects() if (cell := whole.cell_of(one))
              and y <= cell[0] < y + height and x <= cell[1] < x + width]
    assert listed(part.objects(), 0, 0) == listed(inside, x, y) != []
    run("lvlpack check part.tmj --strict")


def test_regions_of_the_largest_world_agree_where_they_overlap():
    left, right = (bake(f"--size 16384x16384 --region {x},8100,200x150", str(x)) for x in (8050, 8150))
    assert left.objects("tree") and all(np.array_equal(left.layers[name][:, 100:], right.layers[name][:, :100])
                                        for name in left.layers)


def test_the_threads_change_no_byte():
    for threads in "13":
        Path(threads).mkdir()
        run(f"worldgen overworld --size 530x270 -j {threads} -o world.lvp -o world.png", cwd=threads)
    assert files_in(Path("1")) == files_in(Path("3"))


def test_a_count_is_met_exactly_or_told_how_many_fit():
    for part, noun, more in (("villages", "village", {}), ("rivers", "river", {}),
                             ("plateaus", "plateau", {"terrain": "stone"})):
        save_flat(**{part: {"count": 500} | more})
        message = refusal("worldgen overworld flat.json -o more.tmx")
        fitting = int(message.partition("has room for ")[2].split()[0])
        assert "flat.json:1:" in message and f"{part}.count" in message and f" {noun}s, and not 500" in message
        save_flat(**{part: {"count": fitting + 1} | more})
        assert f"room for {fitting} " in refusal("worldgen overworld flat.json -o more.tmx")
        save_flat(**{part: {"count": fitting} | more})
        world = bake("flat.json")
        assert not list(broken_promises(world, FLAT_SHARES))
        counts = {"villages": len(world.objects("village")),
                  "plateaus": len(set(areas_of(world.filled("cliff")).flat)) - 1}
        assert counts.get(part, fitting) == fitting > 2


def test_sizes_past_the_limits_are_refused():
    assert "16384 cells a side" in refusal("worldgen overworld --size 16385x64 -o world.lvp")
    assert "--region" in refusal("worldgen overworld --size 8192x4096 -o world.tmx")
    assert "too small" in refusal("worldgen overworld --size 7x64 -o world.lvp")
    assert "outside the world" in refusal("worldgen overworld --region 100,100,64x64 -o world.lvp", status=2)


@pytest.mark.unsanitized
def test_a_large_pack_and_a_region_of_the_largest_world_take_little_memory():
    assert peak_megabytes("worldgen overworld --size 4096x4096 -o world.lvp") < 128
    assert peak_megabytes("worldgen overworld --size 16384x16384 --region 8000,8000,256x256 -o part.tmx") < 64


def test_a_pack_of_either_version_has_the_layers_and_the_places():
    save_art()
    world = bake("recipe.json")
    assert not list(broken_promises(world, SHARES))
    assert "--pack-version 2" in run("worldgen overworld recipe.json -o one.lvp").stderr
    assert run("worldgen overworld recipe.json --pack-version 2 -o two.lvp").stderr == ""
    assert "'worldgen overworld'" in refusal("lvlpack convert one.lvp --tileset set.tsx -o dressed.tmx")
    for pack in ("one", "two"):
        run(f"lvlpack convert {pack}.lvp -o world.tmj")
        again = read_world("world")
        assert all(np.array_equal(again.filled(name), world.filled(name)) for name in ("river", "road", "collision"))
        assert [layer["visible"] for layer in again.tiled["layers"] if layer["name"] == "collision"] == [False]
        assert Counter(map(class_of, again.objects())) == Counter(map(class_of, world.objects()))
        assert run(f"lvlpack check {pack}.lvp --strict").stdout.startswith("overworld: ok")
        status = json.loads(run(f"lvlplay {pack}.lvp --mode walk --headless").stdout)
        assert (status["y"], status["x"]) == world.cell_of(*world.objects("start"))


def test_a_walk_in_a_pack_of_codes_shows_the_props_that_are_in_the_way():
    screens = []
    for solid in (True, False):
        save_flat(props=[{"class": "barrel", "density": 0.3, "solid": solid}])
        run("worldgen overworld flat.json --size 64x48 -o world.lvp")
        run("lvlplay world.lvp --mode walk --headless --screenshot screen.png")
        screens.append(load("screen.png"))
    assert (screens[0] != screens[1]).any(axis=2).mean() > 0.01


def check_edited(world, status):
    for layer in world.tiled["layers"]:
        if "data" in layer:
            layer["data"] = world.layers[layer["name"]].ravel().tolist()
    Path("edited.tmj").write_text(json.dumps(world.tiled))
    return run("lvlpack check edited.tmj --strict", status=status).stdout


@pytest.mark.parametrize("shape", ["island", "archipelago --size 300x200"])
def test_check_finds_the_doors_that_an_edit_has_cut_off(shape):
    world = bake(f"--shape {shape}")
    assert check_edited(world, 0).startswith("edited: ok")
    assert len({areas_of(world.biomes != 0)[world.cell_of(one)] for one in world.objects("door")}) > (shape != "island")
    door = world.objects("door")[-1]
    row, column = world.cell_of(door)
    for layer in ("collision", "river"):
        world = read_world("world")
        world.layers[layer][row - 1:row + 2, column - 1:column + 2] = 1
        world.layers[layer][row, column] = 0
        world.layers["road"][row - 1:row + 2, column - 1:column + 2] = 0
        assert f"cell {column},{row}: the door can't be reached from the " in check_edited(world, 1)

    for kind in ("house", "tree"):
        world = read_world("world")
        world.objects(kind)[0].update(x=door["x"], y=door["y"] + 16)
        assert f"cell {column},{row}: the door is blocked" in check_edited(world, 1)
    world = read_world("world")
    world.objects("flowers")[0].update(x=door["x"], y=door["y"] + 16)
    check_edited(world, 0)
    world.objects("house")[0].update(x=0, y=48)
    check_edited(world, 1)
    assert "cell 0,0: this house has no door" in run("lvlpack check edited.tmj").stderr
    for name in set(world.layers) - {"sea", "collision"}:
        world.layers[name][row - 1:row + 2, column - 1:column + 2] = 0
    assert f"cell {column},{row}: the door is blocked" in check_edited(world, 1)
    world.objects("start")[0]["type"] = "other"
    assert "no object has the class 'start'" in check_edited(world, 1)


def test_a_survey_takes_a_recipe():
    save_flat()
    run("worldgen survey overworld flat.json --seeds 1-2 --size 64x48 -o with.png")
    run("worldgen survey overworld --seeds 1-2 --size 64x48 -o without.png")
    assert Path("with.png").read_bytes() != Path("without.png").read_bytes()
    save_flat(villages={"count": 3})
    blank = run("worldgen survey overworld flat.json --seeds 1-16 --size 76x64 -o some.png").stderr.splitlines()
    assert 0 < len(blank) < 16 and all("is left blank" in line and "has room for" in line for line in blank)
    assert "no seed fits" in refusal("worldgen survey overworld flat.json --seeds 1-2 --size 20x20 -o none.png")
    assert "takes no recipe" in refusal("worldgen survey island flat.json --seeds 1-2 -o no.png", status=2)
