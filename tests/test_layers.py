"""Holds the layers of the architecture by reading the #include lines."""

import re

from programs import ROOT

ROWS = [
    ["platform"],
    ["base", "runtime"],
    ["image", "level"],
    ["imageio", "map", "sprite", "games"],
    ["grids", "autotile", "tileart", "render", "atlas"],
    ["tiled", "interop", "search"],
    ["world", "scenes", "pack", "godot", "ldtk"],
    ["formats", "overworld"],
    ["common"],
    ["alphamerge", "tilegen", "worldgen", "rleencode", "lvlpack", "lvlplay"],
]
ROW_OF = {folder: row for row, folders in enumerate(ROWS) for folder in folders}
SOURCES = [path for top in ("lib", "tools") for path in (ROOT / top).glob("*/**/*.[ch]*")]


def folder_of(path):
    return path.relative_to(ROOT).parts[1]


def matches(pattern):
    return [(path, found) for path in SOURCES for found in re.findall(pattern, path.read_text(), re.MULTILINE)]


def test_every_folder_has_a_row():
    assert {"base", "common"} <= {folder_of(path) for path in SOURCES} <= set(ROW_OF)


def test_a_folder_includes_only_from_rows_above_it():
    includes = matches(r'^\s*#\s*include\s*"([^"/]*)/')
    upward = [(path, used) for path, used in includes
              if used != folder_of(path) and ROW_OF.get(used, len(ROWS)) >= ROW_OF[folder_of(path)]]
    assert includes and not upward


def test_the_runtime_headers_include_nothing_of_ours():
    assert not [path for path, _ in matches(r'^\s*#\s*include\s*"') if folder_of(path) == "runtime"]


def test_only_the_player_includes_sdl():
    assert {folder_of(path) for path, _ in matches(r"^\s*#\s*include\s*.SDL")} <= {"lvlplay"}


def test_the_library_never_prints_exits_or_reads_the_clock_or_the_environment():
    banned = r"<(?:iostream|chrono|ctime|random)>|\b(?:fmt::print|f?printf|std::exit|getenv)\b"
    assert not [(path, found) for path, found in matches(banned)
                if path.is_relative_to(ROOT / "lib") and folder_of(path) not in ("runtime", "platform")]


def test_only_the_platform_folder_touches_the_system():
    system = (r"<(?:sys/\w+|unistd|fcntl|poll|dlfcn|sched|malloc|pthread|cpuid|windows|io)\.h>|<csignal>"
              r"|\b(?:getenv|__asm__|_WIN32|__APPLE__|__linux__|__GLIBC__)\b")
    assert {folder_of(path) for path, _ in matches(system)} == {"platform"}
