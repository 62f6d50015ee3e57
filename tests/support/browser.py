"""Headless Chromium, on a page that is served from the working folder to this machine alone."""

import json
import os
import signal
import subprocess
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

FLAGS = ["--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


def visit(page: str) -> Any:
    """What the page posts as found.json. Whatever else it posts becomes a file of that name."""
    finished = threading.Event()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            name = unquote(self.path[1:])
            Path(name).write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()
            if name == "found.json":
                finished.set()

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, tempfile.TemporaryDirectory() as profile:
        threading.Thread(target=server.serve_forever).start()
        # Its sandbox refuses to run as root.
        command = ["chromium", *FLAGS, *["--no-sandbox"] * (os.geteuid() == 0), f"--user-data-dir={profile}",
                   f"http://127.0.0.1:{server.server_port}/{page}"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as browser:
            in_time = finished.wait(400)
            os.killpg(browser.pid, signal.SIGKILL)
        server.shutdown()
    assert in_time
    return json.loads(Path("found.json").read_text())
