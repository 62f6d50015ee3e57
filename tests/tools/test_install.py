"""Installs from the packages, and uses the result as a game's build would."""

import os
import shutil
import time
from pathlib import Path

import pytest
from installed import BUILD_TOOLS, assert_samples_bake_as_in_the_build, use
from programs import BIN, ROOT, files_in, run, shell

pytestmark = pytest.mark.unsanitized
ODD = "a b #1 $x"


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run("cpack -B", folder, cwd=BIN.parent)
    run("dpkg-deb --extract", *folder.glob("*.deb"), folder / "deb")
    return folder


@pytest.fixture
def prefix(packages, monkeypatch):
    """The .deb's files, with no other gridkiln on PATH, and a copy of its samples in the working folder."""
    use(packages / "deb/usr", monkeypatch)
    return packages / "deb/usr"


def edit(path, content):
    # File times are coarser than the clock.
    time.sleep(0.02)
    Path(path).write_bytes(content)


def test_the_packages_hold_everything_and_nothing_of_the_checkout(packages, prefix):
    files = files_in(prefix)
    assert sorted(os.listdir(prefix / "bin")) == sorted([*BUILD_TOOLS, "lvlplay"])
    assert sorted(os.listdir(prefix / "include")) == ["gridkiln.mk", "gridkiln_lvp.h", "gridkiln_rle.h"]
    assert {f"share/man/man{page.suffix[1:]}/{page.name}" for page in (ROOT / "man").iterdir()} <= files.keys()
    assert not [name for name, content in files.items() if name.endswith(".a") or bytes(ROOT) + b"/" in content]
    depends = run("dpkg-deb --field", *packages.glob("*.deb"), "Depends").stdout
    assert "libsdl2" in depends and "libtiff" in depends
    run("tar --strip-components=1 --one-top-level=tar -xf", *packages.glob("*.tar.gz"))
    assert {Path(name).name for name in files_in(Path("tar"))} == {Path(name).name for name in files}


def test_the_package_bakes_the_samples_and_plays_them(prefix):
    assert_samples_bake_as_in_the_build()
    assert '"gold_left": 8' in run("lvlplay --mode runner --headless").stdout


def test_the_make_rules_bake_the_example_and_odd_names(prefix):
    os.chdir("samples/pipelines")
    make = f"make -I {prefix}/include"
    run(make + " -j2")
    run(make + " --question")
    assert "needs WORLDGEN_FLAGS" in run(make, "baked/typo.tmx", status=2).stderr
    assert "walk_ne" in run("rleencode info baked/walker.rle").stdout
    assert "crosshair" in run("rleencode info baked/creatures.rle").stdout
    run("lvlplay render baked/island.tmx --scale 0.1 -o island.png")
    shutil.copy("../art/logo.png", ODD + ".png")
    Path(ODD).mkdir()
    Path(ODD, ODD + ".txt").write_text("01\n")
    for part in "color", "mask":
        shutil.copy(f"../art/creatures-{part}.png", f"soft {ODD}-{part}.png")
    targets = [f"baked/{ODD}.rle", f"baked/{ODD}.lvp", f"baked/soft {ODD}.rle"]
    run(make, *targets)
    run(make + " --question", *targets)
    edit(Path(ODD, ODD + ".txt"), b"012\n")
    run(make, *targets)
    assert "3x1" in run("lvlpack info", targets[1]).stdout


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_the_cmake_package_rebuilds_when_a_level_with_an_odd_name_changes(prefix, generator):
    level = Path("samples/levels", ODD + ".txt")
    level.write_text("@.$\n")
    run("cmake -S samples/pipelines -B build -G", generator, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "game.h" in run("cmake --build build").stdout
    assert run("build/game", ODD).stdout == "@.$\n"
    assert "game.h" not in run("cmake --build build").stdout
    edit(level, b"@..$\n")
    run("cmake --build build")
    assert run("build/game", ODD).stdout == "@..$\n"


def test_bash_zsh_and_fish_complete_commands_flags_and_choices(prefix):
    def in_bash(line):
        return shell(f"source {prefix}/share/bash-completion/completions/worldgen; COMP_WORDS=({line});"
                     ' COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _worldgen "" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}";'
                     ' echo "${COMPREPLY[@]}"').stdout.split()

    def in_fish(line):
        script = f"source {prefix}/share/fish/vendor_completions.d/worldgen.fish; complete -C '{line}'"
        return [row.split("\t")[0] for row in run("fish --no-config -c", script).stdout.splitlines()]

    for complete in in_bash, in_fish:
        assert complete("worldgen dun") == ["dungeon"]
        assert complete("worldgen dungeon --sty") == ["--style"]
        assert complete("worldgen dungeon --style ca") == ["caves"]
    # zsh completes only at a terminal, so this shows what its function hands to the completion system.
    asked = run("zsh -f -c", "_arguments() { print -l -- $@ }; words=(worldgen dungeon); CURRENT=3;"
                f" source {prefix}/share/zsh/vendor-completions/_worldgen").stdout
    assert "]:value:(scatter caves rooms)\n" in asked and "--land" not in asked
    run("shellcheck", *(prefix / "share/bash-completion/completions").iterdir())
    for script in (prefix / "share/zsh/vendor-completions").iterdir():
        run("zsh -n", script)
