"""The process from which kernels are forked on Linux. `starting.py` has the server's side."""

import gc
import json
import os
import sys

from cardlib.course.notebook import read
from cardlib.locale import LANGUAGES, _, speaking
from cardlib.paths import notebooks_folder
from cardlib.server import kernel

assert sys.platform == "linux"


def run() -> None:
    """Answer each request with a new kernel's id, or a dead one's exit code."""
    template = os.getpid()
    kernel.load_screens()
    for code in LANGUAGES:
        for notebook in (notebooks_folder() / code).glob("*.ipynb"):
            read(notebook)
        with speaking(code):
            _("Rules")  # so that the package's translations are read
    gc.freeze()  # or collecting would write to the memory that the kernels share
    for line in sys.stdin:
        match json.loads(line):
            case ["wait", pid]:
                answer = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            case ["fork", connection_file, log]:
                if (answer := os.fork()) == 0:
                    _leave_the_template(log)
                    return kernel.run(connection_file, parent_handle=template)
        print(answer, flush=True)


def _leave_the_template(log: str) -> None:
    with open(os.devnull, "rb") as nothing, open(log, "ab") as written:
        for file, stream in ((nothing, 0), (written, 1), (written, 2)):
            os.dup2(file.fileno(), stream)
    os.setsid()
