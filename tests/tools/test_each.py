"""alphamerge --each: which files make a set, what is written and what is said."""

import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from pictures import load, noise, save
from programs import files_in, peak_megabytes, refusal, run, wait_until

MERGE = "alphamerge --each art/%.* art/%_mask.* -o out/%.png"


def paint(*names, size=(5, 7)):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        channels = () if "_mask" in name else (3,)
        save(name, noise(*size, *channels, seed=sum(name.encode())), lossless=True)


def names_in(folder):
    return sorted(files_in(Path(folder)))


def test_a_folder_of_mixed_formats_gives_what_one_run_a_pair_gives():
    pairs = {"a": ("png", "png"), "b c": ("TIF", "bmp"), "hud/50%": ("webp", "PNG"), "hud/deep/é.v2": ("tga", "tiff")}
    for stem, (color, mask) in pairs.items():
        paint(f"art/{stem}.{color}", f"art/{stem}_mask.{mask}")
    for other in ("notes.txt", "._a.png", "a.kra", ".git/x.png"):
        Path("art", other).parent.mkdir(exist_ok=True)
        Path("art", other).write_text("no image")
    assert run(MERGE).stderr == ""
    assert names_in("out") == sorted(f"{stem}.png" for stem in pairs)
    for stem, (color, mask) in pairs.items():
        run("alphamerge -o one.png", f"art/{stem}.{color}", f"art/{stem}_mask.{mask}")
        assert Path(f"out/{stem}.png").read_bytes() == Path("one.png").read_bytes()


@pytest.mark.parametrize("command", [
    "convert art/%.png@1,1,3x2 --scale 2", "split art/%.png --mask OUT/%-alpha.png", "key art/%.png --color corner",
    "recover art/%.png art/%.png", "blend back.png art/%.png --mask masks/%_mask.png",
    "pack --red 9 --green art/%.png:blue --alpha masks/%_mask.png", "convert art/%.png --palette art/%.png"])
def test_every_command_and_every_flag_that_names_a_file_takes_patterns(command):
    paint("art/a.png", "art/b.png", "masks/a_mask.png", "masks/b_mask.png", "back.png")
    run(f"alphamerge --each {command} -o OUT/%.png".replace("OUT", "out"))
    for stem in "ab":
        run(f"alphamerge {command} -o OUT/%.png".replace("OUT", "single").replace("%", stem))
    assert len(names_in("out")) >= 2 and files_in(Path("out")) == files_in(Path("single"))


def test_failures_are_reported_in_order_and_counted_and_the_rest_are_written():
    paint(*(f"art/{number}{part}.png" for number in range(2, 13) for part in ("", "_mask")))
    paint("art/1.png", "art/1_mask.png", size=(300, 300))
    Path("art/1.png").write_bytes(Path("art/1.png").read_bytes()[:-30])
    Path("art/2_mask.png").unlink()
    Path("art/3.png").unlink()
    paint("art/4_mask.bmp", "art/new/5.png", "out/10.png")
    paint("art/10_mask.png", "art/new/5_mask.png", size=(2, 2))
    Path("art/11.png").rename("art/11.avif")
    Path("art/11.avif").write_bytes(b"\0\0\0\x1cftypavif")
    old = Path("out/10.png").read_bytes()
    said = [run(MERGE, "-j", threads, status=1).stderr for threads in (1, 8)]
    assert said[0] == said[1]
    expected = ["warning: art/3_mask.png: it is passed over", "error: art/1.png: byte",
                "error: art/2.png: there is no art/2_mask.* to go with it",
                "error: art/4.png: either art/4_mask.bmp or art/4_mask.png", "error: art/10_mask.png: the size is 2x2",
                "error: art/11.avif: this is AVIF", "error: art/new/5_mask.png: the size",
                "error: 6 of 12 sets failed, and 6 were written"]
    assert [line[12:][:len(start)] for line, start in zip(said[0].splitlines(), expected, strict=True)] == expected
    assert sorted(os.listdir("out")) == sorted(f"{number}.png" for number in (5, 6, 7, 8, 9, 10, 12))
    assert Path("out/10.png").read_bytes() == old


def test_a_set_that_fails_while_writing_leaves_no_file_and_no_folder():
    paint("art/good.png", "art/sub/bad.png")
    Path("art/sub/bad.png").write_bytes(Path("art/sub/bad.png").read_bytes()[:-20])
    run("alphamerge convert --each art/%.png -o out/%.png", status=1)
    assert os.listdir("out") == ["good.png"]


def test_a_fault_that_all_sets_share_is_said_once():
    paint("art/a.png", "art/b.png")
    assert refusal("alphamerge convert --each art/%.png --palette no.gpl -o out/%.png").count("no.gpl") == 1


@pytest.mark.parametrize("files, arguments, cause", [
    (["art/a.png", "art/b.png", "art/b.tga"], "art/%.* -o out/%.png", "out/b.png: both art/b.png and art/b.tga"),
    (["art/a_x.png", "art/a_x_x.png"], "art/%_x.png -o art/%.png", "art/a_x.png: it is an input"),
    (["art/a.png"], "art/%.tga -o out/%.png", "art/%.tga: no file matches"),
    (["art/a.png"], "arts/%.png -o out/%.png", "arts/: can't read the folder"),
    (["art/a.png"], "art/%.* -o art/%.png", "art/%.png matches it more closely"),
])
def test_a_clash_or_no_match_is_refused_before_anything_is_written(files, arguments, cause):
    paint(*files)
    assert cause in refusal("alphamerge convert --each " + arguments)


@pytest.mark.parametrize("arguments, cause", [
    ("convert art/a.png -o out/%.png", "needs a % in an input"),
    ("convert art/%.png -o out.png", "an output needs a %"),
    ("convert art/%.png -o out/%.gif", "can't write this format"), ("key art/%.png -o out/%.png", "--color"),
    ("split art/%.png -o out/%.png --mask ./out/%.png", "written twice")])
def test_wrong_usage_is_said_once(arguments, cause):
    paint("art/a.png", "art/b.png")
    message = refusal("alphamerge --each " + arguments, status=2)
    assert cause in message and message.count("\n") == 1


def test_an_extension_in_another_case_is_not_passed_over_in_silence():
    paint("art/a.png", "art/b.PNG")
    assert "art/b.PNG: it is passed over" in run("alphamerge convert --each art/%.png -o out/%.png").stderr


def test_files_that_are_passed_over_are_named_in_order():
    names = [f"art/{letter}.PNG" for letter in "gcahdfbe"]
    paint("art/z.png", *names)
    assert re.findall(r"art/.\.PNG", run("alphamerge convert --each art/%.png -o out/%.png").stderr) == sorted(names)


def test_a_depfile_that_cant_be_written_or_would_replace_an_input_is_refused_first():
    paint("art/a.png", "art/b;c.png")
    assert "semicolon" in refusal("alphamerge convert --each art/%.png -o out/%.png --depfile art.d")
    assert "would replace the input" in refusal("alphamerge convert art/a.png -o b.png --depfile ./art/a.png", status=2)


def test_a_pattern_without_the_flag_gets_a_hint():
    assert "pass --each" in refusal("alphamerge convert art/%.png -o out/%.png")


@pytest.mark.parametrize("source, output", [
    ("art/%.*", "art/%_big.png"), ("./art/%.*", "{here}/art/out/%.png"), ("%.*", "out/%.png"),
    ("art/%.*", "art/%.webp"), ("art/%.*", "link/big/%.png")])
def test_a_second_run_takes_none_of_the_first_runs_outputs(source, output):
    paint("art/a.png", "art/sub/b.tga", "../elsewhere-of-" + Path.cwd().name + "/c.png")
    Path("art/linked").symlink_to("../../elsewhere-of-" + Path.cwd().name)
    Path("art/sub/loop").symlink_to("..")
    if output.startswith("link"):
        Path("link").symlink_to("art")
    command = ["alphamerge convert --scale 2 --each", source, "-o", output.format(here=Path.cwd())]
    first = run(*command, "-v").stderr, files_in(Path()), files_in(Path("art/linked"))
    assert len(first[1]) + len(first[2]) == 6
    assert (run(*command, "-v").stderr, files_in(Path()), files_in(Path("art/linked"))) == first


def test_the_same_pattern_in_and_out_changes_each_file_once():
    paint("art/a.png")
    before = load("art/a.png")
    run("alphamerge convert --each art/%.png --scale 2 -o art/%.png")
    assert np.array_equal(load("art/a.png"), before.repeat(2, 0).repeat(2, 1))


@pytest.mark.parametrize("out", ["out", "art/out"])
def test_one_depfile_makes_make_run_again_only_for_a_changed_or_a_new_file(out):
    paint("art/a.png", "art/a_mask.png", "art/sub/b.png", "art/sub/b_mask.png")
    Path("Makefile").write_text(f"{out}/a.png:\n\talphamerge --each art/%.png art/%_mask.png -o {out}/%.png"
                                " --depfile art.d\n-include art.d\n")

    def settle():
        run("make")
        for path in [Path("art"), *Path("art").rglob("*"), *Path(out).rglob("*")]:
            os.utime(path, (2000, 2000) if path.is_relative_to(out) else (1000, 1000))
        run("make --question")

    settle()
    assert re.match(f"{out}/a.png {out}/sub/b.png:", Path("art.d").read_text())
    Path("art/sub/b_mask.png").touch()
    run("make --question", status=1)
    settle()
    paint("art/sub/c.png", "art/sub/c_mask.png")
    settle()
    assert names_in(out) == ["a.png", "sub/b.png", "sub/c.png"]
    assert f" {out} " not in Path("art.d").read_text()


@pytest.mark.parametrize("builder", ["make", "ninja"])
def test_a_stamp_is_out_of_date_after_any_change_and_until_every_set_is_written(builder):
    command = "alphamerge convert --each art/%.png -o art/%_big.png --scale 2 --stamp art.stamp --depfile art.stamp.d"
    Path("Makefile").write_text(f"art.stamp:\n\t{command}\n-include art.stamp.d\n")
    Path("build.ninja").write_text(f"rule each\n command = {command}\n depfile = $out.d\nbuild art.stamp: each\n")

    def builds(status=0):
        ran = "alphamerge convert" in run(builder, status=status).stdout
        wait_until(lambda: Path("clock").touch() or Path("clock").stat().st_mtime > Path("art.stamp").stat().st_mtime)
        return ran

    paint("art/a.png")
    assert builds() and not builds()
    for change in (lambda: paint("art/b.png"), Path("art/a.png").touch, Path("art/b_big.png").unlink):
        change()
        assert builds() and not builds()
    assert Path("art.stamp").read_text() == "art/a_big.png\nart/b_big.png\n"
    Path("art/c.png").write_text("no image")
    failure = 2 if builder == "make" else 1
    assert builds(failure) and builds(failure)


@pytest.mark.unsanitized
def test_thousands_of_pairs_need_few_descriptors_and_little_memory():
    paint("a.png", "a_mask.png")
    Path("art").mkdir()
    for number in range(2000):
        for part in ("", "_mask"):
            shutil.copyfile(f"a{part}.png", f"art/{number}{part}.png")
    assert peak_megabytes(f"prlimit --nofile=64 {MERGE} --depfile art.d") < 16
    assert len(os.listdir("out")) == 2000
