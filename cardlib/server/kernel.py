"""A page's kernel: ipykernel, which shows no traceback. The server calls `prepare`, `begin` and `finish` in it."""

import gc
import os
import sys
import traceback
from typing import Any

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets import Type
from traitlets.config import Config

from cardlib.course.course import current
from cardlib.locale import _, set_language, speaking
from cardlib.paths import log_fault
from cardlib.server import trust
from cardlib.server.kernel_state import KernelState

# Those that a class opens.
SCREENS = (
    "ColorAddictTable",
    "BooksTable",
    "ClassBooks",
    "OpeningGame",
    "Header",
    "Experiment",
    "Questions",
    "Explain",
)

_state: KernelState


class Shell(ZMQInteractiveShell):
    def _showtraceback(self, etype: type[BaseException], evalue: BaseException, stb: list[str]) -> None:
        """An `Output` widget gets a notice, which takes the place of its last result."""
        log_fault("".join(traceback.format_exception(evalue)))
        notice = _("This could not be worked out.")
        super()._showtraceback(Exception, notice, [notice])


class PageKernel(IPythonKernel):
    shell_class = Type(Shell)


class App(IPKernelApp):
    def init_heartbeat(self) -> None:
        """The server looks at the process itself, which spares three threads."""


def load_screens() -> None:
    from cardlib import odds, widgets  # noqa: F401

    for name in SCREENS:
        getattr(widgets, name)


async def prepare(languages: list[str]) -> None:
    """Load what most pages need, and note how everything stands."""
    global _state
    load_screens()
    _state = KernelState()
    for code in languages:  # the wipe keeps what is read from notebooks and translations
        with speaking(code):
            current().entries()
            _("")  # which no file has, so that all are read
    await _state.wipe()
    gc.collect()
    gc.freeze()  # collecting what a page leaves is then quick


async def begin(folder: str, language: str, environment: dict[str, str]) -> None:
    """As in Jupyter, a notebook runs in its own folder and can import what lies there."""
    os.chdir(folder)
    sys.path.append(folder)
    os.environ.update(environment)
    set_language(language)


async def finish() -> None:
    """Undo the page. The kernel ends instead if the page has run a teacher's lesson, as Practice may."""
    if not trust.has_run_only_ours():
        os._exit(0)
    await _state.wipe()
    gc.collect()


def run(connection_file: str, **options: object) -> None:
    os.environ["IPYTHONDIR"] = os.path.dirname(connection_file)  # so that it reads nobody's settings
    config: Any = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.xmode = "Minimal"  # no page sees a traceback, so none is worth laying out
    config.Session.digest_history_size = 0  # the connection is encrypted, so nobody can replay a message
    app = App.instance(config=config, kernel_class=PageKernel, connection_file=connection_file, **options)
    app.capture_fd_output = False  # what Python says as it dies must reach the server's log
    app.initialize([])
    app.start()
