"""The server's own commits reach the disk from a thread, since every page would wait with its event loop.

They say who has joined and who is where. Answers and marks are saved by kernels, which do wait for the disk.
"""

from contextlib import suppress
from threading import Event, Thread

from cardlib.storage import journal
from cardlib.storage.database import database


def in_background() -> None:
    """From now on, for this process's connection. One flush serves all the commits that came during the last."""
    path, written = database().path, Event()

    def keep_flushing() -> None:
        while written.wait():
            written.clear()
            with suppress(OSError):  # the next commit tries again
                journal.settle(path)

    Thread(target=keep_flushing, name="flushing", daemon=True).start()
    database().after_commit = lambda _path: written.set()
