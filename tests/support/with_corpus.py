"""Runs a command that needs GRIDKILN_CORPUS, or ends with the status that CTest reports as skipped."""

import os
import subprocess
import sys

if not os.environ.get("GRIDKILN_CORPUS"):
    print("skipped: GRIDKILN_CORPUS is not set")
    sys.exit(77)
sys.exit(0 if subprocess.call(sys.argv[1:]) == 0 else 1)
