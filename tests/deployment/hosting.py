"""A plain file host on loopback: no compression, no special headers, and the site under a sub-path."""

import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.browser.harness import settle

PATH = "school/cards/"


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Like an old host, it knows only the web's oldest endings."""
        known = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
        return known.get(path.rpartition(".")[2], "application/octet-stream")

    def do_GET(self):
        if any(name in self.path for name in self.server.failing):
            self.send_error(503)
        else:
            super().do_GET()

    def send_error(self, code, *rest):
        self.server.refused.append(self.path)
        super().send_error(code, *rest)

    def copyfile(self, source, output):
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        for start in range(0, len(content), 2**16):
            part = content[start : start + 2**16]
            with self.server.line:
                time.sleep(8e-6 * len(part) / self.server.megabits)
            output.write(part)

    def log_message(self, *_parts):
        pass


class Host(ThreadingHTTPServer):
    """Serves `root`, which holds the site at PATH. Addresses that hold a name in `failing` get an error."""

    request_queue_size = 128

    def __init__(self, root, megabits=float("inf")):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=root))
        self.url = f"http://127.0.0.1:{self.server_port}/{PATH}"
        self.megabits, self.line = megabits, threading.Lock()
        self.sent, self.refused, self.failing = [], [], set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_request):
        """A browser may hang up."""

    def __exit__(self, *_error):
        self.shutdown()
        self.server_close()


ALL_UP = "[...document.querySelectorAll('.cl-live')].every(cell => cell.querySelector('.cl-ready'))"


def up(page):
    page.wait_for_function(f"{ALL_UP} || !document.getElementById('cl-stopped').hidden")
    assert not page.problems
    settle(page)
    return page
