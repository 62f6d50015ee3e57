"""main.py [NAME...] calls `main()` of each bench_NAME.py in a folder of its own, with the programs on PATH."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "support"))
from programs import BIN  # noqa: E402


def main(names: list[str]) -> None:
    known = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))
    if not set(names) <= set(known):
        sys.exit(f"bench: expected some of {', '.join(known)}")
    os.environ["PATH"] = os.pathsep.join([str(BIN), str(BIN.parent / "bench"), os.environ["PATH"]])
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for name in names or known:
        print(f"## {name}")
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            importlib.import_module(f"bench_{name}").main()
            os.chdir(HERE)


if __name__ == "__main__":
    main(sys.argv[1:])
