"""A site that `hsviz site` built, on a plain static host."""

import gzip
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BASE = "/courses/ml/hsviz"
TEXT = (".html", ".js", ".json")


def build(out, *arguments):
    subprocess.run([sys.executable, "-m", "hsviz", "site", out, *arguments], check=True, capture_output=True)
    return out


class StaticHost:
    """Serves a folder under a sub-path, with no special headers. `sent` has each path and its bytes."""

    def __init__(self, folder, port=0):
        self.folder, self.sent, self.port, self.gates = Path(folder), [], port, {}

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                return super().translate_path(
                    path.removeprefix(BASE) if path.startswith(BASE) else "/nothing"
                )

            def copyfile(self, source, target):
                if gate := host.gates.get(self.path.rpartition("/")[2]):
                    gate.wait(120)
                host.sent.append((self.path, data := source.read()))
                target.write(data)

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.server.handle_error = lambda *arguments: None  # a tab that closes cuts its downloads off
        self.port = self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}{BASE}"
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def hold(self, name):
        """Keep a file back until the event that this returns is set."""
        return self.gates.setdefault(name, threading.Event())

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    __enter__ = start

    def __exit__(self, *error):
        self.stop()


def compressed_size(sent):
    """What a host that compresses text would have sent."""
    return sum(
        len(gzip.compress(data) if path.partition("?")[0].endswith(("/", *TEXT)) else data)
        for path, data in sent
    )
