"""Starting a kernel's process.

On Linux it is forked from a template, which has loaded the libraries and has run no page. That is several times
quicker, and the kernels share that memory. Windows cannot fork, and the libraries of macOS may crash after one.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import IO, Any

import psutil
from jupyter_client.launcher import launch_kernel

from cardlib.paths import PACKAGE

FORKS = sys.platform == "linux"
# Thirty kernels share a laptop: one thread for NumPy's linear algebra, which we do not use, and a little less memory.
ENVIRONMENT = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MALLOC_ARENA_MAX", "PYTHONNODEBUGRANGES"), "1")
ENVIRONMENT |= {"PYTHONIOENCODING": "utf-8", "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
# It loads the server's own cardlib, even where Python does not read the .pth file of an editable install. No page has
# a debugger or a completer, so their libraries are kept out.
START = """import sys
if sys.argv[1] not in sys.path: sys.path.insert(0, sys.argv[1])
sys.modules.update(debugpy=None, jedi=None)
from importlib import import_module
import_module("cardlib.server." + sys.argv[2]).run(*sys.argv[3:])"""


class KernelFailure(Exception):
    """With the cause, for the teacher."""


def last_words(log: IO[bytes], code: int) -> str:
    lines = []
    if code and not log.closed:
        log.seek(0)
        lines = log.read().decode(errors="replace").strip().splitlines()
    return " ".join([*lines[-1:], f"(exit code {code})"])


def _python(module: str, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
    """A new process, which calls `run` in one of the server's modules."""
    command = [sys.executable, "-P", "-c", START, str(PACKAGE.parent), module, *arguments]
    return launch_kernel(command, env={**os.environ, **ENVIRONMENT}, **streams)


class _Template:
    """The server's side of `template.py`. It ends with the server, and its kernels end with it."""

    def __init__(self) -> None:
        self._log, self._turn = tempfile.TemporaryFile(), Lock()  # noqa: SIM115
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = _python("template", **pipes, stderr=self._log.fileno())

    def ask(self, *request: object) -> int:
        assert self.process.stdin and self.process.stdout
        with self._turn, suppress(OSError, ValueError):
            os.write(self.process.stdin.fileno(), json.dumps(request).encode() + b"\n")
            return int(self.process.stdout.readline())
        self.process.kill()
        raise KernelFailure(last_words(self._log, self.process.wait()))


class Forked:
    """As much of a `Popen` as the server uses."""

    def __init__(self, template: _Template, connection_file: Path, log: IO[bytes]) -> None:
        self.pid = template.ask("fork", str(connection_file), f"/proc/{os.getpid()}/fd/{log.fileno()}")
        self._template, self._process, self._turn = template, psutil.Process(self.pid), Lock()
        self._code: int | None = None

    def poll(self) -> int | None:
        with self._turn:
            try:
                if self._code is None and self._process.status() == psutil.STATUS_ZOMBIE:
                    self._code = self._template.ask("wait", self.pid)
            except (psutil.NoSuchProcess, KernelFailure):  # it went with its template
                self._code = 1
        return self._code

    def wait(self, timeout: float = math.inf) -> int:
        end = time.monotonic() + timeout
        while (code := self.poll()) is None:
            if time.monotonic() > end:
                raise subprocess.TimeoutExpired("kernel", timeout)
            time.sleep(0.01)
        return code


_template: _Template | None = None
_making_template = Lock()


def start(connection_file: Path, log: IO[bytes]) -> subprocess.Popen[bytes] | Forked:
    """Whatever the kernel writes past Python's own streams goes to `log`. This may wait for the template to load."""
    global _template
    if not FORKS:
        return _python("kernel", str(connection_file), stdout=log.fileno(), stderr=log.fileno())
    with _making_template:
        if _template is None or _template.process.poll() is not None:
            _template = _Template()
    return Forked(_template, connection_file, log)
