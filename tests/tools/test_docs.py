"""The docs say what the programs do."""

import re
from pathlib import Path

import pytest
from programs import ROOT, manual_examples, run, shell

TOOLS = ["alphamerge", "tilegen", "worldgen", "rleencode", "lvlpack", "lvlplay"]


def flags_in_manual(page):
    return {"-" + name for name in re.findall(r"\bFl (-?[a-z][a-z-]*)", (ROOT / "man" / page).read_text())}


@pytest.mark.parametrize("tool", TOOLS)
def test_help_and_the_man_page_list_the_same_flags(tool):
    helped = set(re.findall(r"^ +(--?[a-z][a-z-]*)", run(tool, "--help").stdout, re.MULTILINE))
    shared = flags_in_manual("gridkiln.7")
    assert {"-o", "--depfile"} <= helped
    assert helped - shared == flags_in_manual(f"{tool}.1") - shared


def test_the_tutorial_runs():
    tutorial = (ROOT / "docs/tutorial.md").read_text()
    blocks = re.findall(r"```sh\n(.*?)```", tutorial, re.DOTALL)
    no_window = 'lvlplay() { [[ $1 == render ]] || set -- "$@" --headless; command lvlplay "$@"; }\n'
    done = shell(no_window + "".join(blocks))
    (complaint,) = done.stderr.splitlines()
    assert re.search(r"says why: `(.*?)`", tutorial)[1] in complaint
    assert "first: winnable" in done.stdout and '"result": "won"' in done.stdout
    run("tiled --export-map json island.tmx island.json")
    run("make --question")
    Path("water.png").touch()
    run("make --question", status=1)


def test_the_page_for_artists_runs():
    Path("art").mkdir()
    for part, name in ("color", "cat.tif"), ("mask", "cat_mask.png"):
        run("convert", ROOT / f"samples/art/creatures-{part}.png[64x64+0+64]", "+repage", f"art/{name}")
    shell("mkdir scans; cp art/cat.tif scans; printf '1b1b2f\\nf08a3c\\nfff4e0\\n' >game.hex")
    done = shell("".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/artists.md").read_text(), re.DOTALL)))
    assert done.stderr.count("\n") == 1 and "left out: its partial transparency" in done.stderr
    assert all(Path(name).exists() for name in ("half/cat.png", "retro/cat.png", "web/cat.webp"))


def test_the_examples_for_engines_run():
    shell("\n".join(manual_examples("gridkiln-engines.7")))
    assert all(Path(name).exists() for name in ("game/island.tscn-tiles.png", "island.tmj", "level-1.tscn"))


def test_every_link_and_path_in_the_docs_exists():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = page.read_text()
        links = [page.parent / link for link in re.findall(r"\]\(([^)#]+)", text)]
        paths = [ROOT / path for path in re.findall(r"`((?:lib|tools|tests|samples|man)/[a-z0-9_./-]+)`", text)]
        assert not [path for path in links + paths if not path.exists()], page
