"""Every kind of output of every command, with every kind of bad luck."""

import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from programs import BIN, files_in, refusal, run, shell, wait_until, words

PLAY = "lvlplay in/game.lvp --headless --ticks 2 --window 64x64"
ISLAND = "worldgen island --size 32x32"

# Each command, and the files that it leaves in out/.
WRITERS = {
    "alphamerge in/a.png in/b.png -o out/x.png": "x.png",
    "alphamerge split in/set.png -o out/x.jpg --mask out/x.tga": "x.jpg x.tga",
    "alphamerge key in/a.png --color corner -o out/x.bmp": "x.bmp",
    "alphamerge recover in/a.png in/a.png --compression best -o out/x.png": "x.png",
    "alphamerge blend in/a.png in/b.png -o out/x.jpg": "x.jpg",
    "alphamerge pack --red in/a.png -o out/x.tga": "x.tga",
    "tilegen in/a.png in/b.png -o out/x.png -o out/x.tsx -o out/x.tres": "x.png x.tsx x.tres",
    "tilegen convert in/set.png --from cr31 --godot 3 -o out/x.tga -o out/x.bmp -o out/x.tres": "x.tga x.bmp x.tres",
    "tilegen texture lava -o out/x.png": "x.png",
    f"{ISLAND} -o out/x.tmx --heightmap out/h.png": "x.tmx x.tiles.png h.png",
    f"{ISLAND} -o out/x.tmj --tileset in/set.tsx": "x.tmj",
    f"{ISLAND} -o out/x.lvp -o out/x.csv -o out/x.txt -o out/x.png": "x.lvp x.csv x.txt x.png",
    "worldgen dungeon --floors 2 -o out/x%d.tmx": "x1.tmx x2.tmx x.tiles.png",
    "worldgen runner --count 1 -o out/x.lvp": "x.lvp",
    "worldgen autotile in/1.txt -o out/x.tmj": "x.tmj x.tiles.png",
    "worldgen survey dungeon --seeds 1-2 -o out/x.png": "x.png",
    "rleencode in/a.png -o out/x.rle -o out/x.h": "x.rle x.h",
    "rleencode in/a.png --raw --palette in/a.png -o out/x.raw": "x.raw",
    "rleencode decode in/a.rle -o out/x.png": "x.png",
    "lvlpack pack in -o out/x.lvp -o out/x.h": "x.lvp x.h",
    "lvlpack pack in/1.txt --raw -o out/x.raw": "x.raw",
    "lvlpack unpack in/game.lvp -o out --format lvl": "1.lvl 2.lvl",
    "lvlpack unpack in/game.lvp -o out --format tmx": "1.tmx 2.tmx cells.tiles.png",
    "lvlpack unpack in/game.lvp --level 2 -o out/x.csv": "x.csv",
    "lvlpack check in/game.lvp --solve --replays out": "1.replay 2.replay",
    f"{PLAY} --record out/x.replay --screenshot out/x.png": "x.replay x.png",
    "lvlplay render in/game.lvp -o out/x.png": "x.png",
}

PRINTERS = [
    *(f"{tool} --help" for tool in ("alphamerge", "tilegen", "worldgen", "rleencode", "lvlpack", "lvlplay")),
    *(f"alphamerge in/a.png in/b.png -o - --format {kind}" for kind in ("png", "tga", "bmp")),
    *(f"{ISLAND} -o - --format {kind}" for kind in ("tmx", "tmj", "lvp", "csv", "txt", "png")),
    "alphamerge split in/set.png -o out/x.png --mask -",
    "tilegen in/a.png in/b.png -o -",
    "tilegen in/a.png in/b.png -o out/x.png -o - --format tsx",
    "tilegen in/a.png in/b.png -o out/x.png -o - --format tres",
    "tilegen texture lava -o out/x.png --depfile -",
    "tilegen check in/set.tsx",
    f"{ISLAND} -o out/x.lvp --heightmap -",
    "rleencode in/a.png -o -",
    "rleencode in/a.png -o - --format h",
    "rleencode decode in/a.rle -o -",
    "rleencode info in/a.rle",
    "lvlpack pack in -o -",
    "lvlpack pack in/1.txt --raw -o -",
    "lvlpack unpack in/game.lvp --level 1 -o -",
    "lvlpack info in/game.lvp --json",
    "lvlpack check in/game.lvp --solve --replays out",
    f"{PLAY} --record out/x.replay",
    f"{PLAY} --record -",
    f"{PLAY} --screenshot -",
    "lvlplay render in/game.lvp -o -",
]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("in")
    for name in ("1.txt", "2.txt"):
        (folder / name).write_text("M.G\nBBB\n")
    shell("""tilegen texture water --size 8 -o a.png; tilegen texture sand --size 8 -o b.png
             tilegen a.png b.png -o set.png -o set.tsx; rleencode a.png -o a.rle
             lvlpack pack . --legend vglc -o game.lvp""", cwd=folder)
    return folder


@pytest.fixture(autouse=True)
def with_inputs(own_folder, inputs):
    shutil.copytree(inputs, "in")


def writers(test):
    return pytest.mark.parametrize("command", WRITERS)(test)


def old_outputs(command):
    Path("out").mkdir(exist_ok=True)
    for name in WRITERS[command].split():
        Path("out", name).write_text("old")
    return files_in(Path("out"))


def stalled(command, pipe):
    """The command, once it has begun every output. It can't end until its depfile, which is `pipe`, is read."""
    os.mkfifo(pipe)
    process = subprocess.Popen(words(command, "-q", "--depfile", pipe), stdout=subprocess.DEVNULL)
    wait_until(lambda: len(list(Path().glob(f"out/.gridkiln-{process.pid}-*"))) == len(WRITERS[command].split()))
    return process


@writers
def test_a_writer_that_is_stopped_part_way_leaves_not_even_its_folder(command):
    process = stalled(command, "pipe")
    process.terminate()
    assert process.wait(20) == -signal.SIGTERM
    assert sorted(os.listdir()) == ["in", "pipe"]


@writers
def test_a_writer_that_is_killed_outright_leaves_the_old_files(command):
    old = old_outputs(command)
    process = stalled(command, "pipe")
    process.kill()
    process.wait(20)
    assert {name: data for name, data in files_in(Path("out")).items() if not name.endswith(".tmp")} == old


@writers
def test_two_writers_at_once_leave_what_one_does(command):
    run(command)
    alone = files_in(Path("out"))
    assert alone.keys() == old_outputs(command).keys()
    both = [stalled(command, pipe) for pipe in ("first", "second")]
    shell("cat first & cat second; wait")
    assert [process.wait(20) for process in both] == [0, 0]
    assert files_in(Path("out")) == alone


@writers
def test_a_disk_that_fills_up_in_any_one_output_keeps_all_the_old_files(command):
    run(command)
    most = max(map(len, files_in(Path("out")).values())) - 1
    old_outputs(command)
    assert "can't write: File too large" in refusal(
        command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)))
    for name in WRITERS[command].split():
        full = Path("out", name)
        full.unlink()
        full.symlink_to("/dev/full")
        assert f"{full}: can't write: No space left on device" in refusal(command)
        full.unlink()
        full.write_text("old")


@writers
def test_a_read_only_folder_is_named_as_the_cause(command, monkeypatch):
    # Root may write anywhere, and another user can reach neither root's own folders nor, perhaps, the program.
    with tempfile.TemporaryDirectory() as folder, open(BIN / command.split()[0]) as program:
        shutil.copytree("in", f"{folder}/in")
        monkeypatch.chdir(folder)
        old_outputs(command)
        shell("chmod -R a+rX .; chmod a+w out/*; chmod a-w out")
        message = refusal(command, executable=f"/proc/self/fd/{program.fileno()}", pass_fds=[program.fileno()],
                          user=65534 if os.getuid() == 0 else None)
    assert ": error: out/" in message and "can't write in its folder: Permission denied" in message


@pytest.mark.parametrize("command", PRINTERS)
def test_a_closed_pipe_or_a_full_standard_output_fails_the_whole_command(command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as closed, open("/dev/full", "w") as full:
        assert "standard output: can't write: Broken pipe" in refusal(command, stdout=closed)
        assert "standard output: can't write: No space left" in refusal(command, stdout=full)
    assert os.listdir() == ["in"]


def test_a_failure_removes_the_folders_that_it_made_and_no_others():
    os.mkdir("old")
    refusal("tilegen texture lava -o old/new/newer/x.png --depfile /dev/full")
    assert os.listdir("old") == []


def test_a_pipe_is_kept_where_tmpdir_says():
    script = "cat in/a.png | TMPDIR=$PWD/spool rleencode - -o x.rle"
    assert "spool" in shell(script, status=1).stderr
    os.mkdir("spool")
    shell(script)
    assert Path("x.rle").read_bytes() == Path("in/a.rle").read_bytes() and os.listdir("spool") == []


@pytest.mark.parametrize("command, outputs", [
    ("worldgen autotile in/1.txt -o x.tmx", "x.tmx"),
    ("tilegen in/a.png in/b.png -o x.tsx -o x.png", "x.tsx x.png"),
    (f"{ISLAND} --tileset in/set.tsx -o x.tmx --heightmap h.png", "x.tmx h.png"),
    ("lvlpack unpack in/game.lvp -o maps", "maps"),
])
def test_ninja_takes_the_depfile_of_a_rule_that_lists_what_the_command_line_does(command, outputs):
    Path("build.ninja").write_text(f"rule r\n command = {command} --depfile x.d\n depfile = x.d\nbuild {outputs}: r\n")
    run("ninja")
    assert "no work to do" in run("ninja").stdout
    for path in Path("in").iterdir():
        os.utime(path, (time.time() + 5,) * 2)
    assert command in run("ninja -n").stdout
