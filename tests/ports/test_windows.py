"""Windows as its users have it, under Wine."""

import json
import os
import re
import shutil
import signal
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from display import eventually, virtual_screen
from guides import blocks_in
from pictures import load, noise, save
from programs import ROOT, files_in, refusal, run, shell, words
from running import screen_of, stalled_merge

PROGRAMS = ROOT / "build/windows/bin"
MERGE = "alphamerge color.png mask.png"
SHARES_READING, SHARES_ALL = 1, 7


@pytest.fixture(autouse=True)
def merged(own_folder):
    """The pixels that MERGE gives. out.png holds an older result."""
    Path("out.png").write_text("old")
    return np.dstack([save("color.png", noise(200, 200, 3)), save("mask.png", noise(200, 200))])


@pytest.fixture
def drives(own_folder):
    """The folders `art` and `game` are the drives R: and S:, and `share` is \\\\studio\\share."""
    devices = Path(os.environ["WINEPREFIX"]) / "dosdevices"
    (devices / "unc/studio").mkdir(parents=True, exist_ok=True)
    links = {"art": devices / "r:", "game": devices / "s:", "share": devices / "unc/studio/share"}
    for folder, link in links.items():
        os.mkdir(folder)
        link.unlink(missing_ok=True)
        link.symlink_to(Path(folder).resolve())
    yield
    for link in links.values():
        link.unlink()


@pytest.fixture(scope="module")
def holding(tmp_path_factory):
    program = tmp_path_factory.mktemp("c") / "hold.exe"
    run("x86_64-w64-mingw32-gcc -o", program, Path(__file__).with_name("hold.c"))

    @contextmanager
    def hold(path, sharing):
        with subprocess.Popen(words("wine", program, path, sharing), stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as holder:
            assert holder.stdout.readline().strip() == b"held"
            yield holder
    return hold


def run_in_cmd(batch):
    # Wine's cmd runs what follows || even after a success.
    Path("job.bat").write_text(batch.replace(" || exit /b", ""), newline="\r\n")
    return run("wine cmd /c job.bat", env=os.environ | {"WINEPATH": f"Z:{PROGRAMS}"})


@pytest.mark.parametrize("color, output, lands_in", [
    (r"R:\color.png", r"S:\new\deep\out.png", "game/new/deep/out.png"),
    ("r:/color.png", "s:/out.png", "game/out.png"),
    ("R:color.png", "S:out.png", "game/out.png"),
    (r".\art\..\art/COLOR.PNG", r"game\.\out.png", "game/out.png"),
    (r"\\?\R:\color.png", r"\\?\S:\out.png", "game/out.png"),
    (r"R:\color.png", r"\\studio\share\new\out.png", "share/new/out.png"),
])
def test_a_name_may_have_a_drive_a_share_and_either_slash(color, output, lands_in, drives, merged):
    shutil.copy("color.png", "art")
    run("alphamerge", color, "mask.png", "-o", output)
    assert np.array_equal(load(lands_in), merged)
    assert not list(Path().rglob("*.tmp"))


def test_a_drives_colon_is_not_taken_for_a_channel_or_a_part(drives, merged):
    shutil.copy("color.png", "art")
    run("alphamerge pack -o out.png --red", r"R:\color.png:green", "--green", r"R:\color.png@0,0,200x200:red")
    assert np.array_equal(load("out.png")[..., :2], merged[..., [1, 0]])


@pytest.mark.parametrize("folder, reference", [(r"S:\maps", "../tiles/set.tsx"), (r"R:\maps", "S:/tiles/set.tsx")])
def test_a_map_names_its_tileset_with_slashes_and_by_its_drive_only_from_another(folder, reference, drives):
    for name in ("water", "sand"):
        run(f"tilegen texture {name} --size 16 -o {name}.png")
    run("tilegen water.png sand.png -o", r"S:\tiles\set.png", "-o", r"S:\tiles\set.tsx")
    run("worldgen island --size 24x16 --tileset", r"s:\TILES\set.tsx", "-o", folder + r"\island.tmx")
    assert f'source="{reference}"' in next(Path().rglob("island.tmx")).read_text()
    run("lvlplay render -o island.png", folder + r"\island.tmx")
    assert load("island.png").shape == (256, 384, 4)


def test_two_spellings_of_one_output_are_one_file():
    assert "twice" in refusal("alphamerge split color.png -o out.png --mask", r".\OUT.png", status=2)


def test_two_names_that_would_be_one_output_are_refused():
    for name in ("a/Hero.png", "a/hero.tga"):
        Path(name).parent.mkdir(exist_ok=True)
        save(name, noise(2, 2, 3))
    assert "would be written to it" in refusal("alphamerge convert --each a/%.* -o b/%.png")


def test_a_depfile_has_slashes_and_leaves_a_drives_colon_alone(drives):
    shutil.copy("color.png", "art/a b.png")
    run("alphamerge", r"R:\a b.png", "mask.png", "-o", r"game\out.png", "--depfile", "out.d")
    assert Path("out.d").read_bytes().replace(b"\\\n", b"").split()[:3] == [b"game/out.png:", b"R:/a\\", b"b.png"]


@pytest.mark.parametrize("name", ["герой", "勇者", "ήρωας", "héros 🐉"], ids=range(4))
def test_a_name_may_be_in_any_script(name, merged):
    os.mkdir(name)
    shutil.copy("color.png", f"{name}/{name}.png")
    run("alphamerge --each", f"{name}\\%.png", "mask.png", "-o", f"out\\{name}\\%.png")
    assert np.array_equal(load(f"out/{name}/{name}.png"), merged)
    run("rleencode atlas", name, "-o", f"{name}.png", "-o", f"{name}.json")
    atlas = json.loads(Path(f"{name}.json").read_text())
    assert (list(atlas["frames"]), atlas["meta"]["image"]) == ([f"{name}.png"], f"{name}.png")
    run("lvlpack convert -o", f"{name}.lvp", ROOT / "tests/frozen/arena-1.lvp")
    assert run("lvlpack info", f"{name[0]}*.lvp").stdout == run("lvlpack info", f"{name}.lvp").stdout
    assert f"{name}-none.png: can't open" in refusal("alphamerge convert -o out.png", f"{name}-none.png")


def test_a_console_shows_a_name_in_any_script():
    screen = screen_of(lambda terminal: run("alphamerge convert герой.png -o out.png", status=1, stdin=terminal,
                                            stdout=terminal, stderr=terminal))
    assert "герой.png" in screen


def test_a_path_may_be_longer_than_260_characters(merged):
    path = "/".join(["folder" * 10] * 5) + "/out.png"
    run(MERGE, "-o", path)
    assert np.array_equal(load(path), merged)


def test_a_pipe_carries_every_byte_as_it_is(merged):
    assert all(special in Path("color.png").read_bytes()[8:] for special in (b"\x1a", b"\n", b"\r"))
    shell("alphamerge - mask.png -o - <color.png | alphamerge convert - -o - | cat >out.png")
    assert np.array_equal(load("out.png"), merged)


def test_cmd_pipes_and_redirects_an_image(merged):
    run_in_cmd("alphamerge - mask.png -o - <color.png | alphamerge convert - -o - >piped.png\n")
    assert np.array_equal(load("piped.png"), merged)


def test_the_null_device_takes_an_output():
    before = files_in(Path())
    run(MERGE, "-o", "NUL")
    assert files_in(Path()) == before


@pytest.mark.parametrize("name", ["what?.png", "ab:c.png", "aux.png", "NUL.png", "Con.png", r".\com1.png"])
def test_a_name_that_windows_reserves_is_refused_with_the_cause(name):
    assert "Windows reserves" in refusal(MERGE, "-o", name)


def test_a_file_that_another_system_named_after_a_device_is_not_waited_for():
    shutil.copy("color.png", "aux.png")
    assert "aux.png: can't open: Windows reserves" in refusal("alphamerge convert aux.png -o out.png")


def test_ctrl_c_leaves_the_old_output_and_no_temporary_file():
    process, _ = stalled_merge(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    process.send_signal(signal.SIGINT)
    process.wait(20)
    assert sorted(os.listdir()) == ["color.png", "mask.png", "out.png"] and Path("out.png").read_text() == "old"


def test_an_output_that_stays_held_is_kept_and_so_is_the_other_output(holding):
    Path("first.png").write_text("old")
    with holding("out.png", SHARES_READING):
        message = refusal("alphamerge split color.png -o first.png --mask out.png")
    assert "out.png: can't replace it: another program has it open" in message


def test_an_output_that_is_let_go_in_time_is_replaced(holding, merged):
    with holding("out.png", SHARES_READING) as holder:
        def let_go():
            eventually(lambda: list(Path().glob(".*.tmp")))
            threading.Timer(0.5, holder.stdin.close).start()
        threading.Thread(target=let_go).start()
        run(MERGE, "-o", "out.png")
    assert np.array_equal(load("out.png"), merged)


def test_an_output_that_a_viewer_shares_is_replaced_under_it(holding, merged):
    with holding("out.png", SHARES_ALL):
        run(MERGE, "-o", "out.png")
    assert np.array_equal(load("out.png"), merged)
    assert sorted(os.listdir()) == ["color.png", "mask.png", "out.png"]


def test_an_image_may_be_replaced_by_what_is_made_of_it(merged):
    run(MERGE, "-o", "color.png")
    assert np.array_equal(load("color.png"), merged)


@pytest.mark.parametrize("pattern, names", [
    (r"levels\*.txt", ["level2", "level10", "Other"]),
    ("LEVELS/level?.TXT", ["level2"]),
    (r"lev*\l*.txt", ["level2", "level10"]),
])
def test_wildcards_are_expanded_in_natural_order(pattern, names):
    os.mkdir("levels")
    for name in ("level10.txt", "level2.txt", "Other.txt", ".hidden.txt", "level3.txt~"):
        Path("levels", name).write_text("01\n")
    run("lvlpack pack -o game.lvp", pattern)
    assert [level["name"] for level in json.loads(run("lvlpack info game.lvp --json").stdout)["levels"]] == names


def test_a_wildcard_that_matches_nothing_is_named():
    assert "*.txt: can't open: no file matches" in refusal("lvlpack pack *.txt -o game.lvp")


def test_the_artists_batch_file_runs_in_cmd(merged):
    os.mkdir("art")
    shutil.copy("color.png", "art/hero.png")
    shutil.copy("mask.png", "art/hero_mask.png")
    run_in_cmd(*blocks_in("docs/artists.md", "bat"))
    assert np.array_equal(load("ready/hero.png")[..., 3], merged[..., 3])


def test_the_godot_guides_batch_file_runs_in_cmd():
    for name in ("art/hero.aseprite", "topdown/game.json", "topdown/walls.png"):
        shutil.copy(ROOT / "samples" / name, ".")
    run_in_cmd(*blocks_in("docs/godot.md", "bat"))
    assert 'path="walls.png"' in Path("baked/world.tscn").read_text() and Path("baked/hero.frames.tres").exists()


def test_the_window_has_every_pixel_of_a_dense_display_and_fits_on_it(tmp_path):
    with virtual_screen("1920x1080") as display:
        # Wine reads the density as its desktop starts, so this has a Windows of its own.
        own = os.environ | {"DISPLAY": display, "WINEPREFIX": str(tmp_path / "wine")}
        quiet = {"env": own, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        run("wine reg add", r"HKCU\Control Panel\Desktop", *"/v LogPixels /t REG_DWORD /d 192 /f".split(), **quiet)
        run("wineserver --wait", **quiet)
        run("lvlplay --mute --ticks 5 --window 640x400 --screenshot small.png", **quiet)
        run("lvlplay --mute --ticks 5 --screenshot usual.png", **quiet)
        run("wineserver --wait", **quiet)
    assert load("small.png").shape[:2] == (800, 1280)
    height, width, _ = load("usual.png").shape
    assert 1700 < width < 1920 and 900 < height < 1080


@pytest.mark.parametrize("program", sorted(path.name for path in PROGRAMS.glob("*.exe")))
def test_a_program_needs_only_what_comes_with_windows(program):
    own = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 shlwapi user32 version winmm".split()
    needed = re.findall(r"DLL Name: (\S+)\.dll", run("x86_64-w64-mingw32-objdump -p", PROGRAMS / program).stdout)
    assert needed and {name.lower() for name in needed} <= set(own)
