"""Where the teacher drops pupils' files, zips and folders. `widgets/script/uploads.js` is the browser's half."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import handins
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.errors import Refusal
from cardlib.lab.common.uploads import upload, uploaded
from cardlib.locale import _, ngettext
from cardlib.storage.hand_in import HandIn
from cardlib.widgets.controls import button, fold, form_fields

FIRST_PIECE, PIECE = 64_000, 1_000_000  # bytes. Most hand-ins fit in the first, and no more of a photograph is sent.
TURN = 0.5  # seconds of work on a zip, after which the screen answers the browser and other presses
LONGEST_PATH = 1000


class FilePiece(NamedTuple):
    """One message from the browser. With only a name, it is a whole file that was dropped alone."""

    name: str
    content: bytes
    at: int  # where the content lies in its file
    size: int  # of the file
    place: int  # of the file among those dropped together, from 0
    files: int  # dropped together
    more: bool  # another file follows
    waits: bool  # its sender can be asked for another piece

    @classmethod
    def of(cls, message: object) -> "FilePiece":
        fields, content = form_fields(message), uploaded(message)

        def whole(name: str, usual: int) -> int:
            value = fields.get(name)
            return value if isinstance(value, int) and 0 <= value < 2**53 else usual

        return cls(
            name=str(fields.get("name"))[-LONGEST_PATH:].encode(errors="replace").decode(),
            content=content,
            at=whole("at", 0),
            size=whole("size", len(content)),
            place=whole("place", 0),
            files=whole("files", 1),
            more=bool(fields.get("more")),
            waits="at" in fields,
        )


class DropZone:
    """Calls `take` with the path of each hand-in or bad file, and its work or what is wrong with it."""

    def __init__(self, screen: ClassScreen, take: Callable[[str, HandIn | Refusal], None]) -> None:
        self.screen, self.take = screen, take
        self.passed_over: set[str] = set()
        self.drops = 0  # how many times something has been dropped
        self._class_id: int | None = None  # of the class that the files were dropped on
        self._piece: FilePiece | None = None  # the latest, while more are to come
        self._reading: Generator[int, None, None] | None = None  # the file that it belongs to

    def clear(self) -> None:
        """Forget which files were passed over."""
        self.passed_over.clear()

    def do_hand_ins(self, message: Any) -> None:
        """Take a piece of a file. A refusal stops the browser from sending the rest of what was dropped."""
        piece = FilePiece.of(message)
        try:
            self._admit(piece)
            wanted = next(self._reading, None) if self._reading else None
        except BaseException:
            self._stop()
            raise
        if wanted is not None:
            self.screen.send({"piece": {"after": self.screen.message_id, "bytes": wanted}})
        if wanted is not None or piece.more:
            self.screen.skip_next_redraw()
        else:
            self._stop()

    def do_stop_hand_ins(self, _value: object) -> None:
        self._stop()

    def _stop(self) -> None:
        if self._reading:
            self._reading.close()
        self._piece = self._reading = None

    def _admit(self, piece: FilePiece) -> None:
        if piece.files > handins.MOST_FILES:
            raise handins.TooManyFiles
        last, class_id = self._piece, self.screen.group.id
        is_first = piece.at == piece.place == 0
        follows = last and class_id == self._class_id and (piece.at == 0 or piece.name == last.name)
        if not (is_first or follows):
            raise Refusal(_("Stopped before all the files were read. You can drop them again: none counts twice."))
        if is_first and not (last and last.more):
            self.drops += 1
        if piece.at == 0:
            self._stop()
            self._reading = self._read(piece)
        self._piece, self._class_id = piece, class_id

    def _read(self, first: FilePiece) -> Generator[int, None, None]:
        """Receive a file and go through it. Yields the bytes that it wants next, or 0 to go on after a pause."""
        if handins.is_litter(first.name):
            return
        try:
            _check_piece(first, 0, first.size)
            handins.check_start(first.name, first.content, first.size)
            file = yield from self._receive(first)
        except Refusal as refusal:
            self._found(first.name, refusal)
            return
        with closing(file):
            began = time.monotonic()
            for path, work in handins.unpack(first.name, file):
                self._found(path, work)
                if first.waits and time.monotonic() - began > TURN:
                    yield 0
                    began = time.monotonic()

    def _receive(self, first: FilePiece) -> Generator[int, None, handins.Spool]:
        file = handins.Spool(first.size)
        try:
            file.write(first.content)
            while file.tell() < first.size:
                yield PIECE
                assert self._piece
                _check_piece(self._piece, file.tell(), first.size)
                file.write(self._piece.content)
        except BaseException:
            file.close()
            raise
        return file

    def _found(self, path: str, work: HandIn | Refusal) -> None:
        if isinstance(work, handins.OtherFile):
            self.passed_over.add(path)
        else:
            self.take(path, work)

    def draw(self) -> Markup:
        lost = _("The connection was lost before all the files were read. Drop them again: none counts twice.")
        both = {"multiple": True, "data_most_files": handins.MOST_FILES, "data_lost": lost}
        choosers = [
            upload(_("Drop homework files, zips or a folder here"), "hand_ins", ".json,.zip", FIRST_PIECE, **both),
            upload(_("Choose a folder"), "hand_ins", "", FIRST_PIECE, webkitdirectory=True, **both),
        ]
        progress = self._piece and _progress(self._piece)
        note = _passed_over(self.passed_over)
        return tag("div.cl-stack", tag("div.cl-row.cl-drop", choosers), progress, note, data_key="drop")


def _check_piece(piece: FilePiece, at: int, size: int) -> None:
    """A browser sends nothing in place of what it cannot read, such as a file that has been moved since."""
    if piece.at != at or at + len(piece.content) > size or (at < size and not piece.content):
        raise Refusal(_("Your browser could not read all of it. Copy it to this computer and drop it again."))


def _progress(piece: FilePiece) -> Markup:
    share = min(1, (piece.at + len(piece.content)) / max(piece.size, 1))
    words = _("Reading file {n} of {all}: {file}", n=piece.place + 1, all=piece.files, file=piece.name)
    bar = tag("progress", max=piece.files, value=round(piece.place + share, 3))
    stop = button(_("Stop"), "stop_hand_ins")
    return tag("div.cl-row.cl-arriving", tag("label", words, bar), stop, data_key="arriving")


def _passed_over(paths: set[str]) -> Markup | None:
    if not paths:
        return None
    summary = ngettext(
        "{n} photograph or other file was passed over", "{n} photographs and other files were passed over", len(paths)
    )
    return fold(summary, tag("ul.cl-report", (tag("li", path) for path in sorted(paths))), data_key="passed-over")
