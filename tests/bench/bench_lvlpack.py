"""lvlpack beside tar and gzip."""

import random
import statistics
import tarfile
from pathlib import Path

from programs import files_in, run
from race import Entrant, heading, milliseconds, race, race_heading, row, verdict


def make_levels(folder: str, count: int) -> None:
    """32x22 levels of floors, ladders, ropes and gold, each different."""
    chance = random.Random(count)
    rows = [["".join(chance.choice(symbols) * chance.randint(1, longest) for _ in range(32))[:32] + "\n"
             for _ in range(2000)] for symbols, longest in (("bbbbB.#", 6), ("......#", 5), ("......-#GE", 3))]
    Path(folder).mkdir()
    for number in range(1, count + 1):
        Path(folder, f"level {number}.txt").write_text("".join(chance.choice(rows[2 - y % 3]) for y in range(22)))


def packer(folder: str) -> Entrant:
    return Entrant("lvlpack", f"lvlpack pack {folder} --legend vglc -o {folder}.lvp", f"{folder}.lvp")


def same_levels(pack: str, archive: str) -> bool:
    run("lvlpack unpack -o unpacked", pack)
    with tarfile.open(archive) as tar:
        tar.extractall("untarred")
    return files_in(Path("unpacked")) == files_in(Path("untarred/many"))


def main() -> None:
    for folder, count in (("few", 1000), ("many", 10_000), ("most", 100_000)):
        make_levels(folder, count)
    race_heading()
    tar = Entrant("tar, gzip -1", "sh -c 'tar cf - many | gzip -1 >many.tgz'", "many.tgz", speed_goal=1)
    race("Pack 10,000 levels", packer("many"), [tar], rounds=9, agree=same_levels)
    heading("Levels", "Times as long", "Goal")
    for work, fewer, more in (("1,000 to 10,000", "few", "many"), ("10,000 to 100,000", "many", "most")):
        ratio = statistics.median(milliseconds(packer(more)) / milliseconds(packer(fewer)) for _ in range(7))
        row(work, f"{ratio:.1f}", verdict(12, ratio <= 12))
