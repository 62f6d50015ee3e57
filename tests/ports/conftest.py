import os

collect_ignore = [] if os.environ.get("GRIDKILN_PORT") == "windows" else ["test_windows.py"]
