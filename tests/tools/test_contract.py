"""What every tool does, shown through alphamerge."""

import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from pictures import load, noise, save
from programs import files_in, manual_examples, refusal, run, shell, words
from running import screen_of, stalled_merge

MERGE = "alphamerge color.png mask.png"


@pytest.fixture(autouse=True)
def merged(own_folder):
    """The bytes that MERGE writes as PNG. out.png holds an older result."""
    save("color.png", noise(200, 200, 3))
    save("mask.png", noise(200, 200))
    Path("out.png").write_text("old")
    return run(MERGE, "-o", "-", text=False).stdout


@pytest.mark.parametrize("script", [
    "alphamerge - mask.png -o out.png < color.png",
    "cat mask.png | alphamerge color.png - -o - | cat > out.png",
    "alphamerge <(cat color.png) <(cat mask.png) -o /dev/stdout > out.png",
    "cat color.png | alphamerge pack -o out.png --alpha mask.png"
    " --red /dev/stdin:red --green /dev/stdin:green --blue /dev/stdin:blue",
    f"mkfifo pipe; cat pipe > out.png & {MERGE} -o pipe; wait; test -p pipe",
    f"{MERGE} -o 'néw földer/a b/ü.PNG'; cp 'néw földer/a b/ü.PNG' out.png",
    f"{MERGE} -o color.png; cp color.png out.png",
    "mv -- color.png -c.png; alphamerge -j1 -oout.png --depth=8 -- -c.png mask.png",
    "mkdir a; cd a; LC_ALL=tr_TR.UTF-8 TZ=Asia/Tokyo alphamerge $PWD/../color.png ../mask.png -o ../out.png",
    "cat color.png | alphamerge - mask.png -v -o out.png 2>&- >&-",
])
def test_every_way_to_name_files_gives_the_same_bytes_in_silence(script, merged):
    done = shell(script)
    assert (done.stdout, done.stderr) == ("", "")
    assert Path("out.png").read_bytes() == merged


def test_pipes_that_are_set_not_to_block_still_work(merged):
    def unblock():
        os.set_blocking(0, False)
        os.set_blocking(1, False)

    process = subprocess.Popen(words("alphamerge - mask.png -o -"), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                               preexec_fn=unblock)
    time.sleep(0.1)
    assert process.communicate(Path("color.png").read_bytes())[0] == merged


@pytest.mark.parametrize("flags, start", [
    ("-o x.BmP", b"BM"), ("-o x.bin --format bmp", b"BM"), ("-o x.tga", b"\0\0\n"),
])
def test_the_extension_or_else_the_format_flag_picks_the_format(flags, start):
    run(f"{MERGE} {flags}")
    assert next(Path().glob("x.*")).read_bytes().startswith(start)


def test_standard_output_takes_the_format_flag():
    assert run(f"{MERGE} -o - --format bmp", text=False).stdout.startswith(b"BM")


def test_binary_is_not_written_to_a_terminal():
    messages = []
    assert screen_of(lambda terminal: messages.append(refusal(f"{MERGE} -o -", status=2, stdout=terminal))) == ""
    assert "standard output is a terminal" in messages[0]


@pytest.mark.parametrize("target", ["out.png", "missing.png"])
def test_a_links_target_is_what_gets_replaced(target, merged):
    os.mkdir("links")
    os.symlink(f"../{target}", "links/out.png")
    run(f"{MERGE} -o links/out.png")
    assert Path("links/out.png").is_symlink() and Path(target).read_bytes() == merged


def test_a_replaced_file_keeps_its_permissions_and_a_new_one_follows_the_umask():
    os.chmod("out.png", 0o604)
    shell(f"umask 027; {MERGE} -o out.png; {MERGE} -o new.png")
    assert [os.stat(name).st_mode & 0o777 for name in ("out.png", "new.png")] == [0o604, 0o640]


def test_no_output_is_replaced_unless_all_are_written():
    assert "/dev/full: can't write: No space left" in refusal("alphamerge split color.png -o out.png --mask /dev/full")


@pytest.mark.parametrize("name", ["out.png", "out.tga", "out.bmp", "out.jpg"])
def test_a_full_disk_is_reported_and_the_old_output_kept(name):
    Path(name).write_text("old")
    message = refusal("alphamerge blend color.png color.png -o", name,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert message == f"alphamerge: error: {name}: can't write: File too large\n"


def test_a_closed_pipe_is_an_error():
    reader, writer = os.pipe()
    os.close(reader)
    assert "standard output: can't write: Broken pipe" in refusal(f"{MERGE} -o -", stdout=writer)
    os.close(writer)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGVTALRM", "SIGRTMIN"])
def test_a_signal_leaves_the_old_output_and_no_temporary_file(name):
    number = getattr(signal, name)
    process, _ = stalled_merge(preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    process.send_signal(number)
    assert process.wait(20) == -number
    assert sorted(os.listdir()) == ["color.png", "mask.png", "out.png"] and Path("out.png").read_text() == "old"


def test_an_ignored_or_harmless_signal_does_not_stop_the_work():
    process, rest = stalled_merge(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    process.send_signal(signal.SIGHUP)
    process.send_signal(signal.SIGWINCH)
    process.communicate(rest)
    assert process.returncode == 0 and load("out.png").shape == (200, 200, 4)


@pytest.mark.parametrize("builder, name", [
    *((builder, name) for builder in ("make", "ninja")
      for name in ("a b.png", "a#b.png", "a$b.png", "a:b.png", "a=b.png", "ü.png", "100%.png", "a[1].png",
                   "a (2).png")),
    ("make", "a|b.png"), ("make", "it's.png"),
])
def test_a_depfile_makes_the_builder_run_again_only_when_an_input_changes(builder, name, monkeypatch):
    os.rename("color.png", name)
    os.remove("out.png")
    monkeypatch.setenv("COLOR", name)
    command = 'alphamerge "$$COLOR" mask.png -o out.png --depfile out.d && echo >> runs'
    Path("Makefile").write_text(f"out.png:\n\t{command}\n-include out.d\n")
    Path("build.ninja").write_text(f"rule merge\n command = {command}\n depfile = out.d\nbuild out.png: merge\n")
    run(builder)
    run(builder)
    assert Path("runs").read_text() == "\n"
    os.utime(name, (time.time() + 5,) * 2)
    run(builder)
    assert Path("runs").read_text() == "\n\n"


@pytest.mark.parametrize("files", ["a=b.png -o out.png", "color.png -o a=b.png"])
def test_a_depfile_that_make_would_take_for_an_assignment_gets_a_warning(files):
    save("a=b.png", noise(2, 2))
    assert "a=b.png: Make will misread" in run(f"alphamerge key {files} --color corner --depfile out.d").stderr


def test_a_depfile_that_make_would_take_for_a_pattern_rule_gets_a_warning():
    assert "50%.png: Make will misread" in run(f"{MERGE} -o 50%.png --depfile out.d").stderr


def test_a_name_that_no_depfile_can_hold_is_refused():
    os.rename("color.png", "a;b.png")
    assert "rename the file" in refusal("alphamerge a;b.png mask.png -o out.png --depfile out.d")


def test_a_depfile_names_neither_pipes_nor_an_input_that_is_also_the_output():
    shell("alphamerge blend color.png <(cat mask.png) --mask mask.png -o color.png --depfile deps/out.d")
    assert Path("deps/out.d").read_text() == "color.png: \\\n mask.png\nmask.png:\n"


@pytest.mark.parametrize("arguments, cause", [
    ("", "expected COLOR MASK but got 0 inputs"),
    ("a b", "-o FILE is required"),
    ("a b c -o out.png", "unexpected argument 'c'"),
    ("a b -o", "-o"),
    ("a b -o ''", "-o ''"),
    ("a b -o out.png -o more.png", "-o is given 2 times"),
    ("a b -o out.gif", "out.gif: can't write this format"),
    ("a b -o - --format gif", "--format 'gif'"),
    ("a b -o out.png --colour", "unknown flag '--colour'"),
    ("a b -o out.png --invert=false", "invert"),
    ("a b -o out.png -j 0", "-j '0'"),
    ("a b -o out.png --threshold -1", "from 0 to 255"),
    ("a b -o out.png --threshold 0x10", "from 0 to 255"),
    ("a b -o out.tga --depth 16", "holds only 8 bits"),
    ("blend a b -o out.png --opacity nan", "from 0 to 1"),
    ("blend a b -o out.png --channel red", "--channel needs --mask"),
    ("key a -o out.png --color red", "#rrggbb"),
    ("pack --red 256 -o out.png", "from 0 to 255"),
    ("pack --red 1 -o out.png", "must be a file"),
    ("split color.png -o out.png --mask ./out.png", "would be written twice"),
    ("split color.png -o - --mask -", "would be written twice"),
])
def test_wrong_usage_exits_2_with_its_cause(arguments, cause):
    message = refusal(f"alphamerge {arguments}", status=2)
    assert cause in message and message.endswith("; see 'alphamerge --help'\n")


@pytest.mark.parametrize("arguments, message", [
    ("gone.png mask.png -o out.png", "gone.png: can't open: No such file or directory"),
    (". mask.png -o out.png", ".: this is a folder; expected a file"),
    ("- mask.png -o out.png", "standard input: the file is empty; expected an image"),
    ("'\033[2J.png' mask.png -o out.png", "\\x1b[2J.png: can't open: No such file or directory"),
    ("color.png mask.png -o out.png/x.png", "out.png/x.png: can't create its folder: Not a directory"),
])
def test_a_file_that_cant_be_used_exits_1_and_is_named(arguments, message):
    assert refusal(f"alphamerge {arguments}") == f"alphamerge: error: {message}\n"


def test_quiet_hides_warnings_but_not_errors():
    warned = f"{MERGE} --channel alpha -o out.png"
    assert run(warned).stderr.startswith("alphamerge: warning: mask.png: the image has no alpha")
    assert run(warned, "-q").stderr == ""
    assert "gone.png" in refusal("alphamerge -q gone.png mask.png -o out.png")


@pytest.mark.parametrize("no_color, colored", [("", True), ("1", False)])
def test_a_terminal_gets_color_unless_no_color_is_set(no_color, colored):
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    shown = screen_of(lambda terminal: run("alphamerge", status=2, stderr=terminal, env=environment))
    assert "error:" in shown and ("\033[" in shown) == colored


def test_progress_shows_only_on_a_terminal_and_only_after_half_a_second():
    def slow_merge(stderr):
        process, rest = stalled_merge(stderr=stderr)
        time.sleep(0.55)
        return process.communicate(rest)[1]

    assert screen_of(lambda terminal: run("alphamerge key mask.png --color corner -o out.png", stderr=terminal)) == ""
    assert re.fullmatch(r"(\ralphamerge \[#+ *\] +\d+%)+\r +\r", screen_of(slow_merge))
    assert slow_merge(subprocess.PIPE) == b""


def test_version_names_the_tool_and_the_release():
    assert re.fullmatch(r"alphamerge \(gridkiln\) \d+\.\d+\.\d+\n", run("alphamerge --version").stdout)


@pytest.mark.parametrize("source", ["help", "manual"])
def test_the_examples_run_in_order(source):
    Path("art").mkdir()
    for name in ("on-black.png", "on-white.png", "art/hero.tif", "art/hero_mask.png"):
        save(name, noise(4, 4, 3))
    Path("game.hex").write_text("000000\nffffff\n")
    ending = run("alphamerge --help").stdout.partition("\nExamples:\n")[2]
    before = files_in(Path())
    shell(ending if source == "help" else "\n".join(manual_examples("alphamerge.1")))
    assert {"sprite.png", "keyed.png", "recovered.png", "blended.png", "packed.png"} <= files_in(Path()).keys() - before
