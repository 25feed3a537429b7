"""`cardlib serve` on a teacher's laptop: starting, and what the terminal says."""

import logging
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from tornado.ioloop import PeriodicCallback

from cardlib.art.markup import join, tag
from cardlib.classroom import moving, network, own_lessons, public, scratch, visitors
from cardlib.classroom.cautions import cautions
from cardlib.classroom.network import LAPTOP
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.paths import DATA, FAULTS, NOTEBOOKS, PRIVATE, data_folder, make_private
from cardlib.server import flushing, sharing
from cardlib.server.app import MOST_PAGES, Server
from cardlib.server.sharing_page import exposure
from cardlib.server.teacher_key import keep_key, link, new_key, teacher_key
from cardlib.storage.database import database


def _sharing_notice() -> str:
    found = network.addresses()
    lines = [
        _("cardlib is shared with this computer’s network."),
        *exposure(),
        "",
        _("Pupils go to: {address}", address="  ".join(found))
        if found
        else _("This computer is on no network yet. Once it is, the projector shows the pupils’ address."),
    ]
    return "\n".join(lines)


def print_link(port: int) -> None:
    print(_("Your private link (keep it off the projector): {link}", link=link(port, teacher_key())), flush=True)


def _opener(port: int) -> Path:
    return data_folder().resolve() / f"open-{port}.html"


def _open_browser(port: int, shared: bool) -> None:
    """Through a private file, as Jupyter does: other accounts can read a browser's command line, and so the key."""
    address = link(port, teacher_key()) + ("" if shared else "?home")
    onward = tag("meta", http_equiv="refresh", content=f"0; url={address}")
    _opener(port).touch(PRIVATE)
    _opener(port).write_bytes(str(join(onward, tag("a", "cardlib", href=address))).encode())
    threading.Thread(target=webbrowser.open, args=[_opener(port).as_uri()]).start()


def _tidy() -> None:
    with suppress(Refusal):
        visitors.erase_long_gone()


def prepare(folder: Path, data: Path | None, address: str = "") -> None:
    """Open the data file, and tell kernels where things are. `address` is the public one, if there is one."""
    if data:
        os.environ[DATA] = str(data.resolve())
    os.environ[NOTEBOOKS], os.environ[public.URL] = str(folder.resolve()), address
    if moved := moving.move_to_safety():
        print(moved)
    database().check()  # refuses now, rather than in front of a pupil
    scratch.sweep()
    own_lessons.unpack_waiting()
    make_private(*scratch.before_restores(), data_folder() / FAULTS)  # from earlier releases
    for caution in cautions():
        print(caution)
    logging.getLogger("tornado.general").setLevel(logging.ERROR)


def serve(
    folder: Path,
    port: int,
    data: Path | None,
    open_browser: bool,
    share: bool = False,
    new_link: bool = False,
    most_pages: int = MOST_PAGES,
) -> None:
    """Serve the notebooks in `folder` until interrupted."""
    prepare(folder, data)
    key = new_key() if new_link else teacher_key()
    home = f"http://{LAPTOP}:{port}/"

    def switched(shared: bool) -> None:
        print(_sharing_notice() if shared else _("cardlib is no longer shared."), flush=True)
        if shared:
            print_link(port)

    def ready(address: str) -> None:
        keep_key(key)  # only now: a start that is refused leaves the old link working
        flushing.in_background()
        server.app.settings["sharing"].on_switch = switched
        server.app.settings["on_new_link"] = lambda: print_link(port)
        if share:
            print(_sharing_notice())
        print_link(port)
        print(_("cardlib is ready at {address} (press Ctrl+C to stop)", address=address), flush=True)
        if open_browser:
            _open_browser(port, share)
        _tidy()
        PeriodicCallback(_tidy, visitors.DAY * 1000).start()

    server = Server(folder, port, ready, key, most_pages, share)
    server.initialize([])
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.getsignal(signal.SIGTERM))  # closing the window is a way to stop
    try:
        server.start()
    except sharing.PortTaken:
        other = sharing.running_on(port)  # after a second double click
        if not (other and open_browser) or share or new_link:
            raise
        print(_("cardlib is already running at {address}", address=home))
        print_link(port)
        _open_browser(port, other.shared)
    finally:
        if hasattr(server, "app") and "sharing" in server.app.settings:
            server.app.settings["sharing"].close()
            _opener(port).unlink(missing_ok=True)
